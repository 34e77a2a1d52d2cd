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

    def actions(self) -> Actions:
        return {"viewer": self.on_viewer}

    def leave(self) -> None:
        """The Table is gone from the page: stop any work in the background."""

    def viewer_choice(self, page: str) -> Html:
        screen = self.screen
        viewers: list[Viewer] = [*range(screen.match.game.seats), None, EVERYONE]
        names = {viewer: screen.seat_name(viewer) for viewer in viewers}
        choice = select(names, screen.viewer, data_change=f"{page}.viewer")
        return tag("label", self.say("viewer.label"), " ", choice)

    def on_viewer(self, action: Action) -> None:
        others: dict[str, Viewer] = {"None": None, EVERYONE: EVERYONE}
        self.screen.look_as(others[action.arg] if action.arg in others else int(action.arg))
