"""Where a figure may step, and what happens when it arrives."""

from ..declaration import rules
from ..floorplan import OPEN, Space, is_diagonal
from ..moves import Prowl, Walk
from ..state import Investigator, Mansion, Monster
from .horror import investigator_enters, monster_enters


def origin(state: Mansion, move: Walk | Prowl) -> Space:
    """The space that the moving figure stands in."""
    space = state.mover.space if isinstance(move, Walk) else state.monster(move.monster).space
    assert space
    return space


def border(state: Mansion, move: Walk | Prowl) -> str:
    """What the step crosses. A house rule may reach spaces that share no border."""
    return state.story.plan.borders[origin(state, move)].get(move.space, "line")


@rules.effect("move.adjacent")
def spaces_in_reach(state: Mansion, figure: Investigator | Monster) -> list[Space]:
    assert figure.space
    return list(state.story.plan.borders[figure.space])


@rules.requires("move.diagonal", of=(Walk, Prowl))
def diagonals_are_allowed(state: Mansion, move: Walk | Prowl) -> bool:
    return state.knobs.diagonals or not is_diagonal(origin(state, move), move.space)


def _what_blocks(state: Mansion, move: Walk | Prowl) -> dict[str, bool]:
    return {"sealed": border(state, move) == "sealed"}


@rules.requires("move.wall", of=(Walk, Prowl), about=_what_blocks)
def no_wall_or_sealed_door(state: Mansion, move: Walk | Prowl) -> bool:
    return border(state, move) in OPEN


@rules.follows("move.adjacent", step="step")
def step_to(state: Mansion, seat: int, space: Space) -> None:
    room = state.story.plan.room_of[space]
    if room in state.locks and room != state.room(state.investigator(seat)):
        state.then(("lock", seat, space))
    else:
        arrive(state, state.investigator(seat), space)


@rules.follows("move.adjacent")
def arrive(state: Mansion, investigator: Investigator, space: Space) -> None:
    before, start = state.room(investigator), investigator.space or space
    by_a_corner = is_diagonal(start, space) and space in state.story.plan.borders[start]
    event = "moves_diagonally" if by_a_corner else "moves"
    investigator.space = space
    room = state.room(investigator)
    state.tell(event, who=investigator.character, space=space, room=room)
    if room != before:
        investigator_enters(state, investigator)
        state.trigger("room_entered", investigator.seat, room)


@rules.follows("move.adjacent")
def move_monster(state: Mansion, monster: Monster, space: Space) -> None:
    before = state.room(monster)
    monster.space = space
    room = state.room(monster)
    state.tell("prowls", kind=monster.kind, number=monster.number, space=space, room=room)
    if room != before:
        state.rooms_left.append((monster.number, before))
        monster_enters(state, monster)
