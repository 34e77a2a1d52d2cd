"""Mythos cards of the reader's own: `game.invent("fog", text="...", cost=1, effect=fog)`."""

from typing import Any

from boardkit.engine import Rules

from .cards import Mythos
from .declaration import rules
from .knobs import MansionKnobs
from .moves import MythosMove, playing
from .state import KEEPER, Mansion
from .words import words_of


@rules.invents
def invent_mythos(
    knobs: MansionKnobs,
    name: str,
    *,
    text: str,
    cost: int = 1,
    needs: str | None = None,
    does: dict[str, Any] | None = None,
) -> tuple[str, dict[str, Any]]:
    title = str(name).replace("_", " ").capitalize()
    card = {"name": title, "text": text, "cost": cost, "needs": needs, "effect": does or {}}
    return f"card.{name}", {"invented": {name: card}}


@rules.extends
def add_story_and_inventions(rules: Rules, knobs: MansionKnobs) -> None:
    rules.words(words_of(knobs.chosen_story), literal=True)
    for name, card in knobs.invented.items():
        _add(rules, name, card)


def _add(rules: Rules, name: str, card: Mythos) -> None:
    clause = f"card.{name}"
    played = {clause: "An invented card takes effect: {card:card}."}
    rules.clause(clause, card.text, literal=True, knobs=["invented"], events=played)
    rules.words({f"card.{name}": card.name, f"card.text.{name}": card.text}, literal=True)
    window = [["mythos", KEEPER, "start", 0], ["go_on", 1], ["end_turn", 1], ["next_turn"]]
    position = {"mythos_hand": [name], "threat": card.cost, "steps": 2, "actions": 1}
    rules.example(clause, position={**position, "agenda": window}, move=f"mythos {name}")

    @rules.follows(clause, of=type(playing(name)))
    def announce(state: Mansion, move: MythosMove) -> None:
        state.tell(clause, card=name)

    @rules.effect(clause, of=type(playing(name)))
    def invented_card(state: Mansion, move: MythosMove) -> None:
        """Nothing more than what the card `does`, until it is given an effect."""
