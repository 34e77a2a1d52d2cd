"""What a click that makes no legal move was meant as.

Where it names a move, the rules say what is wrong with that. Otherwise the answer is where the
card in hand goes, with the clause that says so.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from boardkit.engine import Move, Scene

from ..cards import ELEMENTS, SPELLS, WARD, Card
from ..declaration import rules
from ..moves import Antimagic, Cast, Discard, Learn, Reflect, Sealing, Transmutation, Ward
from .plays import likeliest, offered_plays
from .shape_names import DISCARDS, GRIMOIRE, Spot, spot

Reason = tuple[str, str, dict[str, Any]]
"""A clause, the key of a text, and the values for it."""
PLACES = ("mana", "mage", DISCARDS, GRIMOIRE)


@rules.means
def meant(scene: Scene, clicks: Sequence[str]) -> Move | Reason | None:
    *held, last = map(spot, clicks)
    hand = scene.view["mages"][scene.view["to_move"]]["hand"]
    if last.kind not in ("hand", *PLACES):
        return None  # A button does what it says, whatever is in hand.
    if not held and last.kind in ("mage", GRIMOIRE):
        return None  # These show their labels.
    if scene.view["agenda"][0][0] != "act":
        return _in_a_ritual(scene, last)
    if last.kind == "hand":
        return Discard(hand[last.part])  # Only a card with no legal move cannot be picked up.
    if not held:
        return _with_no_card(scene, last)
    card = hand[held[0].part]
    if len(held) > 1:
        return _third_click(scene, card, held[1], last)
    return Discard(card) if last.kind == DISCARDS else _second_click(scene, card, last)


def _in_a_ritual(scene: Scene, at: Spot) -> Move | Reason:
    step, _, *element = scene.view["agenda"][0]
    if step == "shed":
        return "ritual.binding", "aim.shed", {}
    if step == "keep":
        return "ritual.clairvoyance", "aim.keep", {}
    for move in scene.offers:
        if isinstance(move, Reflect) and at == ("mana", move.seat, move.target):
            return move
    return "ritual.reflection", "aim.reflect", {"element": element[0]}


def _with_no_card(scene: Scene, at: Spot) -> Reason:
    """These also say what is there, as the shape's label does."""
    if at.kind == DISCARDS:
        return "action.discard", "aim.discards", {"cards": Counter(scene.view["discard"])}
    condition = scene.view["mages"][at.seat]["mana"].get(at.part)
    values = {"seat": at.seat, "element": at.part, "condition": condition}
    if not condition:
        return "action.learn", "aim.vacancy", values
    if condition == "impure" and at.seat == scene.view["to_move"]:
        return "action.meditate", "aim.impure", values
    return "turn.action", "aim.card_first", values


def _second_click(scene: Scene, card: Card, at: Spot) -> Move | Reason:
    own = scene.view["to_move"]
    if card in ELEMENTS:
        learn = Learn(card)
        return ("action.learn", "aim.learn", {"card": card}) if learn in scene.moves else learn
    if card in (WARD, "sealing", "transmutation"):
        return _on_own_mana(scene, card, at)
    offers = offered_plays(scene, card)
    clause = "spell.cast" if card in SPELLS else f"ritual.{card}"
    if card == "antimagic" and not scene.view["mages"][own]["mana"]:
        return clause, "lacks.sacrifice", {}
    if offers and not offers[0].parts():
        return (clause, "aim.perform", {"card": card}) if offers[0] in scene.moves else offers[0]
    if aimed := likeliest(scene, (move for move in offers if _is_aimed(move, at))):
        return aimed
    if offers and (card == "antimagic" or len(offers[0].parts()) == 1):
        return clause, "aim.mage", {"card": card}
    invented = card not in (*SPELLS, "theft")
    return clause, "aim.mana" if invented else "aim.rival_mana", {"card": card}


def _is_aimed(move: Move, at: Spot) -> bool:
    """Is the move's target the mana that was clicked, or the mage whose it is?"""
    parts = move.parts()
    element = parts.get("target", parts.get("element"))
    return parts["seat"] == at.seat and element in (None, at.part)


def _on_own_mana(scene: Scene, card: Card, at: Spot) -> Move | Reason:
    if (at.kind, at.seat) != ("mana", scene.view["to_move"]):
        return "ward.place" if card == WARD else f"ritual.{card}", "aim.own_mana", {"card": card}
    if card == "transmutation":
        return Transmutation(at.part)
    return Ward(at.part) if card == WARD else Sealing(at.part)


def _third_click(scene: Scene, card: Card, first: Spot, at: Spot) -> Move | Reason:
    """A sacrifice, a new element or a spell's source: each is picked on the mage's own mat."""
    on_own_mat = (at.kind, at.seat) == ("mana", scene.view["to_move"])
    assert first.seat is not None
    if card == "antimagic":
        if on_own_mat:
            return Antimagic(first.seat, at.part)
        return "ritual.antimagic", "aim.sacrifice", {"seat": first.seat}
    if card == "transmutation":
        if on_own_mat:
            return Transmutation(first.part, at.part)
        return "ritual.transmutation", "aim.new_element", {"element": first.part}
    if on_own_mat:
        return Cast(at.part, first.seat, first.part)
    return "spell.source", "aim.source", {}
