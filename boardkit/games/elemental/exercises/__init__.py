"""What each house rule of exercises.toml must make true.

A state: the move must lead to exactly that. None: the case stays as it was.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from boardkit.engine import Game

from ..moves import Cast, Reflect, Theft
from ..state import Duel

if TYPE_CHECKING:
    from boardkit.exercises import Case


def safe_seal(case: "Case") -> bool | None:
    move = case.move
    if isinstance(move, Theft) and case.before.mages[move.seat].mana[move.element] == "sealed":
        return not case.allowed
    return None


def lasting_ward(case: "Case") -> Duel | None:
    move, before = case.move, case.before
    if not (isinstance(move, Cast | Reflect) and case.usual):
        return None
    if before.mages[move.seat].mana[move.target] != "warded":
        return None
    wanted: Duel = case.under(_with_lasting_wards(before.game))
    if case.allowed and sorted(case.after.discard) == sorted(wanted.discard):
        wanted.discard = case.after.discard  # No rule depends on the order of the discards.
    return wanted


@lru_cache(maxsize=1)
def _with_lasting_wards(game: Game) -> Game:
    return game.override(
        "spell.on_warded",
        effect=lambda original, state, mage, element, spell: state.discard.append(spell),
    )
