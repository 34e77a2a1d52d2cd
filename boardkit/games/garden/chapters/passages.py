"""Cutting a passage through a hedge, for the seal or for life."""

from ..declaration import rules
from ..geometry import FACING, Direction, hedge_between
from ..moves import Passage
from ..state import Maze


def what_is_in_the_way(state: Maze, move: Passage) -> dict[str, str]:
    here = state.hero.at
    square = state.beside(here, move.direction)
    if square not in state.tiles:
        return {"square": square, "why": "empty"}
    if state.is_open(here, move.direction):
        return {"square": square, "why": "open"}
    return {"square": square, "why": "double" if is_too_thick(state, move.direction) else "steps"}


@rules.requires("passage.cut", of=Passage, about=what_is_in_the_way)
def hedge_parts_two_tiles(state: Maze, move: Passage) -> bool:
    here = state.hero.at
    return (
        not state.is_open(here, move.direction)
        and state.beside(here, move.direction) in state.tiles
        and not is_too_thick(state, move.direction)
        and state.steps >= state.knobs.passage_steps
    )


def is_too_thick(state: Maze, direction: Direction) -> bool:
    """Have both tiles a hedge on that side, when a passage goes through only one?"""
    if state.knobs.through_both_hedges:
        return False
    here, side = state.hero.at, direction[0]
    there = state.beside(here, direction)
    return side not in state.tiles[here] and FACING[side] not in state.tiles[there]


@rules.effect("passage.cut", of=Passage)
def cut(state: Maze, move: Passage) -> None:
    hero = state.hero
    there = state.beside(hero.at, move.direction)
    if hedge_between(hero.at, there) not in state.passages:
        state.passages.append(hedge_between(hero.at, there))
    state.steps = max(0, state.steps - state.knobs.passage_steps)
    state.tell("cut", seat=hero.seat, square=hero.at, to=there)
    state.then(("walk_on", hero.seat))


@rules.follows("passage.cut")
def let_hedges_grow_back(state: Maze) -> None:
    if state.passages and not state.knobs.passages_last:
        state.passages.clear()
        state.tell("regrown")


@rules.requires("seal.passage", of=Passage)
def has_seal_to_spend(state: Maze, move: Passage) -> bool:
    return move.means != "seal" or state.hero.seal == "held"


@rules.effect("seal.passage", of=Passage)
def spend_seal(state: Maze, move: Passage) -> None:
    if move.means == "seal":
        state.hero.seal = "spent"
        state.tell("seal_spent", seat=state.to_move)


@rules.requires("passage.life", of=Passage, about=lambda state, _: {"full": state.is_complete()})
def may_pay_life(state: Maze, move: Passage) -> bool:
    if move.means != "life":
        return True
    return state.is_complete() and state.hero.life >= state.knobs.passage_life


@rules.effect("passage.life", of=Passage)
def pay_life(state: Maze, move: Passage) -> None:
    if move.means == "life":
        state.hero.life = max(0, state.hero.life - state.knobs.passage_life)
        state.tell("life_paid" if state.hero.life else "last_life_paid", seat=state.to_move)


@rules.requires("passage.last_life", of=Passage)
def may_pay_last_life(state: Maze, move: Passage) -> bool:
    is_the_last = move.means == "life" and state.hero.life <= state.knobs.passage_life
    return state.knobs.last_life or not is_the_last
