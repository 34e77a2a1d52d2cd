"""Where the bot wants to go.

Each square gets a cost: the route to the most tempting goal, and on to the exit, less what the goal
is worth. A hero who walks downhill by these costs collects what is near and then leaves.
"""

from collections.abc import Callable
from math import inf
from random import Random
from typing import Any, Generic, TypeVar

from ..chapters.walking import has_amber_to_take
from ..geometry import OPPOSITE, Openings, Square
from ..moves import Lead
from ..state import Maze
from .routes import FAR, Routes
from .ways import Costs

# What things are worth, in steps.
AMBER = 7.0
MYSTERY = 3.0
ONWARD = 0.7
"""The way from a goal to the exit counts for less than the way to it, so near goals come first."""
SPARE_STEPS = 2
"""The longest detour that the bot risks during the collapse."""

Door = tuple[str, float, float]
"""A side of a square, the cost of coming in by it, and that of going on by it to a goal."""
T = TypeVar("T")


class once(Generic[T]):
    """`functools.cached_property` without its lock, which costs more than most of these do."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self.work_out = work_out

    def __get__(self, plan: Any, _: object) -> T:
        value = plan.__dict__[self.work_out.__name__] = self.work_out(plan)
        return value


class RoutePlan:
    """One decision's thinking, on a state that is made from the seat's view."""

    def __init__(self, state: Maze, rng: Random) -> None:
        self.state, self.hero, self.rng = state, state.hero, rng
        self.exit = state.way_out(self.hero)
        self._doors: dict[Square, list[Door]] = {}

    @once
    def routes(self) -> Routes:
        return Routes(self.state, self.hero)

    @once
    def from_hero(self) -> Costs:
        return self.routes.from_hero()

    @once
    def to_exit(self) -> Costs:
        return self.routes.to({self.exit: 0.0})

    @once
    def prizes(self) -> Costs:
        """What is worth a detour, and how long a one. A weak hero keeps away from cards."""
        state = self.state
        cards = state.mysteries if self.hero.life > 2 else []
        amber = [square for square in state.amber if has_amber_to_take(state, square)]
        return dict.fromkeys(cards, MYSTERY) | dict.fromkeys(amber, AMBER)

    @once
    def goals(self) -> Costs:
        """The exit, and each prize with the way on from it, less its worth."""
        goals = {
            square: ONWARD * self.to_exit.get(square, FAR) - worth
            for square, worth in self.prizes.items()
            if square != self.hero.at and self._has_time_for(square)
        }
        return goals | {self.exit: 0.0}

    def _has_time_for(self, square: Square) -> bool:
        return self.state.zeus is None or self._off_the_way_out(square) <= SPARE_STEPS

    def _off_the_way_out(self, square: Square) -> float:
        by_way_of = self.from_hero.get(square, FAR) + self.to_exit.get(square, FAR)
        return by_way_of - self.from_hero.get(self.exit, FAR)

    @once
    def to_goal(self) -> Costs:
        return self.routes.to(self.goals)

    @once
    def cost(self) -> float:
        """Of the best route as things stand."""
        return min(self.from_hero.get(goal, FAR) + cost for goal, cost in self.goals.items())

    def cost_through(self, square: Square, openings: Openings, has_amber: bool) -> float:
        """Of the best route that would use a new tile on this square."""
        if square not in self._doors:
            self._doors[square] = self._doors_of(square)
        doors, best, nearest = self._doors[square], FAR, inf
        for way_in, arrival, _ in doors:
            if way_in in openings:
                nearest = arrival if arrival < nearest else nearest
                for way_out, _, onward in doors:
                    if arrival + onward < best and way_out != way_in and way_out in openings:
                        best = arrival + onward
        if has_amber and self.state.zeus is None:
            best = min(best, nearest + 1 + ONWARD * self.to_exit.get(square, FAR) - AMBER)
        return best

    def _doors_of(self, square: Square) -> list[Door]:
        routes, doors = self.routes, []
        is_open, entry, hedge = routes.steps_once_built(square), routes.entry, routes.hedge
        for way, other in self.state.knobs.grid.neighbours[square].items():
            if other in entry:
                arrival = self.from_hero.get(other, FAR) + hedge * (not is_open[other][square]) + 1
                step = hedge * (not is_open[square][other]) + entry[other]
                doors.append((way[0], arrival, step + self.to_goal.get(other, FAR)))
        return doors

    def promises(self, has_amber: bool) -> Callable[[Square], tuple[float, bool]]:
        """A function that says how far a square lies off the routes that the hero may need, and
        whether even the best of tiles could shorten them there."""
        from_hero, to_exit, to_goal = self.from_hero, self.to_exit, self.to_goal
        entry, cost, tiles = self.routes.entry, self.cost, self.state.tiles
        way_out = from_hero.get(self.exit, FAR)

        def promise(square: Square) -> tuple[float, bool]:
            there, home = from_hero.get(square, FAR), to_exit.get(square, FAR)
            to_a_goal, to_the_exit = there + to_goal.get(square, FAR) - cost, there + home - way_out
            saved = entry.get(square, 1) - 1
            may_help = (
                to_a_goal < saved
                or (has_amber and there - saved + 1 + ONWARD * home - AMBER < cost)
                or square in tiles
            )
            return (to_a_goal if to_a_goal < to_the_exit else to_the_exit), may_help

        return promise

    @once
    def steps_to_rival(self) -> dict[Square, int]:
        """From each square from which the character that is being led can reach the other hero."""
        state, start = self.state.copy(), self.state.rival(self.hero).at
        character, neighbours = state.characters[state.asked[2]], state.knobs.grid.neighbours
        away, queue = {start: 0}, [start]
        for square in queue:
            for direction, before in neighbours.get(square, {}).items():
                character.at = before
                if before not in away and state.allows(Lead(OPPOSITE[direction])):
                    away[before] = away[square] + 1
                    queue.append(before)
        return away
