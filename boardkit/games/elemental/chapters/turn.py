"""The turn: one action, then a draw. And the plain actions: discard, learn, meditate, pass."""

from collections.abc import Iterator

from boardkit.engine import KnownTo, Move

from ..cards import ELEMENTS, SPELL, SPELLS, Card
from ..declaration import rules
from ..moves import Cast, Discard, Learn, Meditate, Pass, Reflection, Ritual, Ward
from ..offers import uses
from ..state import Duel
from .ending import end_if_time_is_up

CARD_MOVES = (Discard, Learn, Cast, Ward, Ritual)


@rules.follows("turn.action", step="turn")
def begin_turn(state: Duel, seat: int) -> None:
    end_if_time_is_up(state)
    if not state.result:
        state.turn += 1
        state.then(("act", seat), ("end_turn", seat))


@rules.offers("act", clause="turn.action")
def actions(state: Duel, seat: int) -> Iterator[Move]:
    mage = state.mages[seat]
    cards = dict.fromkeys(mage.hand)
    yield from map(Discard, cards)
    own = [element for element in ELEMENTS if element in mage.mana]
    manas = [(m.seat, element) for m in state.mages for element in ELEMENTS if element in m.mana]
    for card in dict.fromkeys(SPELL if card in SPELLS else card for card in cards):
        yield from uses(card, state.knobs, own, manas, state.discard)
    yield from map(Meditate, own)
    yield Pass()


@rules.effect("turn.action")
def next_mage(state: Duel, seat: int) -> int:
    return (seat + 1) % len(state.mages)


@rules.follows("turn.action", step="end_turn")
def end_turn(state: Duel, seat: int) -> None:
    """After one action the turn goes to the next mage, unless a binding has earned another."""
    if state.extra_turn:
        state.extra_turn = False
        state.then(("turn", seat))
    else:
        state.then(("turn", next_mage(state, seat)))
        if state.bound:
            state.then(("release", seat))


def play_card(state: Duel, card: Card) -> Card:
    """Take a card out of the hand, to be made up for when the action is over."""
    state.mage.hand.remove(card)
    state.then(("draw", state.mage.seat))
    return card


@rules.effect("turn.draw", step="draw")
def draw_up(state: Duel, seat: int) -> None:
    hand = state.mages[seat].hand
    if cards := take_cards(state, state.knobs.hand_size - len(hand)):
        hand += cards
        state.tell("drew", seat=seat, cards=KnownTo(seat, cards))


def take_cards(state: Duel, count: int) -> list[Card]:
    """Up to `count` cards from the top of the grimoire."""
    cards = []
    for _ in range(count):
        if not state.grimoire:
            renew_grimoire(state)
        if state.grimoire:
            cards.append(state.grimoire.pop(0))
    return cards


@rules.effect("grimoire.empty")
def renew_grimoire(state: Duel) -> None:
    if state.discard:
        state.grimoire, state.discard = state.luck.shuffled("deck", state.discard), []
        state.tell("reshuffled", count=len(state.grimoire))


@rules.requires("turn.pass", of=Pass)
def nothing_else_to_do(state: Duel, move: Pass) -> bool:
    others = (other for other in actions(state, state.mage.seat) if other != move)
    return not any(map(state.allows, others))


@rules.effect("turn.pass", of=Pass)
def pass_turn(state: Duel, move: Pass) -> None:
    state.tell("passed", seat=state.mage.seat)
    state.then(("draw", state.mage.seat))


@rules.effect("action.discard", of=Discard)
def discard(state: Duel, move: Discard) -> None:
    state.discard.append(play_card(state, move.card))
    state.tell("discarded", seat=state.mage.seat, card=move.card)


@rules.requires("action.learn", of=Learn)
def element_is_new(state: Duel, move: Learn) -> bool:
    return move.element not in state.mage.mana


@rules.effect("action.learn", of=Learn)
def learn(state: Duel, move: Learn) -> None:
    play_card(state, move.element)
    state.destroy(state.mage, move.element)  # A house rule may let a mage learn it again.
    state.mage.mana[move.element] = "pure"
    state.tell("learnt", seat=state.mage.seat, element=move.element)


@rules.requires("action.meditate", of=(Meditate, *CARD_MOVES), about=lambda _, m: {"verb": m.verb})
def meditation_is_in_order(state: Duel, move: Move) -> bool:
    """Only impure mana is meditated on. If meditation is forced, impure mana stops other moves."""
    if isinstance(move, Meditate):
        return state.mage.mana[move.element] == "impure"
    forced = state.knobs.forced_meditation and "impure" in state.mage.mana.values()
    return not forced or isinstance(move, Reflection)


@rules.effect("action.meditate", of=Meditate)
def meditate(state: Duel, move: Meditate) -> None:
    state.discard += state.uncover(state.mage, move.element)
    state.tell("meditated", seat=state.mage.seat, element=move.element)
