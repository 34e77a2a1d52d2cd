"""Set-up: the fixed tiles, the heroes, the amber and the two piles."""

from collections.abc import Mapping

from ..declaration import rules
from ..knobs import GardenKnobs
from ..state import Hero, Maze


@rules.begins
def set_up(state: Maze) -> None:
    knobs = state.knobs
    state.heroes = [Hero(at, life=1, seat=seat) for seat, at in enumerate(knobs.grid.entrances)]
    lay_fixed_tiles(state)
    for hero in state.heroes:
        make_ready(state, hero)
    shuffle_amber(state)
    fill_fountains(state)
    shuffle_tiles(state)
    shuffle_cards(state)
    give_first_turn(state)


@rules.effect("setup.garden")
def lay_fixed_tiles(state: Maze) -> None:
    state.tiles.update(state.knobs.grid.fixed)
    state.tell("laid_out")


@rules.effect("setup.hero")
def make_ready(state: Maze, hero: Hero) -> None:
    hero.at, hero.life, hero.seal = state.entrance(hero), state.knobs.hero_life, "held"
    state.tell("entered", seat=hero.seat, square=hero.at)


@rules.follows("setup.hero")
def give_first_turn(state: Maze) -> None:
    state.then(("turn", state.knobs.first))


@rules.effect("setup.amber")
def fill_fountains(state: Maze) -> None:
    fountains = state.knobs.grid.fountains
    state.amber.update(zip(fountains, from_reserve(state, len(fountains)), strict=False))
    state.tell("fountains_filled", count=len(state.amber), reserve=len(state.reserve))


@rules.follows("setup.amber")
def from_reserve(state: Maze, count: int) -> list[int]:
    """So many ambers, or as many as are left."""
    taken, state.reserve = state.reserve[:count], state.reserve[count:]
    if len(taken) < count:
        state.tell("reserve_empty")
    return taken


@rules.follows("setup.amber")
def shuffle_amber(state: Maze) -> None:
    state.reserve = state.luck.shuffled("amber", all_amber(state.knobs))


def all_amber(knobs: GardenKnobs) -> list[int]:
    return [int(value) for value, copies in knobs.ambers.items() for _ in range(copies)]


@rules.follows("card.draw")
def shuffle_cards(state: Maze) -> None:
    state.deck = state.luck.shuffled("cards", all_cards(state.knobs))


def all_cards(knobs: GardenKnobs) -> list[str]:
    return [name for name, card in knobs.content.cards.items() for _ in range(card.copies)]


@rules.follows("tile.place")
def shuffle_tiles(state: Maze) -> None:
    """There is one tile for each empty square."""
    tiles = tile_mix(state.knobs.tiles, len(state.empty_squares()))
    state.pile = state.luck.shuffled("tiles", tiles)


def tile_mix(mix: Mapping[str, int], count: int) -> list[str]:
    """So many tiles, as near to the proportions of the mix as whole numbers come."""
    total = sum(mix.values())
    tiles = [name for name, share in mix.items() for _ in range(share * count // total)]
    most_owed = sorted(mix, key=lambda name: (-(mix[name] * count % total), name))
    return tiles + most_owed[: count - len(tiles)]
