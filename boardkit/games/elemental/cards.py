"""The cards, and the states that a mana can be in."""

import tomllib
from pathlib import Path
from typing import Literal

Card = str
Element = Literal["water", "fire", "air", "earth"]
Condition = Literal["pure", "warded", "sealed", "impure"]

ELEMENTS: tuple[Element, ...] = ("water", "fire", "air", "earth")
SPELL, WARD = "spell", "ward"
TYPED_SPELL: dict[Element, Card] = {element: f"{element}_spell" for element in ELEMENTS}
SPELLS = frozenset({SPELL, *TYPED_SPELL.values()})
DECK: dict[Card, int] = tomllib.loads(Path(__file__).with_name("deck.toml").read_text("utf-8"))
