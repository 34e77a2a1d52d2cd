"""The desk as one teacher has it open: its bar, its open tab, or one table seen large."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from boardkit.draw.markup import Html, button, join, row, tag
from boardkit.engine import BoardkitError, Scene
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.text.texts import check_language, say
from boardkit.table.board import BoardPart
from boardkit.table.messages import Action, Actions, Download
from boardkit.web.frames import Frame
from boardkit.web.serving import answers_to

from ..entrance import header_frame, language_choice
from ..room import LiveRoom
from ..screens import OnlookerScreen
from ..student_page import named_seats
from ..tables import ClassTable
from .asking import AskingTab
from .choosing import ChoosingTab
from .joining import JoiningTab
from .results import ResultsTab
from .wall import WallTab, seats_of

if TYPE_CHECKING:
    from ..server import RoomServer

TABS = {
    "students": JoiningTab,
    "play": ChoosingTab,
    "tables": WallTab,
    "ask": AskingTab,
    "report": ResultsTab,
}


class _NamedBoard(BoardPart):
    """The projector hides the desk, so there the board says whose it is."""

    screen: OnlookerScreen

    def __init__(self, screen: OnlookerScreen, room: LiveRoom) -> None:
        super().__init__(screen)
        self._room = room

    def heading(self, scene: Scene) -> Html | None:
        table, screen = self.screen.table, self.screen
        if not screen.projector:
            return super().heading(scene)
        title = tag("b", f"{screen.say('class.table', number=table.number)}: {table.row.rules}")
        seats = named_seats(self._room, screen)
        return tag("div", tag("p", title, seats, class_="bk-seats"), class_="bk-goal")


class DeskPage:
    """opened_at: the desk's own address. If that is a proxy's, students are sent there too."""

    def __init__(
        self, server: "RoomServer", lang: str, opened_at: str, show: Callable[[Frame], None]
    ) -> None:
        self.server, self.room, self.lang, self._show = server, server.room, lang, show
        parts = urlsplit(opened_at)
        is_proxied = parts.hostname and not answers_to(parts.hostname, lan=True)
        self.proxy = f"{parts.scheme}://{parts.netloc}/" if is_proxied else ""
        self.chosen_address = self.message = ""
        self.tabs = {name: kind(self) for name, kind in TABS.items()}
        self._happening = self._now()
        self.tab = "ask" if self.room.question else "tables" if self.room.round else "students"
        self._watched: OnlookerScreen | None = None
        self._is_projected = False

    @property
    def address(self) -> str:
        """Where students join."""
        known = [self.proxy + self.room.row.code] if self.proxy else self.server.addresses
        return self.chosen_address if self.chosen_address in known else known[0]

    def _say(self, key: str, /, **values: Any) -> str:
        return say(f"desk.{key}", self.lang, **values)

    def _now(self) -> object:
        return self.room.round, self.room.question

    def redraw(self) -> None:
        if self._happening != self._now():  # From here, or from a cell.
            self._happening = self._now()
            self.tab = "ask" if self.room.question else "tables" if self.room.round else self.tab
            self.close()
        if self._watched and self._is_projected and not self._watched.projector:
            self.close()  # Back to the wall, from which it went on the projector.
        frame = header_frame(self._header(), self.lang, "desk.gone")
        if self._watched:
            self._show(frame | self._watched.frame())
        else:
            html = tag("div", self.tabs[self.tab].draw(), class_="bk-desk", data_name=self.tab)
            self._show(frame | {"desk": frame["header"] | {"html": html}})

    def _header(self) -> Html:
        room, say = self.room, self._say
        here = sum(student.is_here for student in room.roster)
        tabs = [
            button(say(f"{name}.tab"), "desk.tab", name, aria_pressed=str(name == self.tab).lower())
            for name in self.tabs
        ]
        pause = say("resume" if room.row.paused else "pause")
        bar = tag(
            "div",
            tag("h1", self.address.removeprefix("http://")),
            tag("span", say("here", count=here)),
            button(
                pause, "desk.pause", class_=room.row.paused and "bk-main", hidden=not room.round
            ),
            tag("button", say("own_tab"), type="button", data_own_tab=True),
            language_choice(self.lang, "desk.language"),
            class_="bk-bar",
        )
        if room.question and self.tab != "ask":
            tabs.append(button(say("ask.still_open"), "ask.close", class_="bk-main"))
        fault = self.message or room.fault
        alert = tag("p", fault, class_="bk-alert", role="alert", hidden=not fault)
        below = self._watching(self._watched) if self._watched else tag("nav", tabs)
        return tag("div", bar, below, alert, class_="bk-desk-header")

    def _watching(self, screen: OnlookerScreen) -> Html:
        table, pressed = screen.table, str(screen.viewer == EVERYONE).lower()
        return row(
            button(join("← ", self._say("tables.tab")), "desk.tab", "tables"),
            tag("b", say("class.table", self.lang, number=table.number)),
            tag("p", seats_of(self.room, table, self.lang), class_="bk-seats"),
            button(say("class.secrets", self.lang), "desk.secrets", aria_pressed=pressed),
        )

    def watch(self, table: ClassTable, *, projected: bool) -> None:
        self.close()
        self._watched, self._is_projected = OnlookerScreen(table, self.lang), projected
        self._watched.parts["board"] = _NamedBoard(self._watched, self.room)
        self._watched.if_gone = "desk.gone"
        self._watched.on_redraw.append(self.redraw)
        if projected:
            self._watched.project()

    def close(self) -> None:
        if self._watched:
            self._watched.close()
        self._watched = None

    def act(self, message: Mapping[str, Any]) -> Download | None:
        actions: Actions = {
            "desk.tab": self.on_tab,
            "desk.pause": self.on_pause,
            "desk.language": self.on_language,
            "desk.secrets": self.on_secrets,
        }
        for name, tab in self.tabs.items():
            actions |= {f"{name}.{act}": handler for act, handler in tab.actions().items()}
        act, download, self.message = str(message.get("act")), None, ""
        try:
            if act in actions:
                download = actions[act](Action(message.get("arg"), message.get("form") or {}))
            elif self._watched:
                self._watched.act(message)
        except BoardkitError as fault:
            self.message = str(fault)
        self.redraw()
        return download

    def on_tab(self, action: Action) -> None:
        self.close()
        self.tab = action.arg if action.arg in self.tabs else self.tab
        self.tabs[self.tab].opened()

    def on_pause(self, action: Action) -> None:
        self.room.set(paused=not self.room.row.paused)
        self.room.go_on()

    def on_language(self, action: Action) -> None:
        self.lang = check_language(action.arg)
        if self._watched:
            self._watched.lang = self.lang

    def on_secrets(self, action: Action) -> None:
        if screen := self._watched:
            screen.look_as(None if screen.viewer == EVERYONE else EVERYONE)
