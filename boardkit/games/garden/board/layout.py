"""Where things go. On the wide board the maze is on the left, and beside it are the sheets, the
stage and the controls. tall.py arranges the same parts for a phone."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from boardkit.draw import Box

from ..geometry import Square, coordinates
from .hedges import CELL, Point

MAZE = Box(24, 21, 398, 398)
SHEETS = Box(432, 8, 400, 126)
STAGE = Box(432, 140, 400, 212)
CONTROLS = Box(432, 358, 400, 74)


@dataclass(frozen=True)
class MazeLayout:
    """The squares of a garden of one size, on the board and in the units of its tiles."""

    size: int
    room: Box = MAZE
    gate_size: Point = (64, 18)
    least_type: float = 0
    """Writing that would come out smaller than this is left off."""
    least_target: float = 0
    figure_size: float = 1

    @cached_property
    def side(self) -> float:
        return self.room.width / self.size

    @cached_property
    def scale(self) -> float:
        return self.side / CELL

    def plot(self, square: Square) -> Point:
        """The square's centre before the maze is scaled."""
        return _plot(square, self.size)

    def box(self, square: Square) -> Box:
        return _box(square, self.size, self.room)

    def centre(self, square: Square) -> Point:
        return self.box(square).centre

    def gate(self, square: Square) -> Box:
        """The tab beyond the entrance on that square."""
        width, height = self.gate_size
        y = self.room.y - height if coordinates(square)[1] else self.room.bottom
        return Box(self.centre(square)[0] - width / 2, y, width, height)


@lru_cache(maxsize=1024)
def _plot(square: Square, size: int) -> Point:
    file, rank = coordinates(square)
    return (file + 0.5) * CELL, (size - rank - 0.5) * CELL


@lru_cache(maxsize=1024)
def _box(square: Square, size: int, room: Box) -> Box:
    (file, rank), side = coordinates(square), room.width / size
    return Box(room.x + file * side, room.bottom - (rank + 1) * side, side, side)
