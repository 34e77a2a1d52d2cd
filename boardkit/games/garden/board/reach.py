"""Where one click can take a figure. The routes are found by trying moves, so house rules count."""

from dataclasses import dataclass, field

from boardkit.engine import Move, Scene

from ..geometry import Square
from ..moves import Exit, Go, Lead
from ..state import Maze
from .from_scene import decision, once_per_scene, sample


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


@once_per_scene
def reach(scene: Scene) -> Reach:
    moving = scene.moves and decision(scene)[0] in ("walk", "lead")
    return _search(sample(scene)) if moving else Reach()


def standing(state: Maze) -> Square:
    """The square of the figure that is to move."""
    return state.characters[state.asked[2]].at if state.asked[0] == "lead" else state.hero.at


def way_to(start: Maze, goal: Square) -> tuple[Square, ...]:
    """The squares of a shortest way there, had the figure steps enough and nothing to stop it."""
    state, leading = start.copy(), start.asked[0] == "lead"
    figure = state.characters[state.asked[2]] if leading else state.hero
    state.steps = max(state.steps, 1)
    ways: dict[Square, tuple[Square, ...]] = {figure.at: ()}
    queue = [figure.at]
    for here in queue:
        figure.at = here
        for direction, square in state.knobs.grid.neighbours[here].items():
            if square not in ways and state.allows(Lead(direction) if leading else Go(direction)):
                ways[square] = (*ways[here], square)
                queue.append(square)
    return ways.get(goal, ())


def _search(start: Maze) -> Reach:
    """The shortest route to each square; among equals, the one that gathers most amber."""
    found, home = Reach(), standing(start)
    frontier = [(Route((home,)), start)]
    while frontier:
        best: dict[Square, tuple[int, Route, Maze]] = {}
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
                    best[square] = lying, longer, state
        found.routes.update({square: route for square, (_, route, _) in best.items()})
        onward = ((route, _onward(state, route)) for _, route, state in best.values())
        frontier = [(route, state) for route, state in onward if state]
    return found


def _onward(state: Maze, route: Route) -> Maze | None:
    """The state after the route's last move, if the figure is sure to be free to go on."""
    after, square = state.copy(), route.squares[-1]
    try:
        after.apply(route.moves[-1])
        if after.asked[:3] != state.asked[:3] or after.turn != state.turn:
            return None
        after.moves()
    except Exception:
        # A broken house rule must not spoil the picture. It is reported when the move is made.
        return None
    no_card = (after.mysteries, len(after.deck)) == (state.mysteries, len(state.deck))
    return after if no_card and standing(after) == square else None
