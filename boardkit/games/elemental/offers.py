"""The moves that cards offer, forbidden ones included. The chapters say which are legal."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

from boardkit.engine import Move

from .cards import ELEMENTS, SPELLS, WARD, Card, Element
from .declaration import rules
from .knobs import ElementalKnobs, Invention
from .moves import (
    Antimagic,
    Binding,
    Cast,
    Clairvoyance,
    Discard,
    Done,
    Keep,
    Learn,
    Meditate,
    Pass,
    Reflect,
    Reflection,
    Ritual,
    Sealing,
    Shed,
    Theft,
    Transmutation,
    Unsealing,
    Ward,
)
from .state import Duel

Manas = list[tuple[int, Element]]


@cache
def invented(name: str, target: str) -> type[Ritual]:
    """The kind of move that plays an invented ritual."""
    parts = {"nobody": {}, "mage": {"seat": int}, "mana": {"seat": int, "element": Element}}
    kind: Any = type(name.capitalize(), (Ritual,), {"__annotations__": parts[target]}, verb=name)
    return kind  # type: ignore[no-any-return]


def _uses_of(ritual: Invention, seats: range, manas: Manas) -> list[Move]:
    targets: dict[str, Any] = {"nobody": [()], "mage": product(seats), "mana": manas}
    return [invented(ritual.name, ritual.target)(*parts) for parts in targets[ritual.target]]


def uses(
    card: Card, knobs: ElementalKnobs, own: list[Element], manas: Manas, discard: list[Card]
) -> list[Move]:
    """The ways to play a card, given the mage's own mana and all the mana on the table."""
    seats = range(knobs.players)
    if card in ELEMENTS:
        return [Learn(card)]
    if card in SPELLS:
        return [Cast(source, seat, target) for source in ELEMENTS for seat, target in manas]
    if card == WARD:
        return [Ward(element) for element in own]
    match card:
        case "binding":
            return [Binding()]
        case "antimagic":
            return [Antimagic(seat, sacrifice) for seat in seats for sacrifice in own]
        case "unsealing":
            return [Unsealing(seat) for seat in seats]
        case "theft":
            return [Theft(seat, element) for seat, element in manas]
        case "clairvoyance":
            return [Clairvoyance()]
        case "sealing":
            return [Sealing(element) for element in own]
        case "transmutation":
            there = [element for element in ELEMENTS if element in discard]
            return [Transmutation(old, new) for old in own for new in (*there, None)]
        case "reflection":
            return [Reflection()]
    ritual = next((ritual for ritual in knobs.inventions if ritual.name == card), None)
    return _uses_of(ritual, seats, manas) if ritual else []


@rules.lists
def every_move(knobs: ElementalKnobs) -> list[Move]:
    def listed() -> Iterator[Move]:
        manas = list(product(range(knobs.players), ELEMENTS))
        for card in knobs.cards:
            yield from uses(card, knobs, list(ELEMENTS), manas, list(ELEMENTS))
            yield from (Discard(card), Shed(card), Keep(card))
        yield from map(Meditate, ELEMENTS)
        yield from (Reflect(element, seat) for seat, element in manas)
        yield from (Done(), Pass())

    return list(dict.fromkeys(listed()))


def card_for(state: Duel, move: Move) -> Card:
    """The card that a move plays from the hand."""
    match move:
        case Discard(card) | Shed(card) | Learn(card):
            return card
        case Cast(source):
            return state.spell_for(source)
    return move.verb


@rules.explains
def not_on_offer(state: Duel, move: Move) -> tuple[str, str, dict[str, Any]] | None:
    """Why a well-spelt move is not even a candidate: a card or a mana is not there."""
    if state.asked[0] != "act" or isinstance(move, Shed | Done | Keep | Reflect):
        return None
    if not isinstance(move, Meditate) and (card := card_for(state, move)) not in state.mage.hand:
        return "turn.action", "lacks.card", {"card": card}
    own = state.mage.seat
    match move:
        case Cast(_, seat, element):
            clause = "spell.cast"
        case Theft(seat, element):
            clause = "ritual.target"
        case Ward(element):
            clause, seat = "ward.place", own
        case Meditate(element):
            clause, seat = "action.meditate", own
        case Transmutation(old, new) if old in state.mage.mana:
            return "ritual.transmutation", "lacks.discard", {"card": new}
        case Antimagic(_, element) | Sealing(element) | Transmutation(element):
            clause, seat = f"ritual.{move.verb}", own
        case Ritual() if "element" in move.parts():
            clause, (seat, element) = f"ritual.{move.verb}", move.parts().values()
        case _:
            return None
    return clause, "lacks.mana", {"seat": seat, "element": element}
