"""The turn: one action, or a pass if there is none, and then the next mage."""

from collections.abc import Iterator

from boardkit.engine import Move

from ..declaration import rules
from ..moves import Meditate, Pass
from ..offers import card_moves, in_order
from ..state import Duel
from .ending import end_if_time_is_up
from .rituals import take_extra_turn


@rules.effect("turn.action")
def next_mage(state: Duel, seat: int) -> int:
    return (seat + 1) % len(state.mages)


@rules.follows("turn.action", step="turn")
def begin_turn(state: Duel, seat: int) -> None:
    end_if_time_is_up(state)
    if not state.result:
        state.turn += 1
        state.then(("act", seat), ("end_turn", seat))
        state.trigger("turn_start", seat)


@rules.offers("act", clause="turn.action")
def actions(state: Duel, seat: int) -> Iterator[Move]:
    """Discard or play a card that you hold, or meditate. Each action's clause says if you may."""
    mage = state.mages[seat]
    yield from card_moves(state, mage)
    yield from map(Meditate, in_order(mage.mana))
    yield Pass()


@rules.follows("turn.action", step="end_turn")
def end_turn(state: Duel, seat: int) -> None:
    """It is the next mage's turn. Only a binding puts anything before that."""
    state.trigger("turn_end", seat)
    if state.extra_turn:
        take_extra_turn(state, seat)
    elif state.bound:
        state.then(("release", seat), ("turn", next_mage(state, seat)))
    else:
        state.then(("turn", next_mage(state, seat)))


@rules.requires("turn.pass", of=Pass)
def nothing_else_to_do(state: Duel, move: Pass) -> bool:
    others = (action for action in actions(state, state.mage.seat) if action != move)
    return not any(state.allows(action) for action in others)


@rules.effect("turn.pass", of=Pass)
def pass_turn(state: Duel, move: Pass) -> None:
    state.tell("passed", seat=state.mage.seat)
    state.then(("draw", state.mage.seat))
