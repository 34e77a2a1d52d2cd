"""What each house rule of exercises.toml must make true. None: the case stays as it was."""

from collections import Counter
from typing import TYPE_CHECKING

from ..cards import WARD
from ..moves import Cast, Reflect, Theft
from ..positions import all_cards

if TYPE_CHECKING:
    from boardkit.exercises import Case


def safe_seal(case: "Case") -> bool | None:
    move = case.move
    if isinstance(move, Theft) and case.before.mages[move.seat].mana[move.element] == "sealed":
        return not case.allowed
    return None


def lasting_ward(case: "Case") -> bool | None:
    move, before, after = case.move, case.before, case.after
    if not (isinstance(move, Cast | Reflect) and case.usual):
        return None
    if before.mages[move.seat].mana[move.target] != "warded":
        return None
    stays = after.mages[move.seat].mana == before.mages[move.seat].mana
    reshuffled = case.usual.luck != before.luck
    discarded = reshuffled or Counter([*after.discard, WARD]) == Counter(case.usual.discard)
    return stays and discarded and Counter(all_cards(after)) == Counter(all_cards(before))
