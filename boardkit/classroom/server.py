"""The room's server: its pages, its sockets, and where it listens."""

import asyncio
import secrets
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.web import HTTPError

from boardkit.draw.markup import tag
from boardkit.engine import BoardkitError
from boardkit.links.course import NO_COURSE, Course
from boardkit.table.scheduler import Done, LoopScheduler, T, outcome_of
from boardkit.web import serving
from boardkit.web.document import FOLDERS, document, in_every_language

from . import limits
from .file import ClassFile
from .room import LiveRoom
from .roster import Student
from .sockets import DeskSocket, RoomSocket, StudentSocket
from .student_page import StudentPage

STATIC = Path(__file__).with_name("static")
USUAL_PORTS = range(8867, 8900)
LAN_SECONDS = 3 * 3600
"""After a restart within this time, the desk's button still holds, so that phones get back in."""


class RoomScheduler(LoopScheduler):
    """However many bots are thinking, two threads do it, so that the room's own keeps its share."""

    def __init__(self) -> None:
        self.workers = ThreadPoolExecutor(2, "class bots")

    def slowly(self, work: Callable[[], T], done: Done[T]) -> None:
        def finish(thinking: asyncio.Future[Future[T]]) -> None:
            if not thinking.cancelled():
                done(thinking.result())

        loop = asyncio.get_running_loop()
        loop.run_in_executor(self.workers, outcome_of, work).add_done_callback(finish)


class _Page(serving.Guarded):
    def initialize(self, module: str) -> None:
        self._module = module

    def get(self) -> None:
        waiting = tag("p", in_every_language("class.connecting"))
        style = (STATIC / "classroom.css").read_text("utf-8")
        self.write(document(f"/boardkit/classroom/static/{self._module}", waiting, style))


class _DeskDocument(_Page):
    policy = serving.POLICY
    """A notebook shows it in a frame. Without its secret it does nothing."""


class _WallPicture(serving.Guarded):
    """A table as an onlooker sees it. The browser asks only for those that are in sight."""

    def get(self, key: str, number: str, lang: str) -> None:
        server: RoomServer = self.settings["hosting"]
        tables = server.room.round.tables if server.room.round else []
        live = next((table.live for table in tables if table.id == int(number)), None)
        if not (live and secrets.compare_digest(key, server.wall_key)):
            raise HTTPError(404)
        self.set_header("Content-Type", "image/svg+xml")
        self.write(live.match.svg(None, lang))


class RoomServer:
    """It must be made, used and closed on one running event loop."""

    def __init__(self, path: Path) -> None:
        self.scheduler, file = RoomScheduler(), ClassFile(path)
        try:
            self.room = LiveRoom(file, self.scheduler)
        except Exception:
            file.close()
            raise
        self.course: Course = NO_COURSE
        self.lan, self.port = False, 0
        self.wall_key = secrets.token_hex(16)
        self.sockets: list[RoomSocket] = []
        self.wrong_codes = defaultdict[str, limits.Allowance](limits.for_wrong_codes)
        self.joined_from = Counter[str]()
        self._pages: dict[int, StudentPage] = {}
        self._listening: HTTPServer | None = None
        self.room.on_change.append(self._follow)
        routes = [
            ("/socket", StudentSocket),
            ("/desk-socket", DeskSocket),
            ("/desk", _DeskDocument, {"module": "desk.js"}),
            (r"/wall/([0-9a-f]+)/([0-9]{1,9})/(en|es|it)\.svg", _WallPicture),
            (r"/\w{0,20}/?", _Page, {"module": "student.js"}),
        ]
        folders = FOLDERS | {"boardkit/classroom/static": STATIC}
        self._served = serving.application(routes, folders, limits.MESSAGE_BYTES, hosting=self)

    def page_of(self, student: Student) -> StudentPage:
        if student.id not in self._pages:
            self._pages[student.id] = StudentPage(self.room, student)
        return self._pages[student.id]

    def _follow(self) -> None:
        for student in self.room.roster.by_id.values():
            self.page_of(student).follow()

    def teach(self, course: Course) -> None:
        """The course's games also bring the code of any that came from the file without it."""
        self.course = course
        for round in self.room.rounds:
            for name in round.rule_sets:
                for own in sorted(course.games, key=lambda own: own not in name.casefold()):
                    round.give(name, course.games[own])
        self.room.go_on()

    # Where it listens.

    def listen(self, port: int | None, *, lan: bool, option: str) -> None:
        """With no `port`, the one that the phones know, or else the first that is free."""
        lan, known = lan or time.time() < self.room.row.lan_until, self.room.row.port
        *others, last = [port] if port else [*filter(None, [known]), *USUAL_PORTS]
        for each in others:
            try:
                self._listen_on(each, lan, option)
                break
            except BoardkitError:
                continue
        else:
            self._listen_on(last, lan, option)
        if known and not port and self.port != known:
            warnings.warn(
                f"Port {known} is in use, so the room has a new address, and students must join "
                f"again. To avoid that, close the room, free the port and give {option}{known}.",
                stacklevel=1,
            )
        self.room.set(port=self.port)

    def _listen_on(self, port: int, lan: bool, option: str) -> None:
        if self._listening and (port, lan) == (self.port, self.lan):
            return
        if self._listening:
            self._listening.stop()
        try:
            self._listening = serving.listen_on(port, self._served, lan=lan, option=option)
        except BoardkitError:
            if self._listening:
                self._listening = serving.listen_on(self.port, self._served, lan=self.lan)
            raise
        self.port, self.lan = port, lan
        for socket in self.sockets.copy():
            if not (lan or serving.is_this_computer(socket.address)):
                socket.leave(serving.FULL, "The room is closed to the network.")

    def open_to_network(self, *, lan: bool) -> None:
        self.room.set(lan_until=int(time.time()) + LAN_SECONDS if lan else 0)
        self._listen_on(self.port, lan, "port=")

    @property
    def addresses(self) -> list[str]:
        """For joining, the likeliest first. Containers and VPNs mostly use 172 and 100."""
        own, *others = serving.addresses(self.port, lan=self.lan)
        others.sort(key=lambda address: ("//192.168." not in address, "//10." not in address))
        return [address + self.room.row.code for address in others or [own]]

    @property
    def desk_address(self) -> str:
        """What follows the # is never sent over the network as part of an address."""
        return f"http://localhost:{self.port}/desk#{self.room.row.secret}"

    async def close(self) -> None:
        self.room.is_open = False
        for table in self.room.round.tables if self.room.round else ():
            if table.live:
                table.live.stop()
        self.scheduler.workers.shutdown(wait=False, cancel_futures=True)
        for socket in self.sockets.copy():
            socket.leave(serving.FULL, "The room is closed.")
            if socket.ws_connection and (stream := socket.ws_connection.stream):
                stream.close()
        if self._listening:
            self._listening.stop()
            await self._listening.close_all_connections()
        self.room.file.close()
