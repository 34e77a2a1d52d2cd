"""Which clause to cite for a move that is not even a candidate."""

from typing import Any

from boardkit.engine import Move

from .declaration import rules
from .moves import Attack, Drop, Give, MythosMove, PlayTrauma, Prowl, Rouse, Use, Walk
from .state import Mansion
from .story import HANDS


@rules.explains
def what_is_lacking(state: Mansion, move: Move) -> tuple[str, str, dict[str, Any]] | None:
    match state.asked[0], move:
        case "turn", Walk(space):
            return "move.adjacent", "lacks.reach", {"space": space}
        case "prowl", Prowl(monster, space) if monster == state.asked[2]:
            return "move.adjacent", "lacks.reach", {"space": space}
        case "turn", Use(item) | Drop(item):
            return "action.other", "lacks.item", {"item": item}
        case "trade", Give(item, giver) if item not in state.investigator(giver).items:
            return "keeper.trade", "lacks.item", {"item": item}
        case "turn", Attack(_, weapon) if weapon not in (HANDS, *state.mover.items):
            return "action.attack", "lacks.item", {"item": weapon}
        case "turn", Attack(monster):
            return "action.attack", "lacks.monster", {"monster": monster}
        case "spend", Rouse(monster):
            return "keeper.actions", "lacks.monster", {"monster": monster}
        case "mythos", MythosMove():
            return "mythos.window", "lacks.card", {}
        case "trauma", PlayTrauma():
            return "trauma.play", "lacks.card", {}
        case _, MythosMove() if state.phase == "keeper":
            return "mythos.not_own_turn", "refusal.mythos.not_own_turn", {}
        case _, MythosMove():
            return "mythos.window", "clause.mythos.window", {}
    return None
