"""Static sites, and a plain host for them."""

import atexit
import os
import shutil
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from boardkit.web.site.building import build_site

COURSE = Path(__file__).parents[2] / "binder/course.py"
PATH = "/some/class/"


def need_node():
    if not (shutil.which("node") and shutil.which("npm")):
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("Node.js was not found, and Pyodide comes from its npm package.")


@cache
def example_site():
    """The example course, with its own copy of Pyodide. It is built once: do not change it."""
    need_node()
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    build_site(str(folder), str(COURSE), offline=True, tell=lambda line: None)
    return folder


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_down:
            return
        time.sleep(self.server.delay)
        if not self.path.startswith(PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(PATH[:-1])
        with suppress(ConnectionError):
            super().do_GET()

    def end_headers(self):
        if self.server.is_public:
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_request(self, code, size=None):
        if code == 200:
            self.server.sent.append(Path(self.translate_path(self.path)))

    def log_message(self, *details):
        pass


@contextmanager
def static_host(folder, *, is_public=False):
    """Serves `folder` at `.address`, which is not the host's root, and lists in `.sent` what it
    sends. While `.is_down`, it hangs up on everyone. It waits `.delay` seconds to answer.

    is_public: other sites may load its files, as they may from Pyodide's own address.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder), False) as host:
        host.request_queue_size = 64
        host.server_bind(), host.server_activate()
        host.address = f"http://127.0.0.1:{host.server_port}{PATH}"
        host.sent, host.is_down, host.is_public = [], False, is_public
        host.delay = 0
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
