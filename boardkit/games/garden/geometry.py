"""The garden's squares and sides, and the shapes of its tiles."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal, get_args

Square = str
"""As in chess: "a1" is the south-west corner."""
Direction = Literal["north", "east", "south", "west"]
Openings = str
"""The open sides of a placed tile by their initials, in the order "nesw": a bend may be "es"."""

DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
OPPOSITE = dict(zip(DIRECTIONS, DIRECTIONS[2:] + DIRECTIONS[:2], strict=True))
SIDES = "nesw"
FACING = dict(zip(SIDES, "swne", strict=True))
STEPS = dict(zip(DIRECTIONS, [(0, 1), (1, 0), (0, -1), (-1, 0)], strict=True))
TURNS = (0, 90, 180, 270)
SHAPES = {"straight": "ns", "bend": "ne", "tee": "nes", "cross": "nesw", "dead_end": "n"}
"""Each shape's openings before it is turned."""
FOUNTAIN_PLAN = ((0, 1), (2, 2), (0, 4))
"""Where the first western fountains stand in a garden of 7 squares a side: a2, c3 and a5."""


@dataclass(frozen=True, slots=True)
class Tile:
    shape: str
    symbol: Literal["mystery", "amber"] | None


TILES = {
    f"{shape}_{symbol}" if symbol else shape: Tile(shape, symbol)  # type: ignore[arg-type]
    for shape, symbol in product(SHAPES, (None, "mystery", "amber"))
}
"""Every tile that can be drawn, by name: "bend", "bend_mystery", "bend_amber" and so on."""


def square_at(file: int, rank: int) -> Square:
    """The square in that column and line, both counted from 0."""
    return f"{chr(ord('a') + file)}{rank + 1}"


def coordinates(square: Square) -> tuple[int, int]:
    """The reverse of `square_at`."""
    return ord(square[0]) - ord("a"), row_of(square) - 1


@cache
def row_of(square: Square) -> int:
    """The number in the square's name."""
    return int(square[1:])


@cache
def hedge_between(one: Square, other: Square) -> str:
    """The name of the hedge between two squares, and of a passage through it: "d3-d4"."""
    return "-".join(sorted((one, other), key=coordinates))


@cache
def turned(openings: Openings, turn: int) -> Openings:
    """The openings after a clockwise turn of so many degrees."""
    return "".join(side for n, side in enumerate(SIDES) if SIDES[(n - turn // 90) % 4] in openings)


@cache
def least_turn(shape: str, turn: int) -> int:
    """The smallest turn at which the shape looks the same. Only that one is a move."""
    return next(t for t in TURNS if turned(SHAPES[shape], t) == turned(SHAPES[shape], turn))


@dataclass(frozen=True)
class Grounds:
    """All that is fixed in a garden of one size. `knobs.grid` is the one in use."""

    size: int
    squares: tuple[Square, ...]
    neighbours: dict[Square, dict[Direction, Square]]
    adjacent: dict[Square, frozenset[Square]]
    """The squares that share a side with each one."""
    around: dict[Square, frozenset[Square]]
    """The squares that share a side or a corner with each one."""
    entrances: tuple[Square, Square]
    """By seat. Each hero leaves by the other's."""
    fountains: tuple[Square, ...]
    fixed: dict[Square, Openings]
    """The tiles that are there from the start: entrances and fountains."""

    def rows_from(self, zeus: int) -> range:
        """The rows in the order of their collapse, from the side where that seat left."""
        return range(1, self.size + 1) if zeus else range(self.size, 0, -1)


def room_for_fountains(size: int) -> int:
    """How many squares lie off the entrances' files."""
    return 2 * size * ((size - 1) // 2)


@cache
def grid(size: int, fountains: int) -> Grounds:
    names = {(file, rank): square_at(file, rank) for rank in range(size) for file in range(size)}
    neighbours, around = {}, {}
    for (file, rank), square in names.items():
        beside = {way: names.get((file + x, rank + y)) for way, (x, y) in STEPS.items()}
        neighbours[square] = {way: other for way, other in beside.items() if other}
        ring = {names.get((file + x, rank + y)) for x, y in product((-1, 0, 1), repeat=2)}
        around[square] = frozenset(other for other in ring if other and other != square)
    south, north = names[size // 2, 0], names[(size - 1) // 2, size - 1]
    springs = tuple(names[place] for place in _fountain_places(size, fountains))
    fixed = {south: "new", north: "esw", **dict.fromkeys(springs, SIDES)}
    adjacent = {square: frozenset(beside.values()) for square, beside in neighbours.items()}
    squares = tuple(names.values())
    return Grounds(size, squares, neighbours, adjacent, around, (south, north), springs, fixed)


def _fountain_places(size: int, count: int) -> list[tuple[int, int]]:
    """Pairs that a half turn swaps. The first follow the plan; later ones fill the widest gap."""
    west = list(product(range((size - 1) // 2), range(size)))
    scale = (size - 1) / 6
    chosen: list[tuple[int, int]] = []

    def gap(place: tuple[int, int]) -> int:
        return min((abs(place[0] - x) + abs(place[1] - y) for x, y in chosen), default=size)

    def unfit(place: tuple[int, int]) -> tuple[bool, float]:
        if len(chosen) >= 2 * len(FOUNTAIN_PLAN):
            return False, -gap(place)
        x, y = FOUNTAIN_PLAN[len(chosen) // 2]
        return gap(place) < 2, abs(place[0] - x * scale) + abs(place[1] - y * scale)

    while len(chosen) < count:
        file, rank = min(west, key=unfit)
        west.remove((file, rank))
        chosen += [(file, rank), (size - 1 - file, size - 1 - rank)]
    return chosen
