"""A story: the map, what lies in it, the clues, the events and the objectives.

These models are the story file's format, key for key. ``storyfile`` loads and checks one.
"""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from boardkit.engine.inputs.content import MAX_KINDS, Document, Id, Printed
from boardkit.engine.inputs.meanings import Caseless

from .cards import (
    BOX,
    Attribute,
    Effect,
    Item,
    MansionCard,
    Name,
    Positive,
    Prose,
    Species,
)
from .floorplan import MAX_COLUMNS, MAX_ROWS, FloorPlan, read_map
from .puzzles import DEEPEST, Kind

# The cards of a room's pile that are neither items nor clues.
NOTHING, OBSTACLE = "nothing", "obstacle"
# What an attack names in place of a weapon.
HANDS = "hands"

Space = Annotated[str, Caseless]
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_KINDS)]
Percent = Annotated[int, Field(ge=1, le=100)]


class Barrier(Printed):
    """A lock or an obstacle. It asks for one thing: a card, a puzzle or a test."""

    text: Prose = ""
    key: Id | None = None
    puzzle: Kind | None = None
    depth: Annotated[int, Field(ge=1, le=DEEPEST)] = 4
    test: Attribute | None = None


class Room(Printed):
    name: Name
    letter: str
    lock: Barrier | None = None
    obstacle: Barrier | None = None
    cards: Ids = ()


class Clue(MansionCard):
    """``rooms`` has each place where the keeper may hide it, with the hint that leads there."""

    id: Id
    rooms: dict[Id, Prose]
    gives: Id | None = None


class StoryEvent(MansionCard):
    time: Positive
    effect: Effect = Effect()
    reveals: bool = False


class KeeperGoal(Printed):
    """Met when all of its parts are; one with no parts is never met."""

    insane: Percent | None = None
    eliminated: Percent | None = None
    omens: Positive | None = None


class TeamGoal(Printed):
    """Met when all of its parts are. ``bring`` is an item, and ``to`` and ``gather`` are rooms."""

    slay: Id | None = None
    gather: Id | None = None
    bring: Id | None = None
    to: Id | None = None


class Objective(MansionCard):
    keeper: KeeperGoal = KeeperGoal()
    investigators: TeamGoal = TeamGoal()
    last_event_decides: bool = False
    on_reveal: Effect = Effect()


class Altar(Printed):
    """The room in which the keeper may chant, and what a chant costs."""

    room: Id
    cost: Positive


class KeeperActions(Printed):
    """The keeper's actions, with the threat that each costs."""

    lairs: tuple[Space, ...] = ()
    summon: dict[Id, Positive] = Field(default={})
    rouse: Positive = 1
    draw: Positive = 1
    chant: Altar | None = None


class Placement(Printed):
    kind: Id
    space: Space


class Story(Document):
    name: Name
    prologue: Prose = ""
    map: str
    adjacent: tuple[tuple[Space, Space], ...] = ()
    start: Space
    figures: tuple[Placement, ...] = Field((), max_length=8)
    supplies: Ids = ("bandage", "brandy", "coffee")
    scatter: tuple[Id, ...] = ()
    rooms: dict[Id, Room] = Field(max_length=MAX_COLUMNS * MAX_ROWS)
    items: dict[Id, Item] = Field(default={}, max_length=MAX_KINDS)
    monsters: dict[Id, Species] = Field(default={}, max_length=MAX_KINDS)
    keeper: KeeperActions = KeeperActions()
    clues: tuple[Clue, ...] = Field(max_length=MAX_COLUMNS * MAX_ROWS)
    events: tuple[StoryEvent, ...] = Field(max_length=20)
    objectives: dict[Id, Objective] = Field(max_length=20)

    def __repr__(self) -> str:
        return f"<Story {self.name!r}: {len(self.rooms)} rooms, {len(self.clues)} clues>"

    __str__ = __repr__

    @cached_property
    def plan(self) -> FloorPlan:
        letters = {room.letter: room_id for room_id, room in self.rooms.items()}
        return read_map(self.map, letters, self.adjacent)

    @cached_property
    def all_items(self) -> dict[str, Item]:
        """The items of the box, and the story's own."""
        return BOX.items | self.items

    @cached_property
    def all_monsters(self) -> dict[str, Species]:
        """The kinds of monster of the box, and the story's own."""
        return BOX.monsters | self.monsters

    @cached_property
    def clue_by_id(self) -> dict[str, Clue]:
        return {clue.id: clue for clue in self.clues}

    @cached_property
    def scripted_monsters(self) -> int:
        """How many monsters the story itself may bring, whatever the keeper has summoned."""
        by_events = sum(bool(event.effect.summon) for event in self.events)
        by_objective = any(objective.on_reveal.summon for objective in self.objectives.values())
        return by_events + by_objective

    def pile(self, room: str, scattered: str, hideouts: dict[str, str]) -> list[str]:
        """A room's face-down cards, top first. Its size never shows where the clues are."""
        printed = self.rooms[room]
        places = [clue.id for clue in self.clues if room in clue.rooms]
        return [
            scattered,
            *([OBSTACLE] if printed.obstacle else []),
            *printed.cards,
            *(clue if hideouts.get(clue) == room else NOTHING for clue in places),
        ]
