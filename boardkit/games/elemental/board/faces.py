"""Cards, face up and face down, at any size."""

from functools import lru_cache, partial

from boardkit.draw import (
    Box,
    Element,
    card_back,
    circle,
    group,
    lines_in,
    path,
    rect,
    text,
    text_width,
    wrap,
)
from boardkit.draw.palette import CHALK, GOLD, INK, PAPER
from boardkit.draw.text import LEADING, SMALLEST
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..cards import DECK, ELEMENTS, SPELL, SPELLS, WARD, Card
from .art import NIGHT, SPARK, art, colours, has_art

TITLED = 44
"""A narrower card has room only for its picture."""
ROOMY = 100
"""A lower card says what it does only if it is a ritual."""
NARROWEST = 0.68
"""The share of its width to which a long name can be squeezed, and still be read."""


def is_ritual(card: Card) -> bool:
    return card not in (*ELEMENTS, *SPELLS, WARD)


def in_deck_order(card: Card) -> tuple[int, str]:
    kinds = list(DECK)
    kind = "spell" if card in SPELLS else card
    return (kinds.index(kind) if kind in DECK else len(kinds)), card


def face_words(scene: Scene, card: Card) -> str:
    """What a card does, in a few words."""
    if card in ELEMENTS:
        return scene.say("board.element", prey=scene.knobs.prey[card])
    return scene.say(f"face.{'spell' if card in SPELLS else card}")


@lru_cache(maxsize=512)
def back(box: Box) -> Element:
    if box.width < TITLED / 2:
        spark = group(path(SPARK, fill=GOLD), at=box.centre, scale=box.width / 130)
        return group(rect(*box, rx=3, fill=NIGHT, stroke=PAPER), spark)
    return card_back(box, colour=NIGHT, emblem=group(art("grimoire"), scale=1.1))


def picture(card: Card, x: float, y: float, size: float) -> Element:
    """A card's art in a square about (x, y). An invented ritual has its first letters."""
    if has_art(card):
        return group(art(card), at=(x, y), scale=size / 100)
    letters = card[:2].capitalize()
    return text(letters, x, y + size * 0.25, size=size * 0.7, fill=GOLD, anchor="middle", bold=True)


def blank(card: Card, box: Box) -> Element:
    edge = min(2.5, box.width / 22)
    ground = colours(card).ground
    return rect(*box.inset(edge / 2), rx=edge * 2.6, fill=ground, stroke=PAPER, stroke_width=edge)


def face(scene: Scene, card: Card, box: Box, *, explained: bool = False) -> tuple[Element, ...]:
    """A card with as much as it has room for: its picture, its name, and what it does."""
    if card == HIDDEN:
        return (back(box),)
    if min(box.width, box.height) < TITLED:
        return _face(card, box)
    name, least = scene.name(card, "card"), SMALLEST[scene.layout]
    if card in SPELLS and text_width(name, 11, bold=True) > box.width - 9:
        name = scene.name(SPELL, "card")  # Its picture shows the element.
    if text_width(name, least) * NARROWEST > box.width - 9:
        return _face(card, box)
    explained &= box.height >= ROOMY or is_ritual(card)
    return _face(card, box, name, face_words(scene, card) if explained else "", least)


@lru_cache(maxsize=1024)
def _face(
    card: Card, box: Box, name: str = "", words: str = "", least: float = 0
) -> tuple[Element, ...]:
    x, y, width, height = box
    middle = x + width / 2
    if not name:
        return blank(card, box), picture(card, *box.centre, min(width, height) * 0.82)
    band = min(26, max(17.5, height * 0.2))
    room = height - band - 5
    panel = _panel(card, box, room, words, least) if words else 0
    parts = [blank(card, box), _title(card, name, box._replace(height=band), least)]
    if size := min(room - panel, width - 10):
        centre = y + band + (room - panel) / 2
        glow = circle(middle, centre, size * 0.48, fill=CHALK, opacity=0.13)
        parts += [glow, picture(card, middle, centre, size * 0.86)]
    if panel:
        paper = Box(x + 2, y + height - panel - 3, width - 4, panel + 1)
        parts += [
            rect(*paper, rx=4, fill=PAPER),
            lines_in([words], paper.inset(2), size=13.5, fill=INK, anchor="middle"),
        ]
    return tuple(parts)


def _title(card: Card, name: str, band: Box, least: float) -> Element:
    """A name that is too long even in the smallest type gets lighter and narrower letters."""
    room, baseline = band.width - 9, band.y + band.height * 0.78
    line = partial(text, name, band.centre[0], baseline, fill=colours(card).ink, anchor="middle")
    if text_width(name, least, bold=True) <= room:
        return line(size=band.height * 0.64, bold=True, fit=room)
    width = min(room, text_width(name, least))
    return line(size=least, textLength=width, lengthAdjust="spacingAndGlyphs")


def _panel(card: Card, box: Box, room: float, words: str, least: float) -> float:
    """The height of the paper for a card's words. It has none if they cannot all be read."""
    if not has_art(card):
        return room
    share = (0.46 if box.height >= ROOMY else 0.66) if is_ritual(card) else 0.32
    lines = wrap(words, box.width - 8, least)
    needed = len(lines) * least * LEADING + 4
    fits = all(text_width(line, least) <= box.width - 8 for line in lines)
    return max(room * share, needed) if fits and needed <= room * 0.7 else 0
