"""What the tall board shows on a tap: a panel that lies over the rest, mostly with a list."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardkit import draw
from boardkit.draw import Box, Element, group, palette
from boardkit.draw.text import LEADING

WHOLE = Box(4, 4, draw.TALL_WIDTH - 8, draw.TALL_HEIGHT - 8)
MIDDLE = 216
"""A panel is centred on the maze if it can be."""
TITLE, MARGIN, ART = 30, 8, 44
SIZES = (14, 13, 12, 11)


class Entry(NamedTuple):
    art: Element
    """Some 48 units wide, about the origin."""
    words: str


def panel(title: str, height: float) -> tuple[list[Element], Box]:
    """A panel with its title, and the room of that height in it. The board behind is dimmed."""
    height = min(WHOLE.height, height + TITLE + MARGIN)
    box = WHOLE._replace(y=max(WHOLE.y, MIDDLE - height / 2), height=height)
    shapes = [
        draw.rect(*WHOLE.inset(-4), rx=10, fill="#000", opacity=0.55),
        draw.rect(*box, rx=8, fill=palette.RECESS, stroke=palette.DUST, stroke_width=1.5),
        draw.text(title, box.x + 10, box.y + 21, size=15, bold=True, fit=box.width - 50),
        cross(box),
    ]
    room = Box(box.x + MARGIN, box.y + TITLE, box.width - 2 * MARGIN, height - TITLE - MARGIN)
    return shapes, room


def cross(box: Box) -> Element:
    """Any tap closes a fold, but people look for this in its corner."""
    outline = f"M{box.right - 23:g} {box.y + 11:g}l10 10m0-10-10 10"
    return draw.path(outline, stroke=palette.DUST, stroke_width=2)


def listing(
    title: str, entries: Sequence[Entry], spare: float = 0, *, spare_first: bool = False
) -> tuple[list[Element], Box]:
    """A panel that lists the entries, and room of height `spare` under them, or above them."""
    most = WHOLE.height - TITLE - MARGIN - spare
    for size in SIZES:
        heights = [_height(entry, size) for entry in entries]
        if sum(heights) <= most:
            break
    squeeze = min(1, most / (sum(heights) or 1))
    shapes, room = panel(title, sum(heights) * squeeze + spare)
    top = room.y + spare * spare_first
    for entry, height in zip(entries, heights, strict=True):
        shapes += _line(entry, room._replace(y=top, height=height * squeeze - 2), size)
        top += height * squeeze
    return shapes, room._replace(y=room.y if spare_first else top, height=spare)


def _height(entry: Entry, size: float) -> float:
    lines = draw.wrap(entry.words, WHOLE.width - 2 * MARGIN - ART - 4, size)
    least = 42 if size == SIZES[0] else 22
    return max(least, len(lines) * size * LEADING + (8 if size > SIZES[-1] else 3))


def _line(entry: Entry, box: Box, size: float) -> Iterator[Element]:
    words = box._replace(x=box.x + ART, width=box.width - ART - 4)
    yield draw.rect(*box, rx=6, fill=palette.PANEL)
    yield group(entry.art, at=(box.x + ART / 2, box.centre[1]), scale=min(0.75, box.height / 50))
    yield draw.lines_in([entry.words], words, size=size)
