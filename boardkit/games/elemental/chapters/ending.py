"""How a match ends."""

from ..declaration import rules
from ..state import Duel


@rules.effect("win.archmage", watches="moves")
def crown_archmage(state: Duel) -> None:
    for mage in state.mages:
        if len(mage.pure()) >= state.knobs.elements_to_win:
            state.tell("archmage", seat=mage.seat)
            state.finish("win.archmage", mage.seat)
            return


@rules.effect("end.limit")
def end_if_time_is_up(state: Duel) -> None:
    if state.turn >= state.knobs.max_turns:
        state.tell("time_up", turns=state.turn)
        state.finish("end.limit")
