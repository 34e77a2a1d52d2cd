"""Locks, and the puzzles that they and obstacles can ask for."""

from collections.abc import Iterator

from boardkit.engine import Move

from .. import puzzles
from ..declaration import rules
from ..floorplan import Space
from ..moves import Done, Press, Walk
from ..state import Investigator, Mansion
from ..story import Barrier
from .movement import arrive
from .stun import puzzle_moves


@rules.effect("lock.enter", step="lock")
def try_the_lock(state: Mansion, seat: int, space: Space) -> None:
    investigator, room = state.investigator(seat), state.story.plan.room_of[space]
    lock = state.story.rooms[room].lock
    assert lock
    state.locks[room] = "face_up"
    state.tell("lock", who=investigator.character, room=room, key=lock.key)
    state.then(("lock_tried", seat, space))
    try_to_meet(state, investigator, room, lock)


@rules.follows("lock.enter")
def try_to_meet(state: Mansion, investigator: Investigator, room: str, barrier: Barrier) -> None:
    """Try a lock or an obstacle. The step that follows finds the outcome in state.passed."""
    state.passed = barrier.key in investigator.items
    if barrier.key and state.passed:
        investigator.items.remove(barrier.key)
        state.tell("uses_key", who=investigator.character, item=barrier.key)
    elif barrier.puzzle:
        begin_puzzle(state, investigator, room, barrier.puzzle, barrier.depth)
    elif barrier.test:
        state.then(("test", investigator.seat, barrier.test, "obstacle"))


@rules.follows("lock.enter", step="lock_tried")
def enter_if_it_opened(state: Mansion, seat: int, space: Space) -> None:
    investigator, room = state.investigator(seat), state.story.plan.room_of[space]
    if state.passed:
        state.locks.pop(room, None)
        state.tell("unlocked", room=room)
        arrive(state, investigator, space)
    else:
        stay_out(state, investigator, room)


@rules.effect("lock.fail")
def stay_out(state: Mansion, investigator: Investigator, room: str) -> None:
    """The movement step is spent already."""
    state.barred.append(room)
    state.tell("stays_out", who=investigator.character, room=room)


@rules.requires("lock.fail", of=Walk)
def not_shut_out_this_turn(state: Mansion, move: Walk) -> bool:
    return state.story.plan.room_of[move.space] not in state.barred


@rules.follows("puzzle.solve")
def begin_puzzle(
    state: Mansion, investigator: Investigator, room: str, kind: puzzles.Kind, depth: int
) -> None:
    if room not in state.puzzles:
        state.puzzles[room] = list(state.luck.pick(f"puzzle.{room}", puzzles.layouts(kind, depth)))
    moves = puzzle_moves(state, investigator)
    state.tell("puzzle", who=investigator.character, moves=moves)
    if moves > 0:
        state.then(("puzzle", investigator.seat, room, moves))


@rules.offers("puzzle", clause="puzzle.solve")
def offer_cells(state: Mansion, seat: int, room: str, moves_left: int) -> Iterator[Move]:
    yield from map(Press, range(1, len(state.puzzles[room]) + 1))
    yield Done()


@rules.requires("puzzle.solve", of=Press)
def cell_can_be_pressed(state: Mansion, move: Press) -> bool:
    _, _, room, _ = state.asked
    return puzzles.can_press(state.puzzles[room], move.cell)


@rules.effect("puzzle.solve", of=Press)
def press(state: Mansion, move: Press) -> None:
    _, seat, room, moves_left = state.asked
    cells = puzzles.pressed(state.puzzles[room], move.cell)
    state.puzzles[room] = list(cells)
    state.passed = cells in puzzles.SOLVED.values()
    state.tell("presses", who=state.mover.character, cell=move.cell, left=moves_left - 1)
    if state.passed:
        del state.puzzles[room]
        state.tell("solved", who=state.mover.character)
    elif moves_left > 1:
        state.then(("puzzle", seat, room, moves_left - 1))
