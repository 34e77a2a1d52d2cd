"""Temples and their trials, and the seal as an offering."""

from dataclasses import replace

from boardkit.engine import Move

from ..cards import HADES, TempleTrial
from ..declaration import rules
from ..geometry import Square
from ..moves import Accept, Leave, Offer, Reroll, Try
from ..state import Attempt, Hero, Maze
from .effects import steps_for_effects
from .walking import end_movement


@rules.follows("temple.trial", step="enter_temple")
def enter_temple(state: Maze, seat: int, square: Square, attempts: int) -> None:
    if state.heroes[seat].at == square and square in state.temples and attempts > 0:
        if state.knobs.temples_stop:
            end_movement(state, seat)
        state.then(("temple", seat, square, attempts))


@rules.offers("temple", clause="temple.trial")
def temple_choices(state: Maze, seat: int, square: Square, attempts: int) -> list[Move]:
    deity = state.knobs.content.deity[state.temples[square]]
    return [*map(Try, deity.trial), Offer(), Leave()]


@rules.requires("temple.trial", of=Try)
def reward_is_unclaimed(state: Maze, move: Try) -> bool:
    return move.trial not in state.hero.passed


@rules.effect("temple.trial", of=Try)
def attempt_trial(state: Maze, move: Try) -> None:
    _, seat, square, attempts = state.asked
    trial = state.knobs.content.trials[move.trial]
    dice = state.roll("trial", trial_dice(state, state.hero, trial))
    state.attempt = Attempt(seat, move.trial, dice, trial.stars)
    state.tell("trial_rolled", trial=move.trial, **attempt_for_log(state, state.attempt))
    again = ("enter_temple", seat, square, attempts - 1)
    state.then(("may_reroll", seat, state.knobs.rerolls), ("judge_trial", seat), again)


def trial_dice(state: Maze, hero: Hero, trial: TempleTrial) -> int:
    """The trial's own dice, and any that the hero's items add."""
    return trial.dice + state.values(hero).trial_dice


@rules.follows("temple.trial", step="judge_trial")
def judge_trial(state: Maze, seat: int) -> None:
    assert state.attempt
    hero, name = state.heroes[seat], state.attempt.trial
    trial, passed = state.knobs.content.trials[name], succeeds(state, state.attempt)
    if passed and name not in hero.passed:
        hero.passed.append(name)
    state.tell("trial_passed" if passed else "trial_failed", seat=seat, trial=name)
    state.then(*steps_for_effects(hero, trial.reward if passed else trial.penalty))
    state.trigger("trial_passed" if passed else "trial_failed", seat, name)


@rules.follows("temple.trial", of=Leave)
def leave(state: Maze, move: Leave) -> None:
    """The hero attempts nothing."""


@rules.follows("temple.trial")
def succeeds(state: Maze, attempt: Attempt) -> bool:
    return state.stars(attempt.dice) >= attempt.needs


def attempt_for_log(state: Maze, attempt: Attempt) -> dict[str, int]:
    """An attempt's numbers, for the log."""
    stars, dice = state.stars(attempt.dice), len(attempt.dice)
    return {"seat": attempt.seat, "stars": stars, "dice": dice, "needs": attempt.needs}


@rules.requires("seal.offering", of=Offer)
def has_seal_to_offer(state: Maze, move: Offer) -> bool:
    return state.hero.seal == "held"


@rules.effect("seal.offering", of=Offer)
def offer_seal(state: Maze, move: Offer) -> None:
    hero, deity = state.hero, state.temples[state.hero.at]
    if hero.altar != deity:  # A house rule may allow a second offering. It ends the visit.
        state.then(state.asked)
    hero.seal, hero.altar = "offered", deity
    state.tell("offered", seat=hero.seat, deity=deity)


@rules.follows("seal.offering")
def is_favoured(state: Maze, hero: Hero) -> bool:
    """Does the hero's offering count here?"""
    everywhere = state.knobs.offering_everywhere
    return hero.altar is not None and (everywhere or hero.altar == state.temples.get(hero.at))


@rules.follows("seal.offering", step="may_reroll")
def may_reroll(state: Maze, seat: int, left: int) -> None:
    assert state.attempt
    has_a_blank = state.stars(state.attempt.dice) < len(state.attempt.dice)
    wanted = has_a_blank and not succeeds(state, state.attempt)
    if left > 0 and wanted and is_favoured(state, state.heroes[seat]):
        state.then(("reroll", seat, left))


@rules.offers("reroll", clause="seal.offering")
def reroll_choices(state: Maze, seat: int, left: int) -> list[Move]:
    return [Reroll(), Accept()]


@rules.follows("seal.offering", of=Reroll)
def reroll(state: Maze, move: Reroll) -> None:
    """The lowest die is a blank, and rerolling a star could never help."""
    assert state.attempt
    _, seat, left = state.asked
    dice = list(state.attempt.dice)
    (face,) = state.roll("hades" if state.attempt.trial == HADES else "trial", 1)
    dice[dice.index(min(dice))] = face
    state.attempt = replace(state.attempt, dice=tuple(dice))
    state.tell("rerolled", seat=seat, star=state.knobs.is_star(face))
    state.then(("may_reroll", seat, left - 1))


@rules.follows("seal.offering", of=Accept)
def accept(state: Maze, move: Accept) -> None:
    """The dice stay as they fell."""
