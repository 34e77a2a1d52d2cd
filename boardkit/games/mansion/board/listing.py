"""A panel that lists things, each with a picture and a few words. Folds are made of these."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardkit.draw import Box, Element, group, paragraph, pickable, rect, tooltip, wrap

from . import art
from .layout import FINGER

ROOM = Box(2, 2, 376, 496)
"""What a panel may cover."""
PADDING, GAP = 6, 3
PICTURE_WIDTH = 36
LINE = 1.22
"""The height of a line, for each unit of its type's size."""


class Listed(NamedTuple):
    """`pick` names it if it takes clicks."""

    picture: Element
    words: str
    pick: str | None = None
    fill: str = art.NIGHT


def panel(
    entries: Sequence[Listed], heading: float = 0, *, at_top: bool = False
) -> tuple[Box, Element]:
    """A panel as high as its entries need, and the box of that height left free above them."""
    width = ROOM.width - 2 * PADDING
    above = heading + GAP if heading else 0
    room = ROOM.height - 2 * PADDING - above
    for size in (13, 12, 11):
        heights = [_height(entry, width, size) for entry in entries]
        if (wanted := sum(heights) + GAP * (len(entries) - 1)) <= room:
            break
    height = min(wanted, room) + above + 2 * PADDING
    box = ROOM._replace(y=ROOM.y if at_top else ROOM.bottom - height, height=height)
    free = box.inset(PADDING)._replace(height=heading)
    rest = Box(free.x, free.y + above, width, min(wanted, room))
    if wanted <= room:
        places = list(_stacked(rest, heights))
    else:
        places = rest.grid(len(entries), min(-(-len(entries) // 2), int(room // 39)), GAP)
    rows = [_row(entry, place, size) for entry, place in zip(entries, places, strict=True)]
    return free, group(backing(box), rows)


def backing(box: Box) -> Element:
    return rect(*box, rx=9, fill=art.PANEL, stroke=art.PARCHMENT, stroke_width=1.5)


def _words_height(entry: Listed, width: float, size: float) -> float:
    return len(wrap(entry.words, width - PICTURE_WIDTH - 4, size)) * size * LINE


def _height(entry: Listed, width: float, size: float) -> float:
    return max(_words_height(entry, width, size) + 4, FINGER + 2 if entry.pick else 2 * size - 2)


def _stacked(box: Box, heights: list[float]) -> Iterator[Box]:
    y = box.y
    for height in heights:
        yield box._replace(y=y, height=height)
        y += height + GAP


def _row(entry: Listed, box: Box, size: float) -> Element:
    (_, y), height = box.centre, min(_words_height(entry, box.width, size), box.height)
    shapes = [
        rect(*box, rx=5, fill=entry.fill),
        art.placed(entry.picture, box.x + PICTURE_WIDTH / 2, y, min(box.height / 2 - 1, 14)),
        paragraph(entry.words, box.x + PICTURE_WIDTH, y - height / 2,
                  box.width - PICTURE_WIDTH - 4, height + 0.1, size=size),
    ]  # fmt: skip
    if entry.pick:
        return pickable(shapes, name=entry.pick, label=entry.words, box=box)
    return group(tooltip(entry.words), shapes)
