"""Where each part of the board lies, on a desktop and on a phone."""

from typing import NamedTuple

from boardkit.draw import Box


class Places(NamedTuple):
    """table: what cards and puzzles may cover. hand: where the keeper's cards are laid out.

    menu: what the choices for a picked item or monster cover.
    least_text: smaller writing than this is enlarged or left out.
    """

    house: Box
    table: Box
    tray: Box
    hand: Box
    menu: Box
    least_text: float


WIDE = Places(
    house=Box(8, 35, 474, 316),
    table=Box(8, 35, 474, 316),
    tray=Box(490, 356, 342, 77),
    hand=Box(8, 356, 824, 77),
    menu=Box(8, 356, 824, 77),
    least_text=0,
)
TALL = Places(
    house=Box(4, 41, 372, 249),
    table=Box(4, 42, 372, 372),
    tray=Box(4, 419, 372, 77),
    hand=Box(4, 333, 372, 163),
    menu=Box(4, 374, 372, 122),
    least_text=11,
)
LAYOUTS = {"wide": WIDE, "tall": TALL}

FINGER = 36
"""The least side of anything that is tapped on a phone."""

SPACE_WIDTH, SPACE_HEIGHT = 57, 50
"""One space, before the floor plan is scaled to fill the house's box."""
