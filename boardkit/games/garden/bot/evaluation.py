"""A quick guess at who is ahead."""

from math import exp

from ..cards import HADES
from ..declaration import rules
from ..state import OUT, Hero, Maze
from .routes import FAR, Routes


@rules.evaluates
def chance_of_winning(state: Maze, seat: int) -> float:
    hero = state.heroes[seat]
    lead = _standing(state, hero) - _standing(state, state.rival(hero))
    return 1 / (1 + exp(-max(-30, min(30, lead / 3))))


def _standing(state: Maze, hero: Hero) -> float:
    """How well a hero stands, in points of amber. The weights fit greedy's wins against itself."""
    points = state.worth(hero) + state.knobs.seal_value * (hero.seal == "held")
    if hero.at == OUT:
        return points + 0.55 * state.knobs.hero_life
    if hero.at == HADES:
        points -= 1 if state.zeus is None else 5
    way = Routes(state, hero).from_hero().get(state.way_out(hero), FAR)
    return points + 0.55 * hero.life - 0.22 * min(way, 30)
