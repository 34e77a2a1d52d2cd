"""Building the maze: each turn starts with a tile."""

from collections.abc import Iterator
from itertools import product, starmap

from boardkit.engine import Move

from ..declaration import rules
from ..geometry import SHAPES, TILES, TURNS, Square, least_turn, turned
from ..moves import Place
from ..state import Maze
from .setup import from_reserve


@rules.follows("tile.place", step="draw_tile")
def draw_tile(state: Maze, seat: int) -> None:
    if state.pile and not state.is_complete():
        state.drawn, state.to_move = state.pile.pop(0), seat
        if any(map(state.allows, placements(state, seat))):
            state.then(("place", seat))
        else:  # Only a house rule can leave a tile with nowhere to go.
            state.pile.append(state.drawn)
            state.drawn = None


@rules.offers("place", clause="tile.place")
def placements(state: Maze, seat: int) -> Iterator[Move]:
    """Any empty square, and each turn that makes the tile look different."""
    assert state.drawn
    shape = TILES[state.drawn].shape
    turns = [turn for turn in TURNS if turn == least_turn(shape, turn)]
    return starmap(Place, product(state.empty_squares(), turns))


@rules.requires("tile.place", of=Place, fixed=True)
def may_be_turned(state: Maze, move: Place) -> bool:
    return move.turn == 0 or state.knobs.turn_tiles


@rules.effect("tile.place", of=Place)
def place_tile(state: Maze, move: Place) -> None:
    assert state.drawn
    tile = TILES[state.drawn]
    tell_if_last_resort(state, move.square)
    if move.square in state.tiles:
        lift_old_tile(state, move.square)
    state.tiles[move.square] = turned(SHAPES[tile.shape], move.turn)
    state.tell("placed", seat=state.to_move, square=move.square, tile=state.drawn, shape=tile.shape)
    state.drawn = None
    if tile.symbol == "amber" and move.square not in state.amber:
        put_amber(state, move.square)
    if tile.symbol == "mystery" and not state.is_marked(move.square):
        put_mystery(state, move.square)
    if state.is_complete():
        state.tell("completed")


def lift_old_tile(state: Maze, square: Square) -> None:
    """Only a house rule builds over a tile. It goes under the pile, which must fill the garden."""
    shapes = {turned(sides, turn): shape for shape, sides in SHAPES.items() for turn in TURNS}
    state.pile.append(shapes[state.tiles[square]])


@rules.requires("tile.not_adjacent", of=Place)
def keeps_away_from_rival(state: Maze, move: Place) -> bool:
    return move.square not in next_to_rival(state) or is_last_resort(state)


@rules.follows("tile.not_adjacent")
def next_to_rival(state: Maze) -> frozenset[Square]:
    """The squares next to the other hero: none if that hero is in Hades or out."""
    knobs = state.knobs
    near = knobs.grid.around if knobs.corners_count else knobs.grid.adjacent
    return near.get(state.heroes[1 - state.to_move].at) or frozenset()  # type: ignore[operator]


@rules.effect("tile.last_resort")
def is_last_resort(state: Maze) -> bool:
    """Is every empty square next to the other hero?"""
    return next_to_rival(state).issuperset(state.empty_squares())


@rules.follows("tile.last_resort")
def tell_if_last_resort(state: Maze, square: Square) -> None:
    if square in next_to_rival(state) and is_last_resort(state):
        state.tell("last_resort")


@rules.effect("tile.amber")
def put_amber(state: Maze, square: Square) -> None:
    for value in from_reserve(state, 1):
        state.amber[square] = value
        state.tell("amber_put", square=square)


@rules.effect("tile.mystery")
def put_mystery(state: Maze, square: Square) -> None:
    state.mysteries.append(square)
    state.tell("mystery_put", square=square)
