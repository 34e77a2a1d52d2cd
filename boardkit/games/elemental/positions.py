"""Positions that people type: filling in what they leave out."""

from collections import Counter

from boardkit.engine import PositionError

from .cards import TYPED_SPELL, Card
from .declaration import rules
from .state import Duel, Mage


def all_cards(state: Duel) -> list[Card]:
    """Every card, wherever it lies."""
    cards = [*state.grimoire, *state.discard, *state.seen]
    for mage in state.mages:
        cards += [*mage.hand, *mage.mana]
        cards += [card for element in mage.mana for card in state.cards_on(mage, element)]
    return cards


@rules.completes
def fill_in(state: Duel, given: set[str]) -> None:
    for seat, mage in enumerate(state.mages):
        mage.seat = seat
        if state.knobs.typed_spells:
            _name_the_spells(state, mage)
    if "grimoire" not in given:
        state.grimoire = state.luck.shuffled("deck", _rest_of_deck(state))
    if not state.agenda and not state.result:
        seat = state.knobs.first if state.to_move is None else state.to_move
        state.turn = max(state.turn, 1)
        state.then(("act", seat), ("end_turn", seat))


def _name_the_spells(state: Duel, mage: Mage) -> None:
    """A typed spell that the position does not name is the one that beats the mana."""
    for source, prey in state.knobs.prey.items():
        if mage.mana.get(prey) == "impure":
            mage.spells.setdefault(prey, TYPED_SPELL[source])


def _rest_of_deck(state: Duel) -> list[Card]:
    deck, used = Counter(state.knobs.cards), Counter(all_cards(state))
    for card in used - deck:
        if card in deck:
            raise PositionError(
                f'The position uses {used[card]} "{card}" cards, but the deck has {deck[card]}. '
                'Use fewer, or give a "grimoire": then the cards listed are all that there are.'
            )
    return list((deck - used).elements())
