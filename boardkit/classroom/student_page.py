"""What one student's device shows: a question, their table, or a word to wait."""

from collections.abc import Mapping
from typing import Any, Protocol

from boardkit.draw.markup import Html, button, hint, join, row, tag
from boardkit.engine import BoardkitError
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import in_force, text_of_match
from boardkit.engine.play.scene import check_layout
from boardkit.engine.text.texts import check_language, say
from boardkit.table.messages import Action, Actions, Download
from boardkit.table.screen import Screen
from boardkit.web.frames import Frame
from boardkit.web.picker import changed_knobs, house_rules

from . import limits
from .entrance import header_frame, language_choice
from .file import NotSaved
from .questions import AnswerSheet
from .room import LiveRoom
from .roster import Student
from .screens import ClassScreen, StudentScreen
from .tables import ClassTable


class Device(Protocol):
    def show(self, frame: Frame) -> None: ...
    def turn_out(self) -> None: ...
    def rest(self) -> None: ...


def player_name(room: LiveRoom, table: ClassTable, seat: int, lang: str) -> str:
    student = table.row.students[seat]
    if student is None:
        return say("class.bot", lang)
    name = room.roster.by_id[student].name
    return say("class.stand_in", lang, name=name) if seat in table.row.stand_ins else name


def named_seats(room: LiveRoom, screen: ClassScreen, own: int | None = None) -> list[Html]:
    """Each seat as the game calls it, with whoever plays it."""
    return [
        tag(
            "b" if seat == own else "span",
            screen.seat_name(seat),
            ": ",
            tag("bdi", player_name(room, screen.table, seat, screen.lang)),
        )
        for seat in range(len(screen.table.row.students))
    ]


