"""The words that content brings, and cards of the reader's own: `game.invent("feast", ...)`."""

from functools import partial
from typing import Any

from boardkit.engine import ContentError, Rules
from boardkit.engine.inputs.shapes import checked
from boardkit.engine.inputs.values import brief, suggest

from .card_words import face_lines
from .cards import KINDS, Content, GardenCard
from .chapters.effects import steps_for_effects
from .declaration import rules
from .knobs import GardenKnobs
from .state import Hero, Maze


@rules.invents
def invent_card(
    knobs: GardenKnobs, name: str, *, kind: str = "event", **card: Any
) -> tuple[str, dict[str, Any]]:
    if not isinstance(kind, str) or kind not in KINDS:
        raise ContentError(f"There is no kind of card {brief(kind)}.{suggest(kind, KINDS)}")
    new = checked(Content, {kind: {name: card}}, error=ContentError, where="Your card")
    try:
        knobs.content.plus(new)
    except ValueError as fault:
        raise ContentError(f"Your card: {fault}") from None
    return f"card.{name}", {"inventions": knobs.inventions.plus(new)}


@rules.extends
def add_content(rules: Rules, knobs: GardenKnobs) -> None:
    content = knobs.content
    for prefix, sheets in (("card", content.cards), ("trial", content.trials)):
        titles = {f"{prefix}.{name}": s.title or _title(name) for name, s in sheets.items()}
        rules.words(titles, literal=True)
    for name, card in knobs.inventions.cards.items():
        _add_clause(rules, knobs, name, card)


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _add_clause(rules: Rules, knobs: GardenKnobs, name: str, card: GardenCard) -> None:
    clause = f"card.{name}"
    face = "; ".join(face_lines(card, partial(_in_english, rules)))
    text = f"{card.title or _title(name)} ({card.kind}){': ' if face else '.'}{face}"
    # The event's text is the same for every invention, so that it needs no translation.
    rules.clause(clause, text, literal=True, knobs=["inventions"], events={clause: "{text}"})
    position = {
        "heroes": [{"at": "d2", "life": max(1, knobs.hero_life - 2), "amber": [2]}, {"amber": [3]}],
        "tiles": {"d2": "ns", "d3": "ns", "d4": "ew"},
        "mysteries": ["d3"],
        "steps": 1,
    }
    rules.example(
        clause,
        knobs={"hero_life": knobs.hero_life},
        position=position,
        rig={"deck": [name]},
        move="go north",
    )

    @rules.effect(clause)
    def invented_card(state: Maze, hero: Hero) -> None:
        """What the card `does` to the hero who drew it."""
        state.then(*steps_for_effects(hero, card.does))

    @rules.follows(clause, step=clause)
    def read_out(state: Maze, seat: int) -> None:
        state.tell(clause, text=text)
        invented_card(state, state.heroes[seat])


def _in_english(rules: Rules, key: str, /, **values: Any) -> str:
    return rules.texts.say(key, "en", **values)
