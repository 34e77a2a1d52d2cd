"""The moves that cards offer, forbidden ones included. The chapters say which are legal."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from boardkit.engine import Move

from .cards import ELEMENTS, SPELL, SPELLS, Card, Element
from .declaration import rules
from .knobs import ElementalKnobs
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
from .state import Duel, Mage


@cache
def invented_move(name: str, target: str) -> type[Ritual]:
    """The kind of move that plays an invented ritual.

    Moves are equal only if their class is the same, so each class is made once.
    """
    parts = {"nobody": {}, "mage": {"seat": int}, "mana": {"seat": int, "element": Element}}
    kind: Any = type(name.capitalize(), (Ritual,), {"__annotations__": parts[target]}, verb=name)
    return kind  # type: ignore[no-any-return]


def in_order(cards: Collection[Card]) -> list[Element]:
    """The elements among these cards: water, fire, air, earth."""
    return [element for element in ELEMENTS if element in cards]


def card_moves(state: Duel, mage: Mage) -> Iterator[Move]:
    """Each way to discard or play a card of the hand. Equal cards offer their moves once."""
    cards = dict.fromkeys(mage.hand)
    yield from map(Discard, cards)
    yield from [Learn(card) for card in cards if card in ELEMENTS]
    for card in dict.fromkeys([SPELL if card in SPELLS else card for card in cards]):
        if card not in ELEMENTS:
            yield from _uses(state, mage, card)


def _uses(state: Duel, mage: Mage, card: Card) -> list[Move]:
    """The ways to play a spell, a ward or a ritual."""
    seats, own = range(len(state.mages)), in_order(mage.mana)
    match card:
        case "spell":
            targets = _every_mana(state)
            return [Cast(source, seat, target) for seat, target in targets for source in ELEMENTS]
        case "ward":
            return [Ward(element) for element in own]
        case "binding":
            return [Binding()]
        case "antimagic":
            return [Antimagic(seat, sacrifice) for seat in seats for sacrifice in own]
        case "unsealing":
            return [Unsealing(seat) for seat in seats]
        case "theft":
            return [Theft(seat, element) for seat, element in _every_mana(state)]
        case "clairvoyance":
            return [Clairvoyance()]
        case "sealing":
            return [Sealing(element) for element in own]
        case "transmutation":
            there = in_order(state.discard)
            return [Transmutation(old, new) for old in own for new in (*there, None)]
        case "reflection":
            return [Reflection()]
    return _uses_of_invention(state, card)


def _every_mana(state: Duel) -> list[tuple[int, Element]]:
    return [(mage.seat, element) for mage in state.mages for element in in_order(mage.mana)]


def _uses_of_invention(state: Duel, card: Card) -> list[Move]:
    targets: dict[str, list[Any]] = {
        "nobody": [()],
        "mage": [(mage.seat,) for mage in state.mages],
        "mana": _every_mana(state),
    }
    rituals = [ritual for ritual in state.knobs.inventions if ritual.name == card]
    return [invented_move(card, r.target)(*parts) for r in rituals for parts in targets[r.target]]


@rules.lists
def every_move(knobs: ElementalKnobs) -> list[Move]:
    """What would be on offer if every mage held every card and every element."""
    mages = [Mage(mana=dict.fromkeys(ELEMENTS, "pure"), seat=n) for n in range(knobs.players)]
    plenty = Duel(mages, discard=list(ELEMENTS))
    plenty.knobs = knobs
    mages[0].hand = list(knobs.cards)
    return [
        *card_moves(plenty, mages[0]),
        *map(Meditate, ELEMENTS),
        *map(Shed, knobs.cards),
        *map(Keep, knobs.cards),
        *(Reflect(element, mage.seat) for mage in mages for element in ELEMENTS),
        Done(),
        Pass(),
    ]


def card_for(state: Duel, move: Move) -> Card:
    """The card that a move plays from the hand."""
    match move:
        case Discard(card) | Shed(card) | Learn(card):
            return card
        case Cast(source):
            return state.spell_for(source)
    return move.verb
