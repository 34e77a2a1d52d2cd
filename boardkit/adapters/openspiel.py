"""Any game as an OpenSpiel game. It needs the extra `openspiel`."""

from typing import TYPE_CHECKING

from boardkit.engine import Game

from ._task import MAX_MOVES, Task, at_least_one, needs

if TYPE_CHECKING:
    from ._spiel import SpielGame

__all__ = ["game"]


def game(game: Game, *, max_moves: int = MAX_MOVES, deals: int = 10_000) -> "SpielGame":
    """The game, registered with OpenSpiel. Its one chance node picks a seed below `deals`, and a
    match is cut off, with no winner, after `max_moves`."""
    with needs("openspiel", "pyspiel"):
        from ._spiel import registered
    return registered(Task(game, max_moves), at_least_one(deals, "deals"))
