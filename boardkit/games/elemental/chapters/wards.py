"""Wards: one stops a spell, and two make a seal."""

from ..cards import WARD, Element
from ..declaration import rules
from ..moves import Ward
from ..state import Duel, Mage
from .drawing import play_card


@rules.requires("ward.place", of=Ward, about=lambda state, w: {"now": state.mage.mana[w.element]})
def mana_can_be_warded(state: Duel, ward: Ward) -> bool:
    return state.mage.mana[ward.element] in ("pure", "warded")


@rules.effect("ward.place", of=Ward)
def place_ward(state: Duel, ward: Ward) -> None:
    mage, element = state.mage, ward.element
    play_card(state, state.mage, WARD)
    state.tell("warded", seat=mage.seat, element=element)
    match mage.mana[element]:
        case "pure":
            mage.mana[element] = "warded"
        case "warded":
            seal(state, mage, element)
        # Only a house rule lets a ward be laid on the other two.
        case "impure":
            state.discard += state.uncover(mage, element)
            mage.mana[element] = "warded"
        case "sealed":
            state.discard.append(WARD)


@rules.effect("ward.seal")
def seal(state: Duel, mage: Mage, element: Element) -> None:
    mage.mana[element] = "sealed"
    state.tell("sealed", seat=mage.seat, element=element)
