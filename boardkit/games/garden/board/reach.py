"""Where one click can take a figure. The routes are found by trying moves, so house rules count."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from boardkit.engine import Move, Scene

from ..geometry import Square
from ..moves import Exit, Go, Lead
from ..state import Maze
from .from_scene import decision


@dataclass(frozen=True)
class Route:
    """`squares` starts where the figure stands, and has one more for each move."""

    squares: tuple[Square, ...]
    moves: tuple[Move, ...] = ()


@dataclass
class Reach:
    routes: dict[Square, Route] = field(default_factory=dict)
    way_out: tuple[Move, ...] = ()
    """The moves that leave the garden, if any can."""


_KNOWN: WeakKeyDictionary[Scene, Reach] = WeakKeyDictionary()
"""The picture and the gestures of one scene share a search."""


def reach(scene: Scene) -> Reach:
    if scene not in _KNOWN:
        moving = scene.moves and decision(scene)[0] in ("walk", "lead")
        _KNOWN[scene] = _search(scene.sample()) if moving else Reach()
    return _KNOWN[scene]


def standing(state: Maze) -> Square:
    """The square of the figure that is to move."""
    return state.characters[state.asked[2]].at if state.asked[0] == "lead" else state.hero.at


def _search(start: Maze) -> Reach:
    """The shortest route to each square; among equals, the one that gathers most amber."""
    found, home = Reach(), standing(start)
    frontier = [(Route((home,)), start)]
    while frontier:
        best: dict[Square, tuple[int, Route, Maze | None]] = {}
        for route, state in frontier:
            for move in state.moves():
                if isinstance(move, Exit):
                    found.way_out = found.way_out or (*route.moves, move)
                if not isinstance(move, Go | Lead):
                    continue
                square = state.beside(route.squares[-1], move.direction)
                if square == home or square in found.routes:
                    continue
                lying = len(state.amber)
                if square not in best or lying < best[square][0]:
                    longer = Route((*route.squares, square), (*route.moves, move))
                    best[square] = lying, longer, _onward(state, move, square)
        found.routes.update({square: route for square, (_, route, _) in best.items()})
        frontier = [(route, state) for _, route, state in best.values() if state]
    return found


def _onward(state: Maze, move: Move, square: Square) -> Maze | None:
    """The state after the move, if the figure is sure to be free to go on from `square`."""
    after = state.copy()
    try:
        after.apply(move)
        after.moves()
    except Exception:
        # A broken house rule must not spoil the picture. It is reported when the move is made.
        return None
    same_figure = after.asked[:3] == state.asked[:3] and after.turn == state.turn
    no_card = (after.mysteries, len(after.deck)) == (state.mysteries, len(state.deck))
    return after if same_figure and no_card and standing(after) == square else None
