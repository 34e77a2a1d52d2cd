"""What the bots expect of an attribute test."""

from boardkit.engine import BoardkitError
from boardkit.engine.internal import in_force

from ..cards import Attribute
from ..chapters.attributes import passes, roll_needed
from ..odds import chance_to_pass
from ..state import Investigator, Mansion

EVEN = 0.5


def chance(state: Mansion, investigator: Investigator, attribute: Attribute) -> float:
    """The exact odds, or even ones if a house rule puts them past knowing."""
    if not in_force(state.game).overrides:  # Then it is one roll, and need not be played out.
        needed, sides = roll_needed(state, investigator, attribute, False), state.knobs.die_sides
        return sum([passes(state, face, needed) for face in range(1, sides + 1)]) / sides
    try:
        return chance_to_pass(state, investigator.seat, attribute)
    except BoardkitError:
        return EVEN
