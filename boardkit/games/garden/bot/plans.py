"""Where the bot wants to go.

Each square gets a cost: the route to the most tempting goal, and on to the exit, less what the goal
is worth. A hero who walks downhill by these costs collects what is near and then leaves.
"""

from functools import cached_property
from random import Random

from ..chapters.walking import has_amber_to_take
from ..geometry import OPPOSITE, Openings, Square
from ..moves import Lead
from ..state import Maze
from .routes import FAR, Costs, Routes

# What things are worth, in steps.
AMBER = 7.0
MYSTERY = 3.0
ONWARD = 0.7
"""The way from a goal to the exit counts for less than the way to it, so near goals come first."""
SPARE_STEPS = 2
"""The longest detour that the bot risks during the collapse."""


class RoutePlan:
    """One decision's thinking, on a state that is made from the seat's view."""

    def __init__(self, state: Maze, rng: Random) -> None:
        self.state, self.hero, self.rng = state, state.hero, rng
        self.exit = state.way_out(self.hero)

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
        beside, hedges = self.state.knobs.grid.neighbours[square], self.routes.hedges
        doors = [to for way, to in beside.items() if way[0] in openings and to in hedges]
        best = FAR
        for before in doors:
            arrival = self.from_hero.get(before, FAR) + hedges[before][square] + 1
            for after in doors:
                if after != before:
                    step = hedges[square][after] + self.routes.entry[after]
                    onward = step + self.to_goal.get(after, FAR)
                    best = min(best, arrival + onward)
            if has_amber and self.state.zeus is None:
                best = min(best, arrival + 1 + ONWARD * self.to_exit.get(square, FAR) - AMBER)
        return best

    @cached_property
    def detours(self) -> Costs:
        """How far each empty square lies off the routes that the hero may need."""
        there, on = self.from_hero, self.to_goal
        return {
            s: min(there.get(s, FAR) + on.get(s, FAR) - self.cost, self._off_the_way_out(s))
            for s in self.state.empty_squares()
        }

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
