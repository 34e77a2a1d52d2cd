"""`boardkit app`: one process, with a WebSocket for each visitor's Screen.

The browser keeps the match, so the server holds one only while its socket is open.
"""

import asyncio
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from tornado.httpserver import HTTPServer

from boardkit.draw.markup import tag
from boardkit.links.course import Course
from boardkit.links.reading import Visit

from .document import FOLDERS, document, in_every_language
from .own_thread import OwnThread
from .picker import picker
from .serving import (
    FULL,
    IDLE,
    SENSELESS,
    TOO_FAST,
    Guarded,
    PageSocket,
    addresses,
    application,
    listen_on,
)
from .session import Session


@dataclass(frozen=True)
class Limits:
    visitors: int = 200
    message_bytes: int = 16_000_000
    """Room for the largest file that the page takes, or for a long match that it has kept."""
    messages_a_second: int = 30
    burst: int = 150
    idle_seconds: float = 30 * 60


@dataclass
class Hosting:
    """What the handlers share."""

    course: Course
    lan: bool = False
    limits: Limits = field(default_factory=Limits)
    visitors: set["VisitorSocket"] = field(default_factory=set)


class _Document(Guarded):
    def get(self) -> None:
        self.write(self.settings["document"])


class VisitorSocket(PageSocket):
    """No game's code runs on the server's loop."""

    @property
    def hosting(self) -> Hosting:
        hosting: Hosting = self.settings["hosting"]
        return hosting

    def open(self, *args: str, **kwargs: str) -> None:
        if len(self.hosting.visitors) >= self.hosting.limits.visitors:
            return self.close(FULL, "The server is full.")
        self.hosting.visitors.add(self)
        self.set_nodelay(True)
        self._loop = asyncio.get_running_loop()
        self._thread = OwnThread(self._loop)
        self._session = Session(self.hosting.course, self._thread, self._from_session)
        self._allowance = float(self.hosting.limits.burst)
        self._heard = self._used = time.monotonic()
        return self._wait_for_idleness()

    def _wait_for_idleness(self) -> None:
        left = self._used + self.hosting.limits.idle_seconds - time.monotonic()
        self._timer = self._loop.call_later(left, self._wait_for_idleness) if left > 0 else None
        if not self._timer:
            self.leave(IDLE, "Nothing has happened for a long time.")

    def on_message(self, message: str | bytes) -> None:
        if self not in self.hosting.visitors:
            return
        limits, now = self.hosting.limits, time.monotonic()
        earned = (now - self._heard) * limits.messages_a_second
        self._allowance, self._heard = min(self._allowance + earned, limits.burst) - 1, now
        if self._allowance < 0 or self._thread.backlog > limits.burst:
            self.leave(TOO_FAST, "Too many messages.")
        elif not message:  # The page asks whether the server is still there.
            self.tell("")
        else:
            self._used = now
            self._thread.do(lambda: self._receive(message))

    def _receive(self, message: str | bytes) -> None:
        try:
            self._session.receive(message if isinstance(message, str) else message.decode())
        except (ValueError, RecursionError):
            self._on_loop(lambda: self.leave(SENSELESS, "That is no message of the page."))

    def _from_session(self, text: str) -> None:
        self._on_loop(lambda: self.tell(text))

    def _on_loop(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(work)

    def on_close(self) -> None:
        if self in self.hosting.visitors:
            self.hosting.visitors.remove(self)
            if self._timer:
                self._timer.cancel()
            self._thread.end_with(self._session.close)


def listen(hosting: Hosting, port: int) -> HTTPServer:
    waiting = tag("p", in_every_language("page.connecting"))
    served = application(
        [("/", _Document), ("/socket", VisitorSocket)],
        FOLDERS,
        hosting.limits.message_bytes,
        hosting=hosting,
        document=document("boardkit/web/static/socket.js", waiting),
    )
    return listen_on(port, served, lan=hosting.lan)


async def serve(hosting: Hosting, port: int, *, browser: bool) -> None:
    """Until Ctrl+C."""
    picker(Visit(), hosting.course)  # Loads every game, so that the first visitor need not wait.
    listen(hosting, port)
    own, *others = addresses(port, lan=hosting.lan)
    print(
        f"The games are at {own}",
        *(f"Others on this network can use {a}" for a in others),
        sep="\n",
    )
    print("Press Ctrl+C to stop.", flush=True)
    if browser:
        webbrowser.open(own)
    await asyncio.Event().wait()
