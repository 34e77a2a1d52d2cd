"""Pig: roll as often as you dare, but a 1 loses all that the turn has won."""

from dataclasses import dataclass, field

import boardkit as bk
from boardkit import draw


class Roll(bk.Move):
    pass


class Hold(bk.Move):
    pass


class Options(bk.Knobs):
    goal: int = bk.knob(100, "Points needed to win", low=10, high=200)


@dataclass(slots=True)
class Pig(bk.State[Options]):
    points: list[int] = field(default_factory=lambda: [0, 0])
    at_stake: int = 0
    die: int | None = None


rules = bk.Rules("pig", state=Pig, knobs=Options, seats=2, dice={"die": 6})
rules.clause("turn.choice", "On your turn, roll the die or hold.")
rules.clause(
    "turn.roll",
    "Add your roll to what is at stake, and choose again. A 1 loses it all, and ends your turn.",
    events={"rolled": "{seat:seat} rolls a {die}.", "bust": "{seat:seat} rolls a 1: bust!"},
)
rules.clause(
    "turn.hold",
    "Hold to add what is at stake to your points, and end your turn.",
    events={"held": "{seat:seat} holds, and has {points}."},
)
rules.clause("win.goal", "The first to have {goal} points wins.", knobs=["goal"])


@rules.begins
def begin_turn(state: Pig, seat: int = 0) -> None:
    state.turn += 1
    state.at_stake = 0
    state.then(("choose", seat))


@rules.offers("choose", clause="turn.choice")
def roll_or_hold(state: Pig, seat: int) -> list[bk.Move]:
    return [Roll(), Hold()]


@rules.effect("turn.roll", of=Roll)
def roll(state: Pig, move: Roll) -> None:
    _, seat = state.asked
    state.die = state.luck.roll("die", 6)
    if state.die == 1:
        state.tell("bust", seat=seat)
        begin_turn(state, 1 - seat)
    else:
        state.at_stake += state.die
        state.tell("rolled", seat=seat, die=state.die)
        state.then(("choose", seat))


@rules.effect("turn.hold", of=Hold)
def hold(state: Pig, move: Hold) -> None:
    _, seat = state.asked
    state.points[seat] += state.at_stake
    state.tell("held", seat=seat, points=state.points[seat])
    if has_won(state, seat):
        state.at_stake = 0
        state.finish("win.goal", seat)
    else:
        begin_turn(state, 1 - seat)


@rules.effect("win.goal")
def has_won(state: Pig, seat: int) -> bool:
    return state.points[seat] >= state.knobs.goal


@rules.acts("choose")
def after_an_added_move(state: Pig, move: bk.Move, uses_action: bool) -> None:
    """For house rules: a move that `add_move` brings ends the turn, or is free."""
    _, seat = state.asked
    if uses_action:
        begin_turn(state, 1 - seat)
    else:
        state.then(("choose", seat))


rules.board(points=draw.Track("goal"), die=draw.Dice(move="roll"))
game = bk.load(rules)
