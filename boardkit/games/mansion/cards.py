"""What is in the box for every story: investigators, traits, monsters, items and cards.

The figures and English names are in ``content/``; these models say what each key means.
"""

from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import Field, StringConstraints

from boardkit.engine.errors import ContentError
from boardkit.engine.inputs.content import Id, Printed
from boardkit.engine.inputs.files import read_toml
from boardkit.engine.inputs.meanings import Caseless
from boardkit.engine.inputs.shapes import checked

Attribute = Literal["strength", "agility", "intellect", "will", "lore", "luck"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)


Name = Annotated[str, StringConstraints(min_length=1, max_length=40)]
Prose = Annotated[str, StringConstraints(max_length=400)]
Count = Annotated[int, Field(ge=0, le=20)]
Positive = Annotated[int, Field(ge=1, le=20)]
Change = Annotated[int, Field(ge=-20, le=20)]


class Named(Printed):
    name: Name


class MansionCard(Named):
    text: Prose = ""


class Effect(Printed):
    """What a card or an event does. Passing the test ``unless`` spares an investigator."""

    threat: Change = 0
    omens: Change = 0
    time: Count = 0  # Taking time back could make a match endless.
    summon: Id | None = None
    at: Annotated[str, Caseless] | None = None

    unless: Attribute | None = None
    health: Change = 0
    sanity: Change = 0
    stun: Change = 0
    skill: Change = 0
    steps: Change = 0
    drop: bool = False

    @property
    def is_personal(self) -> bool:
        """Whether it does anything to an investigator."""
        return any((self.health, self.sanity, self.stun, self.skill, self.steps, self.drop))


class WayOfAttack(Printed):
    test: Attribute
    damage: Positive
    ranged: bool = False


class Item(MansionCard):
    kind: Literal["weapon", "spell", "artefact", "supply", "tool", "key"] = "key"
    attack: WayOfAttack | None = None
    use: Effect | None = None
    test: Attribute | None = None
    bonus: dict[Attribute, Change] = Field(default={})


class Mythos(MansionCard):
    cost: Count
    needs: Literal["alone", "monster", "insane"] | None = None
    effect: Effect


class Trauma(MansionCard):
    after: Literal["health", "sanity"]
    needs: Literal["insane"] | None = None
    bonus: dict[Attribute, Change] = Field(default={})
    effect: Effect = Effect()


class Species(Named):
    """A kind of monster."""

    health: Positive
    health_per_investigator: Count = 0
    speed: Positive
    damage: Count
    horror: Count


class Trait(Named):
    attributes: dict[Attribute, Positive]
    item: Id | None = None


class CharacterSheet(Named):
    health: Positive
    sanity: Positive
    body: tuple[Id, Id]
    mind: tuple[Id, Id]


class BoxContents(Printed):
    characters: dict[Id, CharacterSheet]
    traits: dict[Id, Trait]
    monsters: dict[Id, Species]
    items: dict[Id, Item]
    mythos: dict[Id, Mythos]
    trauma: dict[Id, Trauma]


def _open_box() -> BoxContents:
    tables = {}
    for path in sorted((Path(__file__).parent / "content").glob("*.toml")):
        tables.update(read_toml(path, ContentError))
    return checked(BoxContents, tables, error=ContentError, where="Mansion's content")


BOX = _open_box()
