"""The turn: one action, then a draw. And the plain actions: discard, learn, meditate, pass."""

from boardkit.engine import KnownTo, Move

from ..cards import Card
from ..declaration import rules
from ..moves import Cast, Discard, Learn, Meditate, Pass, Reflection, Ritual, Ward
from ..offers import on_mana, uses, with_hand
from ..state import Duel
from .ending import end_if_time_is_up

CARD_MOVES = (Discard, Learn, Cast, Ward, Ritual)
PASS = Pass()


@rules.follows("turn.action", step="turn")
def begin_turn(state: Duel, seat: int) -> None:
    end_if_time_is_up(state)
    if not state.result:
        state.turn += 1
        state.then(("act", seat), ("end_turn", seat))


@rules.offers("act", clause="turn.action")
def actions(state: Duel, seat: int) -> list[Move]:
    mage = state.mages[seat]
    simple, aimed = with_hand(*mage.hand)
    moves = simple.copy()
    for card in aimed:
        moves += uses(state, mage, card)
    moves += on_mana(Meditate, *mage.mana)
    moves.append(PASS)
    return moves


@rules.effect("turn.action")
def next_mage(state: Duel, seat: int) -> int:
    return (seat + 1) % len(state.mages)


@rules.follows("turn.action", step="end_turn")
def end_turn(state: Duel, seat: int) -> None:
    """After one action the turn goes to the next mage, unless a binding has earned another."""
    if state.extra_turn:
        state.extra_turn = False
        begin_turn(state, seat)
    elif state.bound:
        state.then(("release", seat), ("turn", next_mage(state, seat)))
    else:
        begin_turn(state, next_mage(state, seat))


def play_card(state: Duel, card: Card) -> Card:
    """Take a card out of the hand, to be made up for when the action is over."""
    mage = state.mage
    mage.hand.remove(card)
    state.then(("draw", mage.seat))
    return card


@rules.effect("turn.draw", step="draw")
def draw_up(state: Duel, seat: int) -> None:
    hand = state.mages[seat].hand
    lacking = state.knobs.hand_size - len(hand)
    if lacking > 0 and (cards := take_cards(state, lacking)):
        hand += cards
        state.tell("drew", seat=seat, cards=KnownTo(seat, cards))


def take_cards(state: Duel, count: int) -> list[Card]:
    """Up to `count` cards from the top of the grimoire."""
    if count == 1 and state.grimoire:
        return [state.grimoire.pop(0)]
    cards = state.grimoire[:count]
    del state.grimoire[:count]
    if len(cards) < count:
        renew_grimoire(state)
        if state.grimoire:
            cards += take_cards(state, count - len(cards))
    return cards


@rules.effect("grimoire.empty")
def renew_grimoire(state: Duel) -> None:
    if state.discard:
        state.grimoire, state.discard = state.luck.shuffled("deck", state.discard), []
        state.tell("reshuffled", count=len(state.grimoire))


@rules.requires("turn.pass", of=Pass)
def nothing_else_to_do(state: Duel, move: Pass) -> bool:
    hand = state.mage.hand
    if hand and state.allows(Discard(hand[0])):  # As good as always, so the rest is seldom listed.
        return False
    return not any(state.allows(m) for m in actions(state, state.mage.seat) if m != move)


@rules.effect("turn.pass", of=Pass)
def pass_turn(state: Duel, move: Pass) -> None:
    state.tell("passed", seat=state.mage.seat)
    state.then(("draw", state.mage.seat))


@rules.effect("action.discard", of=Discard)
def discard(state: Duel, move: Discard) -> None:
    state.discard.append(play_card(state, move.card))
    state.tell("discarded", seat=state.to_move, card=move.card)


@rules.requires("action.learn", of=Learn)
def element_is_new(state: Duel, move: Learn) -> bool:
    return move.element not in state.mage.mana


@rules.effect("action.learn", of=Learn)
def learn(state: Duel, move: Learn) -> None:
    play_card(state, move.element)
    state.destroy(state.mage, move.element)  # A house rule may let a mage learn it again.
    state.mage.mana[move.element] = "pure"
    state.tell("learnt", seat=state.mage.seat, element=move.element)


@rules.requires("action.meditate", of=Meditate, about=lambda _, move: {"verb": move.verb})
def mana_is_impure(state: Duel, move: Meditate) -> bool:
    return state.mage.mana[move.element] == "impure"


@rules.requires(
    "action.meditate", of=CARD_MOVES, when="forced_meditation", about=lambda _, m: {"verb": m.verb}
)
def no_meditation_is_due(state: Duel, move: Move) -> bool:
    due = state.knobs.forced_meditation and "impure" in state.mage.mana.values()
    return not due or isinstance(move, Reflection)


@rules.effect("action.meditate", of=Meditate)
def meditate(state: Duel, move: Meditate) -> None:
    state.discard += state.uncover(state.mage, move.element)
    state.tell("meditated", seat=state.mage.seat, element=move.element)
