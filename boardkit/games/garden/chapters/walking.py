"""Moving a hero, and making contact with what is on a tile."""

from boardkit.engine import KnownTo, Move
from boardkit.engine.core.state import Step

from ..cards import HADES, RIVAL
from ..declaration import rules
from ..geometry import Square
from ..moves import Exit, Go, Passage, Stop
from ..state import Maze


@rules.follows("move.steps", step="set_off")
def set_off(state: Maze, seat: int) -> None:
    hero = state.heroes[seat]
    if hero.at == HADES:
        state.then(("challenge", seat))
    else:
        state.steps = state.values(hero).move
        state.then(("walk_on", seat))
        state.trigger("walk_start", seat)


@rules.follows("move.steps", step="walk_on")
def walk_on(state: Maze, seat: int) -> None:
    """Ask for the next step, if there is one to take."""
    hero = state.heroes[seat]
    if not hero.in_garden:
        state.steps = 0
    elif state.steps or (state.knobs.exit_steps == 0 and hero.at == state.way_out(hero)):
        state.then(("walk", seat))


@rules.offers("walk", clause="move.steps")
def walks(state: Maze, seat: int) -> list[Move]:
    directions = state.knobs.grid.neighbours[state.heroes[seat].at]
    by_seal = [Passage(direction, "seal") for direction in directions]
    by_life = [Passage(direction, "life") for direction in directions]
    return [*map(Go, directions), Stop(), Exit(), *by_seal, *by_life]


@rules.requires("move.steps", of=Go)
def has_a_step_left(state: Maze, move: Go) -> bool:
    return state.steps > 0


@rules.effect("move.steps", of=Go)
def go(state: Maze, move: Go) -> None:
    hero = state.hero
    hero.at = state.beside(hero.at, move.direction)
    state.steps = max(0, state.steps - 1)
    state.tell("went", seat=hero.seat, direction=move.direction, square=hero.at)
    schedule_contact(state, hero.seat)


@rules.follows("move.steps", of=Stop)
def stop(state: Maze, move: Stop) -> None:
    state.steps = 0
    state.tell("stopped", seat=state.to_move, square=state.hero.at)


def square_ahead(state: Maze, move: Go) -> dict[str, object]:
    square = state.beside(state.hero.at, move.direction)
    return {"square": square, "built": square in state.tiles}


@rules.requires("move.hedge", of=Go, about=square_ahead)
def way_is_open(state: Maze, move: Go) -> bool:
    return state.is_open(state.hero.at, move.direction)


rules.follows("move.hedge")(Maze.is_open)  # The method is part of this clause.


@rules.follows("move.contact")
def schedule_contact(state: Maze, seat: int) -> None:
    """Contact comes after each step, or else just once, where the walk ends."""
    contact, onward = ("contact", seat), ("walk_on", seat)
    if state.knobs.contact_in_passing:
        state.then(contact, onward)
    elif contact in state.agenda:
        state.then(onward)
    else:
        state.then(onward, contact, onward)


@rules.effect("move.contact", step="contact")
def make_contact(state: Maze, seat: int) -> None:
    """Whoever is on the tile comes first, then its amber, its ? and its temple."""
    hero = state.heroes[seat]
    here = hero.at
    foes = sorted(name for name, character in state.characters.items() if character.at == here)
    if state.knobs.heroes_fight and state.rival(hero).at == here and hero.in_garden:
        foes.append(RIVAL)
    steps: list[Step] = [("encounter", seat, foe) for foe in foes]
    if here in state.amber:
        steps.append(("take_amber", seat, here))
    if here in state.mysteries:
        steps.append(("draw_card", seat, here))
    if here in state.temples:
        steps.append(("enter_temple", seat, here, state.knobs.trial_attempts))
    state.then(*steps)


@rules.follows("move.contact")
def end_movement(state: Maze, seat: int) -> None:
    """A house rule can make a hero meet something in the rival's turn. The rival walks on."""
    if state.steps and ("end_turn", 1 - seat) not in state.agenda:
        state.steps = 0
        state.tell("halted", seat=seat)


@rules.effect("amber.take", step="take_amber")
def take_amber(state: Maze, seat: int, square: Square) -> None:
    hero = state.heroes[seat]
    if hero.at == square and has_amber_to_take(state, square):
        hero.amber.append(state.amber.pop(square))
        state.tell("amber_taken", seat=seat, square=square, value=KnownTo(seat, hero.amber[-1]))
        if state.knobs.amber_stops:
            end_movement(state, seat)
        state.trigger("amber_taken", seat)


def has_amber_to_take(state: Maze, square: Square) -> bool:
    knobs = state.knobs
    return square in state.amber and (knobs.amber_anywhere or square in knobs.grid.fountains)
