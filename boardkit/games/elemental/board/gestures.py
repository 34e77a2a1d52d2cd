"""The clicks that make each move: a card, then where it goes."""

from collections.abc import Iterator
from itertools import groupby

from boardkit.engine import Gesture, Move, Scene

from ..cards import ELEMENTS, SPELL, SPELLS, TYPED_SPELL, Card
from ..declaration import rules
from ..moves import (
    Antimagic,
    Cast,
    Discard,
    Learn,
    Meditate,
    Reflect,
    Ritual,
    Sealing,
    Shed,
    Transmutation,
    Ward,
)
from .shape_names import DISCARDS, hand_name, mage_name, mana_name, perform_name

Route = tuple[list[str], Move]
"""The clicks that follow the one on the card, and the move that they make."""


@rules.gestures
def gestures(scene: Scene) -> Iterator[Gesture]:
    seat = scene.view["to_move"]
    for index, card in enumerate(scene.view["mages"][seat]["hand"]):
        for clicks, move in _routes(scene, card, index):
            yield Gesture([hand_name(seat, index), *clicks], [move])
    for move in scene.offers:
        if isinstance(move, Reflect):
            yield Gesture([mana_name(move.seat, move.target)], [move])
        elif isinstance(move, Meditate) and move not in scene.moves:
            yield Gesture([mana_name(seat, move.element)], [move])


def _routes(scene: Scene, card: Card, index: int) -> Iterator[Route]:
    own = scene.view["to_move"]
    if card in SPELLS:
        yield from _casts(scene, card)
    if card == "transmutation":
        yield from _transmutations(scene)
    for move in scene.offers:
        if move in (Discard(card), Shed(card)):
            yield ([DISCARDS] if isinstance(move, Discard) else []), move
        elif isinstance(move, Learn) and move.element == card:
            yield [mana_name(own, card)], move
        elif move.verb != card or isinstance(move, Transmutation):
            continue
        elif isinstance(move, Ward | Sealing):
            yield [mana_name(own, move.element)], move
        elif isinstance(move, Antimagic):
            for click in _mage_clicks(scene, move.seat):
                yield [click, mana_name(own, move.sacrifice)], move
        elif isinstance(move, Ritual):
            yield from (([click], move) for click in _target_clicks(scene, move, index))


def _mage_clicks(scene: Scene, seat: int) -> list[str]:
    """A mage is picked by a click on their mat, or on any mana that lies on it."""
    mana = scene.view["mages"][seat]["mana"]
    return [*(mana_name(seat, element) for element in ELEMENTS if element in mana), mage_name(seat)]


def _target_clicks(scene: Scene, ritual: Ritual, index: int) -> list[str]:
    match list(ritual.parts().values()):
        case [seat, element]:
            return [mana_name(seat, element)]
        case [seat]:
            return _mage_clicks(scene, seat)
    return [perform_name(index)]


def _casts(scene: Scene, card: Card) -> Iterator[Route]:
    """The source needs a click of its own only if a house rule leaves a choice."""
    own = scene.view["to_move"]
    mage = scene.view["mages"][own]
    casts = [
        move
        for move in scene.offers
        if isinstance(move, Cast)
        and (
            card in (SPELL, TYPED_SPELL[move.source])
            or (TYPED_SPELL[move.source] not in mage["hand"] and move in scene.moves)
        )
    ]

    def target(cast: Cast) -> str:
        return mana_name(cast.seat, cast.target)

    def likelihood(cast: Cast) -> tuple[bool, bool]:
        """Of forbidden spells, the one that the player most likely meant. The rules refuse it."""
        return cast.source in mage["mana"], scene.knobs.prey[cast.source] == cast.target

    for click, found in groupby(sorted(casts, key=target), key=target):
        aimed = list(found)
        legal = [cast for cast in aimed if cast in scene.moves]
        if len(legal) > 1:
            yield from (([click, mana_name(own, cast.source)], cast) for cast in legal)
        else:
            yield [click], max(legal or aimed, key=likelihood)


def _transmutations(scene: Scene) -> Iterator[Route]:
    """The old element, and then the place of the new one, if there is one to take."""
    own = scene.view["to_move"]
    offers = [move for move in scene.offers if isinstance(move, Transmutation)]
    swaps = {move.old for move in offers if move.new and move in scene.moves}
    for move in offers:
        old = mana_name(own, move.old)
        if move.old in swaps:
            yield [old, mana_name(own, move.new) if move.new else DISCARDS], move
        elif not move.new:
            yield [old], move
