"""One deal of `impact`: played freely, and again without each kind of move that one seat made.

Under a ban the bot chooses as ever, and chooses again from the rest if it picked a banned move.
So the two matches are one until the bot first wants that kind, and only the rest is played twice.

Workers import this file, so it must not need pandas.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, update_wrapper
from math import nan
from random import Random
from typing import Any, NamedTuple

from boardkit.engine import BoardkitError, Move, Seat, State
from boardkit.engine.history.steps import deal
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import listed_moves
from boardkit.engine.rules.referee import spelling

from .bots import Bot
from .plan import Plan, Variant
from .turns import explain, play_on

Naming = Callable[[Move], str | None]
NOT_PLAYING = ("discard", "shed", "keep")
"""Verbs that handle a card without playing it."""
LONGER, LONG_ENOUGH = 10, 5000
"""A ban is taken to stall a match that is that many times as long, and has that many moves."""


class Without(NamedTuple):
    """A match under a ban. `at_random`: the bot insisted, and so a move was drawn for it."""

    outcome: float
    at_random: bool = False
    error: str = ""


class Deal(NamedTuple):
    """`choices` has, for each seat, the kinds that it could take or leave at some decision."""

    seat: int
    outcome: float
    is_score: bool
    choices: list[frozenset[str]]
    without: dict[str, Without]


@dataclass(frozen=True)
class Bans:
    """What is banned, and for whom. With no `seat`, the seats take it in turn."""

    by: str | Naming
    seat: int | None

    def kinds(self, move: Move) -> frozenset[str]:
        """A move that plays a card is of two kinds: "mythos", and "mythos whispers"."""
        if callable(self.by):
            name = self.by(move)
            if not isinstance(name, str | None):
                raise BoardkitError(
                    f"by= returned {brief(name)} for “{move}”. It must return the name of the "
                    "move's kind, or None to leave the move alone."
                )
            return frozenset([name] if name else [])
        part = move.parts().get(self.by)
        if part is None or (self.by == "card" and move.verb in NOT_PLAYING):
            return frozenset([move.verb])
        return frozenset([move.verb, f"{move.verb} {part}"])

    def seat_in(self, variant: Variant, match: int) -> int:
        """It moves on once the bots have gone round, so that it meets each bot in each seat."""
        in_turn = match // len(variant.seatings) % variant.game.seats
        return in_turn if self.seat is None else self.seat

    def __call__(self, plan: Plan, variant: Variant, match: int) -> Deal:
        seat, seed = self.seat_in(variant, match), plan.seed_of(match)
        players = [plan.bots[name] for name in variant.seating(match)]
        state, step, kinds = deal(variant.game, seed), 0, cache(self.kinds)
        choices = [set[str]() for _ in players]
        forks: dict[str, tuple[State[Any], int]] = {}

        def note(move: Move) -> None:
            nonlocal step
            each = list(map(kinds, listed_moves(state)))
            optional = frozenset.union(*each) - frozenset.intersection(*each)
            choices[state.asked[1]] |= optional
            if state.to_move == seat:
                for kind in sorted((kinds(move) & optional) - forks.keys()):
                    forks[kind] = state.copy(), step
            step += 1

        limit = max(LONGER * play_on(state, players, seed, before_move=note), LONG_ENOUGH)

        def without(kind: str) -> Without:
            fork, step = forks[kind]
            banned = Banned(players[seat], lambda move: kind in kinds(move))
            try:
                play_on(fork, [*players[:seat], banned, *players[seat + 1 :]], seed, step, limit)
            except (Exception, SystemExit) as fault:
                return Without(nan, error=explain(fault))
            if not fork.result:
                return Without(nan, error=f"The match had not ended after {limit:,} moves.")
            return Without(_outcome(fork, seat), banned.at_random)

        is_score = bool(state.result and state.result.scores)
        had = list(map(frozenset, choices))
        return Deal(seat, _outcome(state, seat), is_score, had, {k: without(k) for k in forks})


def _outcome(state: State[Any], seat: int) -> float:
    """The seat's score, in a game that gives them. Otherwise, whether its side has won."""
    assert state.result
    if state.result.scores:
        return state.result.scores[seat]
    return float(any(partner in state.result.winners for partner in state.side(seat)))


class Banned:
    """A bot that may not make some moves, unless nothing else is legal."""

    def __init__(self, player: Bot, is_banned: Callable[[Move], bool]) -> None:
        update_wrapper(self, player, updated=())
        self.player, self.is_banned, self.at_random = player, is_banned, False

    def __call__(self, seat: Seat, rng: Random) -> Move:
        banned = list(filter(self.is_banned, seat.moves))
        allowed = [move for move in seat.moves if not self.is_banned(move)]
        move = self.player(seat, rng)
        if not (allowed and _is_among(move, banned)):
            return move
        if len(allowed) == 1:
            return allowed[0]
        seat.moves = allowed.copy()
        if not _is_among(move := self.player(seat, rng), banned):
            return move
        self.at_random = True
        return rng.choice(allowed)


def _is_among(move: Move | str, moves: Iterable[Move]) -> bool:
    """A bot may give a move as its notation."""
    if isinstance(move, str):
        return spelling(move) in (spelling(str(each)) for each in moves)
    return move in moves
