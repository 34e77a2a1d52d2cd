"""Elemental: a card duel for 2 to 6 mages, who race to hold all four elements pure.

mage        a player
mana        an element card on a mage's table. It is pure, warded (one ward on it),
            sealed (two wards) or impure (one spell)
grimoire    the pile that cards are drawn from
ritual      a card with an effect of its own
Archmage    the winner
"""

from . import board, bot, explaining, impossible, inventions, odds, positions
from .chapters import actions, drawing, ending, rituals, setup, spells, turn, wards
from .chapters.drawing import play_card
from .declaration import rules
from .house_rules import draw_cards

__all__ = [
    "actions",
    "board",
    "bot",
    "draw_cards",
    "drawing",
    "ending",
    "explaining",
    "impossible",
    "inventions",
    "odds",
    "play_card",
    "positions",
    "rituals",
    "rules",
    "setup",
    "spells",
    "turn",
    "wards",
]
