"""The ways to reach a new moment: a deal, a move, an edit or rigged luck."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..core.events import StoredEvent
from ..core.luck import Luck
from ..core.move import Move
from ..core.state import State
from ..errors import BoardkitError, PositionError, RecordError, RuleError
from ..rules.declaration import SETUP
from .position import as_typed, set_out, to_position
from .rigging import rig
from .soundness import check_playable
from .tree import Cause, Moment

if TYPE_CHECKING:
    from ..play.game import Game

NO_CAUSE = Cause()


def deal(game: "Game", seed: int, *, logged: bool = False) -> State[Any]:
    """The bare state at a new match's first decision."""
    in_force = game._in_force
    in_force.declared._edition.set_apart_if_outdated()
    if not in_force.hooks.begins:
        raise RuleError(f"{in_force.title} has no set-up. Mark a function @rules.begins.")
    state = in_force.rules.state()._join(game, Luck(seed))
    state._journal = [] if logged else None
    with in_force.guarded():
        in_force.hooks.begins(state)
        if in_force.rules.triggers["setup"] == SETUP:
            State.trigger(state, "setup")
        in_force.referee.settle(state)
    return state


def playable(state: State[Any]) -> State[Any]:
    """A copy on which the rules may run."""
    if state.game._in_force.lacks_code:
        raise RecordError(
            "This match was played with a house rule, and a record keeps no code. "
            "To play on, open it with bk.open_match(path, game=house)."
        )
    state.game._in_force.declared._edition.set_apart_if_outdated()
    return state.copy()


def after_move(before: State[Any], move: Move | str) -> Moment:
    state, referee = playable(before), before.game._referee
    legal = referee.accept(state.copy(), move)
    assert state.to_move is not None
    cause = Cause(state.to_move, str(legal))
    if legal._private:
        side = tuple(state.side(state.to_move))
        cause = Cause(state.to_move, str(legal), legal._as_others_see_it(), side)
    state._journal = []
    referee.perform(state, legal)
    return moment_of(state, cause)


def after_edit(before: State[Any], position: Mapping[str, Any]) -> Moment:
    luck = playable(before).luck
    if "luck" not in (position := as_typed(position)):
        position = {**position, "luck": to_position(before)["luck"]}
    state = set_out(before.game, position, luck.seed)
    state._journal = [StoredEvent("engine.edited", ""), *(state._journal or ())]
    return moment_of(state)


def after_rigging(before: State[Any], name: str, values: Sequence[int | str]) -> Moment:
    state = playable(before)
    rigged = rig(state, name, values)
    state._journal = [StoredEvent("engine.rigged", "", {"name": name})]
    return moment_of(state, Cause(rig=(name, *rigged)))


@contextmanager
def explaining_faults(game: "Game", *, typed: bool) -> Iterator[None]:
    """No check finds every `typed` position that play would never reach, so say when one trips
    a rule."""
    try:
        with game._in_force.guarded():
            yield
    except BoardkitError:
        raise
    except Exception as fault:
        if not typed:
            raise
        raise PositionError(
            f"The rules cannot go on from here ({fault!r}). If the position was typed or "
            'edited, mend it, or leave its "agenda" out.'
        ) from fault


def moment_of(state: State[Any], cause: Cause = NO_CAUSE) -> Moment:
    """The state and its events for the history, unless the rules have left it unfit to go on."""
    events, state._journal = tuple(state._journal or ()), None
    check_playable(state)
    # A rule may have put a global list into the state, or may still hold a part of it.
    return Moment(state.copy(), events, cause)
