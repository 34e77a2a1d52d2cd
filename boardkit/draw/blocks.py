"""Shapes that know their size, and so can be set in rows and columns. For the plain board: the
engine cannot use `boardkit.draw`, whose boards place everything by hand."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

LETTER = 0.58
"""About how wide a letter is, for its size."""


class Block(NamedTuple):
    shape: Element
    width: float
    height: float


def place(block: Block, x: float, y: float, scale: float = 1) -> Element:
    where = f"translate({x:.1f} {y:.1f})" + (f" scale({scale:g})" if scale != 1 else "")
    group = Element("g", transform=where)
    group.append(block.shape)
    return group


def _ems(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "MWmw★►✓✗":
        return 0.92
    return 0.3 if letter in " ijlI.,:;'!" else 0.72 if letter.isupper() else LETTER


def label(words: str, size: int, fill: str, room: float, *, bold: bool = False) -> Block:
    """One line of text, cut short if it is wider than `room`."""
    words = words[: max(2, int(room))]
    while (width := sum(map(_ems, words)) * size) > room and len(words) > 2:
        words = words[:-2] + "…"
    text = Element("text", {"font-size": str(size)}, y=f"{size * 0.92:g}", fill=fill)
    text.text = words
    if bold:
        text.set("font-weight", "bold")
    return Block(text, width, size * 1.15)


def framed(inside: Block, across: float, down: float, fill: str, edge: str | None = None) -> Block:
    """A rounded box, with so much room beside and above what is in it. Text is centred."""
    width, height = inside.width + 2 * across, inside.height + 2 * down
    box = Element("rect", width=f"{width:.1f}", height=f"{height:.1f}", rx="6", fill=fill)
    if edge:
        box.attrib |= {"stroke": edge, "stroke-width": "1.5"}
    if inside.shape.tag == "text":
        inside.shape.attrib |= {"text-anchor": "middle", "x": f"{inside.width / 2:.1f}"}
    group = Element("g")
    group.extend([box, place(inside, across, down)])
    return Block(group, width, height)


def flow(blocks: Sequence[Block], room: float, gap: float, drop: float | None = None) -> Block:
    """Left to right with `gap` between, going down by `drop` more when `room` runs out."""
    group = Element("g")
    x = top = width = height = 0.0
    for block in blocks:
        if x and x + block.width > room + 0.01:
            x, top = 0, height + (gap if drop is None else drop)
        group.append(place(block, x, top))
        width, height = max(width, x + block.width), max(height, top + block.height)
        x += block.width + gap
    return Block(group, width, height)


def column(blocks: Sequence[Block], gap: float) -> Block:
    return flow(blocks, 0, gap)
