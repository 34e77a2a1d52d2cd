"""What a person meant by what they typed, where only one meaning is possible.

A key or an id may have other capitals, or spaces around it, and a number may be in quotes.
Whatever fits no meaning is left as it is, for `checked` to explain.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from ..errors import BoardkitError
from .values import THOUSANDS, brief, tidy

NEVER_THOUSANDS = 100
"""Where a number must stay below this, nobody means two thousand by 2.000."""
_NUMBER = re.compile(r"[-+]?(?!0\d\d$)\d{1,50}(\.\d{1,50})?", re.ASCII)
"""Not 000 or 050, which are what is left of 2,000 and 2,050 in a list."""


class Caseless:
    """Marks text that is always in small letters: `Annotated[str, Caseless]`."""


def spelt_as(word: Any, known: Collection[Any]) -> Any:
    """The one known word that differs from this only in capitals and spaces, or else the word."""
    if not isinstance(word, str) or word in known:
        return word
    for same in (str.strip, lambda text: text.strip().casefold()):
        if len(found := [other for other in known if same(str(other)) == same(word)]) == 1:
            return found[0]
    return word


def keyed_as(table: Any, known: Collection[str], where: str, error: type[BoardkitError]) -> Any:
    """The table with its keys `spelt_as` the known ones."""
    return as_meant(table, dict.fromkeys(known, Any), where, error)


def as_meant(typed: Any, shape: Any, where: str, error: type[BoardkitError]) -> Any:
    """`typed` in the spelling of `shape`, which is a type or a table of types by key."""
    try:
        return _meant(tidy(typed), shape)
    except ValueError as fault:
        raise error(f"{where}: {fault}.") from None


@cache
def parts_of(kind: Any) -> dict[str, Any]:
    """The type of each field of a model or a dataclass. A table's default names its keys."""
    if is_dataclass(kind):
        hints = get_type_hints(kind, include_extras=True)
        return {part.name: hints[part.name] for part in fields(kind)}
    return {
        info.alias or name: Annotated[info.annotation, _Usual(info.default), *info.metadata]
        for name, info in kind.model_fields.items()
    }


class _Usual:
    def __init__(self, default: Any) -> None:
        self.keys = list(map(str, default)) if isinstance(default, Mapping) else []


def _meant(value: Any, shape: Any, marks: tuple[Any, ...] = ()) -> Any:
    origin, inner = get_origin(shape), get_args(shape)
    if origin is Annotated:
        nested = (mark for outer in inner[1:] for mark in getattr(outer, "metadata", [outer]))
        return _meant(value, inner[0], (*marks, *nested))
    if origin in (Union, UnionType):
        return _either(value, inner, marks)
    if isinstance(value, str):
        return _word(value, shape, marks)
    if isinstance(value, list) and origin is tuple and ... not in inner:
        return list(map(_meant, value, inner)) if len(value) == len(inner) else value
    if isinstance(value, list) and inner and origin not in (dict, Literal):
        return [_meant(item, inner[0]) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(shape, type) and (is_dataclass(shape) or issubclass(shape, BaseModel)):
        shape = parts_of(shape)
    if isinstance(shape, dict):
        table = rekeyed(value, (spelt_as(key, shape) for key in value))
        return {key: _meant(item, shape.get(key)) for key, item in table.items()}
    if origin in (dict, Mapping):
        usual = [key for mark in marks if isinstance(mark, _Usual) for key in mark.keys]
        table = rekeyed(value, (str(_meant(spelt_as(key, usual), inner[0])) for key in value))
        return {key: _meant(item, inner[1]) for key, item in table.items()}
    return value


def rekeyed(table: dict[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    """The same values under these keys, unless two have become one."""
    written: dict[str, str] = {}
    for old, new in zip(table, keys, strict=True):
        if (other := written.setdefault(new, old)) != old:
            raise ValueError(
                f"it has one key twice in a table, as {brief(other)} and {brief(old)}. Keep one"
            )
    return dict(zip(written, table.values(), strict=True))


def _either(value: Any, shapes: tuple[Any, ...], marks: tuple[Any, ...]) -> Any:
    """Where any text will do, "3" may well be meant as text."""
    if isinstance(value, str) and str in shapes:
        return _word(value, str, marks)
    if any(get_origin(shape) is Literal and value in get_args(shape) for shape in shapes):
        return value
    readings = [meant for shape in shapes if (meant := _meant(value, shape, marks)) != value]
    return readings[0] if readings and all(other == readings[0] for other in readings) else value


def _word(text: str, shape: Any, marks: tuple[Any, ...]) -> Any:
    word = text.strip()
    if get_origin(shape) is Literal:
        return spelt_as(text, get_args(shape))
    if shape is str:
        return word.lower() if any(mark is Caseless for mark in marks) else text
    if shape is bool:
        return {"true": True, "false": False}.get(word.lower(), text)
    if shape not in (int, float) or not _NUMBER.fullmatch(word):
        return text
    if shape is int and THOUSANDS.fullmatch(word):
        limits = [getattr(mark, "le", None) for mark in marks]
        if not any(limit is not None and limit < NEVER_THOUSANDS for limit in limits):
            return text
    return tidy(float(word)) if "." in word else int(word)
