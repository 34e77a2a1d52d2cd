"""Path finding for the bot: what it would cost a hero to get somewhere, building on the way.

It finds out what is allowed by asking the rules, so it follows house rules.
"""

from collections.abc import Collection, Mapping
from heapq import heapify, heappop, heappush

from ..chapters.passages import has_seal_to_spend, may_pay_life
from ..chapters.tiles import is_last_resort, next_to_rival
from ..geometry import SHAPES, Square, row_of
from ..moves import Go, Passage, Place
from ..state import Hero, Maze

Costs = dict[Square, float]
FAR = 999.0
TILE_TO_COME = "cross"
"""What is supposed of a tile that has not been drawn yet."""

# Costs are counted in steps.
BUILDING = 2.0
"""An empty square: only one tile comes each turn, and it may not fit."""
FORBIDDEN = 4.0
"""Extra for an empty square on which the hero may not build now."""
CUT_BY_SEAL = 7.0
CUT_BY_LIFE = 8.0
CUT_BY_LAST_LIFE = 30.0
CUT_LATER = 25.0
"""A hedge that can be cut only once the maze is complete."""
DANGER = 1.5
"""A character, for each die that it has over the hero's life."""


class Routes:
    """The garden as one hero sees it: each square's neighbours, and the cost of each step."""

    def __init__(self, state: Maze, hero: Hero) -> None:
        self.state, self.hero = state, hero
        self.start = hero.at if hero.in_garden else state.entrance(hero)
        self.hedge = self._hedge_cost()
        self.entry = self._entry_costs()
        """What entering each square costs, hedges aside. Removed squares are not listed."""
        self.hedges = self._hedges()
        """From each square to each of its neighbours, the cost of any hedge in the way."""

    def _walking(self) -> Maze:
        """A state in which the hero is on the move."""
        walking = self.state.as_if_asked("walk", self.hero.seat)
        walking.hero.at = self.start
        walking.steps = walking.steps or walking.values(self.hero).move
        return walking

    def _hedge_cost(self) -> float:
        state = self._walking()
        any_way = next(iter(state.knobs.grid.neighbours[self.start]))
        if has_seal_to_spend(state, Passage(any_way, "seal")):
            return CUT_BY_SEAL
        if not (may_pay_life(state, Passage(any_way, "life")) or state.is_complete()):
            return CUT_LATER
        return CUT_BY_LIFE if self.hero.life > state.knobs.passage_life else CUT_BY_LAST_LIFE

    def _hard_to_build_on(self) -> Collection[Square]:
        """The empty squares that are forbidden, or that are allowed only as a last resort."""
        placing = self.state.as_if_asked("place", self.hero.seat)
        placing.drawn = TILE_TO_COME
        if is_last_resort(placing):
            return next_to_rival(placing)
        return {s for s in placing.empty_squares() if not placing.allows(Place(s, 0))}

    def _entry_costs(self) -> Costs:
        state, hard = self.state, self._hard_to_build_on()
        costs = {
            square: 1.0 if square in state.tiles else 1 + BUILDING + FORBIDDEN * (square in hard)
            for square in state.knobs.grid.squares
            if row_of(square) not in state.removed
        }
        for name, character in state.characters.items():
            card = state.knobs.content.character[name]
            if (dice := card.combat + card.attack) and character.at in costs:
                costs[character.at] += 1 + DANGER * max(0, 1 + dice - self.hero.life)
        return costs

    def _hedges(self) -> dict[Square, Costs]:
        """A step to or from an empty square is tried in the garden as it may be later."""
        tiles, now, later = self.state.tiles, self._walking(), self._walking()
        later.tiles |= dict.fromkeys(later.empty_squares(), SHAPES[TILE_TO_COME])
        hedges: dict[Square, Costs] = {square: {} for square in self.entry}
        for square, costs in hedges.items():
            now.hero.at = later.hero.at = square
            for direction, there in self.state.knobs.grid.neighbours[square].items():
                if there in hedges:
                    garden = now if square in tiles and there in tiles else later
                    costs[there] = 0.0 if garden.allows(Go(direction)) else self.hedge
        return hedges

    def to(self, goals: Mapping[Square, float]) -> Costs:
        """From each square, the least sum of a route to a goal and that goal's own cost."""
        return self._spread(goals, outward=False)

    def from_hero(self) -> Costs:
        """To each square, from where the hero is or will return."""
        return self._spread({self.start: 0.0}, outward=True)

    def _spread(self, seeds: Mapping[Square, float], *, outward: bool) -> Costs:
        """Dijkstra's algorithm."""
        entry, best = self.entry, {}
        frontier = [(cost, square) for square, cost in seeds.items() if square in entry]
        heapify(frontier)
        while frontier:
            cost, square = heappop(frontier)
            if square not in best:
                best[square] = cost
                for other in self.hedges[square]:
                    if other not in best:
                        here, there = (square, other) if outward else (other, square)
                        step = self.hedges[here][there] + entry[there]
                        heappush(frontier, (cost + step, other))
        return best
