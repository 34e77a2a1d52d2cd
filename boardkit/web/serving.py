"""What the app's server and a class's have in common: guards, modules, ports and addresses."""

import errno
import ipaddress
import socket
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler, StaticFileHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from boardkit.engine import BoardkitError

IDLE, FULL, TOO_FAST, SENSELESS = 4000, 4001, 4002, 4003
"""Why the server has closed a socket. line.js knows the first."""
POLICY = (
    "default-src 'self' ws: wss:; img-src 'self' data:; style-src 'unsafe-inline'; "
    "script-src 'self'"
)


def is_this_computer(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def answers_to(host: str, *, lan: bool) -> bool:
    """Another site can point a name of its own at this computer, and would then count as the
    same origin. It cannot do that with a number."""
    own = socket.gethostname().lower()
    if is_this_computer(host) or (lan and host in (own, f"{own}.local")):
        return True
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return lan


class Guarded(RequestHandler):
    """The application's setting `hosting` says by its `lan` whether other devices are let in."""

    policy = f"{POLICY}; frame-ancestors 'self'"

    def prepare(self) -> None:
        if not answers_to(self.request.host_name, lan=self.settings["hosting"].lan):
            raise HTTPError(403, reason="Use the address that boardkit gave")

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", self.policy)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")


class Module(Guarded, StaticFileHandler):
    def get_content_type(self) -> str:
        return "text/javascript; charset=utf-8"  # Windows may have another on its list.


class PageSocket(Guarded, WebSocketHandler):
    """Tornado refuses a socket whose origin is not this host."""

    def get_compression_options(self) -> dict[str, Any]:
        return {}

    def tell(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(lambda sent: sent.exception())

    def leave(self, code: int, reason: str) -> None:
        self.close(code, reason)
        self.on_close()


def application(
    routes: list[Any], folders: Mapping[str, Path], message_bytes: int, **settings: Any
) -> Application:
    """With the JavaScript modules of these folders, each under its address."""
    modules = [(rf"/{at}/(\w+\.js)", Module, {"path": folder}) for at, folder in folders.items()]
    return Application(
        [*routes, *modules],
        compress_response=True,
        websocket_max_message_size=message_bytes,
        websocket_ping_interval=20,
        log_function=lambda handler: None,
        **settings,
    )


def listen_on(port: int, served: Application, *, lan: bool, option: str = "--port ") -> HTTPServer:
    """`option` is how the user would give another port."""
    try:
        sockets = bind_sockets(port, None if lan else "localhost")
    except OSError as fault:
        busy = "another program is using it, perhaps another boardkit"
        cause = busy if fault.errno == errno.EADDRINUSE else fault.strerror
        raise BoardkitError(
            f"Cannot listen on port {port}: {cause}. Stop that one, or give another, such as "
            f"{option}{port + 1 if 1024 <= port < 65535 else 8866}."
        ) from None
    server = HTTPServer(served, max_body_size=0, idle_connection_timeout=60)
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
