"""The greedy bot.

The bot rates the legal moves and takes the best, so house rules need no code here. Doing nothing
is worth 0.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from boardkit.engine import Move, Seat
from boardkit.engine.play.seat import covered, house_rules

from ..cards import Effects
from ..chapters.hades import square_of_return
from ..chapters.temples import trial_dice
from ..declaration import rules
from ..geometry import SHAPES, TILES, turned
from ..moves import Attack, Drop, Exit, Go, Lead, Offer, Passage, Reroll, Return, Split, Try
from ..odds import star_chances
from ..state import OUT
from .plans import RoutePlan
from .routes import FAR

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
DEATH = -6.0
OUT_OF_THE_WAY = 12.0
"""A square that is so many steps off the route is as good as any for a useless tile."""
ROUNDING = 1e-6


@rules.greedy
def greedy(seat: Seat, rng: Random) -> Move:
    plan = RoutePlan(seat.sample(0) if house_rules(seat) else covered(seat), rng)
    decision, moves, random = plan.state.asked[0], seat.moves, rng.random
    if decision == "place":
        ratings = [rating + random() / 100 for rating in rate_places(plan, moves)]
    elif rate := RATINGS.get(decision):
        ratings = [rate(plan, move) + random() / 100 for move in moves]
    else:
        return rng.choice(moves)
    return moves[ratings.index(max(ratings))]


def rate_places(plan: RoutePlan, places: Sequence[Any]) -> list[float]:
    """Best is a tile that shortens the route, near the hero. Next best is one out of the way."""
    assert plan.state.drawn
    if plan.hero.at == OUT:
        return [0] * len(places)
    tile = TILES[plan.state.drawn]
    has_amber, ratings, square = tile.symbol == "amber", [], ""
    promise = plan.promises(has_amber)
    for place in places:
        if place.square != square:  # The turns of one square come together.
            square = place.square
            detour, may_help = promise(square)
            if_useless = detour if detour < OUT_OF_THE_WAY else OUT_OF_THE_WAY
        rating = if_useless
        if may_help:
            openings = turned(SHAPES[tile.shape], place.turn)
            saving = plan.cost - plan.cost_through(square, openings, has_amber)
            if saving > ROUNDING:
                rating = FAR + saving - plan.from_hero.get(square, FAR)
        ratings.append(rating)
    return ratings


def rate_walk(plan: RoutePlan, move: Move) -> float:
    """Downhill, cutting a hedge only where the route goes through it."""
    state, hero = plan.state, plan.hero
    cost = plan.to_goal.get(hero.at, FAR)
    if isinstance(move, Exit):
        return FAR if cost >= 0 or hero.at != state.way_out(hero) else -1
    if not isinstance(move, Go | Passage):
        return 0
    if hero.at in plan.prizes and ("contact", hero.seat) in state.agenda:
        return -1  # Under these knobs it must stop here to get the prize.
    there = state.beside(hero.at, move.direction)
    gain = cost - plan.to_goal.get(there, FAR) - plan.routes.entry.get(there, FAR) + ROUNDING
    if isinstance(move, Go):
        return 1 + gain if gain >= 0 else -1
    if gain < plan.routes.hedge:
        return -1
    has_life_to_spare = hero.life > 2 * state.knobs.passage_life
    return 0.6 if (move.means == "life") == has_life_to_spare else 0.5


def rate_meeting(plan: RoutePlan, move: Move) -> float:
    card = plan.state.knobs.content.character.get(plan.state.asked[2])
    if move != Attack():
        return 0
    is_safe = card and not (card.combat or card.attack) and plan.state.zeus is None
    return _worth(card.reward) - 1 if card and is_safe else -1


def rate_split(plan: RoutePlan, move: Split) -> float:
    """Attack what cannot hit back, defend when near death, and otherwise keep them guessing."""
    state, fight = plan.state, plan.state.fight
    assert fight
    own, other = state.values(state.heroes[fight.seat]), state.foe_values(fight)
    is_wary = fight.seat == plan.hero.seat and plan.hero.life <= 2
    if fight.seat != plan.hero.seat:
        own, other = other, own
    if not (other.combat or other.attack):
        return move.attack
    return plan.rng.random() - abs(move.attack - (0.3 if is_wary else 0.7) * own.combat)


def rate_drop(plan: RoutePlan, move: Drop) -> float:
    item = plan.state.knobs.content.item[move.item]
    return -3 * (item.move + item.combat) - 2 * (item.attack + item.defence) - item.trial_dice


def rate_temple_choice(plan: RoutePlan, move: Move) -> float:
    """A trial is worth what it brings on average. The seal is worth more than a reroll."""
    if not isinstance(move, Try):
        return -1 if move == Offer() else 0
    knobs = plan.state.knobs
    trial = knobs.content.trials[move.trial]
    fails = sum(star_chances(knobs, trial_dice(plan.state, plan.hero, trial))[: trial.stars])
    penalty = _worth(trial.penalty) + DEATH * (trial.penalty.get("wound", 0) >= plan.hero.life)
    return (1 - fails) * _worth(trial.reward) + fails * penalty


def rate_return(plan: RoutePlan, move: Return) -> float:
    return -plan.to_exit.get(square_of_return(plan.state, plan.hero, move), FAR)


def rate_lead(plan: RoutePlan, move: Move) -> float:
    """Towards the other hero, if there is a way."""
    if not isinstance(move, Lead):
        return 0
    here, away = plan.state.characters[plan.state.asked[2]].at, plan.steps_to_rival
    return away.get(here, FAR) - away.get(plan.state.beside(here, move.direction), FAR) - 0.5


RATINGS: dict[str, Callable[[RoutePlan, Any], float]] = {
    "walk": rate_walk,
    "meet": rate_meeting,
    "split": rate_split,
    "drop": rate_drop,
    "temple": rate_temple_choice,
    "reroll": lambda plan, move: move == Reroll(),
    "return": rate_return,
    "lead": rate_lead,
}


def _worth(effects: Effects) -> float:
    return sum(EFFECT_WORTH.get(name, 0.0) * amount for name, amount in effects.items())
