"""What is on the table, and who may see it."""

from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import NonNegativeInt

from boardkit.engine import Secret, State
from boardkit.engine.inputs.meanings import Caseless

from .cards import HADES, RIVAL
from .geometry import FACING, Direction, Openings, Square, hedge_between, row_of
from .knobs import GardenKnobs

OUT = "out"
UNSAID = -1
"""A life that a typed position leaves out. It is filled in before any rule sees it."""
Dice = tuple[int, ...]
"""The faces that were rolled. `knobs.is_star` says which of them are stars."""
STRICT = {"extra": "forbid"}


class Values(NamedTuple):
    """A hero's numbers with all items, or a character's."""

    combat: int
    attack: int
    defence: int
    move: int
    trial_dice: int = 0


def _owner_until_the_end(state: "Maze", hero: "Hero") -> Any:
    return "all" if state.result else hero.seat


@dataclass(slots=True)
class Hero:
    __pydantic_config__ = STRICT

    at: Annotated[Square, Caseless] = ""
    """A square, "hades" or "out"."""
    life: NonNegativeInt = UNSAID
    amber: Annotated[list[int], Secret(_owner_until_the_end, pool="amber")] = field(
        default_factory=list
    )
    items: list[str] = field(default_factory=list)
    seal: Literal["held", "spent", "offered", "amber"] = "held"
    altar: str | None = None
    """The deity to whom the seal was offered."""
    passed: list[str] = field(default_factory=list)
    """The trials whose reward this hero has had."""
    failures: NonNegativeInt = 0
    """Failed challenges in this stay in Hades."""
    lost: Annotated[list[int], Secret("seat", pool="amber")] = field(default_factory=list)
    """Amber that has left the game. The hero still remembers its value."""
    seat: int = 0

    @property
    def in_garden(self) -> bool:
        return self.at not in (HADES, OUT)


@dataclass(slots=True)
class Character:
    __pydantic_config__ = STRICT

    at: Square
    life: NonNegativeInt = UNSAID


def _any_hero_split(state: "Maze", fight: "Fight", rng: Random) -> int:
    return rng.randrange(state.values(state.heroes[fight.seat]).combat + 1)


def _any_foe_split(state: "Maze", fight: "Fight", rng: Random) -> int:
    return rng.randrange(state.foe_values(fight).combat + 1)


@dataclass(slots=True)
class Fight:
    """The fight under way. A split is the number of COM dice in attack, once it is chosen."""

    __pydantic_config__ = STRICT

    seat: int
    foe: str
    """A character, or "rival" if the heroes fight each other."""
    round: int = 1
    hero_split: Annotated[int | None, Secret("seat", guess=_any_hero_split)] = None
    foe_split: Annotated[
        int | None, Secret(lambda state, fight: 1 - fight.seat, guess=_any_foe_split)
    ] = None


@dataclass(frozen=True, slots=True)
class Throw:
    """One side's part in a round: its split, its dice, and the wounds that it took."""

    __pydantic_config__ = STRICT

    split: int
    attack: Dice
    defence: Dice
    wounds: int = 0


@dataclass(frozen=True, slots=True)
class Clash:
    """A round of a fight, once it is rolled."""

    __pydantic_config__ = STRICT

    seat: int
    foe: str
    round: int
    hero_throw: Throw
    foe_throw: Throw


@dataclass(frozen=True, slots=True)
class Attempt:
    """A roll against a deity. `trial` is "hades" for the challenge there."""

    __pydantic_config__ = STRICT

    seat: int
    trial: str
    dice: Dice
    needs: int


