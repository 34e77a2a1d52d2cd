"""The keeper's turn, in its five steps."""

from collections.abc import Iterator
from typing import get_args

from boardkit.engine import Move

from ..declaration import rules
from ..moves import Chant, Done, Draw, Prowl, Rouse, Strike, Summon, playing
from ..offers import summonings
from ..state import KEEPER, Investigator, KeeperStage, Mansion, Monster
from .hand import draw
from .harm import lose
from .movement import move_monster, spaces_in_reach
from .pieces import add_tokens, is_below_monster_limit, summon
from .turn import count_and_ask_again, new_turn

STAGES: tuple[KeeperStage, ...] = get_args(KeeperStage)
KeeperAction = Summon | Rouse | Draw | Chant


@rules.follows("keeper.steps", step="keeper_turn")
def begin_keepers_turn(state: Mansion) -> None:
    new_turn(state)
    state.phase = "keeper"
    state.tell("keeper_turn")
    state.then(*(("keeper", stage) for stage in STAGES), ("round",))
    state.trigger("turn_start", KEEPER)


@rules.effect("keeper.steps", step="keeper")
def keeper_step(state: Mansion, stage: KeeperStage) -> None:
    state.stage = stage
    match stage:
        case "trade":
            state.then(("may_trade",))
        case "threat":
            add_tokens(state, "threat", threat_gained(state))
        case "actions":
            state.then(("spend", KEEPER))
        case "attacks":
            state.then(*(("hunt", KEEPER, monster.number) for monster in state.monsters))
        case "time":
            let_time_pass(state)


@rules.follows("keeper.steps")
def threat_gained(state: Mansion) -> int:
    return state.knobs.threat_per_investigator * len(state.team)


def cost(state: Mansion, move: KeeperAction) -> int:
    prices = state.story.keeper
    match move:
        case Summon():
            return prices.summon[move.kind]
        case Rouse():
            return prices.rouse
        case Chant() if prices.chant:
            return prices.chant.cost
    return prices.draw


def monsters_hold_the_altar(state: Mansion) -> bool:
    room = state.story.keeper.chant.room if state.story.keeper.chant else ""
    return bool(state.monsters_in(room)) and not state.investigators_in(room)


def _what_forbids(state: Mansion, move: KeeperAction) -> dict[str, object]:
    price, altar = cost(state, move), state.story.keeper.chant
    own = {Summon: "limit", Rouse: "roused", Draw: "empty", Chant: "chant"}[type(move)]
    why = "threat" if price > state.threat else own
    return {"why": why, "cost": price, "room": altar and altar.room}


@rules.requires("keeper.actions", of=(Summon, Rouse, Draw, Chant), about=_what_forbids)
def action_can_be_paid_and_taken(state: Mansion, move: KeeperAction) -> bool:
    if cost(state, move) > state.threat:
        return False
    match move:
        case Summon():
            return is_below_monster_limit(state)
        case Rouse():
            return move.monster not in state.roused
        case Draw():
            _, pile, discards = state.cards(move.deck)
            return bool(pile or discards)
        case Chant():
            return not state.chanted and monsters_hold_the_altar(state)


@rules.effect("keeper.actions", of=(Summon, Rouse, Draw, Chant))
def take_keeper_action(state: Mansion, move: KeeperAction) -> None:
    add_tokens(state, "threat", -cost(state, move))
    count_and_ask_again(state, ("spend", KEEPER))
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
            add_tokens(state, "omens", 1)


@rules.offers("spend", clause="keeper.actions")
def offer_keeper_actions(state: Mansion, seat: int) -> Iterator[Move]:
    yield from summonings(state.story)
    yield from [Rouse(monster.number) for monster in state.monsters]
    yield from (Draw("mythos"), Draw("trauma"))
    yield from [Chant()] if state.story.keeper.chant else []
    yield from map(playing, state.mythos_hand)  # For mythos.not_own_turn to refuse.
    yield Done()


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
    add_tokens(state, "time", state.knobs.time_per_round)
    state.then(("event",))
