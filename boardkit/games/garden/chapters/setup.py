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
    state.reserve = state.luck.shuffled("amber", all_amber(knobs))
    fill_fountains(state)
    state.pile = state.luck.shuffled("tiles", tile_mix(knobs.tiles, len(state.empty_squares())))
    state.deck = state.luck.shuffled("cards", all_cards(knobs))
    state.then(("turn", knobs.first))


@rules.effect("setup.garden")
def lay_fixed_tiles(state: Maze) -> None:
    state.tiles.update(state.knobs.grid.fixed)
    state.tell("laid_out")


@rules.effect("setup.hero")
def make_ready(state: Maze, hero: Hero) -> None:
    hero.at, hero.life, hero.seal = state.entrance(hero), state.knobs.hero_life, "held"
    state.tell("entered", seat=hero.seat, square=hero.at)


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


def all_amber(knobs: GardenKnobs) -> list[int]:
    return [int(value) for value, copies in knobs.ambers.items() for _ in range(copies)]


def all_cards(knobs: GardenKnobs) -> list[str]:
    return [name for name, card in knobs.content.cards.items() for _ in range(card.copies)]


@rules.follows("tile.place")
def tile_mix(mix: Mapping[str, int], count: int) -> list[str]:
    """So many tiles, as near to the proportions of the mix as whole numbers come."""
    total = sum(mix.values())
    tiles = [name for name, share in mix.items() for _ in range(share * count // total)]
    most_owed = sorted(mix, key=lambda name: (-(mix[name] * count % total), name))
    return tiles + most_owed[: count - len(tiles)]
