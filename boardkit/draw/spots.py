"""A view as the kit lays it out: its fields, whose they are, and the spots that take clicks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, NamedTuple

from .fields import Dice, Grid, Hand, Kind, Pile, Track, named

HIDDEN = "?"
"""What a view has in place of a value that the viewer may not see."""
BLANKS: tuple[Any, ...] = (None, "", " ", ".", [], {})
ENGINE_KEYS = ("viewer", "to_move", "turn", "agenda", "result", "unseen")


class WrongShape(Exception):
    """A field's value is not of the shape that the game has said."""


class Slot(NamedTuple):
    """A card, a die, a pile, a space or a cell. `place` is the number that moves give it."""

    name: str
    value: Any
    place: int
    row: int = 0
    column: int = 0

    @property
    def square(self) -> str:
        """A cell's name as in chess, if its row and column are counted from 0."""
        return f"{ascii_lowercase[self.column % 26]}{self.row + 1}"


def mat_name(seat: int) -> str:
    return f"seat:{seat}"


@dataclass
class Laid:
    """A field on a seat's mat, or with no seat on the table. With no `kind` it is drawn plainly."""

    name: str
    seat: int | None
    value: Any
    kind: Kind | None = None
    markers: list[tuple[int | None, int]] = field(default_factory=list)
    """On a track: whose each marker is, and its space."""

    def shape_name(self, which: object = "") -> str:
        return f"{self.name}{'' if self.seat is None else f' of {self.seat}'}:{which}"

    @cached_property
    def spots(self) -> list[Slot]:
        match self.kind:
            case Grid():
                return [spot for row in self.rows for spot in row]
            case Track(last=last, first=first):
                return [Slot(self.shape_name(n), n, n) for n in range(first, int(last) + 1)]
            case Pile() if not named(self.kind, "place"):
                values = [self.value]
            case Hand() if self.value is None:
                values = []
            case Hand() | Dice() if isinstance(self.value, dict) and self._is_counts:
                values = [card for card, count in self.value.items() for _ in range(count)]
            case _:
                values = self.value if isinstance(self.value, list) else [self.value]
        first = self.kind.first if self.kind else 0
        return [Slot(self.shape_name(n), v, first + n) for n, v in enumerate(values)]

    @property
    def _is_counts(self) -> bool:
        return all(type(count) is int for count in self.value.values())

    @cached_property
    def rows(self) -> list[list[Slot]]:
        """A grid's cells, with row 0 first."""
        assert isinstance(self.kind, Grid)
        rows, first = self._values_in_rows(self.kind), self.kind.first
        width = len(rows[0])
        return [
            [
                Slot(self.shape_name(y * width + x), value, first + y * width + x, y, x)
                for x, value in enumerate(row)
            ]
            for y, row in enumerate(rows)
        ]

    @cached_property
    def filled(self) -> dict[str, Any]:
        """What is in each of a grid's cells that is not empty, by the cell's name."""
        assert isinstance(self.kind, Grid)
        blanks = (*BLANKS, self.kind.empty)
        return {
            s.name: s.value for s in self.spots if s.value not in blanks and s.value is not False
        }

    @property
    def grid_form(self) -> str:
        assert isinstance(self.kind, Grid)
        if isinstance(self.value, dict):
            return "squares"
        if not (self.value and all(isinstance(row, list) for row in self.value)):
            return "flat"
        return "columns" if self.kind.height and not self.kind.width else "rows"

    def _values_in_rows(self, grid: Grid) -> list[list[Any]]:
        value, width, height = self.value, int(grid.width or 0), int(grid.height or 0)
        if not isinstance(value, list | dict):
            raise WrongShape(f"it holds {value!r}, and a grid is a list or a table")
        form = self.grid_form
        if isinstance(value, dict):
            if not (width and height):
                raise WrongShape("a table of squares needs both width= and height=")
            rows = [[Slot("", None, 0, y, x).square for x in range(width)] for y in range(height)]
            for stray in sorted(set(value).difference(*rows)):
                raise WrongShape(f'"{stray}" is not a square from a1 to {rows[-1][-1]}')
            return [[value.get(square) for square in row] for row in rows]
        if form == "columns":
            if max(map(len, value)) > height:
                raise WrongShape(f"a column holds more than height={height}")
            return [[c[y] if y < len(c) else None for c in value] for y in range(height)]
        if form == "rows":
            if len(set(map(len, value))) > 1 or not value[0]:
                raise WrongShape(
                    "its rows are empty or of different lengths. If they are columns that fill "
                    "from the bottom, give height= and no width="
                )
            return list(value)
        if not width:
            raise WrongShape("a flat list needs width=, the number of cells in a row")
        if not value or len(value) % width:
            raise WrongShape(f"its {len(value)} cells do not make rows of width={width}")
        return [value[at : at + width] for at in range(0, len(value), width)]


