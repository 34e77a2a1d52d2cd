"""`boardkit app`: one process, with a WebSocket for each visitor's Screen.

The browser keeps the match, so the server holds one only while its socket is open.
"""

import asyncio
import errno
import ipaddress
import socket
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import psutil
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler, StaticFileHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from boardkit.draw.markup import tag
from boardkit.engine import BoardkitError
from boardkit.links.course import Course
from boardkit.links.reading import Visit

from .document import FOLDERS, document, in_every_language
from .own_thread import OwnThread
from .picker import picker
from .session import Session

IDLE, FULL, TOO_FAST, SENSELESS = 4000, 4001, 4002, 4003
"""Why the server has closed a socket. socket.js knows the first."""
POLICY = (
    "default-src 'self' ws: wss:; img-src 'self' data:; style-src 'unsafe-inline'; "
    "script-src 'self'; frame-ancestors 'self'"
)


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

    def answers_to(self, host: str) -> bool:
        """Another site can point a name of its own at this computer, and would then count as the
        same origin. It cannot do that with a number."""
        own = socket.gethostname().lower()
        if host == "localhost" or (self.lan and host in (own, f"{own}.local")):
            return True
        try:
            return ipaddress.ip_address(host.strip("[]")).is_loopback or self.lan
        except ValueError:
            return False


class _Guarded(RequestHandler):
    @property
    def hosting(self) -> Hosting:
        hosting: Hosting = self.settings["hosting"]
        return hosting

    def prepare(self) -> None:
        if not self.hosting.answers_to(self.request.host_name):
            raise HTTPError(403, reason="Use the address that boardkit app printed")

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")


class _Document(_Guarded):
    def get(self) -> None:
        self.write(self.settings["document"])


class _Module(_Guarded, StaticFileHandler):
    def get_content_type(self) -> str:
        return "text/javascript; charset=utf-8"  # Windows may have another on its list.


class VisitorSocket(_Guarded, WebSocketHandler):
    """Tornado refuses a socket whose origin is not this host. No game's code runs on its loop."""

    def get_compression_options(self) -> dict[str, Any]:
        return {}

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
            self._leave(IDLE, "Nothing has happened for a long time.")

    def on_message(self, message: str | bytes) -> None:
        if self not in self.hosting.visitors:
            return
        limits, now = self.hosting.limits, time.monotonic()
        earned = (now - self._heard) * limits.messages_a_second
        self._allowance, self._heard = min(self._allowance + earned, limits.burst) - 1, now
        if self._allowance < 0 or self._thread.backlog > limits.burst:
            self._leave(TOO_FAST, "Too many messages.")
        elif not message:  # The page asks whether the server is still there.
            self._write("")
        else:
            self._used = now
            self._thread.do(lambda: self._receive(message))

    def _receive(self, message: str | bytes) -> None:
        try:
            self._session.receive(message if isinstance(message, str) else message.decode())
        except (ValueError, RecursionError):
            self._on_loop(lambda: self._leave(SENSELESS, "That is no message of the page."))

    def _from_session(self, text: str) -> None:
        self._on_loop(lambda: self._write(text))

    def _on_loop(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(work)

    def _write(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(lambda sent: sent.exception())

    def _leave(self, code: int, reason: str) -> None:
        self.close(code, reason)
        self.on_close()

    def on_close(self) -> None:
        if self in self.hosting.visitors:
            self.hosting.visitors.remove(self)
            if self._timer:
                self._timer.cancel()
            self._thread.end_with(self._session.close)


def application(hosting: Hosting) -> Application:
    waiting = tag("p", in_every_language("page.connecting"))
    modules = [
        (rf"/{address}/(\w+\.js)", _Module, {"path": folder}) for address, folder in FOLDERS.items()
    ]
    return Application(
        [("/", _Document), ("/socket", VisitorSocket), *modules],
        hosting=hosting,
        document=document("socket.js", waiting),
        compress_response=True,
        websocket_max_message_size=hosting.limits.message_bytes,
        websocket_ping_interval=20,
        log_function=lambda handler: None,
    )


def listen(hosting: Hosting, port: int) -> HTTPServer:
    try:
        sockets = bind_sockets(port, None if hosting.lan else "localhost")
    except OSError as fault:
        busy = "another program is using it, perhaps another boardkit app"
        cause = busy if fault.errno == errno.EADDRINUSE else fault.strerror
        raise BoardkitError(
            f"Cannot listen on port {port}: {cause}. Stop that one, or give another, such as "
            f"--port {port + 1 if 1024 <= port < 65535 else 8866}."
        ) from None
    server = HTTPServer(application(hosting), max_body_size=0, idle_connection_timeout=60)
    server.add_sockets(sockets)
    return server


def addresses(port: int, *, lan: bool) -> list[str]:
    """This computer's own, and with `lan` those that others on its networks can use."""
    listed = (each for interface in psutil.net_if_addrs().values() for each in interface)
    numbers = (
        ipaddress.ip_address(each.address) for each in listed if each.family == socket.AF_INET
    )
    hosts = [str(n) for n in numbers if lan and not (n.is_loopback or n.is_link_local)]
    return [f"http://{host}:{port}/" for host in ("localhost", *hosts)]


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
