"""Where a house rule can be added, and what it can call."""

from boardkit.engine import KnownTo, Move

from .chapters.actions import no_meditation_is_due
from .chapters.drawing import take_cards
from .declaration import rules
from .state import Duel, Mage

_A_HIT = {
    "seat": "the number of the seat whose spell it is",
    "victim": "the Mage who is hit, with victim.seat, victim.hand and victim.mana",
    "element": 'the name of the mana that is hit, such as "fire"',
}

rules.trigger("turn_start", "When a turn begins, before the mage acts.", gets=["seat"])
rules.trigger("turn_end", "When a turn ends, after the mage has drawn.", gets=["seat"])
rules.trigger("spell_hit", "When a spell, cast or reflected, has hit a mana.", gets=_A_HIT)
rules.trigger("mana_destroyed", "When a spell has destroyed a mana.", gets=_A_HIT)


@rules.acts("act", requires=[no_meditation_is_due])
def after_an_added_move(state: Duel, move: Move, uses_action: bool) -> None:
    """The mage draws, as after any action, or else has yet to act."""
    state.then(("draw" if uses_action else "act", state.mage.seat))


def draw_cards(state: Duel, mage: Mage, count: int = 1) -> None:
    """Give a mage cards from the grimoire, however many are in the hand."""
    if cards := take_cards(state, count):
        mage.hand += cards
        state.tell("drew", seat=mage.seat, cards=KnownTo(mage.seat, cards))
