"""The Table: a board, a timeline and a drawer of panels, all on one match."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, Literal

from boardkit.engine import BoardkitError, Game, Match, Scene
from boardkit.engine.core.secrets import EVERYONE, Viewer
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import history_of, svg_of
from boardkit.engine.play.whatif import WhatIf
from boardkit.engine.text.texts import check_language

from .board import Board, with_picture
from .comparison import still_picture
from .drawer import Drawer, check_panel
from .lifetime import OnDemandBox
from .sitting import HUMAN, Place, Player, Sitting, seated
from .timeline import Timeline


class _Stage(OnDemandBox):
    """A board above its timeline, with any other parts beside or below."""

    def __init__(self, sitting: Sitting, *, drawer: bool) -> None:
        self._sitting = sitting
        self.board, self.timeline = Board(sitting), Timeline(sitting)
        main = OnDemandBox([self.board, self.timeline], _dom_classes=["bk-main-column"])
        super().__init__([main, Drawer(sitting)] if drawer else [main], _dom_classes=["bk-table"])

    def _disconnect(self) -> None:
        self._sitting.dealer.leave()
        super()._disconnect()

    def _connect(self) -> None:
        if self._model_id:  # It was on a page before, and a bot may have been about to move.
            with self._sitting.acting():
                self._sitting.dealer.begin()
        super()._connect()

    def close(self) -> None:
        """Take it off the page and let go of its match."""
        self._sitting.close()
        super().close()


class Table(_Stage):
    """Play or watch a match by clicking.

    what: a game, which is dealt with `seed`, or a match.
    seats: for each seat "human", a bot's name or a bot. Left out, a game has one human against
        greedy bots, and a match has humans only.
    viewer: whose secrets show: a seat, None for an onlooker, or "all". Left out, the first human.
    panel: the panel that starts open.
    pace: seconds between bots' moves.
    projector: start with the board, the timeline and the current clause filling the screen.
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
    ) -> None:
        if not isinstance(what, Game | Match):
            raise BoardkitError(
                f'Give a game, such as bk.load("…"), or a match, not {brief(what)}.'
            )
        if isinstance(what, Match) and seed is not None:
            raise BoardkitError("A match has its seed already. Leave seed= out, or give a game.")
        if not (isinstance(pace, Real) and 0 <= pace <= 60):
            raise BoardkitError(f"pace is in seconds, from 0 to 60, not {brief(pace)}.")
        if projector not in (True, False):
            raise BoardkitError(f"projector is True or False, not {brief(projector)}.")
        match = what if isinstance(what, Match) else what.start(seed)
        if seats is None:
            seats = HUMAN if what is match else [HUMAN, *["greedy"] * (match.game.seats - 1)]
        players = seated(match.game, seats)
        place = Place(match, players, _first_viewer(match, players) if viewer == "auto" else viewer)
        sitting = Sitting(place, lang, float(pace))
        sitting.panel = None if panel is None else check_panel(panel)
        if projector:
            sitting.project()
        with sitting.acting():
            sitting.dealer.begin()
        super().__init__(sitting, drawer=True)

    @property
    def match(self) -> Match:
        """The match on the table. Moves made on it show here, and clicks here are made on it."""
        return self._sitting.match

    @match.setter
    def match(self, match: Match) -> None:
        if not isinstance(match, Match):
            raise BoardkitError(f"Give a match, such as game.start(), not {brief(match)}.")
        with self._sitting.acting():
            self._sitting.open(match)

    @property
    def earlier(self) -> list[Match]:
        """The matches that were on the table before this one, the oldest first."""
        return [place.match for place in self._sitting.earlier]

    @property
    def lang(self) -> str:
        return self._sitting.lang

    @lang.setter
    def lang(self, lang: str) -> None:
        check_language(lang)
        with self._sitting.acting():
            self._sitting.lang = lang

    def __repr__(self) -> str:
        return f"<Table of {repr(self.match)[1:]}"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        sitting = self._sitting
        # The still picture outlives a change of viewer, so on a shared screen it has no secrets.
        viewer = None if sitting.dealer.shared_screen else sitting.place.viewer
        still = svg_of(Scene(self.match, viewer, sitting.lang))
        return with_picture(super()._repr_mimebundle_(**options), still)


def _first_viewer(match: Match, players: list[Player]) -> Viewer:
    humans = [seat for seat, player in enumerate(players) if player == HUMAN]
    if history_of(match).example and len(humans) == len(players):
        return EVERYONE
    return match.to_move if match.to_move in humans else next(iter(humans), None)


class SideBySide(_Stage):
    """What `match.what_if` shows: both boards on one timeline, from the first difference."""

    def __init__(self, what_if: WhatIf, viewer: Viewer = EVERYONE, lang: str = "en") -> None:
        match = what_if.original
        match.goto(match.last_step if what_if.step is None else what_if.step)
        place = Place(match, seated(match.game, HUMAN), viewer, what_if, visiting=True)
        super().__init__(Sitting(place, lang), drawer=False)

    def __repr__(self) -> str:
        return repr(self._sitting.place.what_if)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_picture(super()._repr_mimebundle_(**options), still_picture(self._sitting))
