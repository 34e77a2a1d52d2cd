"""The clicks that make each legal move: a card, then where it goes."""

from collections import Counter
from collections.abc import Iterator

from boardkit.engine import Gesture, Move, Scene

from ..cards import ELEMENTS, Card
from ..declaration import rules
from ..moves import Antimagic, Cast, Discard, Learn, Reflect, Sealing, Shed, Transmutation, Ward
from .plays import legal_plays
from .shape_names import DISCARDS, hand_name, mage_name, mana_name, perform_name

Route = tuple[list[str], Move]
"""The clicks that follow the one on the card, and the move that they make."""


@rules.gestures
def gestures(scene: Scene) -> Iterator[Gesture]:
    seat = scene.view["to_move"]
    for index, card in enumerate(scene.view["mages"][seat]["hand"]):
        for clicks, move in _routes(scene, card, index):
            yield Gesture([hand_name(seat, index), *clicks], [move])
    for move in scene.moves:
        if isinstance(move, Reflect):
            yield Gesture([mana_name(move.seat, move.target)], [move])


def _routes(scene: Scene, card: Card, index: int) -> Iterator[Route]:
    own, legal = scene.view["to_move"], legal_plays(scene, card)
    if Discard(card) in scene.moves:
        yield [DISCARDS], Discard(card)
    if Shed(card) in scene.moves:
        yield [], Shed(card)
    sources = Counter((move.seat, move.target) for move in legal if isinstance(move, Cast))
    swaps = {move.old for move in legal if isinstance(move, Transmutation) and move.new}
    for move in legal:
        match move:
            case Learn(element) | Ward(element) | Sealing(element):
                yield [mana_name(own, element)], move
            case Cast(source, seat, target):
                # The source needs a click of its own only if a house rule leaves a choice.
                choice = [mana_name(own, source)] if sources[seat, target] > 1 else []
                yield [mana_name(seat, target), *choice], move
            case Transmutation(old, new) if old in swaps:
                yield [mana_name(own, old), mana_name(own, new) if new else DISCARDS], move
            case Transmutation(old):
                yield [mana_name(own, old)], move
            case Antimagic(seat, sacrifice):
                for click in _mage_clicks(scene, seat):
                    yield [click, mana_name(own, sacrifice)], move
            case _:
                yield from (([click], move) for click in _target_clicks(scene, move, index))


def _mage_clicks(scene: Scene, seat: int) -> list[str]:
    """A mage is picked by a click on their mat, or on any mana that lies on it."""
    mana = scene.view["mages"][seat]["mana"]
    return [*(mana_name(seat, element) for element in ELEMENTS if element in mana), mage_name(seat)]


def _target_clicks(scene: Scene, ritual: Move, index: int) -> list[str]:
    match list(ritual.parts().values()):
        case [seat, element]:
            return [mana_name(seat, element)]
        case [seat]:
            return _mage_clicks(scene, seat)
    return [perform_name(index)]
