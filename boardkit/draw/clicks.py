"""Marks that the board widget reads: what can be clicked, what shows when, and what moved."""

from . import palette
from .svg import Children, Element, group, rect, tooltip


def pickable(
    *children: Children,
    name: str,
    label: str,
    box: tuple[float, float, float, float],
    radius: float = 6,
    ghost_at: tuple[float, float] | None = None,
) -> Element:
    """Shapes that can be clicked, as `name` in the game's gestures.

    box: x, y, width and height of the area that takes the click, and is outlined when it can.
    label: the tooltip, which a screen reader also says.
    ghost_at: where the board's ghost goes while the pointer is here.
    """
    halo = rect(*box, rx=radius, class_="bk-halo", fill="none", stroke=palette.GOLD, opacity=0)
    place = f"{ghost_at[0]:g} {ghost_at[1]:g}" if ghost_at else None
    return group(tooltip(label), *children, halo, data_pick=name, data_ghost_at=place)


def shown_when(name: str, *children: Children, at_first: bool = False) -> Element:
    """Shapes that show only while `name` is picked, or for "@90", while the dial is at 90.

    `at_first` shows them in a still picture too.
    """
    return group(*children, data_when=name, display=None if at_first else "none")


def opener(
    *children: Children, name: str, label: str, box: tuple[float, float, float, float]
) -> Element:
    """Shapes that open the `fold` of that name, and leave whatever is picked in hand. They are
    lit while something in the fold is."""
    element = pickable(*children, name=name, label=label, box=box)
    element.set("data-opens", element.attrib.pop("data-pick"))
    return element


def fold(name: str, *children: Children) -> Element:
    """Shapes that show from a click on their `opener` until the next click. Draw it last."""
    return group(*children, data_fold=name, display="none")


def ghost(*children: Children) -> Element:
    """A preview, drawn about the origin, that goes to the `ghost_at` of the shape pointed at."""
    return group(*children, data_ghost="", display="none", pointer_events="none")


def keyed(key: str, *children: Children, source: str | None = None) -> Element:
    """Shapes that glide from where `key` was in the last picture. If it is new, they come from
    the shape keyed `source`, or else fade in. Never put a secret in a key."""
    return group(*children, data_key=key, data_source=source)
