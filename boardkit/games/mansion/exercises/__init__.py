"""What each house rule of exercises.toml must make true.

A state: the move must lead to exactly that. None: the case stays as it was.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from boardkit.engine import Game

from ..chapters.movement import origin
from ..chapters.stun import tokens_in_force
from ..floorplan import is_diagonal
from ..moves import Prowl, Roll, Walk
from ..state import Mansion

if TYPE_CHECKING:
    from boardkit.exercises import Case


def narrow_doors(case: "Case") -> bool | None:
    move, state = case.move, case.before
    if not isinstance(move, Walk | Prowl):
        return None
    here, room_of = origin(state, move), state.story.plan.room_of
    cuts_a_corner = is_diagonal(here, move.space) and room_of[here] != room_of[move.space]
    return not case.allowed if cuts_a_corner else None


def heavy_stun(case: "Case") -> Mansion | None:
    state = case.before
    if not (isinstance(case.move, Roll) and case.usual) or tokens_in_force(state, state.mover) < 2:
        return None
    wanted: Mansion = case.under(_with_heavy_stun(state.game))
    return wanted


@lru_cache(maxsize=1)
def _with_heavy_stun(game: Game) -> Game:
    return game.override(
        "stun.no_stack", effect=lambda original, state, one: tokens_in_force(state, one)
    )
