"""Moves: small frozen values whose text is their notation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cache
from itertools import product
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from ..errors import RuleError
from ..text.texts import HIDDEN

T = TypeVar("T")
Private = Annotated[T, "private"]
"""Marks the part of a move that only the mover's side sees: `card: Private[Card]`."""


_BUILT: dict[tuple[Any, ...], Any] = {}


class _BuiltOnce(type):
    """Rules offer the same moves over and over. Equal moves are one object, so that making,
    comparing and looking up a move cost next to nothing."""

    if not TYPE_CHECKING:

        @cache  # noqa: B019
        def __call__(cls, *args, **named):
            move = super().__call__(*args, **named)
            return _BUILT.setdefault((cls, *move.parts().values()), move)


@dataclass_transform(frozen_default=True)
class Move(metaclass=_BuiltOnce):
    """One choice. A subclass lists its parts; its name in lower case is the notation's verb.

    >>> class Cast(Move):
    ...     source: str
    ...     seat: int
    >>> str(Cast("water", 1))
    'cast water 1'
    """

    verb: ClassVar[str]
    _private: ClassVar[tuple[str, ...]]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, verb: str | None = None) -> None:
        dataclass(frozen=True, repr=False, eq=False)(cls)
        cls.verb = verb or re.sub("(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        hints = get_type_hints(cls, include_extras=True)
        cls._private = tuple(n for n, h in hints.items() if "private" in get_args(h)[1:])

    def parts(self) -> dict[str, Any]:
        """The move's parts by name."""
        return vars(self).copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(vars(self).values())

    def _notation(self, hide: tuple[str, ...]) -> str:
        words = [self.verb]
        for name, part in self.parts().items():
            if name in hide:
                words.append(HIDDEN)
            elif part is not None:
                words += map(str, part if isinstance(part, tuple) else [part])
        return " ".join(words)

    def __str__(self) -> str:
        return self._notation(hide=())

    def __repr__(self) -> str:
        return f"<{self}>"

    def _as_others_see_it(self) -> str:
        return self._notation(hide=self._private)

    @classmethod
    def every(cls) -> Iterator[Self]:
        """Every move of this kind. Each part must be a `Literal` or a `bool`, or that or None."""
        return iter(_every(cls))


@cache
def _every(kind: Any) -> tuple[Any, ...]:
    """A game may ask at every decision, and hints are slow to read."""
    hints = get_type_hints(kind)
    choices = [_values(hints[part.name], kind, part.name) for part in fields(kind)]
    return tuple(kind(*parts) for parts in product(*choices))


def _values(shape: Any, kind: type[Move], part: str) -> list[Any]:
    if shape is NoneType:
        return [None]
    if shape is bool:
        return [False, True]
    if get_origin(shape) is Literal:
        return list(get_args(shape))
    if get_origin(shape) in (Union, UnionType):
        each = (value for one in get_args(shape) for value in _values(one, kind, part))
        return list(dict.fromkeys(each))
    raise RuleError(
        f"Cannot list every {kind.__name__} move: make each of its parts a Literal "
        f'("{part}" is not), or list the game\'s moves in a function marked @rules.lists.'
    )
