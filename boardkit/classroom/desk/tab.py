"""What the desk's tabs have in common."""

from typing import TYPE_CHECKING, Any

from boardkit.draw.markup import Html
from boardkit.engine.text.texts import say
from boardkit.table.messages import Actions

if TYPE_CHECKING:
    from .page import DeskPage


class DeskTab:
    """A subclass has `draw`, and lists in `actions` each act that its HTML names."""

    def __init__(self, desk: "DeskPage") -> None:
        self.desk, self.server, self.room = desk, desk.server, desk.server.room

    def say(self, key: str, /, **values: Any) -> str:
        return say(f"desk.{key}", self.desk.lang, **values)

    def opened(self) -> None:
        """The teacher has turned to it."""

    def draw(self) -> Html:
        raise NotImplementedError

    def actions(self) -> Actions:
        raise NotImplementedError
