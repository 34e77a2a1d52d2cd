"""Which moves play a card, and which of them a player most likely has in mind."""

from collections.abc import Iterable

from boardkit.engine import Move, Scene

from ..cards import SPELL, SPELLS, TYPED_SPELL, Card
from ..moves import Cast, Learn
from ..state import Mage


def _plays(move: Move, card: Card) -> bool:
    """Is this a way to play the card, other than to discard it?"""
    if isinstance(move, Learn):
        return move.element == card
    return card in SPELLS if isinstance(move, Cast) else move.verb == card


def legal_plays(scene: Scene, card: Card) -> list[Move]:
    """A typed spell serves another source only if a house rule allows that without its own card."""
    hand = scene.view["mages"][scene.view["to_move"]]["hand"]
    legal = [move for move in scene.moves if _plays(move, card)]
    return [
        move
        for move in legal
        if _suits(move, card) or (isinstance(move, Cast) and TYPED_SPELL[move.source] not in hand)
    ]


def offered_plays(scene: Scene, card: Card) -> list[Move]:
    return [move for move in scene.offers if _plays(move, card) and _suits(move, card)]


def _suits(move: Move, card: Card) -> bool:
    return not isinstance(move, Cast) or card in (SPELL, TYPED_SPELL[move.source])


def likeliest(scene: Scene, moves: Iterable[Move]) -> Move | None:
    """Of forbidden moves, the one whose refusal will tell the player most."""
    own, mages = scene.view["to_move"], scene.view["mages"]
    mana = mages[own]["mana"]
    pure = Mage(mana=mana).pure()

    def likelihood(move: Move) -> tuple[bool, ...]:
        seat = getattr(move, "seat", own)
        at_a_rival = seat != own and bool(mages[seat]["mana"])
        if not isinstance(move, Cast):
            return (at_a_rival,)
        beats = scene.knobs.prey[move.source] == move.target
        return at_a_rival, beats and move.source in mana, move.source in pure, beats

    return max(moves, key=likelihood, default=None)
