"""The state of a match of Mansion. Its fields are the keys of a position."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import NonNegativeInt

from boardkit.engine import RuleError, Secret, State
from boardkit.engine.inputs.meanings import Caseless

from .cards import BOX, Attribute, Effect, Species
from .floorplan import Space
from .knobs import MansionKnobs
from .story import Story

KEEPER = 0
# A typed position may leave a figure's number out; it is filled in before play.
UNSET = -1
NO_INVESTIGATOR = (
    'Seat 0 is the keeper, who is no investigator. Use on="investigator_turn", or `if seat != 0:`.'
)

Phase = Literal["setup", "investigators", "keeper"]
SetupStage = Literal[
    "story", "roles", "monsters", "traits", "figures", "objective", "secret", "decks"
]
KeeperStage = Literal["trade", "threat", "actions", "attacks", "time"]
Passage = Literal["story", "lead", "clue", "story_event", "objective"]
Deck = Literal["mythos", "trauma"]
DECKS: tuple[Deck, ...] = ("mythos", "trauma")
Loss = Literal["health", "sanity"]
CardKind = Literal["mythos", "trauma", "item", "event", "objective"]


@dataclass(slots=True)
class Investigator:
    """``space`` is None until the figure is placed, and again once it is eliminated."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    seat: NonNegativeInt = UNSET
    character: str = ""
    traits: list[str] = field(default_factory=list)
    space: Space | None = None
    health: NonNegativeInt = UNSET
    sanity: NonNegativeInt = UNSET
    skill: NonNegativeInt = UNSET
    stun: NonNegativeInt = 0
    items: list[str] = field(default_factory=list)
    traumas: list[str] = field(default_factory=list)
    insane: bool = False
    eliminated: bool = False


@dataclass(slots=True)
class Monster:
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    kind: str
    space: Space
    number: NonNegativeInt = UNSET
    wounds: NonNegativeInt = 0


