"""Where each part of the board lies."""

from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, margin: float) -> "Box":
        x, y, width, height = self
        return Box(x + margin, y + margin, width - 2 * margin, height - 2 * margin)

    def shared(self, wants: Sequence[float], gap: float) -> list["Box"]:
        """This box cut into a row of cells, each as wide as its share of `wants`."""
        cells, x, room = [], self.x, self.width - gap * (len(wants) - 1)
        for want in wants:
            cells.append(self._replace(x=x, width=room * want / sum(wants)))
            x = cells[-1].right + gap
        return cells

    def grid(self, count: int, rows: int = 1, gap: float = 4) -> list["Box"]:
        """The first `count` cells, in reading order, of a grid that fills this box."""
        columns = max(-(-count // rows), 1)
        wide, high = (self.width + gap) / columns, (self.height + gap) / rows
        places = (divmod(index, columns) for index in range(count))
        return [
            Box(self.x + x * wide, self.y + y * high, wide - gap, high - gap) for y, x in places
        ]


TRACK = Box(8, 7, 474, 24)
HOUSE = Box(8, 35, 474, 316)
PAGE = Box(8, 356, 474, 77)

CLOCK = Box(490, 7, 342, 24)
SHEETS = Box(490, 36, 342, 315)
TRAY = Box(490, 356, 342, 77)

STRIP = Box(PAGE.x, PAGE.y, TRAY.right - PAGE.x, PAGE.height)
"""The page and the tray together, for a menu or for the keeper's cards to choose from."""

SPACE_WIDTH, SPACE_HEIGHT = 57, 50
"""One space, before the floor plan is scaled to fill the house's box."""
