"""What each house rule of exercises.toml must make true.

A state: the move must lead to exactly that. None: the case stays as it was.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from boardkit.engine import Game

from ..moves import Go, Split
from ..state import Maze

if TYPE_CHECKING:
    from boardkit.exercises import Case


def no_sharing(case: "Case") -> bool | None:
    move, state = case.move, case.before
    if not isinstance(move, Go):
        return None
    ahead = state.beside(state.hero.at, move.direction)
    return not case.allowed if ahead == state.rival(state.hero).at else None


def stout_shields(case: "Case") -> Maze | None:
    if not (isinstance(case.move, Split) and case.usual):
        return None
    wanted: Maze = case.under(_with_stout_shields(case.before.game))
    return wanted


@lru_cache(maxsize=1)
def _with_stout_shields(game: Game) -> Game:
    return game.override(
        "combat.wound",
        effect=lambda original, state, attack, defence: original(state, attack, 2 * defence),
    )
