"""Path finding for the bot: what it would cost a hero to get somewhere, building on the way."""

from collections.abc import Mapping
from heapq import heapify, heappop, heappush

from .geometry import FACING, Square, hedge_between, row_of
from .state import Hero, Maze

Costs = dict[Square, float]
FAR = 999.0

# Costs are counted in steps.
BUILDING = 2.0
"""An empty square: only one tile comes each turn, and it may not fit."""
FORBIDDEN = 4.0
"""Extra for an empty square that is next to the other hero."""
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
        self.hedge = self._hedge_cost()
        self.entry = self._entry_costs()
        """What entering each square costs, hedges aside. Removed squares are not listed."""
        self.links = {square: self._links(square) for square in self.entry}

    def _hedge_cost(self) -> float:
        state, hero = self.state, self.hero
        if hero.seal == "held":
            return CUT_BY_SEAL
        if not state.is_complete():
            return CUT_LATER
        return CUT_BY_LIFE if hero.life > state.knobs.passage_life else CUT_BY_LAST_LIFE

    def _entry_costs(self) -> Costs:
        state, grid = self.state, self.state.knobs.grid
        near = grid.around if state.knobs.corners_count else grid.adjacent
        forbidden = near.get(state.rival(self.hero).at, ())
        costs = {
            square: 1.0
            if square in state.tiles
            else 1 + BUILDING + FORBIDDEN * (square in forbidden)
            for square in grid.squares
            if not state.removed or row_of(square) not in state.removed
        }
        for name, character in state.characters.items():
            card = state.knobs.content.character[name]
            if (dice := card.combat + card.attack) and character.at in costs:
                costs[character.at] += 1 + DANGER * max(0, 1 + dice - self.hero.life)
        return costs

    def _links(self, square: Square) -> list[tuple[Square, str, float]]:
        """Each neighbour, the side that it is on, and the cost of any hedge between the two."""
        tiles, passages, links = self.state.tiles, self.state.passages, []
        own = tiles.get(square, "nesw")
        for direction, there in self.state.knobs.grid.neighbours[square].items():
            if there in self.entry:
                side = direction[0]
                is_open = side in own and FACING[side] in tiles.get(there, "nesw")
                free = is_open or (passages and hedge_between(square, there) in passages)
                links.append((there, side, 0.0 if free else self.hedge))
        return links

    def to(self, goals: Mapping[Square, float]) -> Costs:
        """From each square, the least sum of a route to a goal and that goal's own cost."""
        return self._spread(goals, outward=False)

    def from_hero(self) -> Costs:
        """To each square, from where the hero is or will return."""
        start = self.hero.at if self.hero.in_garden else self.state.entrance(self.hero)
        return self._spread({start: 0.0}, outward=True)

    def _spread(self, seeds: Mapping[Square, float], *, outward: bool) -> Costs:
        """Dijkstra's algorithm."""
        entry, best = self.entry, {}
        frontier = [(cost, square) for square, cost in seeds.items() if square in entry]
        heapify(frontier)
        while frontier:
            cost, square = heappop(frontier)
            if square not in best:
                best[square] = cost
                for there, _, hedge in self.links[square]:
                    if there not in best:
                        step = hedge + entry[there if outward else square]
                        heappush(frontier, (cost + step, there))
        return best
