"""The pictures on the cards. Each is drawn about the origin, within a circle of radius 50."""

from functools import cache
from typing import NamedTuple

from boardkit.draw import Element, circle, group, layer, path
from boardkit.draw.palette import BLUE, BROWN, CHALK, EDGE, GOLD, INK, PAPER, PURPLE, RED

from ..cards import DECK, SPELL, TYPED_SPELL, WARD, Card

SKY, EMERALD, WINE, NIGHT = "#bfe4ee", "#12785f", "#6b1f47", "#262a5c"
FOAM, GALE, MOSS, LILAC = "#8fd0f7", "#17607a", "#9cc65a", "#d9c2ff"


class Colours(NamedTuple):
    ground: str
    ink: str = CHALK


_COLOURS = {
    "water": Colours(BLUE),
    "fire": Colours(RED),
    "air": Colours(SKY, INK),
    "earth": Colours(BROWN),
    WARD: Colours(EMERALD),
    **dict.fromkeys([SPELL, *TYPED_SPELL.values()], Colours(PURPLE)),
}

BOLT = "M14-48-26 8h21l-11 40 43-59H4z"
SHIELD = "M0-45Q18-34 37-34 40 26 0 47-40 26-37-34-18-34 0-45z"
LOCK = "M-31-6h62v42q0 8-8 8h-46q-8 0-8-8z"
KEYHOLE = "M-4 20a8 8 0 1 1 8 0l3 14H-7z"
SPARK = "M0-50 9-9 46 0 9 9 0 50-9 9-46 0-9-9z"
STAR = "M0-34 8-11 32-11 13 4 20 28 0 14-20 28-13 4-32-11-8-11z"

