"""Where the bot wants to go.

Each square gets a cost: the route to the most tempting goal, and on to the exit, less what the goal
is worth. A hero who walks downhill by these costs collects what is near and then leaves.
"""

from functools import cached_property
from math import inf
from random import Random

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


class RoutePlan:
    """One decision's thinking, on a state that is made from the seat's view."""

    def __init__(self, state: Maze, rng: Random) -> None:
        self.state, self.hero, self.rng = state, state.hero, rng
        self.exit = state.way_out(self.hero)
        self._doors: dict[Square, list[Door]] = {}

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.state, self.hero)

    @cached_property
    def from_hero(self) -> Costs:
        return self.routes.from_hero()

    @cached_property
    def to_exit(self) -> Costs:
        return self.routes.to({self.exit: 0.0})

    @cached_property
    def prizes(self) -> Costs:
        """What is worth a detour, and how long a one. A weak hero keeps away from cards."""
        state = self.state
        cards = state.mysteries if self.hero.life > 2 else []
        amber = [square for square in state.amber if has_amber_to_take(state, square)]
        return dict.fromkeys(cards, MYSTERY) | dict.fromkeys(amber, AMBER)

    @cached_property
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

    @cached_property
    def to_goal(self) -> Costs:
        return self.routes.to(self.goals)

    @cached_property
    def cost(self) -> float:
        """Of the best route as things stand."""
        return min(self.from_hero.get(goal, FAR) + cost for goal, cost in self.goals.items())

    def cost_through(self, square: Square, openings: Openings, has_amber: bool) -> float:
        """Of the best route that would use a new tile on this square."""
        if square not in self._doors:
            self._doors[square] = self._doors_of(square)
        doors = [door for door in self._doors[square] if door[0] in openings]
        best, nearest = FAR, inf
        for way_in, arrival, _ in doors:
            if arrival < nearest:
                nearest = arrival
            for way_out, _, onward in doors:
                if arrival + onward < best and way_out != way_in:
                    best = arrival + onward
        if has_amber and self.state.zeus is None:
            best = min(best, nearest + 1 + ONWARD * self.to_exit.get(square, FAR) - AMBER)
        return best

    def _doors_of(self, square: Square) -> list[Door]:
        routes, doors = self.routes, []
        for way, other in self.state.knobs.grid.neighbours[square].items():
            if other in routes.entry:
                arrival = self.from_hero.get(other, FAR) + routes.hedge_between(other, square) + 1
                step = routes.hedge_between(square, other) + routes.entry[other]
                doors.append((way[0], arrival, step + self.to_goal.get(other, FAR)))
        return doors

    def detour(self, square: Square) -> float:
        """How far a square lies off the routes that the hero may need."""
        by_way_of = self.from_hero.get(square, FAR) + self.to_goal.get(square, FAR)
        return min(by_way_of - self.cost, self._off_the_way_out(square))

    @cached_property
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
