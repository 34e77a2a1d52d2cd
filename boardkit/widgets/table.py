"""The Table: a board, a timeline and a drawer of panels, all on one match."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Real
from typing import Literal

from boardkit.engine import BoardkitError, Game, Match
from boardkit.engine.core.secrets import EVERYONE, Viewer
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import history_of
from boardkit.engine.play.whatif import WhatIf
from boardkit.engine.text.texts import check_language
from boardkit.table.assembly import first_viewer, side_by_side, table_on
from boardkit.table.comparison import still_picture
from boardkit.table.drawer import check_panel
from boardkit.table.live_match import LiveMatch
from boardkit.table.opening import open_on
from boardkit.table.players import HUMAN, Player, saved_players
from boardkit.table.scheduler import ThreadScheduler
from boardkit.table.tour import show_step

from .shell import Shell


class Table(Shell):
    """Play or watch a match by clicking.

    what: a game, which is dealt with `seed`, or a match.
    seats: for each seat "human", a bot's name or a bot. Left out, a game has one human against
        greedy bots, a saved match has those who played it, and any other match has humans only.
    viewer: whose secrets show: a seat, None for an onlooker, or "all". Left out, the human to
        move, or else the first human.
    panel: the panel that starts open.
    pace: the seconds that bots leave for reading a short sentence.
    projector: start with the board, the timeline and the current clause filling the screen.
    tour: start with "Learn to play".
    """

    def __init__(
        self,
        what: Game | Match,
        seats: Player | Sequence[Player] | None = None,
        lang: str = "en",
        *,
        seed: int | None = None,
        viewer: Viewer | Literal["auto"] = "auto",
        panel: str | None = None,
        pace: float = 0.7,
        projector: bool = False,
        tour: bool = False,
    ) -> None:
        if not isinstance(what, Game | Match):
            raise BoardkitError(
                f'Give a game, such as bk.load("…"), or a match, not {brief(what)}.'
            )
        if isinstance(what, Match) and seed is not None:
            raise BoardkitError("A match has its seed already. Leave seed= out, or give a game.")
        if not (isinstance(pace, Real) and 0 <= pace <= 60):
            raise BoardkitError(f"pace is in seconds, from 0 to 60, not {brief(pace)}.")
        for name, flag in {"projector": projector, "tour": tour}.items():
            if flag not in (True, False):
                raise BoardkitError(f"{name} is True or False, not {brief(flag)}.")
        match = what if isinstance(what, Match) else what.start(seed)
        reopened = seats is None and history_of(match).opened
        if reopened:
            seats = saved_players(match)
        if seats is None:
            seats = HUMAN if what is match else [HUMAN, *["greedy"] * (match.game.seats - 1)]
        live = LiveMatch(match, seats, ThreadScheduler(), float(pace))
        screen = table_on(live, first_viewer(live) if viewer == "auto" else viewer, lang)
        screen.panel = None if panel is None else check_panel(panel)
        if projector:
            screen.project()
        if reopened and viewer == "auto" and screen.is_shared:
            screen.shown.viewer = None
        if tour:
            show_step(screen, 0)
        else:
            with screen.acting():
                live.begin(waiting=reopened)
        super().__init__(screen)

    @property
    def match(self) -> Match:
        """The match on the table. Moves made on it show here, and clicks here are made on it."""
        return self._screen.match

    @match.setter
    def match(self, match: Match) -> None:
        if not isinstance(match, Match):
            raise BoardkitError(f"Give a match, such as game.start(), not {brief(match)}.")
        with self._screen.acting():
            open_on(self._screen, match)

    @property
    def earlier(self) -> list[Match]:
        """The matches that were on the table before this one, the oldest first."""
        return [opened.match for opened in self._screen.earlier]

    @property
    def lang(self) -> str:
        return self._screen.lang

    @lang.setter
    def lang(self, lang: str) -> None:
        check_language(lang)
        with self._screen.acting():
            self._screen.lang = lang

    @cached_property
    def board(self) -> Shell:
        """This Table's board, to show by itself."""
        return Shell(self._screen, ["board"])

    @cached_property
    def timeline(self) -> Shell:
        """This Table's timeline, to show by itself."""
        return Shell(self._screen, ["timeline"])

    def _still(self) -> str:
        # The still picture outlives a change of viewer, so on a shared screen it has no secrets.
        screen = self._screen
        return self.match.svg(None if screen.is_shared else screen.viewer, screen.lang)


class SideBySide(Shell):
    """What `match.what_if` shows: both boards on one timeline, from the first difference."""

    def __init__(self, what_if: WhatIf, viewer: Viewer = EVERYONE, lang: str = "en") -> None:
        super().__init__(side_by_side(what_if, viewer, lang, ThreadScheduler()))

    def _still(self) -> str:
        return still_picture(self._screen)

    def __repr__(self) -> str:
        return repr(self._screen.shown.what_if)
