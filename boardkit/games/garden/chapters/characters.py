"""Characters that move: each player leads them at the end of a turn."""

from boardkit.engine import Move

from ..declaration import rules
from ..moves import Halt, Lead
from ..state import Maze


@rules.follows("character.move", step="may_lead")
def may_lead(state: Maze, seat: int, name: str, steps: int) -> None:
    """The player is asked only if the character can go somewhere."""
    if steps > 0 and name in state.characters:
        decision = ("lead", seat, name, steps)
        ways = [move for move in leads(state, seat, name, steps) if move != Halt()]
        if any(map(state.as_if_asked(*decision).allows, ways)):
            state.then(decision)


@rules.offers("lead", clause="character.move")
def leads(state: Maze, seat: int, name: str, steps: int) -> list[Move]:
    return [*map(Lead, state.knobs.grid.neighbours[state.characters[name].at]), Halt()]


@rules.requires("character.move", of=Lead, about=lambda state, _: {"character": state.asked[2]})
def character_has_a_way(state: Maze, move: Lead) -> bool:
    _, _, name, _ = state.asked
    return state.is_open(state.characters[name].at, move.direction)


@rules.effect("character.move", of=Lead)
def lead(state: Maze, move: Lead) -> None:
    _, seat, name, steps = state.asked
    character, rival = state.characters[name], state.rival(state.hero)
    character.at = state.beside(character.at, move.direction)
    state.tell("led", seat=seat, character=name, square=character.at)
    if character.at == rival.at:
        state.then(("encounter", rival.seat, name))
    elif character.at == state.hero.at and not state.knobs.leader_is_safe:
        state.then(("encounter", seat, name))
    else:
        state.then(("may_lead", seat, name, steps - 1))


@rules.follows("character.move", of=Halt)
def halt(state: Maze, move: Halt) -> None:
    """The character stays where it is."""
