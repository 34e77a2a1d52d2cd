"""What the pages of the panels have in common."""

from boardkit.draw.markup import Html, select, tag
from boardkit.engine.core.secrets import EVERYONE, Viewer

from ..messages import Action, Actions
from ..screen import Screen


class Page:
    """A subclass has `draw`, and lists in `actions` each act "<page>.<act>" of its HTML."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self.say = screen, screen.say

    def draw(self) -> Html:
        raise NotImplementedError

    @property
    def is_timely(self) -> bool:
        """Does it deserve a tab of its own just now?"""
        return False

    def actions(self) -> Actions:
        return {"viewer": self.on_viewer}

    def opened(self) -> None:
        """Its tab has been pressed."""

    def leave(self) -> None:
        """The Table is gone from the page: stop any work in the background."""

    def viewers(self) -> dict[Viewer, str]:
        viewers: list[Viewer] = [*range(self.screen.match.game.seats), None, EVERYONE]
        return {viewer: self.screen.seat_name(viewer) for viewer in viewers}

    def viewer_named(self, text: str) -> Viewer:
        """What a browser sends for one of `viewers`."""
        return {str(viewer): viewer for viewer in self.viewers()}[str(text)]

    def viewer_choice(self, page: str) -> Html:
        choice = select(self.viewers(), self.screen.viewer, data_change=f"{page}.viewer")
        return tag("label", self.say("viewer.label"), " ", choice)

    def on_viewer(self, action: Action) -> None:
        self.screen.choose_viewer(self.viewer_named(action.arg))
