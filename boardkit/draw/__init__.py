"""SVG pieces that boards share. Each function returns an element, so text is always escaped."""

from . import palette
from .box import Box
from .clicks import fold, ghost, keyed, opener, pickable, shown_when
from .fields import Dice, Grid, Hand, Pile, Track
from .pieces import button, card, card_back, die, panel
from .svg import (
    HEIGHT,
    TALL_HEIGHT,
    TALL_WIDTH,
    WIDTH,
    Element,
    board,
    circle,
    group,
    layer,
    path,
    rect,
    shape,
    tooltip,
)
from .text import lines_in, paragraph, text, text_width, wrap

__all__ = [
    "HEIGHT",
    "TALL_HEIGHT",
    "TALL_WIDTH",
    "WIDTH",
    "Box",
    "Dice",
    "Element",
    "Grid",
    "Hand",
    "Pile",
    "Track",
    "board",
    "button",
    "card",
    "card_back",
    "circle",
    "die",
    "fold",
    "ghost",
    "group",
    "keyed",
    "layer",
    "lines_in",
    "opener",
    "palette",
    "panel",
    "paragraph",
    "path",
    "pickable",
    "rect",
    "shape",
    "shown_when",
    "text",
    "text_width",
    "tooltip",
    "wrap",
]
