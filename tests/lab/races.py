"""A game in which the worth of each move is known exactly.

Each seat makes one move. Then it wins a die roll of its own on `base` faces of ten, and on more
with a good move: "boost" adds 4, "whistle" and "wait" nothing, and "stumble" takes 2 away.
The cards do the same under one verb: "play rocket" adds 4, and "play feather" nothing.
"""

from dataclasses import dataclass, field
from typing import Literal

import boardkit as bk


class Wait(bk.Move):
    pass


class Boost(bk.Move):
    pass


class Whistle(bk.Move):
    pass


class Stumble(bk.Move):
    pass


class Bow(bk.Move):
    pass


class Play(bk.Move):
    card: Literal["rocket", "feather"]


FACES = {"boost": 4, "stumble": -2, "play rocket": 4}


class Options(bk.Knobs):
    players: int = bk.knob(2, "Seats", low=1, high=3)
    base: int = bk.knob(3, "Winning faces", low=0, high=10)
    cards: bool = bk.knob(False, "Cards take the place of the verbs")
    boosters: int = bk.knob(3, "How many seats may boost", low=0, high=3)
    scored: bool = bk.knob(False, "A winning roll scores 10")
    team: bool = bk.knob(False, "The other seats are a team, which wins if either does")


@dataclass(slots=True)
class Race(bk.State):
    faces: list[int] = field(default_factory=list)

    def side(self, seat):
        return range(1, self.knobs.players) if seat and self.knobs.team else (seat,)


rules = bk.Rules("race", state=Race, knobs=Options, seats=lambda knobs: knobs.players)
rules.clause("turn.move", "Each seat makes one move.")
rules.clause("turn.bow", "The first seat bows.")
rules.clause("end.roll", "Each seat rolls.")


@rules.begins
def begin(state):
    state.turn = 1
    state.then(*(("move", seat) for seat in range(state.knobs.players)), ("bow", 0))


@rules.offers("move", clause="turn.move")
def moves(state, seat):
    if state.knobs.cards:
        return [Wait(), *Play.every()]
    return [Wait(), Whistle(), Stumble(), *[Boost()] * (seat < state.knobs.boosters)]


@rules.offers("bow", clause="turn.bow")
def bow(state, seat):
    return [Bow()]


@rules.effect("turn.move", of=(Wait, Boost, Whistle, Stumble, Play))
def make(state, move):
    state.faces.append(state.knobs.base + FACES.get(str(move), 0))


@rules.effect("end.roll", of=Bow)
def settle(state, move):
    won = [state.luck.roll(f"die {seat}", 10) <= faces for seat, faces in enumerate(state.faces)]
    scores = [10 * each for each in won] if state.knobs.scored else None
    state.finish("end.roll", *(seat for seat, each in enumerate(won) if each), scores=scores)


def race(**knobs):
    return bk.Game(rules, {}, knobs)


def preferring(*wishes):
    """A bot that makes the first of these moves that it may, or else the first on offer."""

    def picky(seat, rng):
        allowed = {str(move): move for move in seat.moves}
        return next((allowed[wish] for wish in wishes if wish in allowed), seat.moves[0])

    return picky
