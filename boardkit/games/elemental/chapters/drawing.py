"""Drawing: making up for a card that was played, and what to do when the grimoire runs out."""

from boardkit.engine import KnownTo, RuleError

from ..cards import Card
from ..declaration import rules
from ..state import Duel, Mage


def play_card(state: Duel, mage: Mage, card: Card) -> Card:
    """Take a card out of the hand. The mage draws when the action is over."""
    if card not in mage.hand:
        raise RuleError(f"The mage holds no {card!r}. Play a card that is in mage.hand.")
    mage.hand.remove(card)
    state.then(("draw", mage.seat))
    return card


@rules.effect("turn.draw", step="draw")
def draw_up(state: Duel, seat: int) -> None:
    hand = state.mages[seat].hand
    cards = take_cards(state, state.knobs.hand_size - len(hand))
    if cards:
        hand += cards
        state.tell("drew", seat=seat, cards=KnownTo(seat, cards))


@rules.effect("grimoire.empty")
def renew_grimoire(state: Duel) -> None:
    if state.discard:
        state.grimoire, state.discard = state.luck.shuffled("deck", state.discard), []
        state.tell("reshuffled", count=len(state.grimoire))


@rules.follows("grimoire.empty")
def take_cards(state: Duel, count: int) -> list[Card]:
    """`count` cards from the top of the grimoire, or as many as can be had."""
    cards: list[Card] = []
    while len(cards) < count:
        if not state.grimoire:
            renew_grimoire(state)
        if not state.grimoire:
            break
        cards.append(state.grimoire.pop(0))
    return cards
