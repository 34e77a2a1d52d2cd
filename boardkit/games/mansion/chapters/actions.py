"""The action step: explore, run, use, drop or attack."""

from ..cards import WayOfAttack
from ..declaration import rules
from ..moves import Attack, Drop, Explore, Run, Use
from ..state import Mansion
from ..story import HANDS, NOTHING, OBSTACLE
from .clues import read_clue
from .effects import resolve_card
from .items import drop, take
from .locks import try_to_meet
from .turn import take_action_step


@rules.requires("action.explore", of=Explore)
def room_has_cards(state: Mansion, move: Explore) -> bool:
    room = state.room(state.mover)
    return bool(state.piles[room]) or room in state.dropped or room in state.obstacles


@rules.effect("action.explore", of=Explore)
def explore(state: Mansion, move: Explore) -> None:
    take_action_step(state, move, ("search", state.mover.seat))


@rules.follows("action.explore", step="search")
def search_room(state: Mansion, seat: int) -> None:
    investigator = state.investigator(seat)
    room = state.room(investigator)
    state.tell("explores", who=investigator.character, room=room)
    for item in state.dropped.pop(room, []):
        take(state, investigator, item)
    state.then(("obstacle" if room in state.obstacles else "turn_up", seat))


@rules.follows("action.explore", step="turn_up")
def turn_up_a_card(state: Mansion, seat: int) -> None:
    investigator = state.investigator(seat)
    room = state.room(investigator)
    if not state.piles[room]:
        return
    card = state.piles[room].pop(0)
    if card == OBSTACLE:
        state.obstacles.append(room)
        state.then(("obstacle", seat))
        return
    state.then(("turn_up", seat))
    if card == NOTHING:
        state.tell("finds_nothing", who=investigator.character)
    elif card in state.story.clue_by_id:
        read_clue(state, investigator, card)
    else:
        take(state, investigator, card)


@rules.follows("action.explore", step="obstacle")
def try_the_obstacle(state: Mansion, seat: int) -> None:
    investigator = state.investigator(seat)
    room = state.room(investigator)
    obstacle = state.story.rooms[room].obstacle
    assert obstacle
    state.tell("obstacle", room=room, key=obstacle.key)
    state.then(("obstacle_tried", seat))
    try_to_meet(state, investigator, room, obstacle)


@rules.follows("action.explore", step="obstacle_tried")
def go_on_if_it_gave_way(state: Mansion, seat: int) -> None:
    room = state.room(state.investigator(seat))
    state.tell("cleared" if state.passed else "blocked")
    if state.passed:
        state.obstacles = [other for other in state.obstacles if other != room]
        state.then(("turn_up", seat))


@rules.requires("action.other", of=Use)
def item_has_a_use(state: Mansion, move: Use) -> bool:
    return state.story.all_items[move.item].use is not None


@rules.effect("action.other", of=(Run, Use, Drop))
def other_action(state: Mansion, move: Run | Use | Drop) -> None:
    seat = state.mover.seat
    match move:
        case Run():
            take_action_step(state, move, ("run", seat))
        case Use():
            take_action_step(state, move, ("use", seat, move.item))
        case Drop():
            take_action_step(state, move, ("drop", seat, move.item))


@rules.follows("action.other", step="run")
def run(state: Mansion, seat: int) -> None:
    state.steps += state.knobs.run_steps
    state.extra_steps += state.knobs.run_steps
    state.tell("runs", who=state.investigator(seat).character)


@rules.follows("action.other", step="use")
def use(state: Mansion, seat: int, item: str) -> None:
    investigator, printed = state.investigator(seat), state.story.all_items[item]
    state.tell("uses", who=investigator.character, item=item)
    if printed.kind == "supply" and item in investigator.items:
        investigator.items.remove(item)
    state.passed = True
    state.then(("used", seat, item))
    if printed.test:
        state.then(("test", seat, printed.test, "spell"))


@rules.follows("action.other", step="used")
def item_works_if_passed(state: Mansion, seat: int, item: str) -> None:
    if state.passed:
        resolve_card(state, "item", item, [state.investigator(seat)])


@rules.follows("action.other", step="drop")
def put_down(state: Mansion, seat: int, item: str) -> None:
    if item in state.investigator(seat).items:
        drop(state, state.investigator(seat), item)


@rules.follows("action.attack")
def way_of_attack(state: Mansion, weapon: str) -> WayOfAttack:
    if weapon == HANDS:  # Built unchecked: unlike a weapon, hands may do no damage.
        return WayOfAttack.model_construct(test="strength", damage=state.knobs.bare_hands_damage)
    attack = state.story.all_items[weapon].attack
    assert attack
    return attack


def _reach(state: Mansion, move: Attack) -> dict[str, bool]:
    return {"ranged": way_of_attack(state, move.weapon).ranged}


@rules.requires("action.attack", of=Attack, about=_reach)
def monster_is_in_range(state: Mansion, move: Attack) -> bool:
    attacker, monster = state.mover, state.monster(move.monster)
    if state.knobs.attack_anywhere or monster.space == attacker.space:
        return True
    same_room = state.room(monster) == state.room(attacker)
    return same_room and way_of_attack(state, move.weapon).ranged


@rules.effect("action.attack", of=Attack)
def attack(state: Mansion, move: Attack) -> None:
    attacker, kind = state.mover, state.monster(move.monster).kind
    state.tell("attacks", who=attacker.character, kind=kind, number=move.monster, item=move.weapon)
    test = ("test", attacker.seat, way_of_attack(state, move.weapon).test, "attack")
    take_action_step(state, move, test, ("attack_tried", attacker.seat, move.monster, move.weapon))


@rules.follows("action.attack", step="attack_tried")
def wound_if_passed(state: Mansion, seat: int, monster: int, weapon: str) -> None:
    target, damage = state.monster(monster), way_of_attack(state, weapon).damage
    if not state.passed:
        state.tell("misses", who=state.investigator(seat).character)
        return
    target.wounds += damage
    left = max(state.health_left(target), 0)
    state.tell("hits", kind=target.kind, number=monster, damage=damage, left=left)
    if not left:
        state.monsters.remove(target)
        state.slain.append(target.kind)
        state.evaded = [number for number in state.evaded if number != monster]
        state.trigger("monster_slain", seat, target.kind)
