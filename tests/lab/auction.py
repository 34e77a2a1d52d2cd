"""A game whose best player is known: each seat names a number, and the highest wins."""

from dataclasses import dataclass, field
from typing import Literal

import boardkit as bk


class Bid(bk.Move):
    number: Literal[0, 1, 2, 3, 4, 5, 6]


class Seats(bk.Knobs):
    players: int = bk.knob(2, "Seats", low=2, high=4)


@dataclass(slots=True)
class Bids(bk.State):
    bids: list[int] = field(default_factory=list)


rules = bk.Rules("auction", state=Bids, knobs=Seats, seats=lambda knobs: knobs.players)
rules.clause("bid.name", "Each seat names a number.")
rules.clause("bid.win", "The highest number wins.")


@rules.begins
def begin(state):
    state.then(*(("bid", seat) for seat in range(state.game.seats)), ("compare",))


@rules.offers("bid", clause="bid.name")
def numbers(state, seat):
    return Bid.every()


@rules.effect("bid.name", of=Bid)
def name(state, move):
    state.bids.append(move.number)


@rules.effect("bid.win", step="compare")
def compare(state):
    state.finish("bid.win", *(n for n, bid in enumerate(state.bids) if bid == max(state.bids)))


auction = bk.load(rules)


def bidding(number):
    return lambda seat, rng: Bid(number)
