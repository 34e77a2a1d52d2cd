"""The floor plan: a map in text, read into spaces, rooms and the borders between them.

A space is named like a chess square, with ``a1`` at the top left. In the text every second
character of every second line is a space, and what stands between two spaces is their border.

>>> plan = read_map("H H+S", {"H": "hall", "S": "study"})
>>> plan.room_of["c1"], plan.borders["a1"]
('study', {'b1': 'line'})
>>> plan.borders["b1"]["c1"]
'door'
"""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from string import ascii_lowercase
from textwrap import dedent
from typing import Literal

from boardkit.engine.errors import ContentError

Space = str
Border = Literal["line", "door", "corner", "wall", "sealed"]

MAX_COLUMNS, MAX_ROWS = 12, 9
OPEN: frozenset[Border] = frozenset({"line", "door", "corner"})
MARKS: dict[str, Border] = {"+": "door", "#": "sealed", "|": "wall", "-": "wall"}
NO_SPACE = ". "


def space_at(column: int, row: int) -> Space:
    """The name of the space in a column and a row, both counted from 0."""
    return f"{ascii_lowercase[column]}{row + 1}"


def coordinates(space: Space) -> tuple[int, int]:
    """The column and the row of a space, both counted from 0."""
    return ascii_lowercase.index(space[0]), int(space[1:]) - 1


def is_diagonal(one: Space, other: Space) -> bool:
    return one[0] != other[0] and one[1:] != other[1:]


@dataclass(frozen=True)
class FloorPlan:
    """``borders[a][b]`` exists for each space b that touches a, by a side or by a corner."""

    columns: int
    rows: int
    room_of: dict[Space, str]
    borders: dict[Space, dict[Space, Border]]

    @cached_property
    def spaces_of(self) -> dict[str, list[Space]]:
        """Each room's spaces, in reading order."""
        rooms: dict[str, list[Space]] = {}
        for space, room in self.room_of.items():
            rooms.setdefault(room, []).append(space)
        return rooms

    @cached_property
    def exits(self) -> dict[Space, list[Space]]:
        """The spaces that no wall or sealed door keeps from each space."""
        return {
            space: [other for other, border in around.items() if border in OPEN]
            for space, around in self.borders.items()
        }

    def without_diagonals(self) -> "FloorPlan":
        borders = {
            space: {other: kind for other, kind in around.items() if not is_diagonal(space, other)}
            for space, around in self.borders.items()
        }
        return replace(self, borders=borders)

    def distances(self, starts: Iterable[Space], shut: Iterable[str] = ()) -> Mapping[Space, int]:
        """Steps from the nearest start to every space in reach, keeping out of shut rooms."""
        question = (tuple(starts), frozenset(shut))
        if question not in self._answers:
            self._answers[question] = self._search(*question)
        return self._answers[question]

    @cached_property
    def _answers(self) -> dict[tuple[tuple[Space, ...], frozenset[str]], dict[Space, int]]:
        return {}

    def _search(self, starts: tuple[Space, ...], shut: frozenset[str]) -> dict[Space, int]:
        steps = dict.fromkeys(starts, 0)
        frontier = deque(steps)
        while frontier:
            space = frontier.popleft()
            for other in self.exits[space]:
                if other not in steps and self.room_of[other] not in shut:
                    steps[other] = steps[space] + 1
                    frontier.append(other)
        return steps