def lay_out(
    view: Mapping[str, Any],
    board: Mapping[str, Kind | None],
    seats: int,
    knobs: Any,
    piles: Sequence[str],
) -> list[Laid]:
    """Every field in sight. A track lies on the table, with all seats' markers on it."""
    laid: list[Laid] = []
    tracks: dict[str, Laid] = {}
    for name, seat, value in _owned(view, board, seats):
        if name in board and board[name] is None:
            continue
        kind = _settled(board.get(name), knobs, name in piles)
        if isinstance(kind, Track):
            if name not in tracks:
                laid.append(tracks.setdefault(name, Laid(name, None, None, kind)))
            tracks[name].markers += _markers(name, seat, value)
        else:
            laid.append(Laid(name, seat, value, kind))
    for one in laid:
        try:
            one.spots  # noqa: B018
        except WrongShape as fault:
            raise WrongShape(f"{one.name} cannot be drawn as a grid: {fault}.") from None
    return laid


def newly_placed(before: Sequence[Laid], now: Sequence[Laid]) -> set[str]:
    """The cells that have been filled, or failing that, those whose piece has been replaced."""
    old, new = (
        {name: v for one in laid if isinstance(one.kind, Grid) for name, v in one.filled.items()}
        for laid in (before, now)
    )
    return new.keys() - old.keys() or {n for n in new if old[n] not in (new[n], HIDDEN)}


def _markers(name: str, seat: int | None, value: Any) -> Iterator[tuple[int | None, int]]:
    for space in value if isinstance(value, list) else [value]:
        if isinstance(space, int):
            yield seat, space
        elif space not in (None, HIDDEN):
            raise WrongShape(f"{name} cannot be drawn as a track: {space!r} is not a whole number.")


def _settled(kind: Any, knobs: Any, is_drawn_from_the_front: bool) -> Any:
    """With each size as a number, and a pile's top decided."""
    for option in ("width", "height", "last"):
        if isinstance(size := getattr(kind, option, None), str):
            kind = replace(kind, **{option: getattr(knobs, size)})
    if isinstance(kind, Pile) and not kind.top:
        return replace(kind, top="first" if is_drawn_from_the_front else "last")
    return kind


def _owned(
    view: Mapping[str, Any], board: Mapping[str, Kind | None], seats: int
) -> Iterator[tuple[str, int | None, Any]]:
    for key, value in view.items():
        if key in ENGINE_KEYS:
            continue
        has_one_each = isinstance(value, list) and len(value) == seats
        if has_one_each and key not in board and _are_players(key, value, board):
            for seat, record in enumerate(value):
                yield from ((name, seat, part) for name, part in record.items() if name != "seat")
        elif has_one_each and _is_one_each(board.get(key), value):
            yield from ((key, seat, own) for seat, own in enumerate(value))
        else:
            yield key, None, value


def _are_players(key: str, records: list[Any], board: Mapping[str, Kind | None]) -> bool:
    if not all(isinstance(record, dict) for record in records):
        return False
    if "seat" in records[0]:
        return all(record.get("seat") == seat for seat, record in enumerate(records))
    return key in ("players", "seats") or any(name in board for name in records[0])


def _is_one_each(kind: Kind | None, values: list[Any]) -> bool:
    if isinstance(kind, Grid):
        if not all(isinstance(own, list) and own for own in values):
            return False
        are_flat = isinstance(kind.width, int) and len(values[0]) > kind.width
        return are_flat or all(isinstance(own[0], list) for own in values)
    if kind is None or (isinstance(kind, Pile) and named(kind, "place")):
        return False
    return isinstance(kind, Track) or all(isinstance(own, list) for own in values)
