"""The board's colours, and the pictures in ``art.toml``.

Whatever is cached, here and in the board's other files, is shared by pictures: never alter it.
"""

from functools import cache, lru_cache
from pathlib import Path

from boardkit.draw import Element, circle, group, layer, palette
from boardkit.engine.errors import ContentError
from boardkit.engine.inputs.files import read_toml

NIGHT = "#12141d"
PANEL = "#232636"
EDGE = "#454a63"
WINE = "#35202e"
BUTTON = "#414a70"
FADED = "#9299b0"
CARD_BACK = "#1f5560"
BLOOD = "#c8322b"
ROSE = "#ff7d73"
BONE = "#dfe8cf"
GLASS = "#8fd3f0"
VIOLET = "#bfa1ff"
PARCHMENT = "#eee1c2"
MYTHOS = "#553a8c"
TRAUMA = "#8c2f39"
SERIF = "Georgia, 'Times New Roman', 'Liberation Serif', serif"

_PAINTS = {
    "night": NIGHT,
    "blood": BLOOD,
    "rose": ROSE,
    "bone": BONE,
    "glass": GLASS,
    "violet": VIOLET,
    "ink": "#1b1a20",
    "white": "#fbf8ef",
    "skin": "#f3cfae",
    "tan": "#d9a273",
    "brown": "#a9713f",
    "umber": "#54341f",
    "sand": "#dcc391",
    "steel": "#c5ced8",
    "gold": palette.GOLD,
    "flame": "#f58a2e",
    "wax": "#f0dfae",
}
_PICTURES = read_toml(Path(__file__).with_name("art.toml"), ContentError)


@cache
def _layers(family: str, name: str) -> list[Element]:
    return [
        layer(outline, _PAINTS[paint], *line) for paint, outline, *line in _PICTURES[family][name]
    ]


def has_picture(family: str, name: str) -> bool:
    return name in _PICTURES[family]


@lru_cache(maxsize=256)
def picture(family: str, name: str) -> Element:
    """A picture about the origin. A name that we never drew gets its family's "other"."""
    return group(_layers(family, name if has_picture(family, name) else "other"))


@lru_cache(maxsize=2048)
def placed(
    thing: Element, x: float, y: float, radius: float, opacity: float | None = None
) -> Element:
    """A thing of radius 50 about the origin, moved and scaled, in as few elements as will do."""
    parts = list(thing) if thing.tag == "g" and not thing.attrib else [thing]
    moved = group(parts, at=(x, y), scale=radius / 50, opacity=opacity)
    if len(parts) == 1 and parts[0].tag == "path":
        return Element("path", parts[0].attrib | moved.attrib)
    return moved


def disc(x: float, y: float, radius: float) -> Element:
    """A dark ground for a mark."""
    return circle(x, y, radius, fill=NIGHT)


def mark(name: str, x: float, y: float, radius: float = 7, opacity: float | None = None) -> Element:
    return placed(picture("mark", name), x, y, radius, opacity)
