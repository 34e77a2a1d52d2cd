"""The greedy bot, and a quick guess at who is ahead.

The bot gives each square a cost: the route to the most tempting goal, less what the goal is worth.
It walks downhill, and places the tile where that shortens its route. It picks only among the legal
moves, so house rules need no code here.
"""

from collections.abc import Callable
from functools import cached_property
from math import comb, exp
from random import Random

from boardkit.engine import Move, Seat

from .cards import HADES, Effects
from .declaration import rules
from .geometry import SHAPES, TILES, Square, turned
from .moves import Attack, Drop, Exit, Go, Lead, Offer, Passage, Place, Reroll, Return, Split, Try
from .routes import FAR, Costs, Routes
from .state import OUT, Hero, Maze

# What things are worth, in steps.
AMBER = 7.0
MYSTERY = 3.0
TEMPLE = 3.0
ONWARD = 0.7
"""The way from a goal to the exit counts for less than the way to it, so near goals come first."""
EFFECT_WORTH = {
    "amber": 3.0,
    "lose_amber": -3.0,
    "item": 1.5,
    "heal": 0.5,
    "wound": -1.0,
    "rival_wound": 0.7,
    "steps": 0.4,
    "tile": 0.7,
    "home": -3.0,
}


@rules.greedy
def greedy(seat: Seat, rng: Random) -> Move:
    plan = Plan(seat.sample(0), rng)
    worth: Callable[[Move], float] = getattr(plan, f"rate_{plan.state.asked[0]}", lambda move: 0.0)
    return max(seat.moves, key=lambda move: worth(move) + rng.random() / 100)


