"""Text that fits its place, in any language."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from math import fsum
from typing import Literal
from unicodedata import east_asian_width

from . import palette
from .box import Box
from .svg import Element, Value, group, shape

Anchor = Literal["start", "middle", "end"]
LEADING = 1.22
SMALLEST = {"wide": 9, "tall": 11}
_layout = ContextVar("layout", default="wide")
_EMS = {" ijlI.,:;'’!|ft/()[]": 0.29, "r-“”": 0.35, "mwMW%@—…★►✓✗": 0.88, "cksvxyzJ": 0.5}
_LETTER_EMS = {letter: ems for letters, ems in _EMS.items() for letter in letters}


@contextmanager
def drawing_for(layout: str) -> Iterator[None]:
    """Inside this, text that has to fit shrinks no further than that layout's readers can see."""
    token = _layout.set(layout)
    try:
        yield
    finally:
        _layout.reset(token)


def smallest() -> int:
    return SMALLEST[_layout.get()]


@lru_cache(maxsize=1 << 14)
def text_width(words: str, size: float, *, bold: bool = False) -> float:
    """About how wide the words are in our font."""
    # Unlike sum, fsum rounds alike in every Python, and so gives the same picture.
    ems = fsum(_LETTER_EMS.get(letter) or _usual_ems(letter) for letter in words)
    return ems * size * (1.08 if bold else 1)


def _usual_ems(letter: str) -> float:
    return 1 if east_asian_width(letter) in "WF" else 0.7 if letter.isupper() else 0.56


def text(
    words: str,
    x: float,
    y: float,
    *,
    size: float = 14,
    fill: str = palette.CHALK,
    anchor: Anchor = "start",
    bold: bool = False,
    fit: float | None = None,
    **attributes: Value,
) -> Element:
    """One line, with its baseline at `y`. To `fit` a width it shrinks, and at last is cut short."""
    if fit and (wide := text_width(words, size, bold=bold)) > fit:
        size = max(min(smallest(), size), size * fit / wide)
        words = words[: int(fit)]
        while len(words) > 1 and text_width(words, size, bold=bold) > fit + 0.01:
            words = words[:-2] + "…"
    element = shape(
        "text",
        x=x,
        y=y,
        font_size=size,
        fill=fill,
        text_anchor=None if anchor == "start" else anchor,
        font_weight="bold" if bold else None,
        **attributes,
    )
    element.text = words
    return element


def wrap(words: str, width: float, size: float, *, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold=bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def paragraph(
    words: str,
    x: float,
    y: float,
    width: float,
    height: float,
    *,
    size: float = 13,
    fill: str = palette.CHALK,
    anchor: Anchor = "start",
    bold: bool = False,
) -> Element:
    """Words wrapped in a box whose top left is (x, y). They shrink to fit, then are cut short."""
    while len(lines := wrap(words, width, size, bold=bold)) * size * LEADING > height:
        if size <= smallest():
            last = max(1, int(height / (size * LEADING))) - 1
            lines[last:] = [" ".join(lines[last:])]
            break
        size = max(size - 0.5, smallest())
    left = x + {"start": 0, "middle": width / 2, "end": width}[anchor]
    tops = [y + size * (0.92 + row * LEADING) for row in range(len(lines))]
    return group(
        text(line, left, top, size=size, fill=fill, anchor=anchor, bold=bold, fit=width)
        for line, top in zip(lines, tops, strict=True)
    )


def lines_in(
    lines: Sequence[str],
    box: Box,
    *,
    size: float = 15,
    fill: str = palette.CHALK,
    anchor: Anchor = "start",
    bold: bool = False,
) -> Element:
    """Short paragraphs in the middle of a box's height, in the largest type that fits."""

    def heights() -> list[float]:
        return [len(wrap(line, box.width, size, bold=bold)) * size * LEADING for line in lines]

    words = [word for line in lines for word in line.split()]
    longest = max((text_width(word, 1, bold=bold) for word in words), default=1)
    while (sum(heights()) > box.height or longest * size > box.width) and size > smallest():
        size = max(size - 0.5, smallest())
    squeeze = min(1, box.height / (sum(heights()) or 1))
    top = box.y + (box.height - sum(heights()) * squeeze) / 2
    shapes: list[Element] = []
    for line, height in zip(lines, heights(), strict=True):
        room = box._replace(y=top, height=height * squeeze + 0.1)
        shapes += paragraph(line, *room, size=size, fill=fill, anchor=anchor, bold=bold)
        top += height * squeeze
    return group(shapes)
