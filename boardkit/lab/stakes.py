"""What a game is played for, and whether it has secrets, as a few random matches show."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from boardkit.engine import Game, Move, State
from boardkit.engine.core.luck import Chance, number
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.history.steps import deal
from boardkit.engine.internal import in_force

TRIAL_MATCHES, TRIAL_MOVES = 30, 1500
LOOKS_FOR_SECRETS = 200


def sides_of(state: State[Any]) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(tuple(state.side(seat)) for seat in range(state.game.seats)))


def practice(
    game: Game, rng: Random, pick: Callable[[State[Any]], Move], longest: int
) -> Iterator[State[Any]]:
    """The one state of a fresh match, at its start and after each move. A rule that fails only
    ends it: the fault is reported by a real match that meets it."""
    with suppress(Exception):
        state = deal(game, number("practice", rng.random()))
        yield state
        for _ in range(longest):
            if state.result:
                return
            state.apply(pick(state))
            yield state


@dataclass(frozen=True)
class Stakes:
    """is_open: nothing is hidden but the dice to come.
    scores: the lowest and the highest that were seen, in a game that gives scores.
    shares: a win that is shared, or that nobody takes, counts as a part of a win for each side.
    """

    is_open: bool
    scores: tuple[float, float] | None
    shares: bool

    @property
    def spread(self) -> float:
        """About how far a good end lies above a bad one."""
        return (self.scores[1] - self.scores[0] or 1) if self.scores else 1

    @property
    def middle(self) -> float:
        return sum(self.scores) / 2 if self.scores else 0.5

    def payoffs(self, state: State[Any]) -> list[float]:
        """What each seat has got from a match that is over."""
        result, seats = state.result, range(state.game.seats)
        assert result
        if self.scores and result.scores:
            return list(result.scores)
        won = [float(seat in result.winners) for seat in seats]
        if self.shares and len(sides := sides_of(state)) > 1:
            winning = sum(any(won[seat] for seat in side) for side in sides)
            won = [part / winning if winning else 1 / len(sides) for part in won]
        return [self.scores[0] + self.spread * part for part in won] if self.scores else won


@lru_cache(maxsize=32)
def stakes_of(game: Game) -> Stakes:
    rng, moves, is_open = Chance(0), 0, True
    scores: list[float] = []
    for _ in range(TRIAL_MATCHES):
        if moves > TRIAL_MOVES:
            break
        for state in practice(game, rng, lambda state: rng.choice(state.moves()), 2 * TRIAL_MOVES):
            if is_open and moves < LOOKS_FOR_SECRETS:
                is_open = state.view(None) | {"viewer": EVERYONE} == state.view(EVERYONE)
            moves += 1
            scores += (state.result and state.result.scores) or ()
    # A game's own `evaluates` is a chance of winning, so its endings must count in the same way.
    shares = is_open or not in_force(game).hooks.evaluates
    return Stakes(is_open and moves > 0, (min(scores), max(scores)) if scores else None, shares)
