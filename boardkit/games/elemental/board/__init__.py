"""Elemental's board: the mages around a table, with the viewer's own place nearest."""

from boardkit import draw
from boardkit.draw import Element
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..declaration import rules
from . import gestures, hands, mats, middle, stray_clicks
from .banner import banner
from .layout import seating

__all__ = ["board", "gestures", "stray_clicks"]


@rules.draws
def board(scene: Scene) -> Element:
    view = scene.view
    count, nearest = len(view["mages"]), _nearest(scene)
    (own, *others), piles, words, cycle = seating(count, scene.knobs.hand_size, scene.layout)
    shapes = [*middle.piles(scene, piles), *banner(scene, words)]
    if view["seen"] and HIDDEN not in view["seen"] and own.hand:
        shapes += hands.foreseen(scene, own.hand)
        own = own._replace(hand=None)
    for offset, place in enumerate([own, *others]):
        shapes += mats.place(scene, (nearest + offset) % count, place)
    if own.hand or scene.layout == "wide":  # On a phone, a hand on the mat lies where the cycle is.
        shapes.append(middle.cycle(scene, cycle))
    shapes += middle.discards_list(scene, piles)
    return draw.board(shapes, label=f"{scene.say('title')}. {scene.status}", layout=scene.layout)


def _nearest(scene: Scene) -> int:
    """On a phone, only the nearest hand is large enough to play from."""
    if isinstance(scene.seat, int):
        return scene.seat
    follows_the_turn = scene.seat == "all" and scene.layout == "tall"
    return (scene.view["to_move"] or 0) if follows_the_turn else 0
