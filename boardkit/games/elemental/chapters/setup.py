"""Set-up: the deck, the first elements, the hands, and who starts."""

from boardkit.engine import KnownTo

from ..cards import ELEMENTS, Card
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
    face_down = [element for element in ELEMENTS for _ in range(state.grimoire.count(element))]
    face_down = state.luck.shuffled("elements", face_down)
    for mage in state.mages:
        taken = [element for other in must_differ_from(state, mage) for element in other.mana]
        element = next(card for card in face_down if card not in taken)
        face_down.remove(element)
        state.grimoire.remove(element)
        mage.mana[element] = "pure"
        state.tell("first_element", seat=mage.seat, element=element)


@rules.follows("setup.element")
def must_differ_from(state: Duel, mage: Mage) -> list[Mage]:
    first_four, others = state.mages[: len(ELEMENTS)], state.mages[len(ELEMENTS) :]
    if mage.seat < len(ELEMENTS):
        return first_four
    return others if state.knobs.spread_elements else []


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
