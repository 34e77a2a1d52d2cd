"""A state with its secrets covered, for a bot that looks at none. It is quicker than a sample."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, get_args, get_origin, get_type_hints

from ..inputs.shapes import per_type
from ..text.texts import HIDDEN
from .copying import written_out
from .luck import Luck
from .secrets import covered_copy, secret_fields, swapped
from .state import State

NO_LUCK = Luck(0)


def covered(state: State[Any], seat: int | None) -> Any:
    """The state with "?" for each value that `seat` cannot see, and with other luck.

    It shares its public parts with `state`, so it must be copied before it is changed.
    """
    if state._peeks:
        twin = covered_copy(state, seat, {})
    else:
        twin = _coverer(type(state))(state, state, seat)
        twin._stand_beside(state)
        twin.agenda, twin._house = state.agenda, state._house
    twin.luck = NO_LUCK
    return twin


@per_type
def _coverer(kind: Any) -> Callable[..., Any]:
    hints, (own, deeper) = get_type_hints(kind), secret_fields(kind)
    values = {part.name: f"original.{part.name}" for part in fields(kind)}
    names: dict[str, Any] = {"HIDDEN": HIDDEN, "blank": _blank, "within": _within}
    for name, secret in own.items():
        value, names[f"hides_{name}"] = values[name], secret._hidden_from
        asking = f" if hides_{name}(seat, state, original, {name!r}) else {value}"
        values[name] = _blanking(hints[name], value) + ("" if secret.owner is None else asking)
    for name in deeper:
        values[name] = f"within({values[name]}, state, seat)"
    return written_out(kind, values, names, takes="original, state, seat")


def _blanking(shape: Any, value: str) -> str:
    """An expression that covers `value`. Mostly its type says that no item need be looked at."""
    origin, inner = get_origin(shape), get_args(shape)
    if origin is list and inner[0] in (str, int):
        return f"[HIDDEN] * len({value})"
    if origin is dict:
        return f"{{key: {_blanking(inner[1], 'item')} for key, item in {value}.items()}}"
    return "HIDDEN" if shape in (str, int) else f"blank({value})"


def _blank(value: Any) -> Any:
    return swapped(value, lambda _: HIDDEN)


def _within(holder: Any, state: State[Any], seat: int | None) -> Any:
    if hasattr(holder, "__dataclass_fields__"):
        return _coverer(type(holder))(holder, state, seat)
    if isinstance(holder, (list, tuple)):
        return type(holder)([_within(item, state, seat) for item in holder])
    if isinstance(holder, dict):
        return {key: _within(item, state, seat) for key, item in holder.items()}
    return holder
