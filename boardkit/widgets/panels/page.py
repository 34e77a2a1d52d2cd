"""What the pages of the panels have in common."""

from boardkit.draw.markup import Html, select, tag
from boardkit.engine.core.secrets import EVERYONE, Viewer

from ..part import Action
from ..sitting import Sitting


class Page:
    """A subclass has `draw`, and a method `_on_<act>` for each act "<page>.<act>" in its HTML."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.say = sitting, sitting.say

    def draw(self) -> Html:
        raise NotImplementedError

    def leave(self) -> None:
        """The Table is gone from the page: stop any work in the background."""

    def viewer_choice(self, page: str) -> Html:
        sitting = self.sitting
        viewers: list[Viewer] = [*range(sitting.match.game.seats), None, EVERYONE]
        names = {viewer: sitting.seat_name(viewer) for viewer in viewers}
        choice = select(names, sitting.place.viewer, data_change=f"{page}.viewer")
        return tag("label", self.say("viewer.label"), " ", choice)

    def _on_viewer(self, action: Action) -> None:
        others: dict[str, Viewer] = {"None": None, EVERYONE: EVERYONE}
        self.sitting.look_as(others[action.arg] if action.arg in others else int(action.arg))
