"""The moves that cards offer, forbidden ones included. The chapters say which are legal."""

from collections.abc import Callable, Collection
from functools import cache, lru_cache
from typing import Any

from boardkit.engine import Move

from .cards import ELEMENTS, SPELL, SPELLS, WARD, Card, Element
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
def invented(name: str, target: str) -> type[Ritual]:
    """The kind of move that plays an invented ritual."""
    parts = {"nobody": {}, "mage": {"seat": int}, "mana": {"seat": int, "element": Element}}
    kind: Any = type(name.capitalize(), (Ritual,), {"__annotations__": parts[target]}, verb=name)
    return kind  # type: ignore[no-any-return]


def _in_order(held: Collection[Card]) -> list[Element]:
    return [element for element in ELEMENTS if element in held]


# The same hands and the same mana come up again and again, so these three remember their answers.


@lru_cache(maxsize=1 << 14)
def with_hand(*hand: Card) -> tuple[list[Move], list[Card]]:
    """The moves that need only the hand, and its cards that need a target, once each."""
    cards = dict.fromkeys(hand)
    moves = [*map(Discard, cards), *(Learn(card) for card in cards if card in ELEMENTS)]
    aimed = [SPELL if card in SPELLS else card for card in cards if card not in ELEMENTS]
    return moves, list(dict.fromkeys(aimed))


@cache
def on_mana(kind: Callable[[Element], Move], *held: Element) -> list[Move]:
    return [kind(element) for element in _in_order(held)]


@cache
def casts_on(seat: int, *held: Element) -> list[Move]:
    return [Cast(source, seat, target) for target in _in_order(held) for source in ELEMENTS]


def uses(state: Duel, mage: Mage, card: Card) -> list[Move]:
    """The ways to play a spell, a ward or a ritual."""
    if card == SPELL:
        casts = []
        for target in state.mages:
            casts += casts_on(target.seat, *target.mana)
        return casts
    if card == WARD:
        return on_mana(Ward, *mage.mana)
    seats, own = range(len(state.mages)), _in_order(mage.mana)
    match card:
        case "binding":
            return [Binding()]
        case "antimagic":
            return [Antimagic(seat, sacrifice) for seat in seats for sacrifice in own]
        case "unsealing":
            return [Unsealing(seat) for seat in seats]
        case "theft":
            return [Theft(m.seat, element) for m in state.mages for element in _in_order(m.mana)]
        case "clairvoyance":
            return [Clairvoyance()]
        case "sealing":
            return on_mana(Sealing, *mage.mana)
        case "transmutation":
            there = _in_order(state.discard)
            return [Transmutation(old, new) for old in own for new in (*there, None)]
        case "reflection":
            return [Reflection()]
    return _uses_of_invention(state, card)


def _uses_of_invention(state: Duel, card: Card) -> list[Move]:
    targets: dict[str, list[Any]] = {
        "nobody": [()],
        "mage": [(mage.seat,) for mage in state.mages],
        "mana": [(mage.seat, element) for mage in state.mages for element in _in_order(mage.mana)],
    }
    rituals = [ritual for ritual in state.knobs.inventions if ritual.name == card]
    return [invented(card, r.target)(*parts) for r in rituals for parts in targets[r.target]]


@rules.lists
def every_move(knobs: ElementalKnobs) -> list[Move]:
    """What would be on offer if every mage held every card and every element."""
    mages = [Mage(mana=dict.fromkeys(ELEMENTS, "pure"), seat=n) for n in range(knobs.players)]
    plenty = Duel(mages, discard=list(ELEMENTS))
    plenty.knobs = knobs
    moves, aimed = with_hand(*knobs.cards)
    return [
        *moves,
        *(move for card in aimed for move in uses(plenty, mages[0], card)),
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
