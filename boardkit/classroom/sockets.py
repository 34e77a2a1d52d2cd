"""The two kinds of socket: a student's and the desk's. web/session.py describes the messages."""

import json
import secrets
import time
from asyncio import sleep
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tornado.ioloop import PeriodicCallback

from boardkit.draw.markup import tag
from boardkit.engine import BoardkitError
from boardkit.engine.text.texts import languages, say
from boardkit.table.messages import Download
from boardkit.web.frames import Frame, news_in
from boardkit.web.serving import IDLE, SENSELESS, PageSocket, is_this_computer

from . import limits
from .desk.page import DeskPage
from .entrance import Entrance
from .file import NotSaved
from .roster import Student
from .student_page import StudentPage

if TYPE_CHECKING:
    from .server import RoomServer

DESK_REDRAWS_EVERY = 1000
"""Milliseconds."""


def _language(asked: object) -> str:
    """A browser says "es-MX"."""
    lang = str(asked).partition("-")[0].lower()
    return lang if lang in languages() else "en"


class RoomSocket(PageSocket):
    """Tornado reads no further message until the last is dealt with, so a wait here slows a flood
    at its source."""

    @property
    def server(self) -> "RoomServer":
        server: RoomServer = self.settings["hosting"]
        return server

    @property
    def address(self) -> str:
        return str(self.request.remote_ip)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.allowance, self.has_entered = limits.for_messages(), False
        self._sent: Frame = {}
        self.server.sockets.append(self)
        waiting = [
            s for s in self.server.sockets if s.address == self.address and not s.has_entered
        ]
        for oldest in waiting[: -limits.AT_THE_DOOR]:
            oldest.rest()

    async def on_message(self, message: str | bytes) -> None:
        if wait := self.allowance.spend(1):
            await sleep(wait)
        if self not in self.server.sockets:
            return None
        if not message:  # The page asks whether the room is still there.
            return self.tell("")
        try:
            asked = json.loads(message)
        except (ValueError, RecursionError):
            asked = None
        if not isinstance(asked, dict):
            return self.leave(SENSELESS, "That is no message of the page.")
        await self.wait_for(asked)
        if self in self.server.sockets:
            began = time.thread_time()
            self.receive(asked)
            self.allowance.spend((time.thread_time() - began) * limits.COST_OF_A_SECOND)
        return None

    async def wait_for(self, message: Mapping[str, Any]) -> None:
        """Before it is dealt with."""

    def receive(self, message: Mapping[str, Any]) -> None:
        raise NotImplementedError

    def show(self, frame: Frame, **more: Any) -> None:
        news, self._sent = news_in(frame, self._sent), frame
        if news or more:
            self.send(frame=news, **more)

    def send(self, **message: Any) -> None:
        self.tell(json.dumps(message, separators=(",", ":")))

    def hand_over(self, download: Download | None) -> None:
        if download:
            self.send(file={"name": download.name, "text": download.text})

    def rest(self) -> None:
        self.leave(IDLE, "It connects again at a touch.")

    def on_close(self) -> None:
        if self in self.server.sockets:
            self.server.sockets.remove(self)


