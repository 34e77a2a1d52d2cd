"""The greedy bot: try each legal move, and make the one that leaves the best chance of winning.

It finds out what a move does by making it, so it follows house rules and plays invented rituals.
"""

from collections import Counter
from math import exp
from random import Random

from boardkit.engine import Move, Seat

from .cards import ELEMENTS, SPELL, SPELLS, WARD, Card
from .declaration import rules
from .moves import Discard, Keep
from .offers import card_for
from .state import Duel, Mage

# Everything is measured in pure mana.
MANA = {"impure": 0.68, "pure": 1.0, "warded": 1.1, "sealed": 1.22}
IN_HAND = {"theft": 0.5, "antimagic": 0.35, "binding": 0.1, SPELL: 0.04, WARD: 0.03}
NEW_ELEMENT = 0.6
"""An element in the hand that the mage has yet to learn."""
UNSEEN_CARD = 0.15
FORESIGHT = 0.3
"""A choice among the cards that clairvoyance shows."""
THE_MOVE = 0.2
DECISIVENESS = 1.0
"""A lead of one mana multiplies the odds of winning by e to this power."""


def strength(state: Duel, mage: Mage, known: list[Card]) -> float:
    """How well a mage stands. Cards of their hand that are not `known` count as average ones."""
    worth = sum(MANA[condition] for condition in mage.mana.values())
    worth += UNSEEN_CARD * (max(state.knobs.hand_size, len(mage.hand)) - len(known))
    for card in dict.fromkeys(known):
        if card in ELEMENTS:
            worth += NEW_ELEMENT * (card not in mage.mana)
        else:
            worth += IN_HAND.get(SPELL if card in SPELLS else card, 0.02)
    if mage.seat == state.to_move:
        worth += FORESIGHT if state.seen else THE_MOVE
    return worth


def chance(state: Duel, seat: int, known: dict[int, list[Card]]) -> float:
    if state.result:
        return float(seat in state.result.winners)
    odds = [exp(DECISIVENESS * strength(state, m, known.get(m.seat, []))) for m in state.mages]
    return odds[seat] / sum(odds)


@rules.evaluates
def chance_of_winning(state: Duel, seat: int) -> float:
    return chance(state, seat, {mage.seat: mage.hand for mage in state.mages})


def chance_after(state: Duel, move: Move) -> float:
    """The mover's chance after a move, not counting on any card that they would draw."""
    seat, held = state.mage.seat, Counter(state.mage.hand)
    if isinstance(move, Keep):
        held[move.card] += 1
    else:
        held[card_for(state, move)] -= 1
    after = state.copy()
    after.apply(move)
    while after.asked[:2] == ("reflect", seat):
        after.apply(max(after.moves(), key=lambda reflect: chance_after(after, reflect)))
    kept = held & Counter(after.mages[seat].hand)
    return chance(after, seat, {seat: list(kept.elements())})


@rules.greedy
def greedy(seat: Seat, rng: Random) -> Move:
    guess: Duel = seat.sample(rng.randrange(1 << 30))

    def merit(move: Move) -> tuple[float, bool, float]:
        """Between equals, a card is played rather than thrown away."""
        return round(chance_after(guess, move), 9), not isinstance(move, Discard), rng.random()

    return max(seat.moves, key=merit)
