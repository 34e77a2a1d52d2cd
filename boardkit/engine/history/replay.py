"""Playing a history again, under other rules or under today's."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..core.memory import copied
from ..core.state import State
from ..errors import KnobError, PositionError
from .changes import applied, changes
from .position import check_possible, to_position
from .steps import after_edit, after_move, after_rigging, deal, explaining_faults
from .tree import History, Moment

if TYPE_CHECKING:
    from ..play.game import Game


def under(game: "Game", state: State[Any]) -> State[Any]:
    """A copy of the state, to be played by another game's rules."""
    twin = state.copy()
    twin.game, twin.knobs = game, game.knobs
    old, new = state.game._in_force.memory, game._in_force.memory
    if old or new:  # A rule's memory comes and goes with the rule.
        kept = {k: v for k, v in (twin._house or {}).items() if k in new or k not in old}
        twin._house = copied({k: v for k, v in new.items() if k not in old}) | kept
    return twin


def line_under(game: "Game", history: History, last: int) -> History:
    """The current branch up to step `last`, as a history of `game`."""
    line = history.line[: last + 1]
    first, *rest = [replace(m, state=under(game, m.state), sequels=[]) for m in line]
    twin = History(first, dealt=history.dealt)
    for moment in rest:
        twin.add(moment)
    return twin


def continued_under(game: "Game", history: History, step: int) -> History:
    """A copy of the history up to `step`, which goes on from there under `game`."""
    if (at_setup := setup_changes(history.game, game)) and step:
        raise KnobError(
            f"{', '.join(at_setup)} acts at set-up, so it restarts the match. Use start=0."
        )
    twin = line_under(game, history, step)
    twin.rules_from = step
    check_possible(twin.now.state.copy(), f"Under the other rules, step {step}")
    return twin


def setup_changes(old: "Game", new: "Game") -> list[str]:
    """The knobs that act at set-up, and differ."""
    before, after = old._in_force, new._in_force
    setups = (name for name, spec in after.knob_specs.items() if spec.setup)
    return [name for name in setups if after.values[name] != before.values[name]]


def repeated(state: State[Any], before: Moment, moment: Moment) -> Moment:
    """Do from `state` what led from `before` to `moment`."""
    cause = moment.cause
    if cause.move is not None:
        return after_move(state, cause.move)
    if cause.rig:
        return after_rigging(state, str(cause.rig[0]), cause.rig[1:])
    edits = list(changes(to_position(before.state), to_position(moment.state)))
    try:
        position = applied(to_position(state), edits)
    except ValueError as fault:
        raise PositionError(f"The edit cannot be made again: {fault}.") from None
    return after_edit(state, position)


def played_again(before: Moment, moment: Moment, game: "Game | None" = None) -> Moment:
    """Where what led from `before` to `moment` leads now, or leads under another game's rules."""
    game = game or before.state.game
    with explaining_faults(game, typed=True):
        return repeated(under(game, before.state), before, moment)


def first_drift(history: History) -> int | None:
    """The first step, on any branch, that the match's game would now play differently."""
    step = 0
    try:
        first = history.line[0].state
        if history.dealt and not history.rules_from and deal(history.game, history.seed) != first:
            return 0
        for fork, line in history.lines():
            for step in range(max(fork, history.rules_from) + 1, len(line)):
                if played_again(line[step - 1], line[step]).state != line[step].state:
                    return step
    except Exception:  # Whatever today's rules do with an old match, it must still open.
        return step
    return None
