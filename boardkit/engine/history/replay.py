"""Playing a history again, under other rules or under today's."""

from typing import TYPE_CHECKING, Any

from ..core.state import State
from ..errors import PositionError
from ..play.match import Match
from .changes import applied, changes
from .position import to_position
from .tree import Moment

if TYPE_CHECKING:
    from ..play.game import Game


def under(game: "Game", state: State[Any]) -> State[Any]:
    """A copy of the state, to be played by another game's rules."""
    twin = state.copy()
    twin.game, twin.knobs = game, game.knobs
    return twin


def repeat(match: Match, before: Moment, moment: Moment) -> None:
    """Do in `match` what led from `before` to `moment`."""
    cause = moment.cause
    if cause.move is not None:
        match.play(cause.move)
    elif cause.rig:
        match.rig(str(cause.rig[0]), *cause.rig[1:])
    else:
        edits = list(changes(to_position(before.state), to_position(moment.state)))
        try:
            match.edit(applied(match.position(), edits))
        except ValueError as fault:
            raise PositionError(f"The edit cannot be made again: {fault}.") from None


def played_again(before: Moment, moment: Moment, game: "Game | None" = None) -> Moment:
    """Where what led from `before` to `moment` leads now, or leads under another game's rules."""
    again = Match(Moment(under(game or before.state.game, before.state), ()), dealt=False)
    repeat(again, before, moment)
    return again._history.now


def first_drift(match: Match) -> int | None:
    """The first step, on any branch, that the match's game would now play differently."""
    step = 0
    try:
        first = match._history.line[0].state
        if match._dealt and not match._rules_from and match.game._deal(match.seed) != first:
            return 0
        for fork, line in match._history.lines():
            for step in range(max(fork, match._rules_from) + 1, len(line)):
                if played_again(line[step - 1], line[step]).state != line[step].state:
                    return step
    except Exception:  # Whatever today's rules do with an old match, it must still open.
        return step
    return None
