"""Where each part of the board lies."""

from boardkit.draw import Box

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
