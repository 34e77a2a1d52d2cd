"""Positions: a whole state as JSON-able data, and the way back."""

import inspect
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from functools import cache
from typing import TYPE_CHECKING, Any, get_type_hints

from pydantic import NonNegativeInt

from ..core import memory
from ..core.luck import Luck
from ..core.state import Result, State, Step, checked_scores
from ..errors import PositionError, RuleError
from ..inputs.files import MAX_TYPED, FilePath, check_size, parse_json, read_text
from ..inputs.meanings import keyed_as, parts_of
from ..inputs.shapes import adapter, check_format, checked
from ..inputs.values import brief, suggest, tidy
from .shown import PEEKS, read_peeks, written_peeks
from .typed_positions import by_its_types, by_its_words

if TYPE_CHECKING:
    from ..play.game import Game

FORMAT = 1


@dataclass(frozen=True)
class _Progress:
    """The keys that every game's position has."""

    to_move: int | None = None
    turn: NonNegativeInt = 0
    agenda: tuple[tuple[Any, ...], ...] = ()
    result: Result | None = None
    luck: Luck | None = None


_SHARED = [part.name for part in fields(_Progress)]


def to_position(state: State[Any]) -> dict[str, Any]:
    own = adapter(type(state)).dump_python(state, mode="json", warnings=False)
    progress, luck = state._progress(), adapter(Luck).dump_python(state.luck, mode="json")
    own |= written_peeks(state)
    return {"to_move": progress.pop("to_move"), **own, **progress, "luck": luck}


def _table(position: object, where: str) -> Mapping[str, Any]:
    if not isinstance(position, Mapping):
        named = isinstance(position, str | os.PathLike)
        raise PositionError(
            f"{where} must be a table of keys and values, not {brief(position)}."
            + " bk.open_position(path) reads one from a file." * named
        )
    return position


def as_typed(position: object, where: str = "The position") -> dict[str, Any]:
    """A position from outside as plain data, once its size and its `format` have passed."""
    check_format(position, FORMAT, where, PositionError)
    try:
        tidied = tidy(_table(position, where))
    except ValueError as fault:
        raise PositionError(f"{where}: {fault}.") from None
    check_size(len(json.dumps(tidied)), MAX_TYPED, where, PositionError)
    table: dict[str, Any] = keyed_as(tidied, ["format", "luck"], where, PositionError)
    table.pop("format", None)
    return table


def open_position(path: FilePath) -> dict[str, Any]:
    """The position in a JSON file, for `game.start(position=...)` or `match.edit`."""
    table = parse_json(read_text(path, PositionError, MAX_TYPED), str(path), PositionError)
    if isinstance(table, dict) and {"format", "game", "steps"} <= table.keys():
        raise PositionError(f"{path} is a saved match. Use bk.open_match(path).position().")
    if not isinstance(table, dict):
        raise PositionError(f"{path} must hold a table of keys and values, not {brief(table)}.")
    return as_typed(table, str(path))


def decode(game: "Game", position: object, seed: int, where: str = "The position") -> State[Any]:
    """The state that a position spells out. No rule runs. `seed` serves if it has no luck."""
    position = dict(_table(position, where))
    shown = position.pop(PEEKS, [])
    remembered = position.pop(memory.HOUSE, {}) if game._in_force.has_memory else {}
    known = ["format", *_SHARED, *(part.name for part in fields(game._in_force.rules.state))]
    for key in position:
        if key not in known:
            raise PositionError(f"{where}: unknown key {brief(key)}.{suggest(key, known)}")
    shared = {key: value for key, value in position.items() if key in _SHARED}
    own = {key: value for key, value in position.items() if key not in _SHARED}
    progress = checked(_Progress, shared, error=PositionError, where=where)
    state = checked(game._in_force.rules.state, own, error=PositionError, where=where)
    state._join(game, progress.luck or Luck(seed))
    state.to_move, state.turn, state.result = progress.to_move, progress.turn, progress.result
    state.agenda = list(reversed(progress.agenda))
    state.asked = state.agenda[-1] if state.agenda else ()
    state._house = None
    if remembered != {}:
        _read_memory(state, remembered, where)
    read_peeks(state, shown, where)
    winners = state.result.winners if state.result else ()
    for seat in (state.to_move or 0, *winners):
        _check_seat(game, seat, where)
    if state.result and state.result.scores is not None:
        try:
            checked_scores(state.result.scores, game.seats)
        except RuleError as fault:
            raise PositionError(f"{where}: {fault}") from None
    return state


def _read_memory(state: State[Any], remembered: object, where: str) -> None:
    table = checked(dict[str, Any], remembered, error=PositionError, where=f"{where}: house")
    try:
        memory.written(table)
    except ValueError as fault:
        raise PositionError(f"{where}: {fault}.") from None
    state._house = memory.read(table)


