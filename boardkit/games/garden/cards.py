"""What a card can be, and the content files that list cards."""

from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_serializer, model_validator

from boardkit.engine import ContentError
from boardkit.engine.inputs.content import MAX_KINDS, Document, Id, Printed, document
from boardkit.engine.inputs.files import FilePath, read_toml

MOST = 9
"""No number on a card is larger."""
RIVAL = "rival"
"""Stands for the other hero where a character's name would be."""
HADES = "hades"
TAKEN = (RIVAL, HADES, "draw", "effect", "event", "character", "deity", "item")
"""Words that no card can be called: the rules, or the ids of their clauses, use them."""

EffectName = Literal[
    "heal",
    "amber",
    "lose_amber",
    "item",
    "tile",
    "turn_tile",
    "passages",
    "steps",
    "home",
    "rival_wound",
    "wound",
]
EFFECT_NAMES: tuple[EffectName, ...] = get_args(EffectName)
"""In the order in which a card's effects happen."""
Kind = Literal["character", "event", "item", "deity", "well"]
KINDS: tuple[Kind, ...] = get_args(Kind)


def _is_a_free_word(name: str) -> str:
    if name in TAKEN:
        raise ValueError(f'the rules already use the word "{name}". Choose another.')
    return name


Name = Annotated[Id, AfterValidator(_is_a_free_word)]
Number = Annotated[int, Field(ge=0, le=MOST)]
Positive = Annotated[int, Field(ge=1, le=MOST)]
Effects = dict[EffectName, Number]
"""Named effects with their amounts: `{ heal = 2, amber = 1 }`."""


class Sheet(Printed):
    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: Any) -> dict[str, Any]:
        """Records and rule sets carry content as briefly as it was typed."""
        usual = type(self).model_fields
        return {key: value for key, value in dump(self).items() if value != usual[key].default}


class GardenCard(Sheet):
    kind: ClassVar[Kind]

    title: Annotated[str, Field(max_length=40)] = ""
    """What the card is called in texts. Without one, its name is used."""
    text: Annotated[str, Field(max_length=300)] = ""
    """Words for its face, in place of those that its effects give."""
    does: Effects = Field(default={})
    """What happens to the hero who draws it."""
    copies: Annotated[int, Field(ge=0, le=1)] = 1
    """A card with a marker of its own cannot be in the deck twice."""


class CharacterCard(GardenCard):
    kind = "character"

    combat: Number = 0
    attack: Number = 0
    defence: Number = 0
    life: Positive = 1
    move: Number = 0
    reward: Effects = Field(default={})


class EventCard(GardenCard):
    kind = "event"

    copies: Annotated[int, Field(ge=0, le=50)] = 1


class ItemCard(GardenCard):
    """Its numbers are added to those of the hero who carries it."""

    kind = "item"

    copies: Annotated[int, Field(ge=0, le=50)] = 1
    combat: Number = 0
    attack: Number = 0
    defence: Number = 0
    move: Number = 0
    trial_dice: Number = 0


class TempleTrial(Sheet):
    title: Annotated[str, Field(max_length=40)] = ""
    dice: Positive
    stars: Positive
    reward: Effects = Field(default={})
    penalty: Effects = Field(default={})

    @model_validator(mode="after")
    def _can_be_passed(self) -> Self:
        if self.stars > self.dice:
            raise ValueError(f"{self.dice} dice cannot show {self.stars} stars. Lower stars.")
        return self


class DeityCard(GardenCard):
    kind = "deity"

    trial: Annotated[dict[Name, TempleTrial], Field(min_length=1, max_length=3)]


class WellCard(GardenCard):
    kind = "well"


class Content(Sheet, Document):
    """Cards by kind and name, as a content file lists them."""

    character: dict[Name, CharacterCard] = Field(default={})
    event: dict[Name, EventCard] = Field(default={})
    item: dict[Name, ItemCard] = Field(default={})
    deity: dict[Name, DeityCard] = Field(default={})
    well: dict[Name, WellCard] = Field(default={})

    @cached_property
    def cards(self) -> dict[str, GardenCard]:
        return {name: card for kind in KINDS for name, card in getattr(self, kind).items()}

    @cached_property
    def trials(self) -> dict[str, TempleTrial]:
        return {name: trial for deity in self.deity.values() for name, trial in deity.trial.items()}

    def plus(self, more: "Content") -> "Content":
        """These cards and those. Raises ValueError if they cannot share a deck."""
        _check_together(self, more)
        both = {kind: getattr(self, kind) | getattr(more, kind) for kind in KINDS}
        return Content.model_construct(**both)

    @model_validator(mode="after")
    def _is_one_deck(self) -> Self:
        _check_together(self)
        return self


def _check_together(*contents: Content) -> None:
    cards = [name for content in contents for kind in KINDS for name in getattr(content, kind)]
    deities = [deity for content in contents for deity in content.deity.values()]
    trials = [name for deity in deities for name in deity.trial]
    for what, names in (("cards", cards), ("trials", trials)):
        for name, count in Counter(names).items():
            if count > 1:
                raise ValueError(f'two {what} are called "{name}". Give one another name.')
    if len(cards) > MAX_KINDS:
        raise ValueError(f"a deck has {MAX_KINDS} different cards at most, not {len(cards):,}.")
    if sum(len(content.well) for content in contents) > 1:
        raise ValueError("there are two wells, but a garden has one at most. Take one out.")


def read_content(path: FilePath) -> Content:
    content = document(Content, read_toml(path, ContentError), str(path))
    if not content.cards:
        raise ContentError(f"{path} has no cards. Add at least one, such as [event.feast].")
    return content


STANDARD = read_content(Path(__file__).parent / "cards.toml")
