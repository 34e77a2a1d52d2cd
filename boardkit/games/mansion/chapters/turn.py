"""The round, and an investigator's turn."""

from collections.abc import Iterator

from boardkit.engine import Move
from boardkit.engine.core.state import Step

from ..declaration import rules
from ..moves import Attack, Done, Drop, Explore, Next, Run, Use, Walk
from ..state import Mansion
from ..story import HANDS
from .evading import needs_evade
from .movement import spaces_in_reach
from .stun import movement_steps, recover

ACTIONS = (Explore, Run, Use, Drop, Attack)
LONGEST_TURN = 100


@rules.follows("round.order", step="round")
def begin_round(state: Mansion) -> None:
    state.round += 1
    state.phase, state.stage = "investigators", None
    state.waiting = [investigator.seat for investigator in state.living]
    state.tell("round", number=state.round)
    state.then(("next_turn",))


@rules.follows("round.order", step="next_turn")
def investigators_then_keeper(state: Mansion) -> None:
    if len(state.waiting) > 1:
        state.then(("order", state.living[0].seat))
    elif state.waiting:
        state.then(("begin_turn", state.waiting[0]))
    else:
        state.then(("keeper_turn",))


@rules.offers("order", clause="round.order")
def offer_order(state: Mansion, seat: int) -> list[Move]:
    return [Next(investigator.seat) for investigator in state.living]


@rules.requires("round.order", of=Next)
def has_yet_to_play(state: Mansion, move: Next) -> bool:
    return move.seat in state.waiting


@rules.effect("round.order", of=Next)
def go_next(state: Mansion, move: Next) -> None:
    state.then(("begin_turn", move.seat))


def new_turn(state: Mansion) -> None:
    """Forget all that holds for one turn only."""
    state.turn += 1
    state.steps = state.extra_steps = state.actions = state.taken = 0
    state.began_stunned = state.chanted = False
    state.evaded, state.barred, state.horrified = [], [], []
    state.traded, state.roused, state.rooms_left = [], [], []


@rules.effect("turn.steps", step="begin_turn")
def begin_turn(state: Mansion, seat: int) -> None:
    investigator = state.investigator(seat)
    new_turn(state)
    state.tell("turn", who=investigator.character)
    state.active, state.waiting = seat, [other for other in state.waiting if other != seat]
    state.began_stunned = investigator.stun > 0
    state.steps, state.actions = movement_steps(state, investigator), state.knobs.action_steps
    state.then(("window", seat, "start"), ("go_on", seat), ("end_turn", seat), ("next_turn",))


@rules.follows("turn.steps", step="go_on")
def go_on_while_steps_last(state: Mansion, seat: int) -> None:
    if (state.steps or state.actions) and not turn_is_too_long(state):
        state.then(("turn", seat))


@rules.effect("turn.limit")
def turn_is_too_long(state: Mansion) -> bool:
    if state.taken < LONGEST_TURN:
        return False
    state.tell("cut_short", taken=state.taken)
    return True


@rules.offers("turn", clause="turn.steps")
def offer_steps(state: Mansion, seat: int) -> Iterator[Move]:
    investigator = state.investigator(seat)
    items, printed = dict.fromkeys(investigator.items), state.story.all_items
    weapons = [*(item for item in items if printed[item].attack), HANDS]
    yield from map(Walk, spaces_in_reach(state, investigator))
    yield from (Explore(), Run())
    yield from [Attack(monster.number, weapon) for monster in state.monsters for weapon in weapons]
    yield from map(Use, items)
    yield from map(Drop, items)
    yield Done()


def _kind_of_step(state: Mansion, move: Move) -> dict[str, bool]:
    return {"walking": isinstance(move, Walk)}


@rules.requires("turn.steps", of=(Walk, *ACTIONS), about=_kind_of_step)
def step_is_left(state: Mansion, move: Move) -> bool:
    return (state.steps if type(move) is Walk else state.actions) > 0


@rules.follows("turn.steps", of=Walk)
def take_movement_step(state: Mansion, move: Walk) -> None:
    seat = state.mover.seat
    state.steps = max(state.steps - 1, 0)
    state.taken += 1
    window = [("window", seat, "move")] if state.steps >= state.extra_steps else []
    state.extra_steps = min(state.extra_steps, state.steps)
    state.then(*evading(state, move), ("step", seat, move.space), *window, ("go_on", seat))


@rules.follows("turn.steps")
def take_action_step(state: Mansion, move: Move, *action: Step) -> None:
    seat = state.mover.seat
    state.actions = max(state.actions - 1, 0)
    state.taken += 1
    state.then(*evading(state, move), *action, ("window", seat, "action"), ("go_on", seat))


@rules.follows("evade.required")
def evading(state: Mansion, move: Move) -> list[Step]:
    if not state.monsters_at(state.mover.space):
        return []
    if needs_evade(state, move):
        return [("evade", state.mover.seat)]
    state.tell("no_evade", who=state.mover.character)
    return []


@rules.follows("turn.steps", of=Done)
def leave_the_rest_unused(state: Mansion, move: Done) -> None:
    """Every other move asks its question again. This one lets the agenda go on."""


@rules.follows("turn.steps", step="end_turn")
def end_turn(state: Mansion, seat: int) -> None:
    if state.began_stunned:
        recover(state, state.investigator(seat))
    state.steps = state.extra_steps = state.actions = 0
