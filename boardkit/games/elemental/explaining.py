"""Why a well-spelt move is not even a candidate: a card or a mana is not there."""

from typing import Any

from boardkit.engine import Move

from .declaration import rules
from .moves import (
    Antimagic,
    Cast,
    Done,
    Keep,
    Meditate,
    Reflect,
    Ritual,
    Sealing,
    Shed,
    Theft,
    Transmutation,
    Ward,
)
from .offers import card_for
from .state import Duel


@rules.explains
def not_on_offer(state: Duel, move: Move) -> tuple[str, str, dict[str, Any]] | None:
    """The clause to cite, the key of the text, and the values for it."""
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