# Each layer is an outline, a colour, and the width of its line, or 0 to fill it.
_LAYERS: dict[str, list[tuple[str, str, int]]] = {
    "water": [
        ("M0-48C12-26 33-8 33 14a33 33 0 0 1-66 0C-33-8-12-26 0-48z", CHALK, 0),
        ("M-27 13q13-12 27 0t27 0a27 27 0 1 1-54 0z", FOAM, 0),
        ("M-15 27q8-5 15 0t15 0", BLUE, 4),
    ],
    "fire": [
        (
            "M2-49C6-28 20-24 21-8q7-5 7-15C46 8 34 46 0 46-36 46-43 12-24-16"
            "q1 11 7 14C-20-22-12-38 2-49z",
            GOLD,
            0,
        ),
        ("M1-4C4 10 18 16 17 28 16 46-17 46-17 28q0-8 6-14 1 5 4 6Q-8 6 1-4z", PAPER, 0),
    ],
    "air": [
        ("M-38-14H0a13 13 0 1 0-12-18M-44 2h73a13 13 0 1 0-11-20", GALE, 8),
        ("M-34 18H8a11 11 0 1 1-10 16", GALE, 8),
    ],
    "earth": [
        ("M-46 28-10-42 12-4 22-18 46 28z", "#e3c391", 0),
        ("M-10-42 4-18-4-21-11-12-16-21-23-17z", CHALK, 0),
        ("M-46 28q20-20 44-6 24-12 48 6Q30 42 0 42t-46-14z", MOSS, 0),
    ],
    SPELL: [
        (BOLT, GOLD, 0),
        ("M-28-38l3 9 9 3-9 3-3 9-3-9-9-3 9-3zM29 12l3 9 9 3-9 3-3 9-3-9-9-3 9-3z", LILAC, 0),
    ],
    WARD: [
        (SHIELD, CHALK, 0),
        ("M0-34Q14-27 28-26 28 19 0 36z", "#7fd6b9", 0),
        ("M0-20 14 0 0 20-14 0z", EMERALD, 0),
    ],
    "binding": [
        (
            "M-35 17l11-11a12 12 0 0 1 18 18l-11 11a12 12 0 0 1-18-18z"
            "M6-24l11-11a12 12 0 0 1 18 18L24-6A12 12 0 0 1 6-24z",
            GOLD,
            8,
        ),
        ("M-14 14 14-14", CHALK, 9),
        ("M-20-20l-8-8M-8-28l-2-9M-28-8l-9-2M20 20l8 8M8 28l2 9M28 8l9 2", LILAC, 3),
    ],
    "antimagic": [
        (STAR, GOLD, 0),
        ("M-29-29A41 41 0 0 0 29 29 41 41 0 0 0-29-29L29 29", CHALK, 8),
    ],
    "unsealing": [
        ("M-8-42Q-24-30-43-27-40 30-4 46l-9-25 9-14-13-17 10-12z", CHALK, 0),
        ("M5-44Q22-31 42-29 44 27 7 46L0 22 10 7-3-10 7-22z", GOLD, 0),
    ],
    "theft": [
        (
            "M0-10Q24-28 48-18 48 22 22 22 10 22 0 11-10 22-22 22-48 22-48-18-24-28 0-10z",
            GOLD,
            0,
        ),
        ("M10 3Q20-13 36-6 28 12 10 3zM-10 3Q-20-13-36-6-28 12-10 3z", WINE, 0),
        ("M-24-28-16-44 0-39 16-44 24-28 0-20z", CHALK, 0),
        ("M-22 37q13-14 22-6 9-8 22 6-12 4-22 0-10 4-22 0z", CHALK, 0),
    ],
    "clairvoyance": [
        ("M-47 8Q0-42 47 8 0 54-47 8z", CHALK, 0),
        ("M0-8a15 15 0 1 0 .1 0z", PURPLE, 12),
        ("M0-28v-16M-20-23l-7-14M20-23l7-14M-36-12l-8-9M36-12l8-9", GOLD, 5),
    ],
    "sealing": [("M-18-6v-16a18 18 0 0 1 36 0v16", CHALK, 9), (LOCK, GOLD, 0), (KEYHOLE, WINE, 0)],
    "transmutation": [
        ("M-19 8h38l13 26q2 6-5 6h-54q-7 0-5-6z", GOLD, 0),
        ("M-15-40h30M-10-40v28l-24 46q-2 8 7 8h54q9 0 7-8L10-12v-28", CHALK, 6),
        ("M-8 27h.1M8 20h.1M13 31h.1", WINE, 7),
        ("M0-2h.1M1-17h.1M-29-16h.1M30-24h.1", LILAC, 7),
    ],
    "reflection": [
        ("M26-40a13 40 0 1 0 .1 0z", FOAM, 0),
        ("M26-40a13 40 0 1 0 .1 0z", CHALK, 5),
        ("M-36-28 22 0-26 23", GOLD, 8),
        ("M-44 31l16-23 12 27z", GOLD, 0),
    ],
    "grimoire": [
        ("M0-26a26 26 0 1 0 .1 0z", GOLD, 3),
        (SPARK, GOLD, 0),
    ],
    "crown": [("M-38 22-46-26-20-4 0-38 20-4 46-26 38 22zM-38 28h76v10h-76z", GOLD, 0)],
}
_SOURCE = {card: element for element, card in TYPED_SPELL.items()}


def colours(card: Card) -> Colours:
    """Rituals, invented ones too, share one colour."""
    return _COLOURS.get(card, Colours(WINE))


def has_art(card: Card) -> bool:
    return card in DECK or card in _SOURCE


@cache
def art(name: str) -> tuple[Element, ...]:
    if name in _SOURCE:
        bolt = group(path(BOLT, fill=GOLD), at=(-20, 0), scale=0.95)
        return bolt, group(medal(_SOURCE[name]), at=(22, 12), scale=0.45)
    return tuple(_rounded(*each) for each in _LAYERS[name])


def _rounded(outline: str, colour: str, line: int) -> Element:
    drawn = layer(outline, colour, line)
    if line:
        drawn.attrib |= {"stroke-linecap": "round", "stroke-linejoin": "round"}
    return drawn


def silhouette(element: Card) -> Element:
    """The main outline of an element's art, in the colour of an empty place."""
    layers = _LAYERS[element]
    outline, _, line = layers[0]
    return _rounded("".join(each[0] for each in layers) if line else outline, EDGE, line)


def medal(card: Card) -> list[Element]:
    """A card's art on a disc of radius 62."""
    return [circle(0, 0, 62, fill=colours(card).ground, stroke=PAPER, stroke_width=5), *art(card)]
