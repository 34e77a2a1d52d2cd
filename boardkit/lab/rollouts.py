"""Playing on from a sample for a little, to see what a position or a move is worth."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import Any

from boardkit.engine import Game, Move, Seat, State
from boardkit.engine.core.luck import Chance

from .bots import hasty
from .judging import Judge
from .search import mean_and_error
from .stakes import practice, sides_of

PRACTICE_MATCHES, PRACTICE_MOVES = 100, 2500


def played_on(
    world: State[Any],
    first: Move | None,
    seed: int,
    until: tuple[int, int],
    careless: Sequence[int] = (),
) -> tuple[State[Any], list[Move]]:
    """Where greedy play leads after a `first` move, and the moves that were made.

    until: the turn at which it stops, and the most moves that it makes.
    careless: seats that play at random.
    """
    state, moves, rng = world.copy(), list[Move](), Chance(seed)
    while not state.result and (not moves or (state.turn < until[0] and len(moves) < until[1])):
        if first and not moves:
            moves.append(first)
        elif state.to_move in careless:
            moves.append(rng.choice(state.moves()))
        else:
            moves.append(hasty(Seat(state), rng))
        state.apply(moves[-1])
    return state, moves


@lru_cache(maxsize=32)
def pessimism(game: Game) -> float:
    """By how much, in log-odds, a seat's samples understate its chance in practice matches.

    A sample deals a rival an average hand. A real one is poorer, as the good cards get played.
    """
    judge, rng, moves, weight = Judge(game), Chance(2), 0, 1.0
    missed: list[float] = []
    while moves < PRACTICE_MOVES and len(missed) < PRACTICE_MATCHES:
        missed.append(0)
        for state in practice(game, rng, lambda state: hasty(Seat(state), rng), PRACTICE_MOVES):
            if (moves := moves + 1) % 3 == 0 and not state.result:
                for seat, *_ in sides_of(state):
                    guessed = judge.seat(state.sample(seat, moves), seat)
                    missed[-1] += judge.seat(state, seat) - guessed
                    weight += guessed * (1 - guessed)
    mean, error = mean_and_error(missed)
    trust = mean and max(0, 1 - (2 * error / mean) ** 2)
    return trust * sum(missed) / weight


def corrected(chances: list[float], own: int, game: Game) -> list[float]:
    """Each side's chance, as the samples of one of them gave it, less their `pessimism`."""
    odds = exp(pessimism(game))
    total = 1 + chances[own] * (odds - 1)
    return [chance * (odds if side == own else 1) / total for side, chance in enumerate(chances)]
