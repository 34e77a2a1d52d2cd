"""The checks after each move, which a match and the lab both make. Most are for house rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from typing import Any

from pydantic import ValidationError

from ..core import memory, peeks
from ..core.move import Move
from ..core.sharing import can_change
from ..core.state import State
from ..errors import PositionError, RuleError
from ..inputs.shapes import adapter
from ..rules.in_force import RulesInForce
from .position import check_step, decode, to_position

_TYPING_ADVICE = r" If you mean thousands[^.]*\."


def check_playable(state: State[Any]) -> None:
    """Raise if the rules have left the state unfit to go on."""
    if state.game._in_force.overrides:
        check_position(state)
    checked_moves(state)


def check_position(state: State[Any]) -> None:
    """Raise if a house rule has left what no position can hold."""
    game, in_force = state.game, state.game._in_force
    with in_force.guarded():
        try:
            if state._house:
                memory.written(state._house)
        except ValueError as fault:
            raise RuleError(in_force.blame(f"A house rule went wrong: {fault}.")) from None
        try:
            if not _is_plainly_sound(state):
                meant = decode(game, to_position(state), 0, "It left a broken position")
                for step in meant.agenda:
                    check_step(game, step, "It left a broken agenda")
                in_force.sound_steps.update(map(repr, meant.agenda))
                _make_whole(state, meant)
        except PositionError as fault:
            problem = re.sub(_TYPING_ADVICE, " To divide into whole numbers, use //.", str(fault))
            raise RuleError(in_force.blame(f"A house rule went wrong. {problem}")) from None


def _make_whole(holder: Any, meant: Any) -> None:
    """A position may have 2.0 for 2, as `steps / 2` gives it, but rules and boards count by it."""
    if isinstance(holder, list | dict):
        keys: Iterable[Any] = holder.keys() & meant if type(holder) is dict else range(len(holder))
    else:
        keys = [part.name for part in fields(holder)]
    for key in keys:
        part, wanted = peeks.at(holder, (key,)), peeks.at(meant, (key,))
        if type(part) is float and type(wanted) is int:
            peeks.put(holder, (key,), wanted)
        elif type(part) is type(wanted) and can_change(part) and type(part) is not set:
            _make_whole(part, wanted)


def _is_plainly_sound(state: State[Any]) -> bool:
    """Many times quicker than reading the position back, but it cannot say what is wrong."""
    if type(state.turn) is not int or state.turn < 0:
        return False
    if not state.game._in_force.sound_steps.issuperset(map(repr, state.agenda)):
        return False
    shape = adapter(type(state))
    with suppress(ValidationError):
        return bool(shape.validate_json(shape.dump_json(state, warnings=False), strict=True))
    return False


def checked_moves(state: State[Any]) -> list[Move]:
    """The legal moves. Raises if there are none, or if listing them has changed the state."""
    in_force = state.game._in_force
    if state.result:
        return []
    with in_force.guarded():
        before = state.copy() if in_force.overrides else None
        moves = state.moves()
        if before is not None and state != before:
            problem = "A condition changed the state or rolled a die: it may only look at it."
            for meddler in _meddlers(in_force, before):
                raise RuleError(f"{problem} Look at your {meddler}.")
            raise RuleError(in_force.blame(problem))
    if not moves:
        raise RuleError(in_force.blame(f"Seat {state.to_move} would be left with no legal move."))
    return moves


def _meddlers(in_force: RulesInForce, state: State[Any]) -> Iterator[str]:
    """Each house rule's condition that changes this state, by its name and clause."""
    referee = in_force.referee
    tries: list[tuple[Callable[..., Any], Move]] = [
        (condition, move)
        for move in referee.candidates(state.copy())
        for condition in referee.conditions[type(move)]
    ]
    for condition, move in tries:
        if who := getattr(condition, "called", None):
            probe = state.copy()
            with suppress(RuleError):
                condition(probe, move)
            if probe != state:
                yield who
