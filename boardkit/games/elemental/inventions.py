"""Rituals of the reader's own: `game.invent("flood", text="...", effect=flood)`."""

from typing import Any

from boardkit.engine import Rules

from .declaration import rules
from .knobs import ElementalKnobs, Invention
from .moves import Ritual
from .offers import invented_move
from .state import Duel


@rules.invents
def invent_ritual(
    knobs: ElementalKnobs, name: str, *, text: str, copies: int = 2, target: str = "nobody"
) -> tuple[str, dict[str, Any]]:
    ritual = {"name": name, "text": text, "copies": copies, "target": target}
    return f"ritual.{name}", {"inventions": [*knobs.inventions, ritual]}


@rules.extends
def add_inventions(rules: Rules, knobs: ElementalKnobs) -> None:
    for ritual in knobs.inventions:
        _add_ritual(rules, ritual)


def _add_ritual(rules: Rules, ritual: Invention) -> None:
    name, clause = ritual.name, f"ritual.{ritual.name}"
    rules.clause(clause, ritual.text, literal=True, knobs=["inventions"])
    rules.words({f"card.{name}": name.replace("_", " "), f"face.{name}": ritual.text}, literal=True)
    aimed = {"nobody": "", "mage": ": {seat:seat}", "mana": ": {seat:seat}, {element:card}"}
    rules.words({f"move.{name}": name.replace("_", " ") + aimed[ritual.target]})
    mages = [
        {"hand": [name], "mana": {"water": "warded", "air": "impure"}},
        {"hand": ["ward"], "mana": {"fire": "pure", "earth": "warded"}},
    ]
    target = {"nobody": "", "mage": " 1", "mana": " 1 fire"}[ritual.target]
    rules.example(clause, position={"mages": mages}, move=name + target)

    @rules.effect(clause, of=invented_move(name, ritual.target))
    def invented_ritual(state: Duel, ritual: Ritual) -> None:
        """It does nothing until it is given an effect."""