@dataclass(frozen=True, slots=True)
class Rolled:
    """An attribute test as it fell."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    seat: int
    attribute: Attribute
    face: int
    needed: int
    passed: bool


def _keeper_until_revealed(state: "Mansion", _: object) -> int | Literal["all"]:
    return "all" if state.revealed else KEEPER


@dataclass(slots=True)
class Mansion(State[MansionKnobs]):
    """Decks and piles have their top card first."""

    phase: Phase = "investigators"
    stage: SetupStage | KeeperStage | None = None
    round: NonNegativeInt = 0
    investigators: list[Investigator] = field(default_factory=list)
    monsters: list[Monster] = field(default_factory=list)

    # The house, room by room. A lock that has been met is gone.
    locks: dict[str, Literal["face_down", "face_up"]] = field(default_factory=dict)
    obstacles: list[str] = field(default_factory=list)
    puzzles: dict[str, list[int]] = field(default_factory=dict)
    piles: Annotated[dict[str, list[str]], Secret(pool="piles")] = field(default_factory=dict)
    dropped: dict[str, list[str]] = field(default_factory=dict)

    # The plot. Hideouts are the rooms where the clues lie; leads are the ones that the team knows.
    objective: Annotated[str | None, Secret(_keeper_until_revealed)] = None
    revealed: bool = False
    hideouts: Annotated[dict[str, str], Secret(KEEPER)] = field(default_factory=dict)
    leads: dict[str, str] = field(default_factory=dict)
    clues: list[str] = field(default_factory=list)
    read_out: list[tuple[Passage, str]] = field(default_factory=list)
    slain: list[str] = field(default_factory=list)
    omens: NonNegativeInt = 0
    time: NonNegativeInt = 0
    events_resolved: NonNegativeInt = 0

    # The keeper's area.
    threat: NonNegativeInt = 0
    mythos_hand: Annotated[list[str], Secret(KEEPER, pool="mythos")] = field(default_factory=list)
    mythos_deck: Annotated[list[str], Secret(pool="mythos")] = field(default_factory=list)
    mythos_discard: list[str] = field(default_factory=list)
    trauma_hand: Annotated[list[str], Secret(KEEPER, pool="trauma")] = field(default_factory=list)
    trauma_deck: Annotated[list[str], Secret(pool="trauma")] = field(default_factory=list)
    trauma_discard: list[str] = field(default_factory=list)

    # The round: whose turn it is or last was, and who has yet to take one.
    active: int = 1
    waiting: list[int] = field(default_factory=list)

    # The turn. Of the movement steps left, the last `extra_steps` open no Mythos window.
    steps: NonNegativeInt = 0
    extra_steps: NonNegativeInt = 0
    actions: NonNegativeInt = 0
    taken: NonNegativeInt = 0
    """Steps, trades and keeper actions so far."""
    began_stunned: bool = False
    passed: bool = False
    last_roll: Rolled | None = None
    evaded: list[int] = field(default_factory=list)
    barred: list[str] = field(default_factory=list)
    horrified: list[int] = field(default_factory=list)
    traded: list[tuple[int, Annotated[str, Caseless]]] = field(default_factory=list)
    roused: list[int] = field(default_factory=list)
    rooms_left: list[tuple[int, Annotated[str, Caseless]]] = field(default_factory=list)
    chanted: bool = False

    def side(self, seat: int) -> Sequence[int]:
        return (KEEPER,) if seat == KEEPER else self.team

    @property
    def story(self) -> Story:
        return self.knobs.chosen_story

    @property
    def team(self) -> range:
        """The investigators' seats, the eliminated included."""
        return range(1, self.knobs.investigators + 1)

    @property
    def living(self) -> list[Investigator]:
        return [one for one in self.investigators if not one.eliminated]

    @property
    def mover(self) -> Investigator:
        """The investigator who is asked to decide."""
        seat: int = self.asked[1]
        if not seat and self.asked[0] in ("turn_start", "turn_end"):
            raise RuleError(NO_INVESTIGATOR)
        return self.investigators[seat - 1]

    @property
    def victim(self) -> Investigator:
        """The investigator on whom a Mythos card falls: the one whose turn it is."""
        return self.investigators[self.active - 1]

    def investigator(self, seat: int) -> Investigator:
        if not seat and self.asked[:1] in [("turn_start",), ("turn_end",)]:
            raise RuleError(NO_INVESTIGATOR)
        return self.investigators[seat - 1]

    def has_the_turn(self, investigator: Investigator) -> bool:
        return self.phase == "investigators" and self.active == investigator.seat

    def monster(self, number: int) -> Monster:
        for monster in self.monsters:
            if monster.number == number:
                return monster
        raise KeyError(f"there is no monster {number}")

    def species(self, monster: Monster) -> Species:
        return self.story.all_monsters[monster.kind]

    def health_left(self, monster: Monster) -> int:
        species = self.species(monster)
        whole = species.health + species.health_per_investigator * self.knobs.investigators
        return whole - monster.wounds

    def room(self, figure: Investigator | Monster) -> str:
        """The room that a figure is in, or "" if it is off the map."""
        return self.story.plan.room_of[figure.space] if figure.space else ""

    def monsters_at(self, space: Space | None) -> list[Monster]:
        return [monster for monster in self.monsters if monster.space == space]

    def monsters_in(self, room: str) -> list[Monster]:
        return [monster for monster in self.monsters if self.room(monster) == room]

    def investigators_at(self, space: Space | None) -> list[Investigator]:
        return [one for one in self.living if one.space == space]

    def investigators_in(self, room: str) -> list[Investigator]:
        return [one for one in self.living if self.room(one) == room]

    def cards(self, deck: Deck) -> tuple[list[str], list[str], list[str]]:
        """The keeper's hand of one kind, its deck and its discards."""
        if deck == "mythos":
            return self.mythos_hand, self.mythos_deck, self.mythos_discard
        return self.trauma_hand, self.trauma_deck, self.trauma_discard

    def printed_effect(self, source: CardKind, card: str) -> Effect:
        """What a card says that it does. An event's card is its number, from "1"."""
        match source:
            case "mythos":
                return self.knobs.all_mythos[card].effect
            case "trauma":
                return BOX.trauma[card].effect
            case "item":
                return self.story.all_items[card].use or Effect()
            case "event":
                return self.story.events[int(card) - 1].effect
            case "objective":
                return self.story.objectives[card].on_reveal
