"""Playing on from a sample for a little, to see what a position or a move is worth."""

from collections.abc import Sequence
from typing import Any

from boardkit.engine import Move, Seat, State
from boardkit.engine.core.luck import Chance

from .bots import hasty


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
