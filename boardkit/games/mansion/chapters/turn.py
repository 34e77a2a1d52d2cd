"""The round, and an investigator's turn."""

from collections.abc import Iterator

from boardkit.engine import Move
from boardkit.engine.core.state import Step

from ..declaration import rules
from ..moves import Attack, Done, Drop, Explore, Next, Run, Use, Walk
from ..offers import weapons_among
from ..state import KEEPER, Mansion
from ..story import HANDS
from .evading import evade_tests
from .movement import spaces_in_reach
from .mythos import window_unless_running
from .stun import movement_steps, recover

ACTIONS = (Explore, Run, Use, Drop, Attack)
LONGEST_TURN = 100


@rules.follows("round.order", step="round")
def begin_round(state: Mansion) -> None:
    if state.round:
        state.trigger("turn_end", KEEPER)
    state.round += 1
    state.phase, state.stage = "investigators", None
    state.waiting = [investigator.seat for investigator in state.living]
    state.tell("round", number=state.round)
    state.then(("next_turn",))
    if state.round == 1:
        state.trigger("setup")
    state.trigger("round_start")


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


@rules.follows("round.order")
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
    state.active = seat
    state.waiting = [other for other in state.waiting if other != seat]
    state.began_stunned = investigator.stun > 0
    state.steps = movement_steps(state, investigator)
    state.actions = state.knobs.action_steps
    mythos_window = ("window", seat, "start")
    state.then(mythos_window, ("go_on", seat), ("end_turn", seat), ("next_turn",))
    state.trigger("turn_start", seat)
    state.trigger("investigator_turn", seat)


def _kind_of_step(state: Mansion, move: Move) -> dict[str, bool]:
    return {"walking": isinstance(move, Walk)}


@rules.requires("turn.steps", of=(Walk, *ACTIONS), about=_kind_of_step)
def step_is_left(state: Mansion, move: Move) -> bool:
    return (state.steps if isinstance(move, Walk) else state.actions) > 0


@rules.follows("turn.steps", of=Walk)
def take_movement_step(state: Mansion, move: Walk) -> None:
    walk = ("step", state.mover.seat, move.space)
    mythos_window = window_unless_running(state)
    change_steps(state, -1)
    take_step(state, move, walk, *mythos_window)


@rules.follows("turn.steps")
def take_action_step(state: Mansion, move: Move, *action: Step) -> None:
    mythos_window = ("window", state.mover.seat, "action")
    state.actions = max(state.actions - 1, 0)
    take_step(state, move, *action, mythos_window)


@rules.follows("turn.steps")
def take_step(state: Mansion, move: Move, *parts: Step) -> None:
    """Evade any monster, do what the step is for, and go on with the turn."""
    state.taken += 1
    state.then(*evade_tests(state, move), *parts, ("go_on", state.mover.seat))


@rules.follows("turn.steps")
def change_steps(state: Mansion, steps: int) -> None:
    """Movement steps that are gained are extra, and the extra ones are used last."""
    state.steps = max(state.steps + steps, 0)
    state.extra_steps = min(state.extra_steps + max(steps, 0), state.steps)


@rules.follows("turn.steps", step="go_on")
def go_on_while_steps_last(state: Mansion, seat: int) -> None:
    if (state.steps or state.actions) and not turn_is_too_long(state):
        state.then(("turn", seat))


@rules.offers("turn", clause="turn.steps")
def offer_steps(state: Mansion, seat: int) -> Iterator[Move]:
    investigator = state.investigator(seat)
    items = dict.fromkeys(investigator.items)
    weapons = [*weapons_among(state.story, items), HANDS]
    yield from map(Walk, spaces_in_reach(state, investigator))
    yield from (Explore(), Run())
    yield from [Attack(monster.number, weapon) for monster in state.monsters for weapon in weapons]
    yield from map(Use, items)
    yield from map(Drop, items)
    yield Done()


@rules.follows("turn.steps", of=Done)
def leave_the_rest_unused(state: Mansion, move: Done) -> None:
    """Every other move asks its question again. This one lets the agenda go on."""


@rules.follows("turn.steps", step="end_turn")
def end_turn(state: Mansion, seat: int) -> None:
    state.trigger("turn_end", seat)
    if state.began_stunned:
        recover(state, state.investigator(seat))
    state.steps = state.extra_steps = state.actions = 0


@rules.effect("turn.limit")
def turn_is_too_long(state: Mansion) -> bool:
    if state.taken < LONGEST_TURN:
        return False
    state.tell("cut_short", taken=state.taken)
    return True


@rules.follows("turn.limit")
def count_and_ask_again(state: Mansion, question: Step) -> None:
    """After a trade or a keeper action."""
    state.taken += 1
    if not turn_is_too_long(state):
        state.then(question)
