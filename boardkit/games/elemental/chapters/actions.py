"""The plain actions: discard, learn and meditate."""

from boardkit.engine import Move

from ..declaration import rules
from ..moves import Cast, Discard, Learn, Meditate, Reflection, Ritual, Ward
from ..state import Duel
from .drawing import play_card


@rules.effect("action.discard", of=Discard)
def discard(state: Duel, move: Discard) -> None:
    state.discard.append(play_card(state, state.mage, move.card))
    state.tell("discarded", seat=state.to_move, card=move.card)


@rules.requires("action.learn", of=Learn)
def element_is_new(state: Duel, move: Learn) -> bool:
    return move.element not in state.mage.mana


@rules.effect("action.learn", of=Learn)
def learn(state: Duel, move: Learn) -> None:
    play_card(state, state.mage, move.element)
    state.destroy(state.mage, move.element)  # A house rule may let a mage learn it again.
    state.mage.mana[move.element] = "pure"
    state.tell("learnt", seat=state.mage.seat, element=move.element)


@rules.requires("action.meditate", of=Meditate, about=lambda _, move: {"verb": move.verb})
def mana_is_impure(state: Duel, move: Meditate) -> bool:
    return state.mage.mana[move.element] == "impure"


@rules.requires(
    "action.meditate",
    of=(Discard, Learn, Cast, Ward, Ritual),
    when="forced_meditation",
    about=lambda _, move: {"verb": move.verb},
)
def no_meditation_is_due(state: Duel, move: Move) -> bool:
    due = state.knobs.forced_meditation and "impure" in state.mage.mana.values()
    return not due or isinstance(move, Reflection)


@rules.effect("action.meditate", of=Meditate)
def meditate(state: Duel, move: Meditate) -> None:
    state.discard += state.uncover(state.mage, move.element)
    state.tell("meditated", seat=state.mage.seat, element=move.element)