class Plan:
    """One decision's thinking. Each `rate_` method rates the moves of the decision of that name;
    doing nothing is worth 0."""

    def __init__(self, state: Maze, rng: Random) -> None:
        self.state, self.hero, self.rng = state, state.hero, rng

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.state, self.hero)

    @cached_property
    def to_exit(self) -> Costs:
        return self.routes.to({self.state.way_out(self.hero): 0.0})

    @cached_property
    def goals(self) -> Costs:
        """The exit, and each prize with the way on from it, less its worth."""
        state, hero, knobs = self.state, self.hero, self.state.knobs
        prizes = dict.fromkeys(state.mysteries, MYSTERY if hero.life > 2 else 0.0)
        for square, deity in state.temples.items():
            if any(self._trial_worth(name) > 1 for name in knobs.content.deity[deity].trial):
                prizes[square] = TEMPLE if state.attempt is None else 0.0
        for square in state.amber:
            if knobs.amber_anywhere or square in knobs.grid.fountains:
                prizes[square] = AMBER
        goals = {
            square: ONWARD * self.to_exit.get(square, FAR) - worth
            for square, worth in prizes.items()
            if worth and square != hero.at and self._has_time_for(square)
        }
        return goals | {state.way_out(hero): 0.0}

    @cached_property
    def from_hero(self) -> Costs:
        return self.routes.from_hero()

    def _has_time_for(self, square: Square) -> bool:
        """In the collapse, only for what lies all but on the way out."""
        if self.state.zeus is None:
            return True
        direct = self.from_hero.get(self.state.way_out(self.hero), FAR)
        return self.from_hero.get(square, FAR) + self.to_exit.get(square, FAR) <= direct + 2

    @cached_property
    def costs(self) -> Costs:
        return self.routes.to(self.goals)

    @cached_property
    def cost_now(self) -> float:
        return min((self.from_hero.get(goal, FAR) + cost for goal, cost in self.goals.items()))

    def rate_place(self, move: Place) -> float:
        """Best is a tile that fits on the route, near the hero. Next best is one out of the way."""
        assert self.state.drawn
        tile, square, routes = TILES[self.state.drawn], move.square, self.routes
        openings = turned(SHAPES[tile.shape], move.turn)
        if self.hero.at == OUT:
            return -len(openings)
        ends = [
            (
                side,
                self.from_hero.get(there, FAR) + hedge,
                self.costs.get(there, FAR) + hedge + routes.entry[there],
            )
            for there, side, hedge in routes.links[square]
            if side in openings
        ]
        through = 1 + min((a + b for i, a, _ in ends for o, _, b in ends if i != o), default=FAR)
        if tile.symbol == "amber" and self.state.zeus is None:
            there_and_back = 1 + min(
                (a + 1 + ONWARD * self.to_exit.get(square, FAR) for _, a, _ in ends), default=FAR
            )
            through = min(through, there_and_back - AMBER)
        distance = self.from_hero.get(square, FAR)
        if through < self.cost_now:
            return 100 + self.cost_now - through - distance
        detour = distance + self.costs.get(square, FAR) - self.cost_now
        exit_detour = (
            distance
            + self.to_exit.get(square, FAR)
            - self.from_hero.get(self.state.way_out(self.hero), FAR)
        )
        return min(detour, exit_detour, 12)

    def rate_walk(self, move: Move) -> float:
        state, here = self.state, self.hero.at
        cost = self.costs.get(here, FAR)
        if isinstance(move, Exit):
            return FAR if cost >= 0 or here != state.way_out(self.hero) else -1
        if not isinstance(move, Go | Passage):
            return 0.0
        there = state.beside(here, move.direction)
        after = self.costs.get(there, FAR) + self.routes.entry.get(there, FAR)
        if isinstance(move, Passage):
            return (
                0.5 + 0.1 * (move.means == "life" and self.hero.life > 2)
                if after + self.routes.hedge <= cost + 1e-6
                else -1
            )
        if (
            not state.knobs.contact_in_passing
            and self._has_prize(here)
            and ("contact", self.hero.seat) in state.agenda
        ):
            return -1
        return 1 + cost - after if after <= cost + 1e-6 else -1

    def _has_prize(self, square: Square) -> bool:
        return square in self.state.amber or square in self.state.mysteries

    def rate_meet(self, move: Move) -> float:
        reward = self.state.knobs.content.character[self.state.asked[2]].reward
        return (_worth(reward) - 1 if self.state.zeus is None else -1) if move == Attack() else 0

    def rate_split(self, move: Split) -> float:
        """Attack what cannot hit back, defend when near death, and otherwise keep them guessing."""
        state, fight = self.state, self.state.fight
        assert fight
        own, other = state.values(state.heroes[fight.seat]), state.foe_values(fight)
        life = self.hero.life
        if fight.seat != self.hero.seat:
            own, other, life = other, own, state.knobs.hero_life
        if not (other.combat or other.attack):
            return move.attack
        share = 0.8 if life > 2 else 0.3
        return -abs(move.attack - share * own.combat) + self.rng.random()

    def rate_drop(self, move: Drop) -> float:
        item = self.state.knobs.content.item[move.item]
        return -(
            3 * item.move + 3 * item.combat + 2 * (item.attack + item.defence) + item.trial_dice
        )

    def _trial_worth(self, name: str) -> float:
        knobs, trial = self.state.knobs, self.state.knobs.content.trials[name]
        if name in self.hero.passed:
            return 0.0
        dice, star = (
            trial.dice + self.state.values(self.hero).trial_dice,
            knobs.star_faces / knobs.die_faces,
        )
        fails = sum(comb(dice, n) * star**n * (1 - star) ** (dice - n) for n in range(trial.stars))
        fatal = trial.penalty.get("wound", 0) >= self.hero.life
        return (1 - fails) * _worth(trial.reward) + fails * (_worth(trial.penalty) - 6 * fatal)

    def rate_temple(self, move: Move) -> float:
        if isinstance(move, Try):
            return self._trial_worth(move.trial)
        return -1 if isinstance(move, Offer) else 0

    def rate_reroll(self, move: Move) -> float:
        return move == Reroll()

    def rate_return(self, move: Return) -> float:
        well = self.state.well if move.to == "well" else None
        return -self.to_exit.get(well or self.state.entrance(self.hero), FAR)

    def rate_lead(self, move: Move) -> float:
        """Towards the other hero."""
        state, rival = self.state, self.state.rival(self.hero)
        if not isinstance(move, Lead):
            return 0.0
        here = state.characters[state.asked[2]].at
        away = self._steps_to_rival
        nearer = away.get(here, FAR) - away.get(state.beside(here, move.direction), FAR)
        return nearer - 0.5 if rival.in_garden else -1

    @cached_property
    def _steps_to_rival(self) -> dict[Square, int]:
        state, start = self.state, self.state.rival(self.hero).at
        away, queue = {start: 0}, [start]
        for square in queue:
            for direction, there in state.knobs.grid.neighbours.get(square, {}).items():
                if there not in away and state.is_open(square, direction):
                    away[there] = away[square] + 1
                    queue.append(there)
        return away


def _worth(effects: Effects) -> float:
    return sum(EFFECT_WORTH.get(name, 0.0) * amount for name, amount in effects.items())


@rules.evaluates
def chance_of_winning(state: Maze, seat: int) -> float:
    hero = state.heroes[seat]
    lead = _standing(state, hero) - _standing(state, state.rival(hero))
    return 1 / (1 + exp(-max(-30, min(30, lead / 3))))


def _standing(state: Maze, hero: Hero) -> float:
    """Amber, less what the way out is likely to cost, in points of amber."""
    points = state.worth(hero) + state.knobs.seal_value * (hero.seal == "held")
    if hero.at == OUT:
        return points
    routes = Routes(state, hero)
    way = min(40, routes.from_hero().get(state.way_out(hero), FAR)) + 8 * (hero.at == HADES)
    return points + 0.2 * hero.life - way * (0.15 if state.zeus is None else 0.3)
