"""The cards, and the states that a mana can be in."""

from pathlib import Path
from typing import Literal

from boardkit.engine import ContentError
from boardkit.engine.inputs.files import read_toml

Card = str
Element = Literal["water", "fire", "air", "earth"]
Condition = Literal["pure", "warded", "sealed", "impure"]

ELEMENTS: tuple[Element, ...] = ("water", "fire", "air", "earth")
SPELL, WARD = "spell", "ward"
WARDS_ON: dict[Condition, int] = {"pure": 0, "warded": 1, "sealed": 2, "impure": 0}
TYPED_SPELL: dict[Element, Card] = {element: f"{element}_spell" for element in ELEMENTS}
SPELLS = frozenset({SPELL, *TYPED_SPELL.values()})
DECK: dict[Card, int] = read_toml(Path(__file__).with_name("deck.toml"), ContentError)
