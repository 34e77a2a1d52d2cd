"""What each house rule of exercises.toml must make true. None: the case stays as it was."""

from typing import TYPE_CHECKING

from ..chapters.movement import origin
from ..chapters.stun import tokens_in_force
from ..floorplan import is_diagonal
from ..moves import Prowl, Roll, Walk

if TYPE_CHECKING:
    from boardkit.exercises import Case


def narrow_doors(case: "Case") -> bool | None:
    move, state = case.move, case.before
    if not isinstance(move, Walk | Prowl):
        return None
    here, room_of = origin(state, move), state.story.plan.room_of
    cuts_a_corner = is_diagonal(here, move.space) and room_of[here] != room_of[move.space]
    return not case.allowed if cuts_a_corner else None


def heavy_stun(case: "Case") -> bool | None:
    state = case.before
    if not (isinstance(case.move, Roll) and case.usual):
        return None
    extra = tokens_in_force(state, state.mover) - 1
    if extra < 1:
        return None
    needed = case.usual.last_roll.needed - extra * state.knobs.stun_penalty
    return bool(case.after.last_roll.needed == needed)