class StudentPage:
    """It outlives the device's connection, so a reload changes nothing at the table."""

    def __init__(self, room: LiveRoom, student: Student) -> None:
        self.room, self.student = room, student
        self.device: Device | None = None
        self.allowance, self.layout = limits.for_messages(), "tall"
        self._token = ""
        self._table: StudentScreen | None = None
        self._card: Screen | None = None
        self._card_is_for: object = None
        self._message = ""

    def connect(self, device: Device, layout: str) -> None:
        """The newest tab gets the seat."""
        if self.device:
            self.device.rest()
        self.device, self.layout, self._token = None, layout, self.student.row.token
        try:
            self.room.arrive(self.student)
        except BoardkitError as fault:
            self._report(fault)
        self.device = device
        self.follow()

    def follow(self) -> None:
        """Bring the Screens into step with the room."""
        if self.device and self._token != self.student.row.token:
            self.device.turn_out()
        room, lang = self.room, self.student.row.lang
        place = room.round and room.round.place_of(self.student.id)
        live = place[0].live if place else None
        if self._table and self._table.home.live is not live:
            self._table.close()
            self._table = None
        if place and live and not self._table:
            self._table = StudentScreen(*place, lang)
            self._table.on_redraw.append(self._redraw)
            if (number := place[0].round.id) > 1 and not place[0].movers:
                self._table.remark = self._say("class.new_round", number=number)
        question = room.question if self.device or self._card else None
        if self._card and self._card_is_for != (question, lang):
            self._card.close()
            self._card = None
        if question and question.poll and not self._card:
            sheet, self._card_is_for = AnswerSheet(question, self.student.id), (question, lang)
            self._card = question.poll.screen_for(sheet, lang, room.scheduler)
            self._card.if_gone = "class.gone"
            self._card.on_redraw.append(self._redraw)
        for screen in filter(None, (self._table, self._card)):
            screen.lang, screen.layout = lang, self.layout
        self._redraw()

    def _redraw(self) -> None:
        if self.device:
            screen = self._card or self._table
            frame = header_frame(self._header(), self.student.row.lang)
            self.device.show(frame | (screen.frame() if screen else {}))

    # What the student does.

    def act(self, message: Mapping[str, Any]) -> Download | None:
        act, screen, self._message = message.get("act"), self._card or self._table, ""
        own = self._actions().get(act) if isinstance(act, str) else None
        if screen and not own:
            return screen.act(message)
        download = None
        try:
            if not own:
                raise BoardkitError(self._say("caption.not_allowed", act=brief(act)))
            form = message.get("form")
            download = own(Action(message.get("arg"), form if isinstance(form, dict) else {}))
        except BoardkitError as fault:
            self._report(fault)
        self.follow()
        return download

    def _report(self, fault: BoardkitError) -> None:
        self._message = self._say("class.not_saved") if isinstance(fault, NotSaved) else str(fault)

    def _actions(self) -> Actions:
        own: Actions = {"language": self.on_language, "layout": self.on_layout}
        if screen := self._table:
            own |= {"class.stops": self.on_stops} if screen.can_interrupt else {}
            own |= {"class.back": self.on_back} if self._has_a_stand_in else {}
            if screen.table.is_over:
                own |= {"class.download": self.on_download, "class.secrets": self.on_secrets}
        return own

    def on_language(self, action: Action) -> None:
        self.room.roster.change(self.student, lang=check_language(action.arg))

    def on_layout(self, action: Action) -> None:
        self.layout = check_layout(action.arg)

    def on_stops(self, action: Action) -> None:
        assert self._table
        self._table.wants_stops = action.form.get("stops") is True

    def on_back(self, action: Action) -> None:
        self.room.stand_in(self.student, wanted=False)

    def on_secrets(self, action: Action) -> None:
        screen = self._table
        assert screen
        screen.look_as(screen.seat if screen.viewer == EVERYONE else EVERYONE)

    def on_download(self, action: Action) -> Download:
        assert self._table
        table = self._table.table
        match = table.copy()
        assert match
        name = f"{match.game.name}-round-{table.round.id}-table-{table.number}.json"
        return Download(name, text_of_match(match))

    # What stands above the board.

    def _say(self, key: str, /, **values: Any) -> str:
        return say(key, self.student.row.lang, **values)

    @property
    def _has_a_stand_in(self) -> bool:
        screen = self._table
        return bool(
            screen and screen.seat in screen.table.row.stand_ins and not screen.table.is_over
        )

    def _header(self) -> Html:
        name, lang = self.student.name, self.student.row.lang
        alert = tag("p", self._message, class_="bk-alert", role="alert", hidden=not self._message)
        if self._card:
            bar = tag("div", tag("h1", name), language_choice(lang, "language"), class_="bk-bar")
            return tag("div", bar, alert, class_="bk-header bk-student")
        if self._table:
            return tag("div", self._at_the_table(self._table), alert, class_="bk-header bk-student")
        title, wait = self._say("class.in", name=name), hint(self._say("class.wait"))
        choice = language_choice(lang, "language")
        return tag("div", tag("h1", title), wait, alert, choice, class_="bk-entrance")

    def _at_the_table(self, screen: StudentScreen) -> Html:
        table, lang, game = screen.table, screen.lang, screen.home.match.game
        seats = named_seats(self.room, screen, screen.seat)
        title = tag("h1", self._say("class.table", number=table.number))
        return join(
            tag("div", title, tag("p", seats, class_="bk-seats"), class_="bk-bar"),
            changed_knobs(game, lang),
            house_rules(game, lang),
            self._notice(screen),
        )

    def _notice(self, screen: StudentScreen) -> Html | None:
        if screen.table.is_over:
            pressed = str(screen.viewer == EVERYONE).lower()
            return row(
                button(self._say("class.secrets"), "class.secrets", aria_pressed=pressed),
                button(self._say("page.download"), "class.download"),
            )
        if self.room.row.paused or in_force(screen.live.match.game).lacks_code:
            said = self._say("class.paused" if self.room.row.paused else "class.no_code")
            return tag("p", said, class_="bk-task bk-waiting", role="status")
        if self._has_a_stand_in:
            back = button(self._say("class.back"), "class.back", class_="bk-main")
            return row(tag("span", self._say("class.replaced")), back)
        if screen.can_interrupt:
            box = tag("input", type="checkbox", name="stops", checked=screen.wants_stops)
            label = tag("label", box, " ", self._say("class.stops"))
            return tag("form", label, data_change="class.stops")
        return None
