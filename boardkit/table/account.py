"""The account: all that has happened since the viewer's own last decision."""

from boardkit.draw.markup import Html, join, tag
from boardkit.engine import Event
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.history.tree import Moment
from boardkit.engine.internal import history_of, in_force

from .screen import Screen
from .wording import clause_title


def first_step(screen: Screen, viewer: Viewer) -> int:
    """That of the viewer's last decision, unless nothing has been told since then. One who makes
    none is told of the latest turn."""
    history = history_of(screen.match)
    line, step = history.line, history.step
    if screen.shown.tour_step is not None:
        return 0
    side = screen.side(viewer) if isinstance(viewer, int) else screen.humans
    if own := [seat for seat in screen.humans if seat in side]:
        told = bool(line[step].events)
        while step and not (told and _decided(screen, line[step], own)):
            step -= 1
            told = told or bool(line[step].events)
    else:
        while step > 1 and line[step - 2].state.turn == line[history.step - 1].state.turn:
            step -= 1
    return step


def _decided(screen: Screen, moment: Moment, seats: list[int]) -> bool:
    return moment.cause.seat in seats and screen.live.was_decided(moment)


def events_of(screen: Screen, viewer: Viewer) -> list[Event]:
    history = history_of(screen.match)
    steps = range(first_step(screen, viewer), history.step + 1)
    return [event for step in steps for event in history.events(step, viewer)]


def sentence(screen: Screen, event: Event, *, is_new: bool = False) -> Html:
    """An event, which leads to its clause."""
    game = screen.live.match.game
    kinds = ["bk-important"] * (event.key in in_force(game).important_events) + ["bk-new"] * is_new
    return tag(
        "span",
        event.text(screen.lang),
        class_=" ".join(kinds) or None,
        data_act="clause" if event.clause else None,
        data_arg=event.clause,
        title=clause_title(game, event.clause, screen.lang),
    )


def account(screen: Screen, viewer: Viewer) -> Html:
    events, note = events_of(screen, viewer), history_of(screen.match).now.note
    told = [[sentence(screen, e, is_new=e.step == events[-1].step), " "] for e in events]
    return join(told, note and tag("mark", note))
