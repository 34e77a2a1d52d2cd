"""Plain shapes. Keywords become attributes: `stroke_width=2` is stroke-width="2".

Nothing here has an id or a style sheet, since several boards can share one page.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from xml.etree.ElementTree import Element as Element

from . import palette

WIDTH, HEIGHT = 840, 440
"""The room for a board on a 1280×720 screen, with its caption and timeline still in sight."""
TALL_WIDTH, TALL_HEIGHT = 380, 500
"""The same for a phone held upright, on which one unit is one pixel."""
SIZES = {"wide": (WIDTH, HEIGHT), "tall": (TALL_WIDTH, TALL_HEIGHT)}
FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"

Value = str | float | None
Children = Element | Iterable["Children"] | None


@lru_cache(maxsize=1 << 14)
def _written(number: float) -> str:
    return f"{round(number, 2) + 0:g}"


@cache
def _attribute(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def _adopt(parent: Element, children: Iterable[Children]) -> None:
    for child in children:
        if isinstance(child, Element):
            parent.append(child)
        elif child is not None:
            _adopt(parent, child)


def shape(tag: str, /, *children: Children, **attributes: Value) -> Element:
    """Any element. Children may come in lists. Whatever is None is left out."""
    element = Element(tag)
    for keyword, value in attributes.items():
        if value is not None:
            element.set(_attribute(keyword), value if isinstance(value, str) else _written(value))
    if children:
        _adopt(element, children)
    return element


def group(
    *children: Children,
    at: tuple[float, float] | None = None,
    turn: float = 0,
    scale: float = 1,
    **attributes: Value,
) -> Element:
    """Shapes scaled and turned (clockwise, in degrees) about their origin, then moved to `at`."""
    moves = [f"translate({_written(at[0])} {_written(at[1])})"] if at else []
    moves += [f"rotate({_written(turn)})"] if turn else []
    moves += [f"scale({scale:.4g})"] if scale != 1 else []
    return shape("g", *children, transform=" ".join(moves) or None, **attributes)


def rect(x: float, y: float, width: float, height: float, **attributes: Value) -> Element:
    return shape("rect", x=x, y=y, width=width, height=height, **attributes)


def circle(x: float, y: float, radius: float, **attributes: Value) -> Element:
    return shape("circle", cx=x, cy=y, r=radius, **attributes)


def path(outline: str, **attributes: Value) -> Element:
    return shape("path", d=outline, **attributes)


def layer(outline: str, colour: str, line: float = 0) -> Element:
    """One colour of a picture: the outline filled, or drawn as a line of that width."""
    if line:
        return path(outline, fill="none", stroke=colour, stroke_width=line)
    return path(outline, fill=colour)


def tooltip(words: str) -> Element:
    """Put this first in a group, and the words show when the pointer rests on it."""
    element = shape("title")
    element.text = words
    return element


def board(
    *children: Children,
    label: str,
    fill: str = palette.TABLE,
    dial: Iterable[object] = (),
    layout: str = "wide",
) -> Element:
    """The whole picture. `label` is read out in its place; `dial` lists the dial's settings."""
    settings = " ".join(map(str, dial)) or None
    return canvas(*SIZES[layout], *children, fill=fill, aria_label=label, data_dial=settings)


def canvas(width: float, height: float, *children: Children, fill: str, **more: Value) -> Element:
    """A whole picture of any size, on a table of that colour."""
    return shape(
        "svg",
        rect(0, 0, width, height, rx=10, fill=fill),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        font_family=FONT,
        **more,
    )
