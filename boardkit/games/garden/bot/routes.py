"""Path finding for the bot: what it would cost a hero to get somewhere, building on the way.

It finds out what is allowed by asking the rules, so it follows house rules.
"""

from collections.abc import Collection, Mapping
from math import inf

from boardkit.engine.internal import in_force

from ..chapters.passages import has_seal_to_spend, may_pay_life
from ..chapters.tiles import is_last_resort, next_to_rival
from ..geometry import SHAPES, Square, row_of
from ..moves import Passage, Place
from ..state import Hero, Maze
from .ways import TILE_TO_COME, Costs, Steps, asked, ways_of

FAR = 999.0
MOST_CASES = 64
Dangers = tuple[tuple[Square, float], ...]
"""The squares that have a character, each with what it adds to the cost."""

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
        self.standard = not in_force(state.game).overrides
        mover = state if self.standard and hero.seat == state.to_move else self._walking()
        self.hedge = self._hedge_cost(mover)
        self.ways = ways_of(state, self._walking)
        # Every step of a walk asks the same, so the answers are kept. Nothing may change them.
        case = self.hedge, frozenset(self._hard_to_build_on(mover)), self._dangers()
        if (known := self.ways.answers.get(case)) is None:
            known = self._entry_costs(*case[1:]), {}
            if len(self.ways.answers) < MOST_CASES:
                self.ways.answers[case] = known
        self.entry: Costs = known[0]
        """What entering each square costs, hedges aside. Removed squares are not listed."""
        self._searches: dict[object, Costs] = known[1]

    def steps_once_built(self, square: Square) -> Steps:
        """The steps from and to a square, if a tile with every side open were placed on it."""
        if square not in self.state.tiles:
            return self.ways.is_open
        rebuilt = self._walking()  # A house rule lets it be built over.
        rebuilt.tiles[square] = SHAPES[TILE_TO_COME]
        return self.ways.is_open | asked(rebuilt, {square}, self.ways.is_open)

    def _walking(self) -> Maze:
        """A state in which the hero is on the move."""
        walking = self.state.as_if_asked("walk", self.hero.seat)
        walking.hero.at = self.start
        walking.steps = walking.steps or (1 if self.standard else walking.values(self.hero).move)
        return walking

    def _hedge_cost(self, state: Maze) -> float:
        any_way = next(iter(state.knobs.grid.neighbours[self.start]))
        if has_seal_to_spend(state, Passage(any_way, "seal")):
            return CUT_BY_SEAL
        if not (may_pay_life(state, Passage(any_way, "life")) or state.is_complete()):
            return CUT_LATER
        return CUT_BY_LIFE if self.hero.life > state.knobs.passage_life else CUT_BY_LAST_LIFE

    def _hard_to_build_on(self, mover: Maze) -> Collection[Square]:
        """The empty squares that are forbidden, or that are allowed only as a last resort."""
        if self.standard:
            return next_to_rival(mover)
        placing = self.state.as_if_asked("place", self.hero.seat)
        placing.drawn = TILE_TO_COME
        if is_last_resort(placing):
            return next_to_rival(placing)
        return {s for s in placing.empty_squares() if not placing.allows(Place(s, 0))}

    def _dangers(self) -> Dangers:
        dangers = []
        for name, character in self.state.characters.items():
            card = self.state.knobs.content.character[name]
            if dice := card.combat + card.attack:
                dangers.append((character.at, 1 + DANGER * max(0, 1 + dice - self.hero.life)))
        return tuple(dangers)

    def _entry_costs(self, hard: Collection[Square], dangers: Dangers) -> Costs:
        state = self.state
        costs = dict.fromkeys(state.knobs.grid.squares, 1 + BUILDING)
        costs |= dict.fromkeys(hard, 1 + BUILDING + FORBIDDEN)
        costs |= dict.fromkeys(state.tiles, 1.0)
        if state.removed:
            costs = {s: cost for s, cost in costs.items() if row_of(s) not in state.removed}
        for square, danger in dangers:
            if square in costs:
                costs[square] += danger
        return costs

    def to(self, goals: Mapping[Square, float]) -> Costs:
        """From each square, the least sum of a route to a goal and that goal's own cost."""
        return self._spread(goals, outward=False)

    def from_hero(self) -> Costs:
        """To each square, from where the hero is or will return."""
        return self._spread({self.start: 0.0}, outward=True)

    def _spread(self, seeds: Mapping[Square, float], *, outward: bool) -> Costs:
        question = outward, *seeds.items()
        if (found := self._searches.get(question)) is None:
            found = self._searches[question] = self._search(seeds, outward)
        return found

    def _search(self, seeds: Mapping[Square, float], outward: bool) -> Costs:
        """Each square offers its neighbours a route, and again whenever its own gets cheaper.
        Hedges are tried once the open ways are used up, as there is mostly a way round."""
        entry, hedge = self.entry, self.hedge
        neighbours = self.ways.leads_to if outward else self.ways.reached_from
        queue = sorted([square for square in seeds if square in entry], key=seeds.__getitem__)
        best = dict.fromkeys(entry if queue else (), inf)
        for square in queue:
            best[square] = seeds[square]
        while queue:
            by_hedges = []
            for square in queue:
                free, hedged = neighbours[square]
                if hedged:
                    by_hedges.append(square)
                if outward:
                    cost = best[square]
                    for other in free:
                        if cost + entry[other] < best[other]:
                            best[other] = cost + entry[other]
                            queue.append(other)
                else:
                    offer = best[square] + entry[square]
                    for other in free:
                        if offer < best[other]:
                            best[other] = offer
                            queue.append(other)
            queue = []
            for square in by_hedges:
                for other in neighbours[square][1]:
                    offer = best[square] + (hedge + entry[other if outward else square])
                    if offer < best[other]:
                        best[other] = offer
                        queue.append(other)
        return best
