"""What a click that is no gesture was meant as: a move for the rules to judge, or a reason."""

from typing import Any

from boardkit.engine import Move, Scene

from ..chapters.actions import way_of_attack
from ..declaration import rules
from ..explaining import no_lair
from ..floorplan import Space
from ..moves import Attack, Give, Hide, PlayTrauma, Prowl, Strike, Summon, Walk, playing
from ..state import Investigator, Monster
from .gestures import HOUSE, keeper_aims, menus
from .sight import Sight

Meant = Move | tuple[str, str, dict[str, Any]] | None
Target = Space | Monster | Investigator

WAITING_FOR = {
    "continue": "setup.story",
    "order": "round.order",
    "test": "test.attribute",
    "trade": "keeper.trade",
    "spend": "keeper.actions",
    "strike": "keeper.attacks",
    "discard": "keeper.hand_limit",
    "mythos": "mythos.window",
    "trauma": "trauma.play",
}
"""For each decision in which the map must wait, the clause that says what comes first."""


@rules.means
def meant(scene: Scene, clicks: list[str]) -> Meant:
    """A button or a card answers for itself, whatever is in hand."""
    sight, (*in_hand, name) = Sight(scene), clicks
    target = _target(sight, name)
    match in_hand[0].split() if in_hand else [], name.split():
        case ["item", giver, item], ["item", taker, _] if giver != taker:
            return Give(item, int(giver), int(taker))
        case ["monster", _], ["item", _, item]:
            return _attack_with(sight, item, _monster(sight, in_hand[0]))
        case ["item", giver, item], _ if target:
            return _with_an_item(sight, item, sight.state.investigator(int(giver)), target)
        case ["monster", _], _ if isinstance(target, str | Investigator):
            return _with_a_monster(sight, _monster(sight, in_hand[0]), target)
        case ["item", _, item], ["house"]:
            return "keeper.trade", "lacks.taker", {"item": item}
        case ["summon", kind], _ if target and (space := _space_of(target)):
            return Summon(kind, space)
        case ["summon", kind], ["house"]:
            return no_lair(sight.state, kind)
        case ["rouse"], _ if target or name == HOUSE:
            return "keeper.actions", "lacks.rousing", {}
        case _, ["card", card]:
            return playing(card) if card in sight.state.knobs.all_mythos else PlayTrauma(card)
    return _with_empty_hands(sight, name, target)


def _target(sight: Sight, name: str) -> Target | None:
    match name.split():
        case ["monster", _]:
            return _monster(sight, name)
        case ["investigator", seat]:
            return sight.state.investigator(int(seat))
    return name if name in sight.story.plan.room_of else None


def _monster(sight: Sight, name: str) -> Monster:
    return sight.state.monster(int(name.removeprefix("monster ")))


def _space_of(target: Target) -> Space | None:
    return target if isinstance(target, str) else target.space


def _with_empty_hands(sight: Sight, name: str, target: Target | None) -> Meant:
    if choices := (menus(sight) | keeper_aims(sight)).get(name):
        return max(choices.values(), key=lambda move: _is_the_best_try(sight, move))
    match sight.decision, target:
        case "turn", str(space):
            return Walk(space)
        case "prowl", str(space):
            return Prowl(sight.asked[2], space)
        case "hide", str(space):
            return Hide(sight.asked[2], sight.story.plan.room_of[space])
        case "strike", Investigator(seat=seat):
            return Strike(seat)
        case decision, _ if decision in WAITING_FOR and (target or name == HOUSE):
            return WAITING_FOR[decision], f"first.{decision}", {}
    return None


def _is_the_best_try(sight: Sight, move: Move) -> bool:
    """Of moves that are all forbidden, the one that comes nearest has the reason that matters."""
    state = sight.state
    if isinstance(move, Attack):
        return way_of_attack(state, move.weapon).ranged
    if isinstance(move, Give):
        return state.investigator(move.giver).space == state.investigator(move.seat).space
    return False


def _attack_with(sight: Sight, item: str, monster: Monster) -> Meant:
    if sight.story.all_items[item].attack:
        return Attack(monster.number, item)
    return "action.attack", "lacks.weapon", {"item": item}


def _with_an_item(sight: Sight, item: str, holder: Investigator, target: Target) -> Meant:
    state = sight.state
    if isinstance(target, Investigator):
        return Give(item, holder.seat, target.seat)
    if sight.decision == "trade":
        others = [one for one in state.investigators_at(_space_of(target)) if one is not holder]
        if isinstance(target, str) and len(others) == 1:
            return Give(item, holder.seat, others[0].seat)
        return "keeper.trade", "lacks.taker", {"item": item}
    if isinstance(target, Monster):
        return _attack_with(sight, item, target)
    if sight.story.all_items[item].attack and len(there := state.monsters_at(target)) == 1:
        return Attack(there[0].number, item)
    room = sight.story.plan.room_of[target]
    lock = sight.story.rooms[room].lock
    if room in state.locks and lock and lock.key == item:
        return Walk(target)
    return "action.other", "lacks.here", {"item": item}


def _with_a_monster(sight: Sight, monster: Monster, target: Space | Investigator) -> Meant:
    if target == monster.space:
        return Walk(monster.space)
    return "action.attack", "lacks.attack", {"kind": monster.kind, "number": monster.number}