def read_map(
    text: str, rooms: Mapping[str, str], adjacent: Iterable[tuple[Space, Space]] = ()
) -> FloorPlan:
    """Read a map, given each letter's room and the pairs of spaces declared adjacent."""
    lines = [line.rstrip() for line in dedent(text).strip("\n").rstrip().splitlines()]
    columns, rows = (max(map(len, lines), default=0) + 1) // 2, (len(lines) + 1) // 2
    if columns > MAX_COLUMNS or rows > MAX_ROWS:
        raise ContentError(
            f"map: it is {columns} spaces wide and {rows} high. "
            f"Cut it to {MAX_COLUMNS} by {MAX_ROWS} at most."
        )
    marks = {(x, y): mark for y, line in enumerate(lines) for x, mark in enumerate(line)}
    for (x, y), mark in marks.items():
        if fault := _fault(x, y, marks, rooms):
            raise ContentError(f"map, line {y + 1}, character {x + 1}: {mark!r} {fault}")
    room_of = {space_at(x // 2, y // 2): rooms[m] for (x, y), m in marks.items() if m in rooms}
    plan = FloorPlan(columns, rows, room_of, {space: {} for space in room_of})
    _add_sides(plan, marks)
    _add_diagonals(plan)
    for one, other in adjacent:
        _declare_adjacent(plan, one, other)
    return plan


def _fault(x: int, y: int, marks: dict[tuple[int, int], str], rooms: Mapping[str, str]) -> str:
    """What is wrong with one character of the map, if anything."""
    mark = marks[x, y]
    if mark.isspace() and mark != " ":
        return "is a tab or a special space. Draw the map with plain spaces."
    if x % 2 == 0 and y % 2 == 0:
        if mark in rooms or mark in NO_SPACE:
            return ""
        return (
            f"stands where a space goes, and is no room's letter. Use one of {' '.join(rooms)}, "
            'or "." for no space. Rows of spaces need one line between them.'
        )
    if mark in " |-":
        return ""
    if x % 2 and y % 2:
        return "stands at a corner. Leave it blank: a door goes right between two letters."
    if mark not in MARKS:
        return (
            'stands where a border goes. Use a blank, "+" for a door, "#" for a sealed door or '
            '"|" for a wall. Spaces need one character between them, and rows one line.'
        )
    sides = [(x - 1, y), (x + 1, y)] if x % 2 else [(x, y - 1), (x, y + 1)]
    if not all(marks.get(side) in rooms for side in sides):
        return "is a door that leads nowhere. Put it between two letters."
    return ""


def _touching(plan: FloorPlan, space: Space) -> list[Space]:
    column, row = coordinates(space)
    around = product(range(max(row - 1, 0), row + 2), range(max(column - 1, 0), column + 2))
    others = [space_at(x, y) for y, x in around]
    return [other for other in others if other != space and other in plan.room_of]


def _add_sides(plan: FloorPlan, marks: dict[tuple[int, int], str]) -> None:
    """An unmarked side is a white line inside a room, and a wall between two."""
    for space, room in plan.room_of.items():
        for other in _touching(plan, space):
            if not is_diagonal(space, other):
                (x, y), (other_x, other_y) = coordinates(space), coordinates(other)
                unmarked: Border = "line" if plan.room_of[other] == room else "wall"
                mark = marks.get((x + other_x, y + other_y), " ")
                plan.borders[space][other] = MARKS.get(mark, unmarked)


def _add_diagonals(plan: FloorPlan) -> None:
    """A diagonal is as open as the better way round its corner, with one door at most."""
    ways: list[tuple[set[Border], Border]] = [
        ({"line"}, "line"),
        ({"line", "door"}, "door"),
        ({"line", "sealed"}, "sealed"),
    ]
    for space in plan.room_of:
        for other in _touching(plan, space):
            if is_diagonal(space, other):
                elbows = [space[0] + other[1:], other[0] + space[1:]]
                crossed = [
                    {plan.borders[elbow][space], plan.borders[elbow][other]}
                    for elbow in elbows
                    if elbow in plan.room_of
                ]
                best = (border for sides, border in ways if sides in crossed)
                plan.borders[space][other] = next(best, "wall")


def _declare_adjacent(plan: FloorPlan, one: Space, other: Space) -> None:
    if other not in plan.borders.get(one, {}) or not is_diagonal(one, other):
        raise ContentError(
            f'adjacent: "{one}" and "{other}" are not two spaces that touch at a corner. '
            'Name such a pair, like ["a1", "b2"], or join two sides with a door.'
        )
    plan.borders[one][other] = plan.borders[other][one] = "corner"
