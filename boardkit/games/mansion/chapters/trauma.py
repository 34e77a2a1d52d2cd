"""Trauma cards, which follow a loss of health or sanity."""

from typing import get_args

from boardkit.engine import Move

from ..cards import BOX
from ..declaration import rules
from ..moves import Pass, PlayTrauma
from ..state import KEEPER, Loss, Mansion
from .effects import resolve_card
from .mythos import is_exposed

rules.window("trauma", passing=Pass(), moments=get_args(Loss), stops=get_args(Loss), seats=[KEEPER])


@rules.follows("trauma.play", step="harmed")
def open_trauma_window(state: Mansion, seat: int, loss: Loss) -> None:
    """As with Mythos cards, what the keeper could hold decides, and not what is held."""
    might_hold = [BOX.trauma[card] for card in (*state.trauma_hand, *state.trauma_deck)]
    if state.trauma_hand and any(card.after == loss for card in might_hold):
        state.then(("trauma", KEEPER, loss, seat))


@rules.offers("trauma", clause="trauma.play")
def offer_trauma(state: Mansion, seat: int, loss: Loss, victim: int) -> list[Move]:
    return [*map(PlayTrauma, state.trauma_hand), Pass()]


def _trauma_needs(state: Mansion, move: PlayTrauma) -> dict[str, object]:
    card = BOX.trauma[move.card]
    return {"why": card.after if card.after != state.asked[2] else card.needs}


@rules.requires("trauma.play", of=PlayTrauma, about=_trauma_needs)
def trauma_fits_the_loss(state: Mansion, move: PlayTrauma) -> bool:
    _, _, loss, victim = state.asked
    card = BOX.trauma[move.card]
    return card.after == loss and is_exposed(state, state.investigator(victim), card.needs)


@rules.effect("trauma.play", of=PlayTrauma)
def play_trauma(state: Mansion, move: PlayTrauma) -> None:
    *_, seat = state.asked
    victim = state.investigator(seat)
    state.trauma_hand.remove(move.card)
    if BOX.trauma[move.card].bonus:
        victim.traumas.append(move.card)
    else:
        state.trauma_discard.append(move.card)
    state.tell("trauma", card=move.card, who=victim.character)
    resolve_card(state, "trauma", move.card, [victim])
