"""Checks on a record that was changed by hand. One that is as it was saved gets none of them,
so that no stricter check can ever refuse it."""

from contextlib import suppress

from ..core.secrets import EVERYONE, Viewer
from ..errors import RecordError
from ..history.position import as_typed, check_agenda, check_possible, to_position
from ..history.replay import played_again
from ..history.tree import History, Moment
from .match import Match


def vet(match: Match, moments: list[Moment]) -> None:
    """Refuse the first step that is impossible, or that cannot be shown."""
    before = {sequel: moment for moment in moments for sequel in moment.sequels}
    for index, moment in enumerate(moments):
        where, state = f"steps[{index}]", moment.state
        as_typed(to_position(state), where)
        for seat in (moment.cause.seat, *moment.cause.seen_by):
            if seat is not None and not 0 <= seat < match.game.seats:
                raise RecordError(f"{where}: there is no seat {seat}.")
        check_agenda(state, where)
        check_possible(state, where)
        if not (index and _is_as_played(before[moment], moment)):
            _try_showing(moment, where)


def _is_as_played(before: Moment, moment: Moment) -> bool:
    with suppress(Exception):
        again = played_again(before, moment)
        return (again.state, again.events) == (moment.state, moment.events)
    return False


def _try_showing(moment: Moment, where: str) -> None:
    alone = Match(History(Moment(moment.state, moment.events), dealt=False))
    viewers: list[Viewer] = [None, EVERYONE, *range(alone.game.seats)]
    try:
        for viewer in viewers:
            alone.svg(viewer)
            repr(alone.log_for(viewer))
        if not alone.game._in_force.lacks_code:
            alone.moves()
    except Exception as fault:
        raise RecordError(
            f"{where} was changed by hand, and cannot be shown ({type(fault).__name__}: {fault}). "
            "Take the change back."
        ) from fault
