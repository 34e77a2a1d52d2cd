"""Where things go: the maze on the left; beside it the sheets, the stage and the controls."""

from collections.abc import Iterator
from typing import NamedTuple

from ..geometry import Square, coordinates
from .hedges import CELL, Point

GAP = 6


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def cut_left(self, width: float) -> tuple["Box", "Box"]:
        """A strip of that width, and what is left beyond a gap."""
        rest = self._replace(x=self.x + width + GAP, width=self.width - width - GAP)
        return self._replace(width=width), rest

    def cut_top(self, height: float) -> tuple["Box", "Box"]:
        rest = self._replace(y=self.y + height + GAP, height=self.height - height - GAP)
        return self._replace(height=height), rest

    def columns(self, count: int, gap: float = GAP) -> Iterator["Box"]:
        pitch = (self.width + gap) / max(count, 1)
        return (self._replace(x=self.x + n * pitch, width=pitch - gap) for n in range(count))

    def rows(self, count: int, gap: float = GAP) -> Iterator["Box"]:
        pitch = (self.height + gap) / max(count, 1)
        return (self._replace(y=self.y + n * pitch, height=pitch - gap) for n in range(count))


MAZE = Box(24, 21, 398, 398)
SHEETS = Box(432, 8, 400, 126)
STAGE = Box(432, 140, 400, 212)
CONTROLS = Box(432, 358, 400, 74)


class Plan:
    """The squares of a garden of one size, on the board and in the units of its tiles."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.side = MAZE.width / size
        self.scale = self.side / CELL

    def plot(self, square: Square) -> Point:
        """The square's centre before the maze is scaled."""
        file, rank = coordinates(square)
        return (file + 0.5) * CELL, (self.size - rank - 0.5) * CELL

    def box(self, square: Square) -> Box:
        file, rank = coordinates(square)
        side = self.side
        return Box(MAZE.x + file * side, MAZE.bottom - (rank + 1) * side, side, side)

    def centre(self, square: Square) -> Point:
        return self.box(square).centre
