"""Where a house rule can be added, and what it can call."""

from boardkit.engine import KnownTo, Move

from .chapters.actions import no_meditation_is_due
from .chapters.drawing import take_cards
from .declaration import rules
from .state import Duel, Mage

rules.trigger("turn_start", "When a turn begins, before the mage acts.", gets=["seat"])
rules.trigger("turn_end", "When a turn ends, after the mage has drawn.", gets=["seat"])
rules.trigger(
    "spell_hit",
    "When the spell of `seat`, cast or reflected, has hit an element of the mage `victim`.",
    gets=["seat", "victim", "element"],
)
rules.trigger(
    "mana_destroyed",
    "When the spell of `seat` has destroyed an element of the mage `victim`.",
    gets=["seat", "victim", "element"],
)


@rules.acts("act", requires=[no_meditation_is_due])
def after_an_added_move(state: Duel, move: Move, uses_action: bool) -> None:
    """The mage draws, as after any action, or else has yet to act."""
    state.then(("draw" if uses_action else "act", state.mage.seat))


def draw_cards(state: Duel, mage: Mage, count: int = 1) -> None:
    """Give a mage cards from the grimoire, however many are in the hand."""
    if cards := take_cards(state, count):
        mage.hand += cards
        state.tell("drew", seat=mage.seat, cards=KnownTo(mage.seat, cards))
