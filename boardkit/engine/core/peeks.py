"""Peeks: single values of a secret that some seats have been shown.

Equal cards cannot be told apart, so a card that is shown is swapped for an equal object of its own.
It is known for as long as that very object is in the list, table or field where it was shown.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import is_dataclass
from typing import Any, NamedTuple, Self

Path = tuple[int | str, ...]
"""The field names, keys and indexes that lead from a state to a value inside it."""


class _Marked:
    __slots__ = ()

    def __deepcopy__(self, _: object) -> Self:
        return self

    def tolist(self) -> Any:
        """The plain value. Events ask for it by this name, as they do of NumPy's numbers."""
        return unmarked(self)


class _Text(_Marked, str): ...


class _Whole(_Marked, int): ...


class _Fraction(_Marked, float): ...


class _Several(_Marked, tuple[Any, ...]): ...


_MARKED: dict[type, type] = {str: _Text, int: _Whole, float: _Fraction, tuple: _Several}
_PLAIN = {mark: kind for kind, mark in _MARKED.items()}


def unmarked(card: Any) -> Any:
    """An equal card that nobody has been shown."""
    kind = type(card)
    if kind in _MARKED:
        return card
    if kind in _PLAIN:
        return _PLAIN[kind](card)
    return copy(card) if is_dataclass(card) and can_be_followed(card) else card


def marked(card: Any) -> Any:
    """An equal card that is an object of its own. True and an Enum's members cannot be."""
    card = unmarked(card)
    return _MARKED[type(card)](card) if type(card) in _MARKED else card


def can_be_followed(card: Any) -> bool:
    """Can it be told from its equals, and do copies of the state share it?"""
    if is_dataclass(card):
        return bool(card.__dataclass_params__.frozen)  # type: ignore[union-attr]
    return type(card) in _MARKED or type(card) in _PLAIN


def at(holder: Any, path: Path) -> Any:
    for step in path:
        holder = getattr(holder, str(step)) if is_dataclass(holder) else holder[step]
    return holder


def put(state: Any, path: Path, value: Any) -> None:
    holder, key = at(state, path[:-1]), path[-1]
    if isinstance(holder, tuple):
        put(state, path[:-1], tuple(value if n == key else old for n, old in enumerate(holder)))
    elif is_dataclass(holder):
        setattr(holder, str(key), value)
    else:
        holder[key] = value


def places(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """`value` and all that the lists and tables inside it hold, each with its path."""
    yield path, value
    if isinstance(value, list | tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(item, (*path, key))


class Peek(NamedTuple):
    """A card that has been shown, where it lies, and who saw it."""

    path: Path
    card: Any
    seats: tuple[int, ...]


def in_place(state: Any) -> tuple[Peek, ...]:
    """The state's peeks whose cards have stayed put, each with the index that it has by now."""
    found = []
    for peek in state._peeks:
        try:
            holder = at(state, peek.path[:-1])
            keys = range(len(holder)) if isinstance(holder, list | tuple) else peek.path[-1:]
            keys = [key for key in keys if at(holder, (key,)) is peek.card]
        except (AttributeError, LookupError, TypeError):
            continue  # What held it is gone.
        found += [peek._replace(path=(*peek.path[:-1], key)) for key in keys[:1]]
    return tuple(found)


def add(state: Any, path: Path, seats: tuple[int, ...]) -> None:
    peeks = {peek.path: peek for peek in in_place(state)}
    if path in peeks:
        peeks[path] = peeks[path]._replace(seats=tuple(sorted({*peeks[path].seats, *seats})))
    else:
        peeks[path] = Peek(path, marked(at(state, path)), tuple(sorted(set(seats))))
        put(state, path, peeks[path].card)
    state._peeks = tuple(peeks.values())


def as_data(state: Any) -> list[dict[str, Any]]:
    """The peeks as a position holds them."""
    ordered = sorted(in_place(state), key=lambda peek: repr(peek.path))
    return [{"at": list(peek.path), "seats": list(peek.seats)} for peek in ordered]
