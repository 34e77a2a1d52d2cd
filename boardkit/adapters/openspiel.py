"""Any game as an OpenSpiel game. It needs the extra `openspiel`."""

import math
from collections.abc import Callable
from numbers import Real
from random import Random
from typing import TYPE_CHECKING, Any

from boardkit.engine import BoardkitError, Game, Move, Seat
from boardkit.engine.inputs.values import brief

from ._task import MAX_MOVES, Task, at_least_one, needs

if TYPE_CHECKING:
    from ._spiel import SpielGame

__all__ = ["bot", "game"]


def game(
    game: Game, *, max_moves: int = MAX_MOVES, deals: int = 10_000, max_score: float | None = None
) -> "SpielGame":
    """The game, registered with OpenSpiel. Its one chance node picks a seed below `deals`, and a
    match is cut off, with no winner, after `max_moves`. No score is further from 0 than
    `max_score`; left out, that is estimated."""
    if max_score is not None and not (isinstance(max_score, Real) and 0 < max_score < math.inf):
        raise BoardkitError(f"max_score must be a number above 0, not {brief(max_score)}.")
    with needs("openspiel", "pyspiel"):
        from ._spiel import registered
    return registered(Task(game, max_moves), at_least_one(deals, "deals"), max_score)


def bot(game: "SpielGame", policy: Any) -> Callable[[Seat, Random], Move]:
    """An OpenSpiel policy or Python bot for that game, as a bot for a Table or the lab."""
    with needs("openspiel", "pyspiel"):
        from ._spiel import SpielBot
    return SpielBot(game, policy)