@dataclass(slots=True)
class Maze(State[GardenKnobs]):
    heroes: list[Hero] = field(default_factory=list)

    # In the garden.
    tiles: dict[Square, Openings] = field(default_factory=dict)
    passages: list[Annotated[str, Caseless]] = field(default_factory=list)
    """Each is named after its two squares, the western or southern first: "d3-d4"."""
    amber: Annotated[dict[Square, int], Secret(pool="amber")] = field(default_factory=dict)
    mysteries: list[Square] = field(default_factory=list)
    """Where the ? markers are."""
    characters: dict[str, Character] = field(default_factory=dict)
    temples: dict[Square, str] = field(default_factory=dict)
    well: Square | None = None

    # The turn.
    drawn: str | None = None
    """The tile that is to be placed."""
    steps: NonNegativeInt = 0
    """Steps that the moving hero has left."""
    card: str | None = None
    """The card that was drawn last."""
    card_seat: int | None = None
    """The seat that drew that card."""
    found: str | None = None
    """An item that waits for a slot."""
    fight: Fight | None = None
    clash: Clash | None = None
    """The last round that was rolled. It stays until the next fight starts."""
    attempt: Attempt | None = None
    """The last roll for a trial, or in Hades."""

    # The collapse.
    zeus: int | None = None
    """The seat that left first."""
    respite: NonNegativeInt = 0
    """Turns that the last hero has yet to finish before the first row falls."""
    next_row: int | None = None
    removed: list[int] = field(default_factory=list)

    # Beside the board. Piles are drawn from the front.
    pile: Annotated[list[str], Secret(pool="tiles")] = field(default_factory=list)
    deck: Annotated[list[str], Secret(pool="cards")] = field(default_factory=list)
    discard: list[str] = field(default_factory=list)
    reserve: Annotated[list[int], Secret(pool="amber")] = field(default_factory=list)
    buried: Annotated[list[int], Secret(pool="amber")] = field(default_factory=list)
    """Amber that fell with a row."""

    @property
    def hero(self) -> Hero:
        """The hero of the seat to move."""
        return self.heroes[self.to_move]  # type: ignore[index]

    def rival(self, hero: Hero) -> Hero:
        return self.heroes[1 - hero.seat]

    def entrance(self, hero: Hero) -> Square:
        return self.knobs.grid.entrances[hero.seat]

    def way_out(self, hero: Hero) -> Square:
        return self.knobs.grid.entrances[1 - hero.seat]

    def beside(self, square: Square, direction: Direction) -> Square:
        return self.knobs.grid.neighbours[square][direction]

    def is_open(self, square: Square, direction: Direction) -> bool:
        """Does the square lead to a tile in that direction, by two openings or by a passage?"""
        there, side = self.beside(square, direction), direction[0]
        if there not in self.tiles:
            return False
        both_open = side in self.tiles.get(square, "") and FACING[side] in self.tiles[there]
        return both_open or hedge_between(square, there) in self.passages

    def empty_squares(self) -> list[Square]:
        """The squares that can still be built on. A removed one is not empty."""
        tiles, removed = self.tiles, self.removed
        bare = [square for square in self.knobs.grid.squares if square not in tiles]
        return [square for square in bare if row_of(square) not in removed] if removed else bare

    def is_marked(self, square: Square) -> bool:
        """Has it a ?, a temple or the Well? It can hold only one of them."""
        return square in self.mysteries or square in self.temples or square == self.well

    def is_bare(self, square: Square) -> bool:
        """Has it no figure, amber or marker, and is it neither an entrance nor a fountain?"""
        figures = [hero.at for hero in self.heroes] + [c.at for c in self.characters.values()]
        taken = square in (*figures, *self.amber, *self.knobs.grid.fixed)
        return not (taken or self.is_marked(square))

    def is_complete(self) -> bool:
        """Has every square of the rows that still stand a tile?"""
        size = self.knobs.size
        return len(self.tiles) >= size * (size - len(self.removed))

    def values(self, hero: Hero) -> Values:
        """A hero's own numbers, with those of each item added."""
        items = [self.knobs.content.item[name] for name in hero.items]
        return Values(
            combat=self.knobs.hero_combat + sum(item.combat for item in items),
            attack=sum(item.attack for item in items),
            defence=sum(item.defence for item in items),
            move=self.knobs.hero_move + sum(item.move for item in items),
            trial_dice=sum(item.trial_dice for item in items),
        )

    def foe(self, fight: Fight) -> Hero | Character:
        return self.heroes[1 - fight.seat] if fight.foe == RIVAL else self.characters[fight.foe]

    def foe_values(self, fight: Fight) -> Values:
        if fight.foe == RIVAL:
            return self.values(self.heroes[1 - fight.seat])
        card = self.knobs.content.character[fight.foe]
        return Values(card.combat, card.attack, card.defence, card.move)

    def worth(self, hero: Hero) -> int:
        """A hero's amber total, with the seal if it has become amber."""
        return sum(hero.amber) + self.knobs.seal_value * (hero.seal == "amber")

    def roll(self, stream: str, count: int) -> Dice:
        return tuple(self.luck.roll(stream, self.knobs.die_faces) for _ in range(count))

    def stars(self, dice: Dice) -> int:
        return sum(map(self.knobs.is_star, dice))

    def as_if_asked(self, decision: str, seat: int, *about: Any) -> Self:
        """A copy in which that decision is due, to find out what the rules would allow then."""
        supposed = self.copy()
        supposed.asked, supposed.to_move = (decision, seat, *about), seat
        return supposed
