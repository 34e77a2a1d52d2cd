"""Why a well-spelt move may not be on offer."""

from typing import Any

from boardkit.engine import Move

from .declaration import rules
from .geometry import TILES, least_turn, row_of
from .moves import (
    Challenge,
    Drop,
    Exit,
    Go,
    Ignore,
    Lead,
    Offer,
    Passage,
    Place,
    Return,
    Split,
    Stop,
    Try,
)
from .state import Maze

Reason = tuple[str, str, dict[str, Any]]
"""A clause, the key of a text, and the values for that text."""


@rules.explains
def not_on_offer(state: Maze, move: Move) -> Reason | None:
    match state.asked[0], move:
        case "place", Place(square, turn):
            return _why_not_there(state, square, turn)
        case "place", Go() | Stop() | Exit() | Passage() | Challenge():
            return "tile.place", "why.place_first", {}
        case "walk", Place() if state.is_complete():
            return "tile.place", "why.complete", {}
        case "walk", Place():
            return "tile.place", "why.one_tile", {}
        case "walk", Go():
            return "move.hedge", "why.edge", {}
        case "walk", Passage():
            return "passage.cut", "why.edge", {}
        case "walk", Try() | Offer():
            return "temple.trial", "why.no_temple", {}
        case "lead", Lead():
            return "character.move", "why.edge", {}
        case "split", Ignore():
            return "combat.ignore", "why.no_ignoring", {}
        case "split", Split():
            return "combat.split", "why.dice", {}
        case "temple", Try(trial):
            return "temple.trial", "why.other_temple", {"trial": trial}
        case "drop", Drop(item) if item in state.hero.items:
            return "item.slots", "why.no_swap", {}
        case "drop", Drop(item):
            return "item.slots", "why.not_carried", {"item": item}
        case "challenge", Go() | Stop() | Exit() | Passage() | Return():
            return "hades.challenge", "why.in_hades", {}
    return None


def _why_not_there(state: Maze, square: str, turn: int) -> Reason:
    assert state.drawn
    if square in state.tiles:
        return "tile.place", "why.taken", {"square": square}
    if row_of(square) in state.removed:
        return "zeus.collapse", "why.removed", {"square": square}
    same = Place(square, least_turn(TILES[state.drawn].shape, turn))
    return "tile.place", "why.same_turn", {"move": str(same)}
