"""A whole Table: a Screen with a board, a timeline and a drawer of panels."""

from boardkit.engine import Match
from boardkit.engine.core.secrets import EVERYONE, Viewer
from boardkit.engine.internal import history_of
from boardkit.engine.play.whatif import WhatIf

from .board import BoardPart
from .drawer import Drawer
from .live_match import LiveMatch
from .players import HUMAN
from .roles import OWNER, Role
from .scheduler import Scheduler
from .screen import Screen
from .timeline import TimelinePart


def table_on(live: LiveMatch, viewer: Viewer, lang: str = "en", role: Role = OWNER) -> Screen:
    screen = Screen(live, viewer, lang, role)
    screen.parts = {"board": BoardPart(screen), "timeline": TimelinePart(screen)}
    screen.parts["drawer"] = Drawer(screen)
    return screen


def first_viewer(live: LiveMatch) -> Viewer:
    """The human who is to move, or else the first. An example for humans shows everything."""
    match, humans = live.match, live.humans
    if history_of(match).example and len(humans) == len(live.players):
        return EVERYONE
    return match.to_move if match.to_move in humans else next(iter(humans), None)


def side_by_side(what_if: WhatIf, viewer: Viewer, lang: str, scheduler: Scheduler) -> Screen:
    """Both boards of a what-if on one timeline, standing at the first difference."""
    match: Match = what_if.original
    match.goto(match.last_step if what_if.step is None else what_if.step)
    screen = Screen(LiveMatch(match, HUMAN, scheduler, frozen=True), viewer, lang, what_if=what_if)
    screen.parts = {"board": BoardPart(screen), "timeline": TimelinePart(screen)}
    return screen
