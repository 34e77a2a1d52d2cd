"""Mansion: one keeper against a team of one to four investigators, in a haunted house.

keeper          seat 0, who has a secret objective, monsters and two hands of cards
investigator    each other seat. They win or lose as a team
space, room     a square of the map, and a named group of them
pile            a room's face-down cards, which exploring turns up
threat          what the keeper pays with
Mythos card     an interruption of an investigator's turn, played in a window
Trauma card     an after-effect of losing health or sanity
omen            a marker that the keeper gains by chanting
event           a card of the story's clock. The last one ends the match
"""

from . import (
    board,
    bot,
    explaining,
    house_rules,
    impossible,
    inventions,
    odds,
    offers,
    positions,
    sampling,
)
from .chapters import (
    actions,
    attributes,
    clues,
    effects,
    ending,
    evading,
    hand,
    harm,
    horror,
    items,
    keeper,
    locks,
    movement,
    mythos,
    pieces,
    setup,
    stun,
    trading,
    trauma,
    turn,
)
from .chapters.harm import lose, regain
from .declaration import rules
from .house_rules import arrive

__all__ = [
    "actions",
    "arrive",
    "attributes",
    "board",
    "bot",
    "clues",
    "effects",
    "ending",
    "evading",
    "explaining",
    "hand",
    "harm",
    "horror",
    "house_rules",
    "impossible",
    "inventions",
    "items",
    "keeper",
    "locks",
    "lose",
    "movement",
    "mythos",
    "odds",
    "offers",
    "pieces",
    "positions",
    "regain",
    "rules",
    "sampling",
    "setup",
    "stun",
    "trading",
    "trauma",
    "turn",
]
