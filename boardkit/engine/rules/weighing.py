"""A game's greedy bot knows only the standard moves. Added ones are tried out for it."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, Any

from ..core.move import Move
from ..core.state import State
from .additions import AddedMove

if TYPE_CHECKING:
    from ..play.seat import Seat

SAMPLES = 4
MOST_TRIED = 24
LEAST_GAIN = 0.002
"""A move that leaves the turn with the bot could otherwise be made for ever."""


@dataclass(frozen=True)
class WithAddedMoves:
    """The bot's own choice, unless an added move leaves it a better chance of winning."""

    greedy: Callable[["Seat", Random], Move]
    evaluates: Callable[[Any, int], float] | None

    def __call__(self, seat: "Seat", rng: Random) -> Move:
        legal = seat.moves
        added = [move for move in legal if isinstance(move, AddedMove)]
        if len(added) == len(legal):
            return rng.choice(legal)
        seat.moves = [move for move in legal if not isinstance(move, AddedMove)]
        try:
            usual = self.greedy(seat, rng)
        finally:
            seat.moves = legal
        if not added:
            return usual
        guesses = [seat.sample(rng.randrange(1 << 30)) for _ in range(SAMPLES)]
        # A free move costs nothing, so it need only be better than not making it.
        to_beat = {True: self._worth(guesses, usual), False: self._worth(guesses, None)}
        rng.shuffle(added)
        gains = {
            move: self._worth(guesses, move) - to_beat[move.uses_action]
            for move in added[:MOST_TRIED]
        }
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > LEAST_GAIN else usual

    def _worth(self, guesses: list[State[Any]], move: Move | None) -> float:
        return fmean(self._after(guess.copy(), move) for guess in guesses)

    def _after(self, state: State[Any], move: Move | None) -> float:
        seat = state.to_move
        assert seat is not None
        if move and not state.why_not(move):  # A condition that peeks may refuse it in a sample.
            state.apply(move)
        if state.result:
            return float(seat in state.result.winners)
        return self.evaluates(state, seat) if self.evaluates else 0.5
