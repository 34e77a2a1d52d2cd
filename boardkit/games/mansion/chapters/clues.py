"""The chain of clues, and the objective at its end."""

from ..declaration import rules
from ..state import Investigator, Mansion
from .effects import resolve_card
from .items import take


@rules.effect("clue.chain")
def read_clue(state: Mansion, finder: Investigator, clue: str) -> None:
    chain, gift = list(state.story.clue_by_id), state.story.clue_by_id[clue].gives
    state.clues.append(clue)
    state.leads[clue] = state.room(finder)
    state.read_out.append(("clue", clue))
    state.tell("clue", who=finder.character, clue=clue)
    if gift:
        take(state, finder, gift)
    if clue == chain[-1]:
        reveal_objective(state)
    else:
        follow_lead(state, chain[chain.index(clue) + 1])
    state.trigger("clue_found", finder.seat, clue)


@rules.follows("clue.chain")
def follow_lead(state: Mansion, clue: str) -> None:
    if clue not in state.leads:
        state.leads[clue] = state.hideouts[clue]
        state.read_out.append(("lead", state.leads[clue]))
        state.tell("lead", room=state.leads[clue])


@rules.follows("clue.chain")
def reveal_objective(state: Mansion) -> None:
    if state.objective and not state.revealed:
        state.revealed = True
        state.read_out.append(("objective", state.objective))
        state.tell("revealed", objective=state.objective)
        resolve_card(state, "objective", state.objective, state.living)
