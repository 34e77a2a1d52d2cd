"""Which steps are open, all over the garden. The bot finds out by asking the rules about each.

That is slow, and a garden changes by one tile a turn. So under the standard rules, where a step
depends on its two squares alone, it asks only about the squares that have changed since last time.
"""

from dataclasses import dataclass, field

from boardkit.engine.internal import in_force

from ..geometry import OPPOSITE, SHAPES, Direction, Grid, Openings, Square, row_of
from ..moves import Go
from ..state import Maze

Costs = dict[Square, float]
TILE_TO_COME = "cross"
"""What is supposed of a tile that has not been drawn yet."""


@dataclass(frozen=True, slots=True)
class Ways:
    """One garden's steps. It is shared between decisions, so only `searches` ever changes."""

    grid: Grid
    tiles: dict[Square, Openings]
    passages: list[str]
    removed: list[int]
    is_open: dict[Square, dict[Square, bool]]
    """From each square, to each of its neighbours."""
    searches: dict[object, Costs] = field(default_factory=dict)
    """The costs that have been worked out in this garden, by question."""


_latest: list[Ways | None] = [None]


def ways_of(state: Maze) -> Ways:
    """For a spare copy of the state, in which a hero is on the move. That hero gets moved about."""
    grid, standard = state.knobs.grid, not in_force(state.game).overrides
    last = _latest[0] if standard else None
    if last and last.grid is grid:
        if not (changed := _changed(last, state)):
            return last
        is_open = last.is_open.copy()
    else:
        is_open, changed = {square: {} for square in grid.squares}, set(grid.squares)
    _ask(state, changed, is_open)
    ways = Ways(grid, state.tiles.copy(), state.passages.copy(), state.removed.copy(), is_open)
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
        changed.update(square for square in last.grid.squares if row_of(square) == row)
    return changed


def _ask(now: Maze, squares: set[Square], is_open: dict[Square, dict[Square, bool]]) -> None:
    """Fill in each step from or to these squares. One from or to an empty square is tried in the
    garden as it may be later."""
    tiles, neighbours, later = now.tiles, now.knobs.grid.neighbours, now.copy()
    later.tiles |= dict.fromkeys(later.empty_squares(), SHAPES[TILE_TO_COME])
    standing = later.tiles

    def may_go(here: Square, direction: Direction, there: Square) -> bool:
        if here not in standing or there not in standing:
            return False
        garden = now if here in tiles and there in tiles else later
        garden.hero.at = here
        return garden.allows(Go(direction))

    for square in squares:
        around = neighbours[square].items()
        is_open[square] = {other: may_go(square, way, other) for way, other in around}
        for way, other in around:
            if other not in squares:
                is_open[other] = is_open[other] | {square: may_go(other, OPPOSITE[way], square)}
