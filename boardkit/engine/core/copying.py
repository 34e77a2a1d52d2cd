"""Fast copies of a state. Its type annotations say which parts can change; the rest is shared."""

import copy
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from ..inputs.shapes import per_type

Copier = Callable[[Any], Any]


def _copying(shape: Any, value: str, names: dict[str, Any]) -> str:
    """An expression that copies `value`, or `value` itself if its type never changes.
    The functions that it calls are put in `names`."""
    origin, inner = get_origin(shape), get_args(shape)
    if shape in (int, str, bool, float, NoneType, ...) or origin is Literal:
        return value
    if isinstance(shape, type) and is_dataclass(shape):
        if shape.__dataclass_params__.frozen:  # type: ignore[attr-defined]
            return value
        names[name := f"copy{len(names)}"] = dataclass_copier(shape)
        return f"{name}({value})"
    if origin is list:
        one = _copying(inner[0], "item", names)
        return f"[*{value}]" if one == "item" else f"[{one} for item in {value}]"
    if origin is dict:
        each = _copying(inner[1], "item", names)
        table = f"{{key: {each} for key, item in {value}.items()}}"
        return f"{{**{value}}}" if each == "item" else table
    if origin in (tuple, Union, UnionType):
        copies = [_copying(part, value, names) for part in inner]
        if all(one == value for one in copies):
            return value
        if origin is not tuple and len(inner) == 2 and NoneType in inner:
            return f"(None if {value} is None else {copies[inner[0] is NoneType]})"
    return f"deepcopy({value})"


def written_out(
    kind: Any, values: dict[str, str], names: dict[str, Any], takes: str = "original"
) -> Callable[..., Any]:
    """A function that gives each field of a twin its expression. A loop takes four times as long,
    so it is written out, as `dataclasses` writes an `__init__`. Only field names go into it."""
    lines = ["twin = new(kind)", *(f"twin.{name} = {value}" for name, value in values.items())]
    source = f"def copy_of({takes}): {'; '.join(lines)}; return twin"
    names |= {"new": object.__new__, "kind": kind}
    exec(compile(source, f"<copy of {kind.__name__}>", "exec"), names)
    copier: Callable[..., Any] = names["copy_of"]
    return copier


@per_type
def dataclass_copier(kind: Any) -> Copier:
    hints, names = get_type_hints(kind), dict[str, Any](deepcopy=copy.deepcopy)
    values = {f.name: _copying(hints[f.name], f"original.{f.name}", names) for f in fields(kind)}
    return written_out(kind, values, names)


@per_type
def values_of(kind: Any) -> Callable[[Any], object]:
    """A function that gives all the fields of such a dataclass, to compare it by."""
    return attrgetter("__class__", *(part.name for part in fields(kind)))
