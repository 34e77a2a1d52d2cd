"""The keeper's turn, in its five steps."""

from collections.abc import Iterator
from typing import get_args

from boardkit.engine import Move

from ..declaration import rules
from ..moves import Chant, Done, Draw, Prowl, Rouse, Strike, Summon, playing
from ..state import KEEPER, Investigator, KeeperStage, Mansion, Monster
from .effects import add, summon
from .hand import draw
from .harm import lose
from .movement import move_monster, spaces_in_reach
from .turn import new_turn, turn_is_too_long

STAGES: tuple[KeeperStage, ...] = get_args(KeeperStage)
KeeperAction = Summon | Rouse | Draw | Chant


@rules.follows("keeper.steps", step="keeper_turn")
def begin_keepers_turn(state: Mansion) -> None:
    new_turn(state)
    state.phase = "keeper"
    state.tell("keeper_turn")
    state.then(*(("keeper", stage) for stage in STAGES), ("round",))


@rules.effect("keeper.steps", step="keeper")
def keeper_step(state: Mansion, stage: KeeperStage) -> None:
    state.stage = stage
    match stage:
        case "trade":
            state.then(("may_trade",))
        case "threat":
            add(state, "threat", state.knobs.threat_per_investigator * len(state.team))
        case "actions":
            state.then(("spend", KEEPER))
        case "attacks":
            state.then(*(("hunt", KEEPER, monster.number) for monster in state.monsters))
        case "time":
            let_time_pass(state)


@rules.offers("spend", clause="keeper.actions")
def offer_keeper_actions(state: Mansion, seat: int) -> Iterator[Move]:
    actions = state.story.keeper
    lairs = dict.fromkeys(actions.lairs)
    yield from [Summon(kind, lair) for kind in actions.summon for lair in lairs]
    yield from [Rouse(monster.number) for monster in state.monsters]
    yield from (Draw("mythos"), Draw("trauma"))
    yield from [Chant()] if actions.chant else []
    yield from map(playing, state.mythos_hand)
    yield Done()


def cost(state: Mansion, move: KeeperAction) -> int:
    actions = state.story.keeper
    if type(move) is Summon:
        return actions.summon[move.kind]
    if type(move) is Chant and actions.chant:
        return actions.chant.cost
    return actions.rouse if type(move) is Rouse else actions.draw


@rules.follows("keeper.actions")
def hindrance(state: Mansion, move: KeeperAction) -> str | None:
    """What stands in the way of a keeper action."""
    match move:
        case _ if cost(state, move) > state.threat:
            return "threat"
        case Summon() if len(state.monsters) >= state.knobs.monster_limit:
            return "limit"
        case Rouse() if move.monster in state.roused:
            return "roused"
        case Draw() if not any(state.cards(move.deck)[1:]):
            return "empty"
        case Chant() if state.chanted or not monsters_hold_the_altar(state):
            return "chant"
    return None


@rules.follows("keeper.actions")
def monsters_hold_the_altar(state: Mansion) -> bool:
    """Has the story's room for chanting a monster in it, and no investigator?"""
    room = state.story.keeper.chant.room if state.story.keeper.chant else ""
    return bool(state.monsters_in(room)) and not state.investigators_in(room)


def _why(state: Mansion, move: KeeperAction) -> dict[str, object]:
    chant = state.story.keeper.chant
    return {"why": hindrance(state, move), "cost": cost(state, move), "room": chant and chant.room}


@rules.requires("keeper.actions", of=(Summon, Rouse, Draw, Chant), about=_why)
def nothing_hinders(state: Mansion, move: KeeperAction) -> bool:
    return hindrance(state, move) is None


@rules.effect("keeper.actions", of=(Summon, Rouse, Draw, Chant))
def take_keeper_action(state: Mansion, move: KeeperAction) -> None:
    add(state, "threat", -cost(state, move))
    state.taken += 1
    if not turn_is_too_long(state):
        state.then(("spend", KEEPER))
    match move:
        case Summon():
            summon(state, move.kind, move.space)
        case Rouse():
            state.roused.append(move.monster)
            speed = state.species(state.monster(move.monster)).speed
            state.then(("prowl", KEEPER, move.monster, speed))
        case Draw():
            state.then(("hand_limit", move.deck))
            draw(state, move.deck)
        case Chant():
            state.chanted = True
            add(state, "omens", 1)


@rules.offers("prowl", clause="keeper.actions")
def offer_monster_steps(state: Mansion, seat: int, monster: int, steps_left: int) -> list[Move]:
    spaces = spaces_in_reach(state, state.monster(monster))
    return [*(Prowl(monster, space) for space in spaces), Done()]


@rules.follows("keeper.actions", of=Prowl)
def prowl(state: Mansion, move: Prowl) -> None:
    *_, steps_left = state.asked
    if steps_left > 1:
        state.then(("prowl", KEEPER, move.monster, steps_left - 1))
    move_monster(state, state.monster(move.monster), move.space)


@rules.follows("keeper.attacks", step="hunt")
def monster_attacks(state: Mansion, seat: int, monster: int) -> None:
    prey = state.investigators_at(state.monster(monster).space)
    if len(prey) > 1:
        state.then(("strike", KEEPER, monster))
    elif prey:
        strike(state, state.monster(monster), prey[0])


@rules.offers("strike", clause="keeper.attacks")
def offer_prey(state: Mansion, seat: int, monster: int) -> list[Move]:
    return [Strike(prey.seat) for prey in state.investigators_at(state.monster(monster).space)]


@rules.follows("keeper.attacks", of=Strike)
def strike_the_chosen(state: Mansion, move: Strike) -> None:
    *_, monster = state.asked
    strike(state, state.monster(monster), state.investigator(move.seat))


@rules.effect("keeper.attacks")
def strike(state: Mansion, monster: Monster, victim: Investigator) -> None:
    state.tell("strikes", kind=monster.kind, number=monster.number, who=victim.character)
    lose(state, victim, "health", state.species(monster).damage)


@rules.effect("keeper.time")
def let_time_pass(state: Mansion) -> None:
    add(state, "time", state.knobs.time_per_round)
    state.then(("event",))