class StudentSocket(RoomSocket):
    """`open` may bring the room's `code`, this tab's `token`, and one that is `known` from another
    tab. A browser that has joined is told to `keep` its token."""

    _page: StudentPage | None = None
    _entrance: Entrance | None = None
    _layout = "tall"
    _known = ""
    _to_keep: dict[str, str] | None = None

    async def wait_for(self, message: Mapping[str, Any]) -> None:
        """The right code waits too, or a quick answer would give it away."""
        if message.get("act") == "join" and self.server.wrong_codes[self.address].spend():
            await sleep(limits.WRONG_CODE_SECONDS)

    def receive(self, message: Mapping[str, Any]) -> None:
        if self._page:
            self.hand_over(self._page.act(message))
        elif isinstance(asked := message.get("open"), dict):
            self._greet(asked)
        elif self._entrance:
            self._at_the_entrance(self._entrance, message)

    def _greet(self, asked: Mapping[str, Any]) -> None:
        roster, self._known = self.server.room.roster, str(asked.get("known"))
        self._layout = "wide" if asked.get("layout") == "wide" else "tall"
        own, known = roster.holding(asked.get("token")), roster.holding(self._known)
        lang, code = _language(asked.get("lang")), str(asked.get("code") or "")[:20]
        self._entrance = Entrance(lang, code, known)
        if own:
            self._enter(own, asked["token"])
        elif known and not known.is_here:
            self._enter(known, self._known)
        else:
            self.show(self._entrance.frame())

    def _at_the_entrance(self, entrance: Entrance, message: Mapping[str, Any]) -> None:
        act, form = message.get("act"), message.get("form")
        try:
            if act == "language":
                entrance.lang, entrance.message = _language(message.get("arg")), ""
            elif act == "go_on" and (known := self.server.room.roster.holding(self._known)):
                return self._enter(known, self._known)
            elif act == "join" and isinstance(form, dict):
                return self._enter(*self._join(entrance, form))
        except BoardkitError as fault:
            is_ours = isinstance(fault, NotSaved)
            entrance.message = say("class.not_saved", entrance.lang) if is_ours else str(fault)
        return self.show(entrance.frame())

    def _join(self, entrance: Entrance, form: Mapping[str, Any]) -> tuple[Student, str]:
        server, room = self.server, self.server.room
        if "".join(filter(str.isalnum, str(form.get("code")))).upper() != room.row.code:
            server.wrong_codes[self.address].spend(1)
            entrance.code = ""
            raise BoardkitError(say("class.join.wrong_code", entrance.lang))
        is_crowded = server.joined_from[self.address] >= limits.STUDENTS_AT_ONE_ADDRESS
        if is_crowded and not is_this_computer(self.address):
            raise BoardkitError(say("class.join.full", entrance.lang))
        joined = room.roster.join(form.get("name"), entrance.lang, locked=room.row.locked)
        server.joined_from[self.address] += 1
        return joined

    def _enter(self, student: Student, token: str) -> None:
        page = self._page = self.server.page_of(student)
        self.allowance, self.has_entered, self._to_keep = page.allowance, True, {"token": token}
        page.connect(self, self._layout)

    def show(self, frame: Frame, **more: Any) -> None:
        keep, self._to_keep = self._to_keep, None
        super().show(frame, **({"keep": keep} if keep else {}))

    def turn_out(self) -> None:
        """The teacher has removed the student, or given the seat to another device."""
        assert self._page and self._entrance
        lang = self._page.student.row.lang
        self._let_go()
        self._entrance = Entrance(lang, self._entrance.code, None, say("class.join.out", lang))
        self.show(self._entrance.frame())

    def _let_go(self) -> None:
        if self._page and self._page.device is self:
            self._page.device, self._page.student.left_at = None, time.monotonic()
        self._page, self.has_entered = None, False

    def on_close(self) -> None:
        self._let_go()
        super().on_close()


class DeskSocket(RoomSocket):
    """`open` must bring the desk's `secret`."""

    _page: DeskPage | None = None

    def receive(self, message: Mapping[str, Any]) -> None:
        if self._page:
            self.hand_over(self._page.act(message))
            return
        asked = message.get("open")
        asked = asked if isinstance(asked, dict) else {}
        lang, secret = _language(asked.get("lang")), self.server.room.row.secret
        if not secrets.compare_digest(ascii(asked.get("secret")), ascii(secret)):
            self.send(html=tag("p", say("desk.no_secret", lang), class_="bk-waiting"), lang=lang)
            self.rest()
            return
        self.has_entered = True
        self._page = DeskPage(self.server, lang, str(asked.get("address", "")), self.show)
        self._timer = PeriodicCallback(self._page.redraw, DESK_REDRAWS_EVERY)
        self._timer.start()
        self._page.redraw()

    def on_close(self) -> None:
        if self._page:
            self._timer.stop()
            self._page.close()
        self._page = None
        super().on_close()
