"""Set-up: the deck, the first elements, the hands, and who starts."""

from boardkit.engine import KnownTo

from ..cards import ELEMENTS, Card, Element
from ..declaration import rules
from ..state import Duel, Mage
from .drawing import take_cards


@rules.begins
def set_up(state: Duel) -> None:
    state.mages = [Mage(seat=seat) for seat in range(state.knobs.players)]
    state.grimoire = build_deck(state)
    give_first_elements(state)
    state.grimoire = state.luck.shuffled("deck", state.grimoire)
    deal_hands(state)
    state.then(("turn", first_mage(state)))


@rules.effect("setup.deck")
def build_deck(state: Duel) -> list[Card]:
    cards = [card for card, copies in state.knobs.cards.items() for _ in range(copies)]
    state.tell("deck_built", count=len(cards))
    return cards


@rules.effect("setup.element")
def give_first_elements(state: Duel) -> None:
    face_down = lay_face_down(state)
    for mage in state.mages:
        taken = [element for other in state.mages for element in other.mana]
        must_differ = mage.seat < len(ELEMENTS)
        element = next(card for card in face_down if not (must_differ and card in taken))
        face_down.remove(element)
        state.grimoire.remove(element)
        mage.mana[element] = "pure"
        state.tell("first_element", seat=mage.seat, element=element)


@rules.follows("setup.element")
def lay_face_down(state: Duel) -> list[Element]:
    """Every element card, or with `spread_elements` one of each, and then a second such set."""
    count, shuffled = state.grimoire.count, state.luck.shuffled
    if not state.knobs.spread_elements:
        return shuffled(
            "elements", [element for element in ELEMENTS for _ in range(count(element))]
        )
    sets = [[element for element in ELEMENTS if count(element) >= copies] for copies in (1, 2)]
    return [element for one_of_each in sets for element in shuffled("elements", one_of_each)]


@rules.effect("setup.hand")
def deal_hands(state: Duel) -> None:
    for mage in state.mages:
        mage.hand = take_cards(state, state.knobs.hand_size)
        state.tell("dealt", seat=mage.seat, cards=KnownTo(mage.seat, mage.hand))


@rules.effect("setup.first")
def first_mage(state: Duel) -> int:
    state.tell("starts", seat=state.knobs.first)
    return state.knobs.first


@rules.follows("setup.first")
@rules.rematches
def the_archmage_starts(state: Duel) -> dict[str, int]:
    """The knobs that change for a rematch."""
    return {"first": state.result.winners[0]} if state.result and state.result.winners else {}
