"""The greedy bot: try each legal move, and make the one that leaves the best chance of winning.

It finds out what a move does by making it, so it follows house rules and plays invented rituals.
"""

from functools import partial
from math import exp
from random import Random

from boardkit.engine import Move, Seat
from boardkit.engine.internal import in_force
from boardkit.engine.play.seat import covered, house_rules

from .cards import ELEMENTS, SPELLS, WARD, Card
from .declaration import rules
from .moves import Discard, Keep
from .offers import card_for
from .state import Duel, Mage

# Everything is measured in pure mana.
MANA = {"impure": 0.68, "pure": 1.0, "warded": 1.1, "sealed": 1.22}
IN_HAND = {"theft": 0.5, "antimagic": 0.35, "binding": 0.1, WARD: 0.03} | dict.fromkeys(
    SPELLS, 0.04
)
NEW_ELEMENT = 0.6
"""An element in the hand that the mage has yet to learn."""
UNSEEN_CARD = 0.15
FORESIGHT = 0.3
"""A choice among the cards that clairvoyance shows."""
THE_MOVE = 0.2
DECISIVENESS = 1.0
"""A lead of one mana multiplies the odds of winning by e to this power."""
PRECISION = 1e9
"""Chances that differ by less than one part in so many are equal."""


def hand_worth(mage: Mage, known: list[Card]) -> float:
    """How much better these cards are than as many average ones."""
    worth = -UNSEEN_CARD * len(known)
    for card in dict.fromkeys(known):
        if card in ELEMENTS:
            worth += NEW_ELEMENT * (card not in mage.mana)
        else:
            worth += IN_HAND.get(card, 0.02)
    return worth


def strength(state: Duel, mage: Mage) -> float:
    """How well a mage stands, with a hand of average cards."""
    worth = UNSEEN_CARD * max(state.knobs.hand_size, len(mage.hand))
    for condition in mage.mana.values():
        worth += MANA[condition]
    if mage.seat == state.to_move:
        worth += FORESIGHT if state.seen else THE_MOVE
    return worth


@rules.evaluates
def chance_of_winning(state: Duel, seat: int) -> float:
    if state.result:
        return float(seat in state.result.winners)
    strengths = [strength(state, mage) + hand_worth(mage, mage.hand) for mage in state.mages]
    odds = [exp(DECISIVENESS * one) for one in strengths]
    return odds[seat] / sum(odds)


class Outlook:
    """A position as one mage weighs it, to whom the rivals' cards are average ones."""

    def __init__(self, state: Duel, seat: int) -> None:
        self.mage, self.result, self.rivals = state.mages[seat], state.result, 0.0
        for mage in state.mages:
            if mage is self.mage:
                self.strength = strength(state, mage)
            else:
                self.rivals += exp(DECISIVENESS * strength(state, mage))

    def chance(self, known: list[Card]) -> float:
        """Of winning, with these cards in the hand."""
        if self.result:
            return float(self.mage.seat in self.result.winners)
        odds = exp(DECISIVENESS * (self.strength + hand_worth(self.mage, known)))
        return odds / (odds + self.rivals)


def tried(state: Duel, move: Move) -> Duel:
    """The state after a legal move, with any spell that it reflects sent to the best target."""
    seat, after = state.to_move, state.copy()
    in_force(state.game).referee.perform(after, move)
    while after.asked[:2] == ("reflect", seat):
        after = tried(after, max(after.moves(), key=partial(chance_after, after)))
    return after


def without(cards: list[Card], card: Card) -> list[Card]:
    rest = cards.copy()
    if card in rest:
        rest.remove(card)
    return rest


def chance_after(state: Duel, move: Move) -> float:
    """The mover's chance after a move, not counting on any card that they would draw."""
    mage, after = state.mage, tried(state, move)
    seat, hand, kept = mage.seat, after.mages[mage.seat].hand.copy(), []
    if type(move) is Keep:
        held = [*mage.hand, move.card]
    else:
        held = without(mage.hand, card_for(state, move))
    for card in held:
        if card in hand:
            hand.remove(card)
            kept.append(card)
    return Outlook(after, seat).chance(kept)


@rules.greedy
def greedy(seat: Seat, rng: Random) -> Move:
    # With the standard effects, no hidden card matters, and all discards leave the same table.
    seed, standard = rng.randrange(1 << 30), not any(own.effect for own in house_rules(seat))
    guess: Duel = covered(seat) if standard else seat.sample(seed)
    me, discarded = guess.mage, None
    merits = []
    for move in seat.moves:
        if standard and type(move) is Discard:
            discarded = discarded or Outlook(tried(guess, move), me.seat)
            odds = discarded.chance(without(me.hand, move.card))
        else:
            odds = chance_after(guess, move)
        # Between equals, a card is played rather than thrown away.
        merits.append((round(odds * PRECISION), type(move) is not Discard, rng.random()))
    return seat.moves[merits.index(max(merits))]
