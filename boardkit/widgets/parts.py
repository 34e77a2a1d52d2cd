"""The parts of a Table, each alone on a match."""

from boardkit.engine import BoardkitError, Match
from boardkit.engine.core.secrets import Viewer
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import svg_of
from boardkit.table.board import BoardPart
from boardkit.table.drawer import PanelPart, check_panel
from boardkit.table.live_match import LiveMatch
from boardkit.table.players import HUMAN
from boardkit.table.scheduler import ThreadScheduler
from boardkit.table.screen import Screen
from boardkit.table.timeline import TimelinePart

from .shell import Shell


def _screen_on(match: Match, viewer: Viewer, lang: str) -> Screen:
    if not isinstance(match, Match):
        raise BoardkitError(
            f"Give a match, such as game.start() or table.match, not {brief(match)}."
        )
    return Screen(LiveMatch(match, HUMAN, ThreadScheduler()), viewer, lang)


class Board(Shell):
    """`Board(match, viewer=0)`: the picture, on which that seat can play by clicking."""

    def __init__(self, match: Match, *, viewer: Viewer = None, lang: str = "en") -> None:
        screen = _screen_on(match, viewer, lang)
        screen.parts["board"] = BoardPart(screen)
        super().__init__(screen)

    def _still(self) -> str:
        return svg_of(self._screen.scene())


class Timeline(Shell):
    """`Timeline(match)`: buttons and a slider that step through it."""

    def __init__(self, match: Match, *, viewer: Viewer = None, lang: str = "en") -> None:
        screen = _screen_on(match, viewer, lang)
        screen.parts["timeline"] = TimelinePart(screen)
        super().__init__(screen)


class Panel(Shell):
    """`Panel(match, "log")`: one of the Table's panels, alone."""

    def __init__(self, match: Match, name: str, *, viewer: Viewer = None, lang: str = "en") -> None:
        check_panel(name)
        screen = _screen_on(match, viewer, lang)
        screen.parts["panel"] = PanelPart(screen, name)
        super().__init__(screen)
