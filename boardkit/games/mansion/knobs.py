"""Mansion's settings."""

import os
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, ValidationInfo, field_validator

from boardkit.engine import Knobs, knob
from boardkit.engine.core.knobs import Misfit
from boardkit.engine.inputs.content import MAX_KINDS, Id, may_read_files
from boardkit.engine.inputs.meanings import spelt_as
from boardkit.engine.inputs.values import brief, suggest

from .cards import BOX, Mythos
from .floorplan import FloorPlan
from .story import Story
from .storyfile import BUILT_IN, built_in, read_story, story_from


def _read(value: Any, info: ValidationInfo) -> str | Story:
    """A file's story is kept whole, so that a saved match never needs the file."""
    if isinstance(value, dict):
        return story_from(value, where="story")
    if isinstance(value, str) and (name := value.strip().casefold()) in BUILT_IN:
        return name
    if isinstance(value, str) and may_read_files(info) and _names_a_file(value):
        return read_story(value)
    or_file = ' Or give a file, like "my-story.toml".' if may_read_files(info) else ""
    raise ValueError(f"there is no story {brief(value)}.{suggest(value, BUILT_IN)}{or_file}")


def _names_a_file(value: str) -> bool:
    return bool(Path(value).suffix) or os.path.isfile(value)  # noqa: PTH113 (pathlib's can raise)


def _write(story: str | Story) -> Any:
    return story if isinstance(story, str) else story.model_dump(mode="json", exclude_defaults=True)


def _opened(story: str | Story) -> Story:
    return built_in(story) if isinstance(story, str) else story


class MansionKnobs(Knobs):
    story: Annotated[str | Story, PlainValidator(_read), PlainSerializer(_write)] = knob(
        "clock", "The story: a built-in one, or a file", choices=BUILT_IN, setup=True, scenario=True
    )
    investigators: int = knob(
        2, "Investigators in the team", low=1, high=4, setup=True, scenario=True
    )
    objective: int = knob(
        0, "Which objective, for all to know; 0 is at random, and secret", low=0, setup=True
    )
    skill_points: int = knob(3, "Skill points of each investigator", low=0, high=9, setup=True)
    starting_cards: int = knob(
        2, "Cards that the keeper starts with from each deck", low=0, high=8, setup=True
    )

    movement_steps: int = knob(2, "Movement steps in a turn", low=1, high=6)
    action_steps: int = knob(1, "Action steps in a turn", low=1, high=4)
    run_steps: int = knob(1, "Movement steps gained by running", low=1, high=4)
    diagonals: bool = knob(True, "Figures may move diagonally")
    attack_anywhere: bool = knob(False, "An attack reaches a monster anywhere in the house")
    bare_hands_damage: int = knob(1, "Damage done with bare hands", low=0, high=9)
    evade_in_room: bool = knob(False, "Monsters anywhere in one's room must be evaded")
    die_sides: int = knob(10, "Sides of the die", low=2, high=20)
    stunned_steps: int = knob(1, "Movement steps while stunned", low=0, high=6)
    stun_penalty: int = knob(2, "What being stunned takes off every test", low=0, high=9)
    horror_once_per_turn: bool = knob(False, "At most one horror test each in a turn")

    threat_per_investigator: int = knob(1, "Threat gained per investigator", low=0, high=5)
    time_per_round: int = knob(1, "Time tokens placed each round", low=1, high=5)
    monster_limit: int = knob(5, "Monsters at which the keeper can summon no more", low=0, high=9)
    mythos_limit: int = knob(4, "Mythos cards that the keeper may hold", low=0, high=12)
    trauma_limit: int = knob(4, "Trauma cards that the keeper may hold", low=0, high=8)
    mythos_per_window: int = knob(1, "Mythos cards in one window", low=1, high=4)

    invented: dict[Id, Mythos] = knob({}, "Invented Mythos cards", setup=True, form=False)

    @field_validator("objective", mode="before")
    @classmethod
    def _one_of_the_storys(cls, value: Any, info: ValidationInfo) -> Any:
        """An objective may be given by its id as well as by its number."""
        if "story" not in info.data:
            return value
        story = _opened(info.data["story"])
        ids = list(story.objectives)
        if (value := spelt_as(value, ids)) in ids:
            return ids.index(value) + 1
        if isinstance(value, str) or (isinstance(value, int) and value > len(ids)):
            raise Misfit(
                f"{story.name} has no objective {brief(value)}.{suggest(value, ids)} "
                f"Or give a number from 1 to {len(ids)}, or 0 for any.",
                "objective",
                count=len(ids),
            )
        return value

    @field_validator("invented")
    @classmethod
    def _fit_the_box(cls, cards: dict[str, Mythos], info: ValidationInfo) -> dict[str, Mythos]:
        story = _opened(info.data.get("story", BUILT_IN[0]))
        if len(cards) > MAX_KINDS:
            raise ValueError(f"there can be {MAX_KINDS} invented cards at most.")
        for name, card in cards.items():
            if name in BOX.mythos or name in BOX.trauma:
                raise ValueError(f'there is a card "{name}" already. Pick another name.')
            for key, known in [("summon", [*story.all_monsters]), ("at", [*story.plan.room_of])]:
                if (value := getattr(card.effect, key)) and value not in known:
                    raise ValueError(f"{key} cannot be {brief(value)}.{suggest(value, known)}")
        return cards

    def _stock(self) -> dict[str, dict[str, Any]]:
        story = self.story
        return {"story": {story: _write(built_in(story))}} if isinstance(story, str) else {}

    @cached_property
    def chosen_story(self) -> Story:
        return _opened(self.story)

    @cached_property
    def paths(self) -> FloorPlan:
        """The plan that bots find their way by."""
        plan = self.chosen_story.plan
        return plan if self.diagonals else plan.without_diagonals()

    @cached_property
    def objectives(self) -> list[str]:
        """The objectives that the keeper may be dealt."""
        ids = list(self.chosen_story.objectives)
        return [ids[self.objective - 1]] if self.objective else ids

    @cached_property
    def all_mythos(self) -> dict[str, Mythos]:
        """The Mythos cards of the box, and any invented ones."""
        return BOX.mythos | self.invented

    @cached_property
    def monster_numbers(self) -> range:
        """Every number that a monster's figure can carry."""
        story = self.chosen_story
        return range(1, max(self.monster_limit, len(story.figures)) + story.scripted_monsters + 1)
