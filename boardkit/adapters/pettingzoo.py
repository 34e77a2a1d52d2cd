"""Any game as a PettingZoo environment. It needs the extra `pettingzoo`."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any

from boardkit.engine import Game, Move, Seat

from ._seating import PolicyBot
from ._task import MAX_MOVES, Task, needs

if TYPE_CHECKING:
    from ._zoo import Environment

__all__ = ["bot", "env"]


def env(game: Game, *, max_moves: int = MAX_MOVES, render_mode: str | None = None) -> "Environment":
    """The game as an AEC environment. A match is truncated after `max_moves`."""
    with needs("pettingzoo", "pettingzoo", "gymnasium"):
        from ._zoo import Environment
    return Environment(Task(game, max_moves), render_mode)


def bot(game: Game, policy: Callable[..., Any]) -> Callable[[Seat, Random], Move]:
    """A policy that was trained on `env(game)`, as a bot for a Table or the lab.

    `policy(seen)` or `policy(seen, rng)` gets what `env.observe` gives, and returns an action.
    """
    return PolicyBot(Task(game, MAX_MOVES), policy)
