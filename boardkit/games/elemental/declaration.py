"""The object that every chapter ties its rules to."""

from pathlib import Path

from boardkit.engine import Rules

from .knobs import ElementalKnobs
from .state import Duel

rules = Rules(
    "elemental",
    state=Duel,
    knobs=ElementalKnobs,
    seats=lambda knobs: knobs.players,
    piles=["grimoire"],
    folder=Path(__file__).parent,
)
