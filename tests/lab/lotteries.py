"""A game of one move whose odds are known exactly.

The first seat says "go", and a twelve-sided die is rolled. The first `wins` faces go to the first
seat, the next `draws` to nobody, the next `ties` to all, and the rest to the other seats in turn.
"""

from dataclasses import dataclass
from typing import Literal

import boardkit as bk


class Say(bk.Move):
    word: Literal["go", "concede", "cheat"]


class Odds(bk.Knobs):
    players: int = bk.knob(2, "Seats", low=2, high=4)
    wins: int = bk.knob(4, "Faces for the first seat", low=0, high=12)
    draws: int = bk.knob(0, "Faces for nobody", low=0, high=12)
    ties: int = bk.knob(0, "Faces for all", low=0, high=12)
    team: bool = bk.knob(False, "The other seats are a team")
    paint: int = bk.knob(0, "Changes nothing")
    die: str = bk.knob("a", "Another name is another die, with the same odds")


@dataclass(slots=True)
class Draw(bk.State):
    face: int = 0

    def side(self, seat):
        return range(1, self.knobs.players) if seat and self.knobs.team else (seat,)


rules = bk.Rules("lottery", state=Draw, knobs=Odds, seats=lambda knobs: knobs.players)
rules.clause("say.word", "The first seat speaks.", events={"said": "{word}"})
rules.clause("say.honest", "Nobody may cheat.")
rules.clause("say.polite", "Nobody may swear.")
rules.clause("die.roll", "A die is rolled.")
rules.clause("end.win", "Somebody wins.")
rules.clause("end.draw", "Nobody wins.", events={"drawn": "Nobody wins."})


@rules.begins
def begin(state):
    state.turn = 1
    state.then(("say", 0))


@rules.offers("say", clause="say.word")
def words(state, seat):
    return Say.every()


@rules.requires("say.honest", of=Say)
def honest(state, move):
    return move.word != "cheat"


@rules.requires("say.polite", of=Say)
def polite(state, move):
    return move.word != "blast"


@rules.effect("die.roll")
def roll(state) -> int:
    return state.luck.roll(state.knobs.die, 12)


@rules.effect("say.word", of=Say)
def settle(state, move):
    knobs = state.knobs
    state.tell("said", word=move.word)
    state.face = 12 if move.word == "concede" else roll(state)
    if state.face <= knobs.wins:
        state.finish("end.win", 0)
    elif state.face <= knobs.wins + knobs.draws:
        state.tell("drawn")
        state.finish("end.draw")
    elif state.face <= knobs.wins + knobs.draws + knobs.ties:
        state.finish("end.win", *range(knobs.players))
    else:
        state.finish("end.win", *state.side(1 + state.face % (knobs.players - 1)))


def lottery(**knobs):
    """Not registered, so that the suites over every game do not meet it."""
    return bk.Game(rules, {}, knobs)


def keen(seat, rng):
    return Say("go")


def meek(seat, rng):
    return Say("concede")


def face(state):
    return state.face
