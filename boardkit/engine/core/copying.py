"""Fast copies of a state. Its type annotations say which parts can change; the rest is shared."""

import copy
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from ..inputs.shapes import per_type

Copier = Callable[[Any], Any]


def _copier(shape: Any) -> Copier | None:
    """A function that copies values of this type, or None if they never change."""
    origin, inner = get_origin(shape), get_args(shape)
    if shape in (int, str, bool, float, NoneType, ...) or origin is Literal:
        return None
    if isinstance(shape, type) and is_dataclass(shape):
        frozen = shape.__dataclass_params__.frozen  # type: ignore[attr-defined]
        return None if frozen else dataclass_copier(shape)
    if origin is list:
        one = _copier(inner[0])
        return (lambda items: [one(item) for item in items]) if one else list
    if origin is dict:
        each = _copier(inner[1])
        return (lambda table: {key: each(item) for key, item in table.items()}) if each else dict
    if origin in (tuple, Union, UnionType) and not any(map(_copier, inner)):
        return None
    if origin in (Union, UnionType) and len(inner) == 2 and NoneType in inner:
        some = _copier(inner[inner[0] is NoneType])
        assert some
        return lambda value: None if value is None else some(value)
    return copy.deepcopy


@per_type
def dataclass_copier(kind: Any) -> Copier:
    hints = get_type_hints(kind)
    plan = [(part.name, _copier(hints[part.name])) for part in fields(kind)]
    shared = [name for name, copier in plan if not copier]
    copied = [(name, copier) for name, copier in plan if copier]

    def copy_of(original: Any) -> Any:
        twin = object.__new__(kind)
        for name in shared:
            setattr(twin, name, getattr(original, name))
        for name, copier in copied:
            setattr(twin, name, copier(getattr(original, name)))
        return twin

    return copy_of
