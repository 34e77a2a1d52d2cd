"""The named effects that cards, rewards and penalties are made of. Each takes an amount."""

from collections.abc import Callable

from boardkit.engine import KnownTo
from boardkit.engine.core.state import Step

from ..cards import EFFECT_NAMES, EffectName, Effects
from ..declaration import rules
from ..geometry import hedge_between, turned
from ..state import Hero, Maze
from .setup import from_reserve

EFFECTS: dict[str, Callable[[Maze, Hero, int], None]] = {}


def named(function: Callable[[Maze, Hero, int], None]) -> Callable[[Maze, Hero, int], None]:
    """Let cards use this function by its name."""
    EFFECTS[function.__name__] = function
    return rules.follows("card.effect")(function)


def steps_for_effects(hero: Hero, effects: Effects) -> list[Step]:
    """A step for each of the effects."""
    names = [name for name in EFFECT_NAMES if effects.get(name)]
    return [("effect", hero.seat, name, effects[name]) for name in names]


@rules.effect("card.effect", step="effect")
def take_effect(state: Maze, seat: int, name: EffectName, amount: int) -> None:
    if state.heroes[seat].in_garden:
        EFFECTS[name](state, state.heroes[seat], amount)


@named
def heal(state: Maze, hero: Hero, amount: int) -> None:
    healed = max(0, min(amount, state.knobs.hero_life - hero.life))
    hero.life += healed
    state.tell("healed", seat=hero.seat, amount=healed)


@named
def wound(state: Maze, hero: Hero, amount: int) -> None:
    lost = min(amount, hero.life)
    hero.life -= lost
    state.tell("hurt", seat=hero.seat, amount=lost)


@named
def rival_wound(state: Maze, hero: Hero, amount: int) -> None:
    if state.rival(hero).in_garden:
        wound(state, state.rival(hero), amount)


@named
def amber(state: Maze, hero: Hero, amount: int) -> None:
    if gained := from_reserve(state, amount):
        hero.amber += gained
        state.tell("amber_gained", seat=hero.seat, values=KnownTo(hero.seat, gained))


@named
def lose_amber(state: Maze, hero: Hero, amount: int) -> None:
    lost = lose_at_random(state, hero, amount)
    state.tell("amber_lost", seat=hero.seat, values=KnownTo(hero.seat, lost))


@rules.follows("card.effect")
def lose_at_random(state: Maze, hero: Hero, count: int) -> list[int]:
    """Take so many of a hero's ambers out of the game, at random."""
    lost = []
    for _ in range(min(count, len(hero.amber))):
        lost.append(hero.amber.pop(state.luck.roll("loss", len(hero.amber)) - 1))
    hero.lost += lost
    return lost


@named
def item(state: Maze, hero: Hero, amount: int) -> None:
    state.then(*[("find_item", hero.seat)] * amount)


@named
def tile(state: Maze, hero: Hero, amount: int) -> None:
    state.then(*[("draw_tile", hero.seat)] * amount)


@named
def turn_tile(state: Maze, hero: Hero, amount: int) -> None:
    if hero.at in state.tiles and hero.at not in state.knobs.grid.fixed:
        state.tiles[hero.at] = turned(state.tiles[hero.at], 90 * amount)
        state.tell("tile_turned", square=hero.at, degrees=90 * amount)


@named
def passages(state: Maze, hero: Hero, amount: int) -> None:
    beside = state.knobs.grid.neighbours[hero.at].items()
    shut = [to for way, to in beside if to in state.tiles and not state.is_open(hero.at, way)]
    state.passages += [hedge_between(hero.at, square) for square in shut[:amount]]
    state.tell("opened", square=hero.at, squares=shut[:amount])


@named
def steps(state: Maze, hero: Hero, amount: int) -> None:
    """Steps are of use only while it is this hero's movement."""
    if ("walk_on", hero.seat) in state.agenda:
        state.steps += amount
        state.tell("hastened", seat=hero.seat, amount=amount)


@named
def home(state: Maze, hero: Hero, amount: int) -> None:
    if state.entrance(hero) in state.tiles:
        hero.at = state.entrance(hero)
        state.tell("sent_home", seat=hero.seat, square=hero.at)
