"""Where a house rule can be added, and what it can call."""

from boardkit.engine import Move, RuleError
from boardkit.engine.inputs.values import brief, suggest, whole

from .cards import EFFECT_NAMES
from .chapters.effects import steps_for_effects
from .declaration import rules
from .geometry import Square
from .state import Hero, Maze

_SEAT = {"seat": "the number of the hero's seat"}
_CARD = {"card": 'the name of the card, such as "nectar"'}
_FOE = {"foe": 'the name of a character, such as "medusa", or "rival" for the other hero'}
_TRIAL = {"trial": 'the name of the trial, such as "riddle"'}

rules.trigger("turn_start", "When a turn begins, before the tile is drawn.", gets=["seat"])
rules.trigger(
    "walk_start",
    "When a hero sets off, once in a turn. state.steps says how far the hero can move.",
    gets=["seat"],
)
rules.trigger("turn_end", "When a turn ends, after any characters are led.", gets=["seat"])
rules.trigger("amber_taken", "When a hero has picked up an amber from a tile.", gets=["seat"])
rules.trigger("card_drawn", "When a hero has drawn a card at a ?.", gets=_SEAT | _CARD)
rules.trigger("fight_won", "When a hero has beaten the foe in a fight.", gets=_SEAT | _FOE)
rules.trigger("fight_lost", "When a hero has lost the last life in a fight.", gets=_SEAT | _FOE)
rules.trigger("trial_passed", "When a hero has passed a temple's trial.", gets=_SEAT | _TRIAL)
rules.trigger("trial_failed", "When a hero has failed a temple's trial.", gets=_SEAT | _TRIAL)
rules.trigger("hero_fell", "When a hero has died, and fallen into Hades.", gets=["seat"])


@rules.acts("walk")
def after_an_added_move(state: Maze, move: Move, uses_action: bool) -> None:
    """It takes the place of the rest of the walk, or else costs no step."""
    if uses_action:
        state.steps = 0
    else:
        state.then(("walk_on", state.hero.seat))


@rules.acts("place")
def after_an_added_move_at_the_tile(state: Maze, move: Move, uses_action: bool) -> None:
    """It takes the place of building, or else the tile has yet to be placed."""
    assert state.drawn
    if uses_action:
        state.pile.append(state.drawn)
        state.drawn = None
    else:
        state.then(state.asked)


def affect(state: Maze, hero: Hero, **effects: int) -> None:
    """Do to a hero what a card does, as in `affect(state, hero, heal=1)`, once the rule has run."""
    for name, amount in effects.items():
        if name not in EFFECT_NAMES:
            raise RuleError(f'There is no effect "{name}".{suggest(name, EFFECT_NAMES)}')
        if whole(amount, name, RuleError) < 0:
            raise RuleError(f"{name} must be at least 0, not {amount}.")
    amounts = {name: int(effects[name]) for name in EFFECT_NAMES if name in effects}
    state.then(*steps_for_effects(hero, amounts))


def arrive(state: Maze, hero: Hero, square: Square) -> None:
    """Put a hero on a tile, to make contact with what is there once the rule has run."""
    if not isinstance(square, str) or square not in state.tiles:
        raise RuleError(f"There is no tile on {brief(square)}. Give a square from state.tiles.")
    if hero.in_garden:
        hero.at = square
        state.tell("arrived", seat=hero.seat, square=square)
        if ("contact", hero.seat) not in state.agenda:  # A step may have made it due already.
            state.then(("contact", hero.seat))
