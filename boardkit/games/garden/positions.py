"""Positions that people type: filling in what they leave out."""

from collections import Counter
from typing import Any

from boardkit.engine import PositionError
from boardkit.engine.inputs.values import brief

from .cards import HADES
from .chapters.combat import begin_round
from .chapters.ending import row_to_fall
from .chapters.setup import all_amber, all_cards, tile_mix
from .chapters.turn import parts_of_turn
from .declaration import rules
from .geometry import SHAPES, SIDES, TURNS, Openings, hedge_between, row_of, turned
from .impossible import amber_in_play, cards_in_play, misplaced
from .state import OUT, UNSAID, Hero, Maze

REST = "rest"
"""As a key of `tiles`: every square that is not listed."""
EMPTY = "empty"
"""As a tile: the square is left out of the rest."""


@rules.completes
def fill_in(state: Maze, given: set[str]) -> None:
    _fill_in_heroes(state, given)
    _fill_in_tiles(state)
    for reason in misplaced(state):
        raise PositionError(f"The position is impossible: {reason}")
    for name, character in state.characters.items():
        if character.life == UNSAID:
            character.life = state.knobs.content.character[name].life
    if state.zeus is None:
        state.zeus = next((hero.seat for hero in state.heroes if hero.at == OUT), None)
    if "next_row" not in given:
        state.next_row = row_to_fall(state)
    _fill_in_piles(state, given)
    if not state.agenda and not state.result:
        _fill_in_agenda(state, given)


def _fill_in_heroes(state: Maze, given: set[str]) -> None:
    if len(state.heroes) > 2:
        raise PositionError(f'The position lists {len(state.heroes)} "heroes". Garden has two.')
    state.heroes += [Hero() for _ in range(2 - len(state.heroes))]
    for seat, hero in enumerate(state.heroes):
        hero.seat = seat
        hero.at = hero.at or state.entrance(hero)
        if hero.life == UNSAID:
            hero.life = 0 if hero.at == HADES else state.knobs.hero_life
        if hero.altar and hero.seal == "held":
            hero.seal = "offered"
        if hero.at == OUT and hero.seal == "held" and "agenda" not in given:
            hero.seal = "amber"
        if hero.seal == "offered" and not hero.altar:
            hero.altar = next(iter([*state.temples.values(), *state.knobs.content.deity]), None)


def _fill_in_tiles(state: Maze) -> None:
    grid = state.knobs.grid
    empty = [square for square, tile in state.tiles.items() if tile == EMPTY]
    tiles = {s: _openings(s, tile) for s, tile in state.tiles.items() if tile != EMPTY}
    rest = tiles.pop(REST, None)
    standing = {s: tile for s, tile in grid.fixed.items() if row_of(s) not in state.removed}
    state.tiles = standing | tiles
    if rest:
        state.tiles |= {square: rest for square in state.empty_squares() if square not in empty}
    for n, passage in enumerate(state.passages):
        one, _, other = passage.partition("-")
        if other in grid.adjacent.get(one, ()):
            state.passages[n] = hedge_between(one, other)


def _openings(square: str, tile: str) -> Openings:
    """A tile as it is stored, from its open sides in any order or from its shape and turn."""
    shape, _, turn = " ".join(tile.lower().split()).partition(" ")
    if shape in SHAPES and turn in ("", *map(str, TURNS)):
        return turned(SHAPES[shape], int(turn or 0))
    sides = "".join(side for side in SIDES if side in shape)
    if turn or not sides or len(sides) != len(shape):
        raise PositionError(
            f"The position: tiles.{square}: {brief(tile)} is not a tile. Give its open sides, "
            f'such as "ns" or "nesw", or a shape and a turn, such as "bend 90". The shapes are '
            f"{', '.join(SHAPES)}."
        )
    return sides


def _fill_in_piles(state: Maze, given: set[str]) -> None:
    knobs, luck = state.knobs, state.luck
    lacking = len(state.empty_squares()) - len(state.pile) - bool(state.drawn)
    if lacking > 0:
        state.pile += luck.shuffled("tiles", tile_mix(knobs.tiles, lacking))
    if "deck" not in given:
        spare = Counter(all_cards(knobs))
        spare.subtract(cards_in_play(state))
        _check_supply(spare, 'the card "{}"', "deck")
        state.deck = luck.shuffled("cards", spare.elements())
    if not {"reserve", "amber"} <= given:
        _fill_in_amber(state, given)


def _fill_in_amber(state: Maze, given: set[str]) -> None:
    spare = Counter(all_amber(state.knobs))
    spare.subtract(amber_in_play(state))
    left = state.luck.shuffled("amber", spare.elements())
    if "amber" not in given:
        visited = [hero.at for hero in state.heroes]
        for square in state.knobs.grid.fountains:
            if left and square in state.tiles and square not in visited:
                state.amber[square] = left.pop()
    if "reserve" not in given:
        _check_supply(spare, "the amber worth {}", "reserve")
        state.reserve = left


def _check_supply(spare: Counter[Any], what: str, pile: str) -> None:
    for name, count in spare.items():
        if count < 0:
            raise PositionError(
                f"The position uses {-count} more of {what.format(name)} than the game has. "
                f'Use fewer, or give a "{pile}": then what is listed is all that there is.'
            )


def _fill_in_agenda(state: Maze, given: set[str]) -> None:
    """The turn starts at the part that the keys point to: a fight, a tile or the walk."""
    seat = state.to_move
    if seat is None:
        seat = state.knobs.first if state.zeus is None else 1 - state.zeus
        seat = state.fight.seat if state.fight else seat
    state.turn = max(state.turn, 1)
    parts, end = parts_of_turn(state, seat), ("end_turn", seat)
    after_tile = [step for step in parts if step[0] in ("set_off", "end_turn")]
    if all(hero.at == OUT for hero in state.heroes):
        state.then(("judgement",))
    elif state.fight:
        state.then(("walk_on", seat), end)
        begin_round(state, state.fight)
    elif state.drawn:
        state.then(("place", seat), *after_tile)
    elif state.steps:
        state.then(("walk" if state.heroes[seat].in_garden else "walk_on", seat), end)
    else:
        state.then(*(after_tile if "drawn" in given else parts))
