"""A rectangle of a board, and ways to share it out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

GAP = 6


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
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
