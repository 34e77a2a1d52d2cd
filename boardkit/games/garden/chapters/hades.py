"""Hades: falling, the challenge, and the way back."""

from boardkit.engine import KnownTo, Move

from ..cards import HADES
from ..declaration import rules
from ..geometry import Square, row_of
from ..moves import Challenge, Return
from ..state import Attempt, Hero, Maze
from .effects import lose_at_random
from .temples import attempt_for_log, succeeds


@rules.effect("hades.fall", watches=True)
def fall_into_hades(state: Maze) -> None:
    for hero in state.heroes:
        if hero.life <= 0 and hero.in_garden:
            state.tell("fell", seat=hero.seat, square=hero.at)
            hero.at, hero.life = HADES, 0
            state.trigger("hero_fell", hero.seat)


@rules.offers("challenge", clause="hades.challenge")
def challenges(state: Maze, seat: int) -> list[Move]:
    return [Challenge()]


@rules.effect("hades.challenge", of=Challenge)
def challenge(state: Maze, move: Challenge) -> None:
    hero, knobs = state.hero, state.knobs
    dice = state.roll("hades", challenge_dice(state, hero))
    state.attempt = Attempt(hero.seat, HADES, dice, knobs.hades_stars)
    state.tell("hades_rolled", **attempt_for_log(state, state.attempt))
    state.then(("may_reroll", hero.seat, knobs.rerolls), ("judge_challenge", hero.seat))


def challenge_dice(state: Maze, hero: Hero) -> int:
    return state.knobs.hades_dice + state.knobs.hades_mercy * hero.failures


@rules.follows("hades.challenge", step="judge_challenge")
def judge_challenge(state: Maze, seat: int) -> None:
    assert state.attempt
    if succeeds(state, state.attempt):
        state.then(("return", seat))
    else:
        state.heroes[seat].failures += 1
        state.tell("kept", seat=seat)


def ways_back(state: Maze, hero: Hero) -> dict[str, Square]:
    """Where the hero could restart. Zeus may have removed either place."""
    ways = {}
    if row_of(state.entrance(hero)) not in state.removed:
        ways["entrance"] = state.entrance(hero)
    if state.well and (state.knobs.well_saves or not state.removed):
        ways["well"] = state.well
    return ways


@rules.offers("return", clause="hades.return")
def returns(state: Maze, seat: int) -> list[Move]:
    return [Return("entrance"), Return("well")]


def whether_it_is_there(state: Maze, move: Return) -> dict[str, bool]:
    return {"there": move.to in ways_back(state, state.hero)}


@rules.requires("hades.return", of=Return, about=whether_it_is_there)
def way_back_is_open(state: Maze, move: Return) -> bool:
    ways = ways_back(state, state.hero)
    if "well" in ways and not state.knobs.choose_return:
        return move.to == "well"
    return move.to in ways


@rules.effect("hades.return", of=Return)
def come_back(state: Maze, move: Return) -> None:
    hero, knobs = state.hero, state.knobs
    hero.at = square_of_return(state, hero, move)
    hero.life, hero.failures = knobs.hero_life, 0
    state.tell("returned", seat=hero.seat, square=hero.at, items=hero.items)
    state.discard += hero.items
    hero.items = []
    if toll := lose_at_random(state, hero, knobs.hades_toll):
        state.tell("toll_paid", seat=hero.seat, values=KnownTo(hero.seat, toll))
    if knobs.move_after_hades:
        state.then(("set_off", hero.seat))


def square_of_return(state: Maze, hero: Hero, move: Return) -> Square:
    """The entrance stands in for a place that is not there, which a house rule may allow."""
    return ways_back(state, hero).get(move.to, state.entrance(hero))
