"""What the bots expect of an attribute test."""

from boardkit.engine import BoardkitError

from ..cards import Attribute
from ..odds import chance_to_pass
from ..state import Investigator, Mansion

EVEN = 0.5


def chance(state: Mansion, investigator: Investigator, attribute: Attribute) -> float:
    """The exact odds, or even ones if a house rule puts them past knowing."""
    try:
        return chance_to_pass(state, investigator.seat, attribute)
    except BoardkitError:
        return EVEN
