"""A mage's hand, face up or face down, and the cards that clairvoyance shows."""

from collections.abc import Iterator
from functools import lru_cache

from boardkit import draw
from boardkit.draw import Box, Element, group, keyed, pickable, rect, text, tooltip
from boardkit.draw.palette import DUST, EDGE, GOLD, RECESS
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..moves import Keep
from .faces import back, face, face_words
from .layout import HEADER, spread
from .shape_names import hand_name

SHAPE = {"wide": 0.74, "tall": 1.05}
"""A card's width for its height. A phone has width to spare, and needs it for the words."""


def hand(scene: Scene, seat: int, room: Box) -> Iterator[Element]:
    """In a room as low as a mat's header, the cards are small, and keep to the right."""
    cards, small = scene.view["mages"][seat]["hand"], room.height <= HEADER
    if HIDDEN in cards:
        label = tooltip(scene.say("board.cards", count=len(cards)))
        yield keyed(f"hand:{seat}", label, (_row if small else _fan)(len(cards), room))
        return
    yield keyed(f"hand:{seat}", rect(*room, fill="none"))
    shape, gap, align = (0.74, 1.5, 1) if small else (SHAPE[scene.layout], 6, 0.5)
    boxes = spread(len(cards), room, shape=shape, gap=gap, align=align)
    moving = bool(scene.moves) and seat == scene.view["to_move"]
    for index, (card, box) in enumerate(zip(cards, boxes, strict=True)):
        label = tooltip(words := f"{scene.name(card, 'card')}. {face_words(scene, card)}")
        drawn = [label, *face(scene, card, box, explained=True)]
        if moving and not (small and scene.layout == "tall"):
            name = hand_name(seat, index)
            glow = draw.shown_when(name, rect(*box.inset(-gap * 0.8), rx=9, fill=GOLD))
            drawn = [glow, pickable(drawn[1:], name=name, label=words, box=box)]
        key = f"hand:{seat}:{card}:{cards[:index].count(card)}"
        yield keyed(key, drawn, source="grimoire")


def foreseen(scene: Scene, room: Box) -> Iterator[Element]:
    """The cards that clairvoyance shows. They take the place of the nearest hand."""
    yield rect(*room, rx=8, fill=RECESS, stroke=EDGE)
    cards = scene.view["seen"]
    boxes = spread(len(cards), room.inset(4), shape=SHAPE[scene.layout], gap=6)
    for card, box in zip(cards, boxes, strict=True):
        label = f"{scene.describe(Keep(card))}. {face_words(scene, card)}"
        drawn = face(scene, card, box, explained=True)
        yield pickable(drawn, name=str(Keep(card)), label=label, box=box)


@lru_cache(maxsize=64)
def _fan(count: int, room: Box) -> tuple[Element, ...]:
    height = room.height * 0.725
    width = height * 0.72
    card = back(Box(-width / 2, -height / 2, width, height))
    angle, step = min(9, 36 / count), min(width * 0.7, (room.width - 2 * width) / count)
    x, y = room.centre[0], room.y + room.height * 0.45
    offsets = (n - (count - 1) / 2 for n in range(count))
    return tuple(
        group(card, at=(x + off * step, y + (off * angle) ** 2 / 22), turn=off * angle)
        for off in offsets
    )


@lru_cache(maxsize=256)
def _row(count: int, room: Box) -> tuple[Element, ...]:
    if count <= 4:
        return tuple(map(back, spread(count, room, shape=0.72, gap=1.5, align=1)))
    card = room._replace(x=room.right - room.height * 0.72, width=room.height * 0.72)
    number = text(f"{count} ×", card.x - 4, room.centre[1] + 5, size=15, fill=DUST, anchor="end")
    return back(card), number
