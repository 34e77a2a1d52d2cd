"""Things on a table. Cards and panels start at their top left; round things sit on their centre."""

from . import palette
from .clicks import pickable
from .svg import Children, Element, circle, group, path, rect
from .text import paragraph, text


def panel(x: float, y: float, width: float, height: float, *, lit: bool = False) -> Element:
    """A mat for one player's things. A lit one has the turn."""
    edge = palette.CHALK if lit else palette.EDGE
    return rect(x, y, width, height, rx=8, fill=palette.PANEL, stroke=edge, stroke_width=1 + lit)


def card(
    title: str,
    *,
    colour: str,
    width: float,
    height: float,
    art: Children = None,
    words: str = "",
) -> Element:
    """A card's face. `art` is drawn about the origin, to fit a circle of radius 50."""
    band = min(24, max(14, height * 0.18))
    room = height - band - 6
    picture = 0 if art is None else room * (0.48 if words else 1)
    return group(
        rect(1, 2, width, height, rx=6, fill="#000", opacity=0.3),
        rect(0, 0, width, height, rx=6, fill=colour),
        rect(3, band, width - 6, height - band - 3, rx=4, fill=palette.PAPER),
        text(
            title,
            width / 2,
            band * 0.72,
            size=band * 0.62,
            anchor="middle",
            bold=True,
            fit=width - 8,
        ),
        group(art, at=(width / 2, band + 2 + picture / 2), scale=min(picture, width - 10) / 104)
        if picture
        else None,
        paragraph(
            words,
            7,
            band + picture + 4,
            width - 14,
            room - picture - 2,
            fill=palette.INK,
            anchor="middle",
        )
        if words
        else None,
    )


def card_back(*, colour: str, width: float, height: float, emblem: Children = None) -> Element:
    """A card face down. `emblem` is drawn like a card's art; without one it has a lozenge."""
    mark = emblem if emblem is not None else path("M0-44 28 0 0 44-28 0Z", fill=palette.GOLD)
    inset = min(4, width / 8)
    return group(
        rect(0, 0, width, height, rx=inset * 1.5, fill=colour, stroke=palette.PAPER),
        rect(inset, inset, width - 2 * inset, height - 2 * inset, rx=inset, fill="none",
             stroke=palette.GOLD, opacity=0.6),
        group(mark, at=(width / 2, height / 2), scale=min(width, height) / 150),
    )  # fmt: skip


def token(label: str, *, colour: str, radius: float = 12, ink: str = palette.CHALK) -> Element:
    """A round counter with a letter or number on it."""
    size = radius * 1.2
    return group(
        circle(0, 0, radius, fill=colour, stroke=palette.PAPER, stroke_width=radius / 8),
        text(
            label, 0, size * 0.35, size=size, fill=ink, anchor="middle", bold=True, fit=radius * 1.7
        ),
    )


def die(face: Children, *, size: float = 30, colour: str = palette.PAPER) -> Element:
    """A square die. `face` is drawn like a card's art."""
    return group(
        rect(-size / 2, -size / 2, size, size, rx=size / 5, fill=colour, stroke=palette.INK),
        group(face, scale=size / 125),
    )


def pips(full: int, of: int, *, mark: Element, empty: Element, step: float) -> Element:
    """A row of `of` marks, `step` apart, of which the first `full` are full."""
    return group(group(mark if n < full else empty, at=(n * step, 0)) for n in range(of))


def button(
    label: str,
    x: float,
    y: float,
    width: float,
    *,
    name: str,
    height: float = 30,
    legal: bool = True,
) -> Element:
    """A button. If `name` is a move's notation, one click makes that move."""
    fill, ink = (palette.PAPER, palette.INK) if legal else (palette.EDGE, palette.CHALK)
    return pickable(
        rect(x, y, width, height, rx=6, fill=fill),
        text(
            label,
            x + width / 2,
            y + height / 2 + 5,
            fill=ink,
            anchor="middle",
            bold=True,
            fit=width - 10,
        ),
        name=name,
        label=label,
        box=(x, y, width, height),
    )
