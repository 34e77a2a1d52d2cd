"""Garden: two would-be gods race through a hedge maze that they build as they go.

hero        a player's figure, with combat dice (COM), steps (MOV), life (VIT) and item slots
tile        a piece of the maze. Its open sides are openings, and the others hedges
amber       what the heroes gather. Its value is face down
mystery     a ? marker, which makes a hero draw a card
character   a figure that a card brings, played by the opponent in a fight
trial       a roll that a deity's temple offers for a reward
seal        each hero's medallion: a passage, an offering or an amber
passage     a way cut through the hedge between two tiles
Hades       where a hero with no life goes
Zeus        the player who left first, and now pulls the garden down
"""

from . import board, bot, explaining, impossible, inventions, odds, offers, positions
from .chapters import (
    characters,
    combat,
    draws,
    effects,
    ending,
    hades,
    items,
    passages,
    setup,
    temples,
    tiles,
    turn,
    walking,
)
from .declaration import rules
from .house_rules import affect, arrive

__all__ = [
    "affect",
    "arrive",
    "board",
    "bot",
    "characters",
    "combat",
    "draws",
    "effects",
    "ending",
    "explaining",
    "hades",
    "impossible",
    "inventions",
    "items",
    "odds",
    "offers",
    "passages",
    "positions",
    "rules",
    "setup",
    "temples",
    "tiles",
    "turn",
    "walking",
]
