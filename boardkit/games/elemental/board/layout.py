"""Where things lie on the table, in the wide layout and in the tall one."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from boardkit.draw import HEIGHT, TALL_WIDTH, WIDTH, Box

GAP = 6
FULL = WIDTH - 2 * GAP
MAT_WIDTH, MAT_HEIGHT = 334, 164
SMALL_MAT_WIDTH, SMALL_MAT_HEIGHT = 228, 126
NEAR = HEIGHT - GAP - MAT_HEIGHT
"""The top of the viewer's own row."""
HEADER = 32
"""The height of a mat's name, at its largest."""

TALL_GAP = 4
TALL_FAR = Box(TALL_GAP, TALL_GAP, TALL_WIDTH - 2 * TALL_GAP, 191)
"""On a phone, the rivals and the piles share this."""
TALL_BANNER = TALL_FAR._replace(y=199, height=52)
TALL_MAT = TALL_FAR._replace(y=255, height=120)
TALL_HAND = TALL_FAR._replace(y=379, height=117)
FINGER = 36
"""The least that a finger can be sure to hit."""


class MageArea(NamedTuple):
    """A mage's mat, and the room beside it for their hand. Without that, the hand is on the mat."""

    mat: Box
    hand: Box | None = None
    header: float = HEADER


class Seating(NamedTuple):
    """Each mage's place, in turn from the viewer's, and the places of what they share."""

    places: list[MageArea]
    piles: Box
    banner: Box
    cycle: Box


def seating(mages: int, hand_size: int, layout: str) -> Seating:
    return _tall(mages - 1) if layout == "tall" else _wide(mages, hand_size)


def _whole_row(y: float, mat_width: float) -> MageArea:
    hand = Box(mat_width + 2 * GAP, y, FULL - mat_width - GAP, MAT_HEIGHT)
    return MageArea(Box(GAP, y, mat_width, MAT_HEIGHT), hand)


def _shared_row(mats: int, height: float) -> list[MageArea]:
    return [MageArea(mat) for mat in Box(GAP, GAP, FULL, height).columns(mats)]


def _wide(mages: int, hand_size: int) -> Seating:
    """The mages sit clockwise. The banner is between the piles and the cycle, or under them."""
    mat_width = MAT_WIDTH if hand_size <= 4 else SMALL_MAT_WIDTH + 30
    own = _whole_row(NEAR, mat_width)
    if mages <= 4:
        far = [_whole_row(GAP, mat_width)] if mages == 2 else _shared_row(mages - 1, MAT_HEIGHT)
        top = MAT_HEIGHT + 2 * GAP
        piles, rest = Box(GAP, top, FULL, NEAR - GAP - top).cut_left(328)
        return Seating([own, *far], piles, *rest.cut_left(rest.width - rest.height - GAP))
    top, side = SMALL_MAT_HEIGHT + 2 * GAP, SMALL_MAT_WIDTH
    left, right = (MageArea(Box(x, top, side, SMALL_MAT_HEIGHT)) for x in (GAP, WIDTH - GAP - side))
    upper = Box(side + 2 * GAP, top, FULL - 2 * (side + GAP), 82)
    piles, cycle = upper.cut_left(upper.width - upper.height - GAP)
    banner = upper._replace(y=upper.bottom + 3, height=SMALL_MAT_HEIGHT - upper.height - 3)
    places = [own, left, *_shared_row(mages - 3, SMALL_MAT_HEIGHT), right]
    return Seating(places, piles, banner, cycle)


def _tall(rivals: int) -> Seating:
    """The rivals sit two to a row, and the piles take what is left. The cycle is on the own mat."""
    own = MageArea(TALL_MAT, TALL_HAND, header=28)
    if rivals == 1:
        far = [own._replace(mat=TALL_MAT._replace(y=TALL_GAP), hand=None)]
        top = far[0].mat.bottom + TALL_GAP
        piles = TALL_FAR._replace(y=top, height=TALL_FAR.bottom - top)
    else:
        rows = rivals // 2 + 1
        cells = TALL_FAR.grid(2 * rows, rows, TALL_GAP)
        far = [MageArea(cell, header=21 if rows > 2 else 26) for cell in cells[:rivals]]
        piles = cells[rivals]._replace(width=TALL_FAR.right - cells[rivals].x)
    cycle = Box(TALL_MAT.right - 216, TALL_MAT.y + 3, 210, 24)
    return Seating([own, *far], piles, TALL_BANNER, cycle)


@lru_cache(maxsize=512)
def spread(
    count: int, room: Box, *, shape: float, gap: float, align: float = 0.5
) -> tuple[Box, ...]:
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
        return ()
    rows = max(range(1, min(count, 8) + 1), key=lambda rows: (min(size(rows)), -rows))
    (width, height), across = size(rows), ceil(count / rows)
    left = room.x + (room.width + gap - across * (width + gap)) * align
    top = room.y + (room.height + gap - rows * (height + gap)) / 2
    cells = (divmod(n, across) for n in range(count))
    return tuple(
        Box(left + column * (width + gap), top + row * (height + gap), width, height)
        for row, column in cells
    )
