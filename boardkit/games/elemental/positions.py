"""Positions that people type: filling in what they leave out, and refusing the impossible."""

from collections import Counter
from collections.abc import Iterator

from boardkit.engine import PositionError
from boardkit.engine.inputs.values import brief, suggest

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


@rules.checks
def impossibilities(state: Duel) -> Iterator[str]:
    knobs, mages = state.knobs, len(state.mages)
    if mages != knobs.players:
        fix = f"Use game.tweak(players={mages})." if 2 <= mages <= 6 else "List each mage."
        yield f'"mages" lists {mages}, but the game has {knobs.players} players. {fix}'
    for card in all_cards(state):
        if card not in knobs.cards:
            yield f"there is no card {brief(card)}.{suggest(card, knobs.cards)}"
    for seat, mage in enumerate(state.mages):
        if mage.seat != seat:
            yield f"mages[{seat}].seat must be {seat}."
        for element, spell in mage.spells.items():
            if mage.mana.get(element) != "impure" or spell not in TYPED_SPELL.values():
                yield f'mages[{seat}].spells: "{spell}" is not a typed spell on impure mana.'
    if state.seen and state.asked[:1] != ("keep",):
        yield '"seen" holds cards only while a mage chooses one to keep.'
    for name, *_ in state.agenda[:-1]:
        if name in ("act", "keep", "shed", "reflect"):
            yield f'the decision "{name}" can only be first on the agenda.'
    for name, seat, *args in state.agenda:
        if name in ("mirror", "reflect") and state.mages[seat].mana.get(args[0]) != "impure":
            yield f"the agenda reflects a spell from {args[0]}, which is not impure."
    if state.agenda and state.agenda[0][0] not in ("end_turn", "turn"):
        yield 'the agenda must end with "end_turn" or "turn". Leave it out to start a turn.'