def _check_seat(game: "Game", seat: int, where: str) -> None:
    if not 0 <= seat < game.seats:
        raise PositionError(
            f"{where}: there is no seat {seat}. They go from 0 to {game.seats - 1}."
        )


@cache
def _arguments(function: Any) -> tuple[list[tuple[str, Any]], inspect.Signature]:
    signature, hints = inspect.signature(function), get_type_hints(function)
    return [(name, hints.get(name, Any)) for name in signature.parameters][1:], signature


def check_step(game: "Game", step: Step, where: str) -> None:
    """Refuse a step that the game lacks, or whose arguments its function would not take."""
    steps = {rule.step: rule.function for rule in game._in_force.rules.functions if rule.step}
    name, *args = step or [None]
    if not isinstance(name, str) or name not in steps:
        raise PositionError(f"{where}: there is no step {brief(name)}.{suggest(name, steps)}")
    wanted, signature = _arguments(steps[name])
    where = f'{where}, step "{name}"'
    try:
        signature.bind(None, *args)
    except TypeError:
        raise PositionError(f"{where} takes ({', '.join(n for n, _ in wanted)}).") from None
    for (parameter, shape), value in zip(wanted, args, strict=False):
        checked(shape, value, error=PositionError, where=f"{where}, {parameter}")
        if parameter == "seat" and isinstance(value, int):
            _check_seat(game, value, where)


def check_agenda(state: State[Any], where: str) -> None:
    """Refuse steps and a result that the game lacks."""
    game, result = state.game, state.result
    for step in state.agenda:
        check_step(game, step, f"{where}'s agenda")
    if result and result.clause not in game.rulebook:
        hint = suggest(result.clause, game._in_force.rules.clauses)
        raise PositionError(f"{where}: the result names no clause: {brief(result.clause)}.{hint}")


def check_possible(state: State[Any], where: str = "The position") -> None:
    """Refuse a position that the game says is impossible."""
    checks = state.game._in_force.hooks.checks
    for reason in checks(state) if checks else ():
        raise PositionError(f"{where} is impossible: {reason}")


def _starts_a_turn(state: State[Any]) -> bool:
    """Is the agenda just what the game would fill in? Then another seat can take the turn."""
    fresh = state.copy()
    fresh.agenda, fresh.to_move = [], state.asked[1]
    completes = state.game._in_force.hooks.completes
    if completes:
        completes(fresh, {*to_position(state)} - {"agenda"})
    return fresh.agenda == state.agenda


def _check_memory(state: State[Any], typed: Any) -> None:
    """A rule may keep keys that it has not declared, so only a slip of the pen is refused."""
    if declared := state.game._in_force.memory:
        left_out = [key for key in declared if key not in typed]
        for key in typed:
            if key not in declared and get_close_matches(key, left_out, cutoff=0.75):
                hint = suggest(key, left_out)
                raise PositionError(f"The position: house has no key {brief(key)}.{hint}")


def set_out(game: "Game", position: object, seed: int, *, reseed: bool = False) -> State[Any]:
    """A state to play from: the position is read, filled in, checked and run to a decision."""
    shared = {**parts_of(_Progress), PEEKS: Any}
    typed = by_its_types(game, as_typed(position), shared)
    try:
        return _set_out(game, typed, seed, reseed)
    except PositionError:
        if (mended := by_its_words(game, typed)) == typed:
            raise
    return _set_out(game, mended, seed, reseed)


def _set_out(game: "Game", position: dict[str, Any], seed: int, reseed: bool) -> State[Any]:
    state = decode(game, position, seed)
    if reseed:
        state.luck.seed = seed
    check_agenda(state, "The position")
    state._house = memory.copied(game._in_force.memory) | (state._house or {})
    _check_memory(state, position.get(memory.HOUSE, {}))
    if not state.result and state.asked and state.asked[0] in game._referee.offers:
        if state.to_move not in (None, state.asked[1]):
            if _starts_a_turn(state):
                rest = {key: value for key, value in position.items() if key != "agenda"}
                return _set_out(game, rest, seed, reseed)
            raise PositionError(
                f"to_move is {state.to_move}, but the agenda asks seat {state.asked[1]} next. "
                'Change both, or leave "agenda" out.'
            )
        state.to_move = state.asked[1]
    state._journal = []
    if completes := game._in_force.hooks.completes:
        completes(state, set(position))
    check_possible(state)
    if not (state.agenda or state.result):
        raise PositionError('The position needs an "agenda": the steps to come, the next first.')
    try:
        game._referee.settle(state)
        stuck = not (state.result or state.copy().moves())
    except Exception as fault:
        if "agenda" not in position:
            raise
        raise PositionError(
            f'The agenda does not fit the position ({fault}). Mend it, or leave "agenda" out.'
        ) from fault
    if stuck:
        raise PositionError("The position is impossible: it leaves no legal move.")
    return state
