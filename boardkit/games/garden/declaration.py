"""The object that every chapter ties its rules to."""

from pathlib import Path

from boardkit.engine import Rules

from .knobs import GardenKnobs
from .state import Maze

rules = Rules(
    "garden",
    state=Maze,
    knobs=GardenKnobs,
    seats=2,
    dice=dict.fromkeys(["combat", "trial", "hades"], lambda knobs: knobs.die_faces),
    piles=["pile", "deck", "reserve"],
    folder=Path(__file__).parent,
)
