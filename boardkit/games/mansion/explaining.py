"""Which clause to cite for a move that is not even a candidate."""

from typing import Any

from boardkit.engine import Move

from .declaration import rules
from .moves import (
    Attack,
    Drop,
    Give,
    Hide,
    MythosMove,
    PlayTrauma,
    Prowl,
    Rouse,
    Strike,
    Summon,
    Use,
    Walk,
)
from .state import Mansion
from .story import HANDS


def no_lair(state: Mansion, kind: str) -> tuple[str, str, dict[str, Any]]:
    lairs = list(dict.fromkeys(state.story.keeper.lairs))
    return "keeper.actions", "lacks.lair", {"kind": kind, "lairs": lairs}


@rules.explains
def what_is_lacking(state: Mansion, move: Move) -> tuple[str, str, dict[str, Any]] | None:
    match state.asked[0], move:
        case "turn", Walk(space) if space == state.mover.space:
            return "move.adjacent", "lacks.elsewhere", {"space": space}
        case "turn", Walk(space):
            return "move.adjacent", "lacks.reach", {"space": space}
        case "prowl", Prowl(monster, space) if monster == state.asked[2]:
            stays = space == state.monster(monster).space
            return "move.adjacent", "lacks.elsewhere" if stays else "lacks.reach", {"space": space}
        case "hide", Hide(clue) if clue == state.asked[2]:
            rooms = list(state.story.clue_by_id[clue].rooms)
            return "setup.secret", "lacks.hideout", {"clue": clue, "rooms": rooms}
        case "spend", Summon(kind) if kind in state.story.keeper.summon:
            return no_lair(state, kind)
        case "strike", Strike():
            return "keeper.attacks", "lacks.prey", {}
        case "turn", Give(item):
            return "keeper.trade", "lacks.trading", {"item": item}
        case "turn", Use(item) | Drop(item):
            return "action.other", "lacks.item", {"item": item}
        case "trade", Give(item, giver) if item not in state.investigator(giver).items:
            return "keeper.trade", "lacks.item", {"item": item}
        case "trade", Give(item, giver, seat) if giver == seat:
            return "keeper.trade", "lacks.taker", {"item": item}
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
        case "discard", MythosMove() | PlayTrauma():
            return "keeper.hand_limit", "lacks.excess", {"deck": state.asked[2]}
        case _, PlayTrauma():
            return "trauma.play", "lacks.harm", {}
        case _, MythosMove() if state.phase == "keeper":
            return "mythos.not_own_turn", "refusal.mythos.not_own_turn", {}
        case _, MythosMove():
            return "mythos.window", "lacks.window", {}
    return None
