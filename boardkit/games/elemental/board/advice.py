"""What the banner says once a card is picked. It asks the rules, so it follows house rules."""

from collections.abc import Callable
from typing import Any

from boardkit.engine import BoardkitError, Move, Scene

from ..cards import SPELLS, Card
from ..chapters.rituals import perform, seal_from_discards, transmute
from ..moves import Antimagic, Cast, Discard, Learn, Ritual, Sealing, Transmutation
from ..state import Duel

MAY_COME_TO_NOTHING: dict[type[Move], Callable[[Duel, Any], None]] = {
    Sealing: seal_from_discards,
    Transmutation: transmute,
}
"""The rituals that are legal even when they can do nothing, with their effects."""


def plays(move: Move, card: Card) -> bool:
    """Is this a way to play the card, other than to discard it?"""
    if isinstance(move, Learn):
        return move.element == card
    return card in SPELLS if isinstance(move, Cast) else move.verb == card


def advice(scene: Scene, card: Card) -> str:
    legal = [move for move in scene.moves if plays(move, card)]
    if not legal and Discard(card) not in scene.moves:
        return str(scene.sample().why_not(Discard(card)).text(scene.lang))
    if not legal:
        return scene.say("hint.none")
    if all(isinstance(move, Ritual) and _comes_to_nothing(scene, move) for move in legal):
        return scene.say("hint.in_vain")
    return scene.say(f"hint.{_what_to_click(legal)}")


def _comes_to_nothing(scene: Scene, ritual: Ritual) -> bool:
    """Try the ritual on a sample: once its card is played, does its effect change anything?"""
    effect = MAY_COME_TO_NOTHING.get(type(ritual))
    if effect is None:
        return False
    state: Duel = scene.sample()
    try:
        perform(state, ritual)
        before = state.copy()
        effect(state, ritual)
    except BoardkitError:  # A faulty house rule is reported when the move is really made.
        return False
    return state == before


def _what_to_click(legal: list[Move]) -> str:
    move, parts = legal[0], legal[0].parts()
    if isinstance(move, Learn | Antimagic):
        return move.verb
    if any(isinstance(swap, Transmutation) and swap.new for swap in legal):
        return "transmutation"
    if "seat" in parts:
        return "mana" if len(parts) > 1 else "mage"
    return "own" if parts else "perform"
