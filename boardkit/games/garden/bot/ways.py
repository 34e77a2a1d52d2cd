"""Which steps are open, all over the garden. The bot finds out by asking the rules about each.

That is slow, and a garden changes by one tile a turn. So under the standard rules, where a step
depends on its two squares alone, it asks only about the squares that have changed since last time.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from boardkit.engine.internal import in_force

from ..geometry import OPPOSITE, SHAPES, Direction, Grounds, Openings, Square, row_of
from ..moves import Go
from ..state import Maze

Costs = dict[Square, float]
Steps = dict[Square, dict[Square, bool]]
Neighbours = tuple[list[Square], list[Square]]
"""Those by an open way, and those behind a hedge. Removed squares are left out."""
TILE_TO_COME = "cross"
"""What is supposed of a tile that has not been drawn yet."""


@dataclass(frozen=True, slots=True)
class Ways:
    """One garden's steps. It is shared between decisions, so only `answers` ever changes."""

    grid: Grounds
    tiles: dict[Square, Openings]
    passages: list[str]
    removed: list[int]
    is_open: Steps
    """From each square, to each of its neighbours."""
    leads_to: dict[Square, Neighbours]
    reached_from: dict[Square, Neighbours]
    answers: dict[object, Any] = field(default_factory=dict)
    """For routes to keep what they have worked out in this garden."""


_latest: list[Ways | None] = [None]


def ways_of(state: Maze, walking: Callable[[], Maze]) -> Ways:
    """`walking` makes a spare copy of the state, in which a hero is on the move."""
    grid, standard = state.knobs.grid, not in_force(state.game).overrides
    last = _latest[0] if standard else None
    if last and last.grid is grid:
        if not (changed := _changed(last, state)):
            return last
    else:
        last, changed = Ways(grid, {}, [], [], {}, {}, {}), set(grid.squares)
    fresh = asked(walking(), changed, last.is_open)
    is_open = last.is_open | fresh
    leads_to, reached_from = last.leads_to.copy(), last.reached_from.copy()
    removed = state.removed
    for square in fresh:
        outs: Neighbours = ([], [])
        ins: Neighbours = ([], [])
        leads_to[square], reached_from[square] = outs, ins
        for other, way_out in is_open[square].items():
            if not removed or row_of(other) not in removed:
                outs[not way_out].append(other)
                ins[not is_open[other][square]].append(other)
    garden = state.tiles.copy(), state.passages.copy(), state.removed.copy()
    ways = Ways(grid, *garden, is_open, leads_to, reached_from)
    if standard:
        _latest[0] = ways
    return ways


def _changed(last: Ways, state: Maze) -> set[Square]:
    if (last.tiles, last.passages, last.removed) == (state.tiles, state.passages, state.removed):
        return set()
    changed = {square for square, _ in last.tiles.items() ^ state.tiles.items()}
    for hedge in set(last.passages) ^ set(state.passages):
        changed.update(hedge.split("-"))
    for row in set(last.removed) ^ set(state.removed):
        changed.update(square for square in last.grid.squares if abs(row_of(square) - row) <= 1)
    return changed


def asked(now: Maze, squares: set[Square], known: Steps) -> Steps:
    """The steps from these squares, and from each neighbour that is affected by them.
    A step from or to an empty square is tried in the garden as it may be later.
    `now` is a spare state, which this leaves in disorder."""
    tiles, grid, hero = now.tiles, now.knobs.grid, now.hero
    later = dict.fromkeys(now.empty_squares(), SHAPES[TILE_TO_COME]) | tiles

    def may_go(here: Square, direction: Direction, there: Square) -> bool:
        hero.at, now.tiles = here, tiles if here in tiles and there in tiles else later
        return here in later and there in later and now.allows(Go(direction))

    steps: Steps = {}
    for square in squares:
        steps[square] = {}
        for way, other in grid.neighbours[square].items():
            steps[square][other] = way_out = may_go(square, way, other)
            if other not in squares:
                way_in = may_go(other, OPPOSITE[way], square)
                before = steps.get(other, known[other])
                if (way_out, way_in) != (known[square][other], before[square]):
                    steps[other] = before | {square: way_in}
    return steps
