"""The one `rules` object, to which each chapter ties its functions."""

from pathlib import Path

from boardkit.engine import Rules

from .knobs import MansionKnobs
from .state import Mansion

rules = Rules(
    "mansion",
    state=Mansion,
    knobs=MansionKnobs,
    seats=lambda knobs: knobs.investigators + 1,
    dice={"test": lambda knobs: knobs.die_sides},
    piles=["mythos_deck", "trauma_deck"],
    folder=Path(__file__).parent,
)
