"""Things on a table. Each fills a box, but for the die, which sits on the origin.

Art for a piece is drawn about the origin, to fit a circle of radius 50.
"""

from . import palette
from .box import Box
from .clicks import pickable
from .svg import Children, Element, group, path, rect
from .text import lines_in, text


def panel(box: Box, *, lit: bool = False) -> Element:
    """A mat for one player's things. A lit one has the turn."""
    edge = palette.CHALK if lit else palette.EDGE
    return rect(*box, rx=8, fill=palette.PANEL, stroke=edge, stroke_width=1 + lit)


def card(title: str, box: Box, *, colour: str) -> Element:
    """A card's face: a title above blank paper."""
    x, y, width, height = box
    band = min(24, max(14, height * 0.18))
    return group(
        rect(1, 2, width, height, rx=6, fill="#000", opacity=0.3),
        rect(0, 0, width, height, rx=6, fill=colour),
        rect(3, band, width - 6, height - band - 3, rx=4, fill=palette.PAPER),
        text(title, width / 2, band * 0.72, size=band * 0.62, anchor="middle", bold=True,
             fit=width - 8),
        at=(x, y),
    )  # fmt: skip


def card_back(box: Box, *, colour: str, emblem: Children = None) -> Element:
    """A card face down. Without an emblem it has a lozenge."""
    x, y, width, height = box
    mark = emblem if emblem is not None else path("M0-44 28 0 0 44-28 0Z", fill=palette.GOLD)
    inset = min(4, width / 8)
    return group(
        rect(0, 0, width, height, rx=inset * 1.5, fill=colour, stroke=palette.PAPER),
        rect(inset, inset, width - 2 * inset, height - 2 * inset, rx=inset, fill="none",
             stroke=palette.GOLD, opacity=0.6),
        group(mark, at=(width / 2, height / 2), scale=min(width, height) / 150),
        at=(x, y),
    )  # fmt: skip


def die(face: Children, *, size: float = 30, colour: str = palette.PAPER) -> Element:
    """A square die."""
    return group(
        rect(-size / 2, -size / 2, size, size, rx=size / 5, fill=colour, stroke=palette.INK),
        group(face, scale=size / 125),
    )


def button(
    label: str, box: Box, *, name: str, legal: bool = True, size: float = 16, art: Children = None
) -> Element:
    """A button. If `name` is a move's notation, one click makes that move."""
    fill, ink = (palette.PAPER, palette.INK) if legal else (palette.EDGE, palette.CHALK)
    words = box.inset(3)
    if art is not None:
        corner, words = words.cut_left(22)
        art = group(art, at=(corner.x + 13, corner.centre[1]), scale=0.26)
    written = lines_in([label], words, size=size, fill=ink, anchor="middle", bold=True)
    return pickable(rect(*box, rx=6, fill=fill), art, written, name=name, label=label, box=box)
