"""Elemental's board: the mages around a table, with the viewer's own place nearest."""

from collections.abc import Iterator

from boardkit import draw
from boardkit.draw import Box, Element
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..declaration import rules
from ..moves import Keep
from . import gestures, mats, middle
from .banner import banner
from .faces import face, face_words
from .layout import GAP, MageArea, seating, spread

__all__ = ["board", "gestures"]


@rules.draws
def board(scene: Scene) -> Element:
    view = scene.view
    count = len(view["mages"])
    nearest = scene.seat if isinstance(scene.seat, int) else 0
    places, centre = seating(count, scene.knobs.hand_size)
    shapes = list(_middle(scene, centre))
    if view["seen"] and HIDDEN not in view["seen"] and places[0].hand:
        shapes += _foreseen(scene, places[0].hand)
        places[0] = MageArea(places[0].mat)
    for offset, place in enumerate(places):
        shapes += mats.place(scene, (nearest + offset) % count, place)
    return draw.board(shapes, label=f"{scene.say('title')}. {scene.status}")


def _middle(scene: Scene, room: Box) -> Iterator[Element]:
    """The piles and the cycle, with the banner between them, or under them if there is no room."""
    x, y, width, height = room
    if width > 2 * 356:
        piles, ring = 328.0, height
        words = Box(x + piles + GAP, y, width - piles - ring - 2 * GAP, height)
    else:
        height = ring = 82
        piles = width - ring - GAP / 2
        words = Box(x, y + height + 3, width, room.height - height - 3)
    yield middle.grimoire(scene, Box(x, y, middle.PILE, height))
    yield middle.discards(scene, Box(x + middle.PILE, y, piles - middle.PILE, height))
    yield middle.cycle(scene, Box(x + width - ring, y, ring, height))
    yield from banner(scene, words)


def _foreseen(scene: Scene, room: Box) -> Iterator[Element]:
    """The cards that clairvoyance shows. They take the place of the nearest hand."""
    yield draw.rect(*room, rx=8, fill=draw.palette.RECESS, stroke=draw.palette.EDGE)
    cards = scene.view["seen"]
    for card, box in zip(cards, spread(len(cards), room.inset(6), shape=0.74, gap=6), strict=True):
        label = f"{scene.describe(Keep(card))}. {face_words(scene, card)}"
        drawn = face(scene, card, box, explained=True)
        yield draw.pickable(drawn, name=str(Keep(card)), label=label, box=box)
