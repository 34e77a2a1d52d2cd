"""A student's side of a link: servers that show the page, and a visit to it."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

import boardkit as bk
from tests.browser.firefox import FIREFOX, saved_after_click
from tests.browser.jupyter import PATIENCE, ROOT, Lab, TableOnPage

TASK = "Gana ya: <img src=x onerror=alert(1)> & $x^2$ {seat} 100%"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, ready, folder, **options):
    """Run a server, from when the address `ready` answers until the block ends."""
    log = folder / "server.log"
    with (
        log.open("w") as out,
        subprocess.Popen(command, stdout=out, stderr=out, **options) as server,
    ):
        try:
            for _ in range(PATIENCE // 200):
                try:
                    urllib.request.urlopen(ready, timeout=5).close()
                    break
                except OSError:
                    assert server.poll() is None, log.read_text()
                    time.sleep(0.2)
            yield
        finally:
            server.terminate()


def own_settings(folder):
    """An environment in which Jupyter neither reads nor writes the user's settings."""
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    kept = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}
    return kept | {name: str(folder / name.lower()) for name in places}


def command():
    """`boardkit`, of this checkout."""
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from boardkit.app.command import main"
    return [sys.executable, "-c", f"{start}; sys.exit(main())"]


@contextmanager
def app(boardkit, folder, *options, port=None):
    """`boardkit app`. Yields its address."""
    port = port or free_port()
    address = f"http://localhost:{port}"
    serve = [*boardkit, "app", f"--port={port}", "--no-browser", *options]
    with running(serve, address, folder, cwd=folder, env=own_settings(folder)):
        yield address


def after_launch(link, address, token):
    """Where Binder sends a visitor once their server runs: to `urlpath`, with the token added."""
    [path] = parse_qs(urlsplit(link).query)["urlpath"]
    return f"{address}/{path}&token={token}"


def visitor(browser, address, url):
    """A fresh browser window at `url`. Voilà asks a CDN for icons; the window refuses."""
    window = Lab(browser, address, "", None)
    window.page.goto(url, timeout=PATIENCE)
    return window


def table_of(window):
    table = TableOnPage(window, window.page.locator(".bk-table"))
    table.wait_for_bots()
    return table


def downloaded(window, act):
    button = window.page.locator(f'button[data-act="{act}"]')
    if FIREFOX:
        return saved_after_click(button, PATIENCE // 4)
    with window.page.expect_download() as download:
        button.click()
    return download.value.path()


def two_students_follow_a_link(browser, address, token):
    """One plays a move that only the linked rules allow, and a bot replies. The other's match,
    on the same server, does not move."""
    game = bk.load("elemental", cycle=["water", "earth", "air", "fire"], hand_size=4)
    mages = [
        {"hand": ["spell"], "mana": {"water": "pure"}},
        {"hand": ["ward"], "mana": {"earth": "pure"}},
    ]
    match, move = game.start(1, {"mages": mages}), "cast water 1 earth"
    assert bk.load("elemental").start(1, {"mages": mages}).why_not(move).clause == "spell.strength"
    url = after_launch(bk.link(match, repo="owner/name", task=TASK, lang="es"), address, token)
    ana, leo = visitor(browser, address, url), visitor(browser, address, url)
    hers, his = table_of(ana), table_of(leo)

    expect(ana.page.locator(".bk-task")).to_have_text(f"Tu tarea: {TASK}")
    assert ana.page.locator(".bk-faults, .bk-task img").count() == 0
    words = ana.page.locator("body").inner_text()
    assert "Descargar mi partida" in words
    assert "import" not in words and token not in words

    hers.play(move)
    saved = bk.open_match(downloaded(ana, "download"))
    steps = json.loads(downloaded(ana, "download").read_text("utf-8"))["steps"]
    assert saved.game == game and saved.played()[0] == move
    assert 1 in [step.get("seat") for step in steps] and saved.to_move == 0
    assert hers.step == saved.step > 1

    assert bk.open_match(downloaded(leo, "download")).position() == match.position()
    assert his.step == 0
    ana.close(), leo.close()
