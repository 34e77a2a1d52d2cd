"""Any game as a PettingZoo environment. It needs the extra `pettingzoo`."""

from typing import TYPE_CHECKING

from boardkit.engine import Game

from ._task import MAX_MOVES, Task, needs

if TYPE_CHECKING:
    from ._zoo import Environment

__all__ = ["env"]


def env(game: Game, *, max_moves: int = MAX_MOVES, render_mode: str | None = None) -> "Environment":
    """The game as an AEC environment. A match is truncated after `max_moves`."""
    with needs("pettingzoo", "pettingzoo", "gymnasium"):
        from ._zoo import Environment
    return Environment(Task(game, max_moves), render_mode)
