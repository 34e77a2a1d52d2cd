"""Wards: one stops a spell, and two make a seal."""

from ..cards import WARD, Element
from ..declaration import rules
from ..moves import Ward
from ..state import Duel, Mage
from .turn import play_card


@rules.requires("ward.place", of=Ward, about=lambda state, w: {"now": state.mage.mana[w.element]})
def mana_can_be_warded(state: Duel, ward: Ward) -> bool:
    return state.mage.mana[ward.element] in ("pure", "warded")


@rules.effect("ward.place", of=Ward)
def place_ward(state: Duel, ward: Ward) -> None:
    mage, element = state.mage, ward.element
    play_card(state, WARD)
    state.tell("warded", seat=mage.seat, element=element)
    if mage.mana[element] == "warded":
        seal(state, mage, element)
    elif mage.mana[element] == "sealed":  # Only a house rule allows this, or an impure mana.
        state.discard.append(WARD)
    else:
        state.discard += state.uncover(mage, element)
        mage.mana[element] = "warded"


@rules.effect("ward.seal")
def seal(state: Duel, mage: Mage, element: Element) -> None:
    mage.mana[element] = "sealed"
    state.tell("sealed", seat=mage.seat, element=element)
