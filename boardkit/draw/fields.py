"""What a game can say that a field of its state is, in `rules.board`.

An option that names a part of a move, such as `cell="square"`, makes a click give that part.
It may name several, as in `cell=("start", "end")`.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

Parts = str | Sequence[str] | None


@dataclass(frozen=True, kw_only=True)
class Grid:
    """A list of rows, a flat list with a `width`, a list of columns that fill from the bottom with
    a `height`, or a table by squares such as "b2" with both. A size may be a knob's name.

    cell, row, column: the parts that a click gives. Unless named, they are those called "square"
        or "cell", "row", and "column" or "col".
    first: the number that moves give to the first cell, row and column.
    pieces: the value that stands for each seat. Unless given, a seat's number or name does.
    empty: a value that stands for an empty cell, as None does.
    upward: the first row is at the bottom.
    """

    width: int | str | None = None
    height: int | str | None = None
    cell: Parts = None
    row: Parts = None
    column: Parts = None
    first: int = 0
    pieces: Sequence[Any] | None = None
    empty: Any = None
    upward: bool = False


@dataclass(frozen=True, kw_only=True)
class Hand:
    """Cards side by side: a list of them, or just one.

    card: the part that a click gives the card to. Unless named, it is the one called "card".
    place: the part that a click gives the card's place to, counted from `first`.
    """

    card: Parts = None
    place: Parts = None
    first: int = 0


@dataclass(frozen=True, kw_only=True)
class Pile:
    """A list of cards, of which the `top` one and the count show, or just a count.

    move: the verb of a move that a click on the pile makes, or begins.
    place: the field is a list of piles, and a click gives this part the pile's place.
    top: unless given, "first" for one of the game's `piles=`, and otherwise "last".
    """

    move: Parts = None
    place: Parts = None
    first: int = 0
    top: Literal["first", "last"] | None = None


@dataclass(frozen=True)
class Track:
    """Spaces from `first` to `last`, which may be a knob's name. The field has a marker's space,
    or a list with one for each seat.

    space: the part that a click gives. Unless named, it is the one called "space".
    """

    last: int | str
    _: KW_ONLY
    first: int = 0
    space: Parts = None


@dataclass(frozen=True, kw_only=True)
class Dice:
    """A die's face, or a list of faces. None has not been rolled.

    move: the verb of a move that a click on the dice makes, or begins.
    face, place: the parts that a click gives a die's face to, or its place, counted from `first`.
    """

    move: Parts = None
    face: Parts = None
    place: Parts = None
    first: int = 0


Kind = Grid | Hand | Pile | Track | Dice
USUAL = {
    "cell": ("square", "cell"),
    "row": ("row",),
    "column": ("column", "col"),
    "card": ("card",),
    "space": ("space",),
}
"""For each option that names parts, the parts that it stands for when it is left out."""
PART_OPTIONS = (*USUAL, "place", "face")


def named(kind: Kind, option: str) -> tuple[str, ...]:
    """The names that the game gave for that option."""
    names = getattr(kind, option, None) or ()
    return (names,) if isinstance(names, str) else tuple(names)


def parts_for(kind: Kind, option: str) -> tuple[str, ...]:
    """Those, or else the usual ones."""
    if not hasattr(kind, option):
        return ()
    others = {name for other in PART_OPTIONS for name in named(kind, other)}
    return named(kind, option) or tuple(n for n in USUAL.get(option, ()) if n not in others)
