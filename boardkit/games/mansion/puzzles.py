"""The two kinds of puzzle. Each is a grid of cells, three wide, played by pressing one cell.

Lamps: nine lamps, 1 lit and 0 dark. Pressing one switches it and those beside it. Light them all.
Tiles: five numbered tiles and a gap, 0. Pressing a tile beside the gap slides it in. Order them.

>>> pressed((1, 2, 3, 4, 0, 5), 6)
(1, 2, 3, 4, 5, 0)
>>> solution((0, 0, 1, 0, 1, 1, 1, 1, 1))
[1]
"""

from collections import deque
from collections.abc import Sequence
from functools import cache
from typing import Literal

Kind = Literal["lamps", "tiles"]
Cells = tuple[int, ...]

COLUMNS = 3
GAP = 0
DEEPEST = 21
"""No layout of either kind takes more presses."""
SOLVED: dict[Kind, Cells] = {"lamps": (1,) * 9, "tiles": (1, 2, 3, 4, 5, GAP)}


def kind_of(cells: Sequence[int]) -> Kind:
    return "lamps" if len(cells) == len(SOLVED["lamps"]) else "tiles"


def beside(one: int, other: int) -> bool:
    """Whether two cells, numbered from 1 in reading order, share a side."""
    row, column = divmod(one - 1, COLUMNS)
    other_row, other_column = divmod(other - 1, COLUMNS)
    return abs(row - other_row) + abs(column - other_column) == 1


def can_press(cells: Sequence[int], cell: int) -> bool:
    if not 1 <= cell <= len(cells):
        return False
    return kind_of(cells) == "lamps" or beside(cell, cells.index(GAP) + 1)


def pressed(cells: Sequence[int], cell: int) -> Cells:
    """The cells after one press."""
    if kind_of(cells) == "lamps":
        return tuple(
            1 - lit if lamp == cell or beside(lamp, cell) else lit
            for lamp, lit in enumerate(cells, start=1)
        )
    swap = {GAP: cells[cell - 1], cells[cell - 1]: GAP}
    return tuple(swap.get(tile, tile) for tile in cells)


def presses(cells: Sequence[int]) -> list[int]:
    return [cell for cell in range(1, len(cells) + 1) if can_press(cells, cell)]


@cache
def depths(kind: Kind) -> dict[Cells, int]:
    """Every layout that can be solved, with the fewest presses that it takes."""
    # Each press can be undone by a press, so searching outwards from the solution finds them all.
    found = {SOLVED[kind]: 0}
    frontier = deque(found)
    while frontier:
        cells = frontier.popleft()
        for cell in presses(cells):
            if (after := pressed(cells, cell)) not in found:
                found[after] = found[cells] + 1
                frontier.append(after)
    return found


@cache
def layouts(kind: Kind, depth: int) -> list[Cells]:
    """The layouts whose shortest solution has exactly this many presses."""
    return sorted(cells for cells, needed in depths(kind).items() if needed == depth)


def solution(cells: Sequence[int]) -> list[int]:
    """A shortest list of presses that solves the puzzle; empty if there is none."""
    depth, now, found = depths(kind_of(cells)), tuple(cells), []
    while depth.get(now, 0):
        found.append(min(presses(now), key=lambda cell: depth[pressed(now, cell)]))
        now = pressed(now, found[-1])
    return found
