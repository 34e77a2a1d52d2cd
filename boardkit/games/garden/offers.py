"""Every move that there is."""

from boardkit.engine import Move

from .declaration import rules
from .geometry import DIRECTIONS, TURNS
from .knobs import GardenKnobs
from .moves import (
    Accept,
    Attack,
    Challenge,
    Drop,
    Exit,
    Go,
    Halt,
    Ignore,
    Lead,
    Leave,
    Offer,
    Passage,
    Place,
    Reroll,
    Return,
    Split,
    Stop,
    Try,
)


@rules.lists
def every_move(knobs: GardenKnobs) -> list[Move]:
    content, grid = knobs.content, knobs.grid
    free = [square for square in grid.squares if square not in grid.fixed]
    best_item = max([item.combat for item in content.item.values()], default=0)
    hero_dice = knobs.hero_combat + knobs.slots * best_item
    most_dice = max([hero_dice, *(card.combat for card in content.character.values())])
    return [
        *(Place(square, turn) for square in free for turn in TURNS),
        *map(Go, DIRECTIONS),
        *Passage.every(),
        *(Stop(), Exit(), Attack(), Ignore()),
        *map(Split, range(most_dice + 1)),
        *map(Drop, sorted(content.item)),
        *map(Try, sorted(content.trials)),
        *(Offer(), Leave(), Reroll(), Accept(), Challenge()),
        *Return.every(),
        *map(Lead, DIRECTIONS),
        Halt(),
    ]


@rules.lists_more
def tiles_over_fixed_ones(knobs: GardenKnobs) -> list[Move]:
    return [Place(square, turn) for square in knobs.grid.fixed for turn in TURNS]
