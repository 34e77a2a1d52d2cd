"""The keeper's cards: drawing, and the hand limit."""

from collections.abc import Iterator

from boardkit.engine import KnownTo, Move

from ..declaration import rules
from ..moves import Discard
from ..state import KEEPER, Deck, Mansion


@rules.follows("deck.reshuffle")
def draw(state: Mansion, deck: Deck) -> None:
    hand, pile, discards = state.cards(deck)
    if discards and not pile:
        reshuffle(state, deck)
    if pile:
        hand.append(pile.pop(0))
        state.tell(f"draws_{deck}", card=KnownTo(KEEPER, hand[-1]))


@rules.effect("deck.reshuffle")
def reshuffle(state: Mansion, deck: Deck) -> None:
    _, pile, discards = state.cards(deck)
    pile += state.luck.shuffled(deck, discards)
    discards.clear()
    state.tell("reshuffled", deck=deck)


@rules.effect("keeper.hand_limit", step="hand_limit")
def keep_to_the_limit(state: Mansion, deck: Deck) -> None:
    hand, _, _ = state.cards(deck)
    limit = hand_limit(state, deck)
    if len(hand) > limit:
        state.tell("over_limit", deck=deck, limit=limit)
        state.then(("discard", KEEPER, deck), ("hand_limit", deck))


@rules.follows("keeper.hand_limit")
def hand_limit(state: Mansion, deck: Deck) -> int:
    return state.knobs.mythos_limit if deck == "mythos" else state.knobs.trauma_limit


@rules.offers("discard", clause="keeper.hand_limit")
def offer_discards(state: Mansion, seat: int, deck: Deck) -> Iterator[Move]:
    hand, _, _ = state.cards(deck)
    return map(Discard, hand)


@rules.follows("keeper.hand_limit", of=Discard)
def discard(state: Mansion, move: Discard) -> None:
    _, _, deck = state.asked
    hand, _, discards = state.cards(deck)
    hand.remove(move.card)
    discards.append(move.card)
    state.tell("discards", card=move.card)
