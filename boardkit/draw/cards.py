"""The kit's hands, piles and dice."""

import re
from typing import Any
from zlib import crc32

from . import palette
from .blocks import Block, flow
from .box import Box
from .fields import Pile
from .pieces import card_back, die
from .shortening import shortened
from .sight import KitSight
from .spots import HIDDEN, Laid
from .svg import Element, circle, group, rect
from .text import LEADING, lines_in, text, text_width, wrap

LARGE, SMALL, TINY = (58, 80), (42, 56), (36, 40)
"""The least width and the height of a card."""
WIDEST = 96
GAP = 5
DIE = 44
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""For each face, which of nine places have a pip."""
BANDS = (palette.TEAL, palette.PURPLE, palette.BROWN, palette.GREEN, palette.PINK, palette.BLUE)
COLOURS = {
    r"[♥♦]|\b(red|hearts?|diamonds?)\b": palette.RED,
    r"[♠♣]|\b(black|spades?|clubs?)\b": palette.INK,
    r"\byellow\b": "#a07800",
    **{
        rf"\b{name}\b": getattr(palette, name.upper())
        for name in ("blue", "green", "orange", "purple", "pink", "brown")
    },
}


def colour_of(value: Any) -> str | None:
    """The colour or the suit that a value names."""
    words = str(value).casefold().replace("_", " ")
    return next((colour for name, colour in COLOURS.items() if re.search(name, words)), None)


def parts_of(card: Any) -> list[Any]:
    """A card or a piece may be a record, or a list such as a suit and a rank."""
    return (
        [*card.values()] if isinstance(card, dict) else card if isinstance(card, list) else [card]
    )


def _words(sight: KitSight, card: Any) -> str:
    words = " ".join(sight.term(part, "card") for part in parts_of(card)).replace("_", " ")
    return words[:1].upper() + words[1:]


def _is_face_down(card: Any) -> bool:
    return bool(card == HIDDEN or (isinstance(card, list) and HIDDEN in card))


def _card(sight: KitSight, card: Any, size: tuple[int, int]) -> Block:
    width, height = size
    if card is None:
        outline = rect(0, 0, *size, rx=6, fill="none", stroke=palette.EDGE, stroke_dasharray="4 3")
        return Block(outline, *size)
    if _is_face_down(card):
        return Block(card_back(Box(0, 0, *size), colour=palette.PURPLE), *size)
    words, own = _words(sight, card), colour_of(card)
    least = 13 if size == LARGE else 11
    longest = max((text_width(word, least, bold=True) for word in words.split()), default=0)
    wide, band = max(width, min(longest + 8, WIDEST)), height / 7
    lines = int((height - band - 2) / (11 * LEADING))
    while wide < WIDEST and len(wrap(words, wide - 6, 11, bold=True)) > lines:
        wide += 4
    colour = own or BANDS[crc32(str(card).encode()) % len(BANDS)]
    face = group(
        rect(0, 0, wide, height, rx=6, fill=colour, stroke=palette.PAPER),
        rect(2, band, wide - 4, height - band - 2, rx=4, fill=palette.PAPER),
        lines_in(
            [words],
            Box(3, band, wide - 6, height - band - 2),
            size=height * 0.4 if len(words) <= 3 and not words[1:].islower() else least + 2,
            fill=own or palette.INK,
            anchor="middle",
            bold=True,
        ),
    )
    return Block(face, wide, height)


def hand(sight: KitSight, laid: Laid, room: float, size: tuple[int, int]) -> Block:
    """Cards that are face down and take no clicks overlap, if they would not fit in a row."""
    spots = laid.spots
    cards = [_card(sight, spot.value, size) for spot in spots] or [_card(sight, None, size)]
    is_idle = all(_is_face_down(s.value) and s.name not in sight.clicked for s in spots)
    if is_idle and len(cards) > 1 and len(cards) * (size[0] + GAP) - GAP > room:
        fan = flow(cards, room, (room - size[0]) / (len(cards) - 1) - size[0])
        return fan._replace(shape=group(fan.shape, _count(len(cards), room, size[1])))
    for at, spot in enumerate(spots):
        is_known = spot.value is not None and not _is_face_down(spot.value)
        label = (
            _words(sight, spot.value) if is_known else f"{sight.heading(laid.name)} {spot.place}"
        )
        if is_known or spot.name in sight.clicked:
            cards[at] = sight.spot(cards[at], spot.name, label)
    return flow(cards, room, GAP)


def _count(count: int, right: float, bottom: float) -> Element:
    width = max(20, text_width(str(count), 12, bold=True) + 8)
    return group(
        rect(-width, -18, width, 18, rx=9, fill=palette.RECESS, stroke=palette.DUST),
        text(str(count), -width / 2, -4.7, size=12, anchor="middle", bold=True),
        at=(right, bottom),
    )


def piles(sight: KitSight, laid: Laid, room: float, size: tuple[int, int]) -> Block:
    assert isinstance(laid.kind, Pile)
    blocks = []
    for spot in laid.spots:
        cards = spot.value
        if isinstance(cards, int):
            count, top = cards, HIDDEN if cards > 0 else None
        else:
            cards = cards if isinstance(cards, list) else [] if cards is None else [cards]
            count, top = len(cards), (cards or [None])[0 if laid.kind.top == "first" else -1]
        card = _card(sight, top, size)
        under = [
            rect(step, step, card.width, card.height, rx=6, fill=palette.EDGE, stroke=palette.DUST)
            for step in (4, 2)[: max(count - 1, 0)]
        ]
        wide, high = card.width + 8, card.height + 6
        pile = Block(group(under, card.shape, _count(count, wide, high)), wide, high)
        title = sight.heading(laid.name) + (f" {spot.place}" if len(laid.spots) > 1 else "")
        blocks.append(sight.spot(pile, spot.name, f"{title} ({count})"))
    return flow(blocks, room, 2 * GAP)


def dice(sight: KitSight, laid: Laid, room: float) -> Block:
    blocks = []
    names = ["" if spot.value is None else sight.term(spot.value, "face") for spot in laid.spots]
    short = shortened(names, DIE - 8, 0)
    for spot, words in zip(laid.spots, names, strict=True):
        face = spot.value
        colour = {None: palette.EDGE, HIDDEN: palette.PURPLE}.get(
            face if isinstance(face, str | None) else "", palette.PAPER
        )
        shapes = [die(_pips(face), size=DIE - 4, colour=colour)]
        if words and not _pips(face):
            ink = palette.CHALK if face == HIDDEN else palette.INK
            mark = " ".join(short[words])
            shapes.append(text(mark, 0, 7, size=20, fill=ink, anchor="middle", fit=DIE - 8))
        block = Block(group(shapes, at=(DIE / 2, DIE / 2)), DIE, DIE)
        blocks.append(sight.spot(block, spot.name, words or sight.heading(laid.name)))
    return flow(blocks, room, 2)


def _pips(face: Any) -> list[Element]:
    places = map(int, PIPS.get(face, "") if type(face) is int else "")
    return [circle(n % 3 * 32 - 32, n // 3 * 32 - 32, 11, fill=palette.INK) for n in places]
