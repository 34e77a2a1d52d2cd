"""Being stunned."""

from ..declaration import rules
from ..sheet import attribute_of
from ..state import Investigator, Mansion


@rules.follows("stun.no_stack")
def tokens_in_force(state: Mansion, investigator: Investigator) -> int:
    """A stun received in one's own turn does nothing until that turn is over."""
    own_turn = state.phase == "investigators" and state.active == investigator.seat
    return 0 if own_turn and not state.began_stunned else investigator.stun


@rules.effect("stun.move")
def movement_steps(state: Mansion, investigator: Investigator) -> int:
    if not investigator.stun:
        return state.knobs.movement_steps
    steps = min(state.knobs.stunned_steps, state.knobs.movement_steps)
    state.tell("slowed", who=investigator.character, steps=steps)
    return steps


@rules.effect("stun.penalty")
def stun_penalty(state: Mansion, investigator: Investigator) -> int:
    return state.knobs.stun_penalty * tokens_that_count(state, investigator)


@rules.follows("stun.penalty")
def announce_penalty(state: Mansion, investigator: Investigator) -> None:
    if tokens := tokens_in_force(state, investigator):
        state.tell("penalty", who=investigator.character, penalty=stun_penalty(state, investigator))
        if tokens > 1:
            counted = tokens_that_count(state, investigator)
            state.tell("stun_counted", tokens=tokens, counted=counted)


@rules.effect("stun.no_stack")
def tokens_that_count(state: Mansion, investigator: Investigator) -> int:
    return min(tokens_in_force(state, investigator), 1)


@rules.follows("stun.no_stack")
def change_stun(state: Mansion, investigator: Investigator, tokens: int) -> None:
    investigator.stun = max(investigator.stun + tokens, 0)
    state.tell("stun", who=investigator.character, total=investigator.stun)


@rules.follows("stun.no_stack")
def recover(state: Mansion, investigator: Investigator) -> None:
    investigator.stun = max(investigator.stun - 1, 0)
    state.tell("recovers", who=investigator.character, left=investigator.stun)


@rules.effect("stun.not_puzzles")
def puzzle_moves(state: Mansion, investigator: Investigator) -> int:
    if tokens_in_force(state, investigator):
        state.tell("clear_headed", who=investigator.character)
    return attribute_of(state, investigator, "intellect")
