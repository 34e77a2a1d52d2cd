"""Shapes that know their size, and so can be set in rows and columns with no coordinates."""

from collections.abc import Sequence
from typing import NamedTuple

from .svg import Element, group, rect
from .text import text, text_width


class Block(NamedTuple):
    shape: Element
    width: float
    height: float


def label(words: str, size: int, fill: str, room: float, *, bold: bool = False) -> Block:
    """One line of text, cut short if it is wider than `room`."""
    words = words[: max(2, int(room))]
    while (width := text_width(words, size, bold=bold)) > room and len(words) > 2:
        words = words[:-2] + "…"
    return Block(text(words, 0, size * 0.92, size=size, fill=fill, bold=bold), width, size * 1.15)


def framed(inside: Block, across: float, down: float, fill: str, edge: str | None = None) -> Block:
    """A rounded box, with so much room beside and above what is in it. Text is centred."""
    width, height = inside.width + 2 * across, inside.height + 2 * down
    box = rect(0, 0, width, height, rx=6, fill=fill, stroke=edge, stroke_width=edge and 1.5)
    if inside.shape.tag == "text":
        inside.shape.attrib |= {"text-anchor": "middle", "x": f"{inside.width / 2:.1f}"}
    return Block(group(box, group(inside.shape, at=(across, down))), width, height)


def flow(blocks: Sequence[Block], room: float, gap: float, drop: float | None = None) -> Block:
    """Left to right with `gap` between, going down by `drop` more when `room` runs out."""
    placed = group()
    x = top = width = height = 0.0
    for block in blocks:
        if x and x + block.width > room + 0.01:
            x, top = 0, height + (gap if drop is None else drop)
        placed.append(group(block.shape, at=(x, top)))
        width, height = max(width, x + block.width), max(height, top + block.height)
        x += block.width + gap
    return Block(placed, width, height)


def column(blocks: Sequence[Block], gap: float) -> Block:
    return flow(blocks, 0, gap)
