"""Where things go: the maze on the left; beside it the sheets, the stage and the controls."""

from boardkit.draw import Box

from ..geometry import Square, coordinates
from .hedges import CELL, Point

MAZE = Box(24, 21, 398, 398)
SHEETS = Box(432, 8, 400, 126)
STAGE = Box(432, 140, 400, 212)
CONTROLS = Box(432, 358, 400, 74)


class MazeLayout:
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
