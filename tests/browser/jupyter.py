"""Real JupyterLab in real Chromium, with no network, for tests and benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.browser.firefox import FIREFOX, launch_firefox

ROOT = Path(__file__).parents[2]
DOUBLE_TAP_SECONDS = 0.5
PATIENCE = 120_000
"""Milliseconds. Nothing is timed here; this only ends a wait that would never end."""
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
KERNEL = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel"
LOADED_AND_EMPTY = "!!window.jupyterapp && !jupyterapp.shell.currentWidget?.sessionContext"


def find_chromium():
    """The headless shell is preferred: it has no toolbars and tabs to draw, so it is quicker."""
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = [first, "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    if FIREFOX:
        return launch_firefox(playwright)
    return playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


def copy_lessons(folder):
    return [shutil.copy(lesson, folder) for lesson in (ROOT / "notebooks").glob("*.ipynb")]


@contextmanager
def serve(folder):
    """A JupyterLab server on `folder`, set up as by `make lab`. Yields its address and token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, home = secrets.token_hex(), folder / ".jupyter"
    places = [
        "JUPYTER_CONFIG_DIR",
        "JUPYTER_DATA_DIR",
        "JUPYTER_RUNTIME_DIR",
        "IPYTHONDIR",
        "JUPYTERLAB_WORKSPACES_DIR",
        "JUPYTERLAB_SETTINGS_DIR",
    ]
    env = os.environ | {name: str(home / name.lower()) for name in places}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    env["JUPYTER_CONFIG_PATH"] = str(ROOT / "tools/jupyterlab")
    settings = home / "jupyterlab_settings_dir/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    (settings / "themes.jupyterlab-settings").write_text('{"adaptive-theme": true}')
    trust = [sys.executable, "-m", "jupyter", "trust", *copy_lessons(folder)]
    subprocess.run(trust, env=env, check=True, capture_output=True)
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.app_settings_dir={ROOT / 'tools/jupyterlab'}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LanguageServerManager.autodetect=False",
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    address = f"http://127.0.0.1:{port}"
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        try:
            for _ in range(PATIENCE // 200):
                try:
                    urllib.request.urlopen(f"{address}/api", timeout=5).close()
                    break
                except OSError:
                    assert server.poll() is None, (home / "server.log").read_text()
                    time.sleep(0.2)
            yield address, token
        finally:
            server.terminate()
            server.wait()


@contextmanager
def jupyterlab(folder):
    """Yields a function that makes a `Lab`: a fresh browser window on one shared server."""
    with serve(folder) as (address, token), sync_playwright() as playwright:
        browser = launch(playwright)
        expect.set_options(timeout=PATIENCE / 4)
        yield lambda **options: Lab(browser, address, token, folder, **options)
        browser.close()


class Lab:
    """One window, 1280×720. `errors` gathers the console's errors and any request to elsewhere.

    app: "lab" for JupyterLab, or "notebook" for Notebook 7.
    phone: 390×720, with touch. In Firefox, whose driver cannot tap, it has a mouse.
    """

    def __init__(self, browser, address, token, folder, motion=False, app="lab", phone=False):
        self.touch = phone and not FIREFOX
        self.address, self.token, self.folder, self.app = address, token, folder, app
        self.context = browser.new_context(
            viewport={"width": 390 if phone else 1280, "height": 720},
            has_touch=self.touch,
            is_mobile=phone,
            reduced_motion="no-preference" if motion else "reduce",
        )
        self.context.set_default_timeout(PATIENCE / 4)
        self.context.route(
            lambda url: not url.startswith((address, "blob:", "data:")), self._refuse
        )
        self.page = self.context.new_page()
        self.errors, self.received, self._opened = [], [], set()
        self.kept_for = None
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda f: self.received.append(f))
        )

    def _refuse(self, route):
        self.errors.append(f"A request left for {route.request.url}")
        route.abort()

    def press(self, target):
        target.tap() if self.touch else target.click()

    def open(self, name):
        """Open a notebook of the server's folder, which has a copy of each lesson. Nothing runs."""
        self._opened.add(name)
        place = f"lab/workspaces/{secrets.token_hex(4)}/tree" if self.app == "lab" else "notebooks"
        if self.page.evaluate(LOADED_AND_EMPTY):
            self.command("docmanager:open", path=name)
        else:
            self.page.goto(f"{self.address}/{place}/{name}?token={self.token}", timeout=PATIENCE)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"window.jupyterapp && {KERNEL}?.status === 'idle'", timeout=PATIENCE
        )

    def command(self, name, **args):
        self.page.evaluate(
            "call => jupyterapp.commands.execute(...call).then(() => null)", [name, args]
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_first(self, cells):
        """Run the first few cells, text cells included."""
        for _ in range(cells):
            self.command("notebook:run-cell-and-select-next")

    def run(self, code):
        """Run `code`, with boardkit imported as bk, as the one cell of a new notebook."""
        name = f"test-{secrets.token_hex(4)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cell = nbformat.v4.new_code_cell(f"import boardkit as bk\n{code}")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), self.folder / name)
        self.open(name)
        self.run_all()
        self._assert_no_failure()

    def set_cells(self, *sources):
        """Replace the open notebook's cells and run them, which is quicker than a new page."""
        self.page.evaluate(
            """sources => {
                const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
                const old = notebook.cells.length;
                notebook.insertCells(old, sources.map(source => ({cell_type: "code", source})));
                notebook.deleteCellRange(0, old);
            }""",
            sources,
        )
        self.run_all()
        self._assert_no_failure()

    def select_cell(self, index):
        self.page.evaluate(
            """index => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index;
            }""",
            index,
        )

    def _assert_no_failure(self):
        failure = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert not failure.count(), failure.first.inner_text()

    def table(self, code=None, index=0):
        """Run code that ends by showing a Table, or with no code find one on the page."""
        if code:
            self.run(code)
        return TableOnPage(self, self.page.locator(".bk-table").nth(index))

    def projector(self):
        """The Table that fills the screen."""
        return TableOnPage(self, self.page.locator(".bk-projector"))

    def python(self, expression="None", run=""):
        """Run statements in the notebook's kernel, then give the value of an expression as JSON."""
        reply = self.page.evaluate(
            f"""([code, value]) => {KERNEL}.requestExecute(
                {{code, silent: true, user_expressions: {{value}}}}).done.then(r => r.content)""",
            [run, f"__import__('json').dumps({expression}, default=str).encode().hex()"],
        )
        value = reply.get("user_expressions", {}).get("value", reply)
        assert value["status"] == "ok", f"{value.get('ename')}: {value.get('evalue')}"
        return json.loads(bytes.fromhex(value["data"]["text/plain"].strip("'")))

    def exposed(self):
        """The page, every widget's state, and all that the kernel has ever sent this window."""
        state = self.python("__import__('ipywidgets').Widget.get_manager_state(drop_defaults=True)")
        for model in state["state"].values():
            model["state"].pop("_esm", None), model["state"].pop("_css", None)
        frames = (f.decode(errors="replace") if isinstance(f, bytes) else f for f in self.received)
        sent = [frame for frame in frames if '"comm_msg"' in frame or '"execute_result"' in frame]
        tables = self.page.locator(".jp-OutputArea").evaluate_all(
            "all => all.map(e => e.outerHTML)"
        )
        return "\n".join([*tables, json.dumps(state, ensure_ascii=False), *sent])

    def theme(self, name):
        """Switch to "light" or "dark"."""
        self.page.emulate_media(color_scheme=name)
        self.page.wait_for_selector(
            f"body[data-jp-theme-light='{str(name == 'light').lower()}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def clear(self):
        """Close every notebook unsaved, and stop its kernel. The next opens without a new page."""
        self.page.evaluate(
            "[...window.jupyterapp?.shell.widgets('main') ?? []].forEach(tab => tab.dispose())"
        )
        self._stop_kernels()
        self.kept_for = None
        if self.page.evaluate("!!window.jupyterapp"):
            self.theme("light")
        self.errors.clear()
        self.received.clear()

    def close(self):
        self._stop_kernels()
        self.context.close()

    def _stop_kernels(self):
        while self._opened:
            stop = "n => window.jupyterapp?.serviceManager.sessions.stopIfNeeded(n)"
            self.page.evaluate(stop, self._opened.pop())


class TableOnPage:
    """A Table as a person meets it. Each method that acts waits for the answer."""

    _tapped = 0.0

    def __init__(self, lab, root):
        self.lab, self.page, self.root = lab, lab.page, root
        root.locator(".bk-timeline").wait_for(timeout=PATIENCE)
        self.stage = root.locator(".bk-stage").first
        self.alert = root.locator(".bk-caption .bk-alert")
        self.status = root.locator(".bk-status")
        self.panel = root.locator(".bk-panel")
        # The parts of a Table arrive one by one, and each moves the others.
        self.status.wait_for(timeout=PATIENCE)
        self.scroll_into_view()

    def scroll_into_view(self):
        self.root.evaluate("table => table.scrollIntoView({block: 'start'})")

    @property
    def step(self):
        return int(self.root.locator(".bk-timeline").get_attribute("data-step"))

    def shape(self, name):
        return self.stage.locator(f'[data-pick="{name}"]:visible').last

    def lit(self):
        """The names of the shapes that are lit for the next click."""
        return self.stage.locator(".bk-can:visible").evaluate_all(
            "all => all.map(e => e.dataset.pick)"
        )

    def click(self, *names):
        """Click these shapes. "d4@90" turns the dial to 90 first."""
        for name in names:
            name, at, setting = name.partition("@")
            if at:
                self._turn_dial(setting)
            if not self.shape(name).count():
                self._unfold(name)
            self.press_on(self.shape(name))

    def press_on(self, target):
        if not self.lab.touch:
            return target.click()
        # Two quick taps in one place are a double tap, which the board takes for one.
        time.sleep(max(0, self._tapped + DOUBLE_TAP_SECONDS - time.monotonic()))
        target.tap()
        self._tapped = time.monotonic()
        return None

    def _unfold(self, name):
        fold = self.stage.locator(f'[data-fold]:has([data-pick="{name}"])').last
        self.press_on(
            self.stage.locator(f'[data-opens="{fold.get_attribute("data-fold")}"]:visible').last
        )

    def _turn_dial(self, setting):
        for _ in self.stage.locator("[data-dial]").get_attribute("data-dial").split():
            if self.stage.get_attribute("data-setting") != f"@{setting}":
                self.press_on(self.shape("dial")) if self.lab.touch else self.stage.press("r")

    @contextmanager
    def changing(self):
        """Wait, after the block, until the board has changed and the bots have answered."""
        stamp = self.stage.get_attribute("data-stamp")
        yield
        expect(self.stage).not_to_have_attribute("data-stamp", stamp)
        self.wait_for_bots()

    def wait_for_bots(self):
        expect(self.stage).to_have_attribute("data-busy", "false", timeout=PATIENCE)
        expect(self.root.locator(".bk-timeline")).to_have_attribute(
            "data-stamp", self.stage.get_attribute("data-stamp")
        )

    def gestures(self):
        """Each (clicks, moves, legal) that the board now offers."""
        return self.stage.evaluate("stage => stage.gestures")

    def play(self, *moves):
        """Make a move, or a walk of several, by the clicks that the board offers for it."""
        offered = self.gestures()
        clicks = next((c for c, made, legal in offered if legal and made == list(moves)), None)
        assert clicks, (
            f"No clicks make {moves}; the board offers {[m for _, m, ok in offered if ok]}"
        )
        with self.changing():
            self.click(*clicks)

    def button(self, act, arg=None):
        """A button by its data-act: "first", "reveal", "knobs.restart"..."""
        having = "" if arg is None else f'[data-arg="{arg}"]'
        return self.root.locator(f'button[data-act="{act}"]{having}:visible').first

    def press(self, act, arg=None):
        """Press a button that changes the board."""
        with self.changing():
            self.button(act, arg).click()

    def open_panel(self, name):
        if not self.root.locator(f'.bk-panel[data-name="{name}"]').count():
            if name not in ("log", "rules", "more"):
                self.open_panel("more")
            self.button("tab", name).click()
        self.root.locator(f'.bk-panel[data-name="{name}"]').wait_for()
        return self.panel

    def screenshot(self, path):
        self.scroll_into_view()
        self.page.mouse.move(0, 0)
        self.page.screenshot(path=path, animations="disabled")
