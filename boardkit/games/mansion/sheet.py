"""Reading an investigator's sheet."""

from .cards import BOX, Attribute
from .state import Investigator, Mansion


def attribute_of(state: Mansion, investigator: Investigator, attribute: Attribute) -> int:
    """What the traits give, changed by items and Trauma cards, but not by stun. At least 1."""
    items = state.story.all_items
    given = sum(BOX.traits[trait].attributes.get(attribute, 0) for trait in investigator.traits)
    helped = sum(items[item].bonus.get(attribute, 0) for item in investigator.items)
    hurt = sum(BOX.trauma[card].bonus.get(attribute, 0) for card in investigator.traumas)
    return max(given + helped + hurt, 1)
