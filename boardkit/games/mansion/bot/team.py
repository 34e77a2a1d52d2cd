"""The greedy investigator: run the errand, fight what is in the way, and patch up when low."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from boardkit.engine import Move

from .. import puzzles
from ..cards import BOX
from ..chapters.actions import way_of_attack
from ..moves import Attack, Done, Explore, Give, Next, Press, Roll, Run, Use, Walk
from ..offers import weapons_among
from ..state import Mansion
from .chances import chance
from .errands import FAR, Errand, Walker, can_search, errand_of, known_goal

# What a move is worth to an investigator, in movement steps gained. Done is worth 0.
NEEDED_SEARCH, IDLE_SEARCH, STEP, RUN = 6.0, 1.5, 1.0, 0.5
LOW = 4


def investigators_move(state: Mansion, moves: Sequence[Move], rng: Random) -> Move:
    match state.asked:
        case ("turn", _):
            return _best_step(state, moves, rng)
        case ("test", _, _, purpose):
            choice: Move = Roll("skill" if _worth_a_skill_point(state, purpose) else None)
        case ("puzzle", _, room, _):
            choice = _first_press(tuple(state.puzzles[room]))
        case ("trade", _):
            choice = next((move for move in moves if _arms_a_friend(state, move)), Done())
        case _:
            choice = Next(state.waiting[0] if state.waiting else 0)
    return choice if choice in moves else rng.choice(moves)


@lru_cache(maxsize=4096)
def _first_press(cells: puzzles.Cells) -> Press:
    return Press(next(iter(puzzles.solution(cells)), 0))


def _worth_a_skill_point(state: Mansion, purpose: str) -> bool:
    me = state.mover
    pressing = {
        "obstacle": True,
        "attack": bool(known_goal(state).slay),
        "horror": 0 < me.sanity <= LOW,
        "evade": me.health <= LOW,
    }
    return me.skill > 0 and pressing.get(purpose, False)


def _arms_a_friend(state: Mansion, move: Move) -> bool:
    if not isinstance(move, Give):
        return False
    mine = weapons_among(state.story, state.investigator(move.giver).items)
    theirs = weapons_among(state.story, state.investigator(move.seat).items)
    return move.item in mine and len(mine) > len(theirs) + 1


def _best_step(state: Mansion, moves: Sequence[Move], rng: Random) -> Move:
    me = state.mover
    walker, room = Walker(state, me), state.room(me)
    errand = errand_of(state, walker)
    steps = walker.route(errand.spaces)
    away = steps.get(me.space or "", FAR)

    def worth(move: Any) -> float:
        kind = type(move)
        if kind is Walk:
            gained = STEP * (away - steps.get(move.space, FAR))
            return gained - 0.1 * STEP * (1 + 3 * len(state.monsters_at(move.space)))
        if kind is Explore and can_search(state, me, room):
            arriving = errand.search and away <= state.steps
            return NEEDED_SEARCH if arriving and not away else IDLE_SEARCH * (not arriving)
        if kind is Run and 0 < away < FAR and not state.steps and not _is_barred(state, errand):
            return RUN
        if kind is Attack:
            return _worth_of_attack(state, move)
        if kind is Use:
            return _worth_of_use(state, move.item, hurried=away > state.steps)
        return 0 if kind is Done else -1

    merits = [(worth(move), type(move) is Done, rng.random()) for move in moves]
    return moves[merits.index(max(merits))]


def _is_barred(state: Mansion, errand: Errand) -> bool:
    return any(state.story.plan.room_of[space] in state.barred for space in errand.spaces)


def _worth_of_attack(state: Mansion, move: Attack) -> float:
    monster, attack = state.monster(move.monster), way_of_attack(state, move.weapon)
    odds = chance(state, state.mover, attack.test)
    if monster.kind == known_goal(state).slay:
        return NEEDED_SEARCH * odds * attack.damage
    share = min(attack.damage / max(state.health_left(monster), 1), 1)
    return odds * share * (4 if monster.space == state.mover.space else 2.5)


def _worth_of_use(state: Mansion, item: str, *, hurried: bool) -> float:
    me, effect = state.mover, state.story.all_items[item].use
    if not effect:
        return -1
    sheet = BOX.characters[me.character]
    heals = effect.health > 0 and me.health <= min(LOW, sheet.health - effect.health)
    calms = effect.sanity > 0 and 0 < me.sanity <= min(LOW, sheet.sanity - effect.sanity)
    if heals or calms:
        return 3
    if effect.steps > 0 and hurried:
        return STEP * effect.steps
    return 0.3 * min(-effect.threat, state.threat) - 0.1
