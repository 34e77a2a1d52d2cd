"""What the banner says once a card is picked. It asks the rules, so it follows house rules."""

from collections.abc import Callable
from typing import Any

from boardkit.engine import BoardkitError, Move, Scene

from ..cards import Card
from ..chapters.rituals import perform, seal_from_discards, transmute
from ..moves import Antimagic, Cast, Discard, Learn, Ritual, Sealing, Transmutation
from ..state import Duel
from .plays import legal_plays, likeliest, offered_plays

MAY_COME_TO_NOTHING: dict[type[Move], Callable[[Duel, Any], None]] = {
    Sealing: seal_from_discards,
    Transmutation: transmute,
}
"""The rituals that are legal even when they can do nothing, with their effects."""


def advice(scene: Scene, card: Card, sample: Callable[[], Duel]) -> str:
    """`sample` gives a state on which to ask the rules. Most cards need none."""
    legal = legal_plays(scene, card)
    if not legal and Discard(card) not in scene.moves:
        return _why_not(scene, Discard(card), sample())
    if not legal:
        nearest = likeliest(scene, offered_plays(scene, card))
        why = _why_not(scene, nearest, sample()) if nearest else scene.say("lacks.any_mana")
        return scene.say("hint.none", why=why)
    if all(isinstance(move, Ritual) and _comes_to_nothing(move, sample) for move in legal):
        return scene.say("hint.in_vain")
    return scene.say(f"hint.{_what_to_pick(legal)}")


def _why_not(scene: Scene, move: Move, state: Duel) -> str:
    refusal = state.why_not(move)
    return refusal.text(scene.lang) if refusal else ""


def _comes_to_nothing(ritual: Ritual, sample: Callable[[], Duel]) -> bool:
    """Try the ritual on a sample: once its card is played, does its effect change anything?"""
    effect = MAY_COME_TO_NOTHING.get(type(ritual))
    if effect is None:
        return False
    state = sample().copy()
    try:
        perform(state, ritual)
        before = state.copy()
        effect(state, ritual)
    except BoardkitError:  # A faulty house rule is reported when the move is really made.
        return False
    return state == before


def _what_to_pick(legal: list[Move]) -> str:
    move, parts = legal[0], legal[0].parts()
    if isinstance(move, Learn | Antimagic):
        return move.verb
    if any(isinstance(swap, Transmutation) and swap.new for swap in legal):
        return "transmutation"
    targets = [(cast.seat, cast.target) for cast in legal if isinstance(cast, Cast)]
    if len(set(targets)) < len(targets):
        return "source"
    if "seat" in parts:
        return "mana" if len(parts) > 1 else "mage"
    return "own" if parts else "perform"
