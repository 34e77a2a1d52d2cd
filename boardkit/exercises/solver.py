"""Exact play for puzzles. It sees every secret and the luck to come, and tries every move."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from boardkit.engine import Move, State
from boardkit.engine.internal import in_force

MOST_POSITIONS = 10_000


class TooDeep(Exception):
    """The question needs more positions than a student should wait for."""


def after(state: State[Any], move: Move) -> State[Any]:
    twin = state.copy()
    in_force(state.game).referee.perform(twin, move)
    return twin


class Solver:
    """Can `seat` force a win? `left` is always the number of moves that its side may yet make."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self._known: dict[tuple[object, ...], bool] = {}
        self._tried = 0

    def wins(self, state: State[Any], left: int) -> bool:
        try:
            return self._wins(state, left)
        except RecursionError:
            raise TooDeep from None

    def _wins(self, state: State[Any], left: int) -> bool:
        self._tried += 1
        if self._tried > MOST_POSITIONS:
            raise TooDeep
        if state.result:
            return self.seat in state.result.winners
        ours = state.to_move in state.side(self.seat)
        if ours and not left:
            return False
        key = (repr((state, state.agenda, state.luck)), left)
        if key not in self._known:
            outcomes = (self._wins(after(state, move), left - ours) for move in state.moves())
            self._known[key] = any(outcomes) if ours else all(outcomes)
        return self._known[key]

    def attack(self, state: State[Any], left: int) -> Move | None:
        """A move that starts the shortest forced win, if there is one."""
        tries = ((move, depth) for depth in range(left) for move in state.moves())
        return next((move for move, depth in tries if self.wins(after(state, move), depth)), None)

    def defence(self, state: State[Any], left: int, moves: Sequence[Move]) -> Move:
        """The first of `moves` that stops the win, or else that puts it off for longest.
        Where that is too deep, the first that is safe for as far ahead as can be seen."""
        best, depth = moves[0], 0
        with suppress(TooDeep):
            for move in moves:
                while depth <= left and not self.wins(after(state, move), depth):
                    best, depth = move, depth + 1
        return best
