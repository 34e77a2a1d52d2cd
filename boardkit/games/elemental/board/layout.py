"""Where things lie on the table."""

from math import ceil
from typing import NamedTuple

from boardkit.draw import HEIGHT, WIDTH, Box

GAP = 6
FULL = WIDTH - 2 * GAP
MAT_WIDTH, MAT_HEIGHT = 334, 164
SMALL_MAT_WIDTH, SMALL_MAT_HEIGHT = 228, 126
NEAR = HEIGHT - GAP - MAT_HEIGHT
"""The top of the viewer's own row."""


class MageArea(NamedTuple):
    """A mage's mat, and the room beside it for their hand. Without that, the hand is on the mat."""

    mat: Box
    hand: Box | None = None


def _whole_row(y: float, mat_width: float) -> MageArea:
    hand = Box(mat_width + 2 * GAP, y, FULL - mat_width - GAP, MAT_HEIGHT)
    return MageArea(Box(GAP, y, mat_width, MAT_HEIGHT), hand)


def _shared_row(mats: int, height: float) -> list[MageArea]:
    step = (FULL + GAP) / mats
    return [MageArea(Box(GAP + n * step, GAP, step - GAP, height)) for n in range(mats)]


def seating(mages: int, hand_size: int) -> tuple[list[MageArea], Box]:
    """Each mage's place, clockwise from the viewer's, and the middle of the table."""
    mat_width = MAT_WIDTH if hand_size <= 4 else SMALL_MAT_WIDTH + 30
    own = _whole_row(NEAR, mat_width)
    if mages <= 4:
        far = [_whole_row(GAP, mat_width)] if mages == 2 else _shared_row(mages - 1, MAT_HEIGHT)
        top = MAT_HEIGHT + 2 * GAP
        return [own, *far], Box(GAP, top, FULL, NEAR - GAP - top)
    top, side = SMALL_MAT_HEIGHT + 2 * GAP, SMALL_MAT_WIDTH
    left, right = (MageArea(Box(x, top, side, SMALL_MAT_HEIGHT)) for x in (GAP, WIDTH - GAP - side))
    middle = Box(side + 2 * GAP, top, FULL - 2 * (side + GAP), SMALL_MAT_HEIGHT)
    return [own, left, *_shared_row(mages - 3, SMALL_MAT_HEIGHT), right], middle


def spread(count: int, room: Box, *, shape: float, gap: float, align: float = 0.5) -> list[Box]:
    """Boxes for cards side by side, in as many rows as makes them largest.

    shape: the most that a card's width may be, as a share of its height, in a single row.
    align: 0 sets the rows to the left, 1 to the right.
    """

    def size(rows: int) -> tuple[float, float]:
        height = (room.height + gap) / rows - gap
        width = (room.width + gap) / ceil(count / rows) - gap
        width = min(width, height * (shape if rows == 1 else 1.4))
        return width, min(height, width * 1.85)

    if not count:
        return []
    rows = max(range(1, min(count, 8) + 1), key=lambda rows: (min(size(rows)), -rows))
    (width, height), across = size(rows), ceil(count / rows)
    left = room.x + (room.width + gap - across * (width + gap)) * align
    top = room.y + (room.height + gap - rows * (height + gap)) / 2
    cells = (divmod(n, across) for n in range(count))
    return [
        Box(left + column * (width + gap), top + row * (height + gap), width, height)
        for row, column in cells
    ]
