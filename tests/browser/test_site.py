"""What only a static site must do. test_page.py plays on it."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

import boardkit as bk
from boardkit.engine.text.texts import KIT, say
from boardkit.web import runtime
from boardkit.web.document import STATIC
from boardkit.web.site import building
from tests import transcripts
from tests.browser.firefox import not_in_firefox
from tests.browser.jupyter import PATIENCE, ROOT, Lab
from tests.browser.sites import example_site, need_node, static_host
from tests.browser.test_access import faults
from tests.browser.test_page import any_move
from tests.browser.visiting import downloaded, table_of

NOT_LOADED = "Failed to load resource|^Loading (module|Worker) from .* was blocked .*“text/html”"
"""How Chromium and Firefox report a missing file. Firefox objects to the host's error page."""
IN_NODE = """
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
const [site, build, tests] = JSON.parse(process.env.PLACES);
const { loadPyodide } = await import(pathToFileURL(`${site}/pyodide/pyodide.mjs`));
const script = readFileSync(`${build}/boardkit/web/static/python.js`, "base64");
const { install } = await import(`data:text/javascript;base64,${script}`);
const pyodide = await loadPyodide();
install(pyodide, new Uint8Array(readFileSync(`${build}/python.pack`)));
pyodide.mountNodeFS("/tests", tests);
console.log(pyodide.runPython(`
import json, runpy
made = runpy.run_path("/tests/transcripts.py")
json.dumps({name: made["transcript"](name) for name in made["MATCHES"]} | {"on": sys.platform})
`));
"""
STORE_AN_OLD_PAGE = """async () => {
    const page = new Response("<h1>Old</h1>", {headers: {"Content-Type": "text/html"}});
    await (await caches.open(`boardkit ${location.href}`)).put(location.href, page);
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
}"""
COURSE = """
import boardkit as bk

def never(original, state, cast):
    return False

GAMES = {
    "calm": bk.load("elemental").override("spell.strength", allows=never, text=%r),
    "tale": bk.load("mansion", story="stories/tale.toml"),
}
"""


@pytest.fixture
def window(blank):
    """A request that leaves this computer is refused, and fails the test."""
    window = Lab(blank.context.browser, "http://127.0.0.1:", "", None)
    yield window
    window.close()
    assert [error for error in window.errors if not re.search(NOT_LOADED, error)] == []


def follow(window, host, query):
    window.page.goto(f"{host.address}?{query}", timeout=PATIENCE)
    return table_of(window)


def wait_until_stored(window):
    window.page.wait_for_selector("[data-offline=ready]", state="attached")


def test_the_transcripts_are_the_same_in_pyodide(monkeypatch):
    site = example_site()
    [build] = site.glob("build-*")
    monkeypatch.setenv("PLACES", json.dumps([str(site), str(build), str(ROOT / "tests")]))
    ran = subprocess.run(
        ["node", "--input-type=module"], input=IN_NODE, capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stderr[-3000:]
    here = {name: transcripts.transcript(name) for name in transcripts.MATCHES}
    assert json.loads(ran.stdout) == here | {"on": "emscripten"}


@not_in_firefox("Set offline by Playwright, Firefox asks no service worker for a page.")
def test_after_one_visit_nothing_is_missing_with_the_network_off(window):
    with static_host(example_site()) as host:
        window.page.goto(host.address, timeout=PATIENCE)
        expect(window.page.locator(".bk-picker")).to_be_visible(timeout=PATIENCE)
        wait_until_stored(window)
        host.is_down = True
        window.context.set_offline(True)
        table = follow(window, host, "game=garden&seed=7&lang=es")
        any_move(table)
        assert table.step > 0

        table.open_panel("rules")
        table.button("rules.source").click()
        expect(table.panel.locator(".highlight .k").first).to_be_visible()
        table.open_panel("moves")
        table.button("moves.hint").click()
        expect(table.panel.locator("table")).to_contain_text("%", timeout=PATIENCE)
        table.open_panel("share")
        table.button("share.make").click()
        expect(table.panel.get_by_alt_text(say("share.qr", "es")).first).to_be_visible()
        for handout, start in (("match", "<script"), ("rulebook", 'lang="es"'), ("board", "<svg")):
            assert start in downloaded(window, f"share.{handout}").read_text("utf-8")
        expect(table.open_panel("lab")).to_contain_text(say("site.no_lab", "es"))
        for panel in ("knobs", "scene", "seats", "state", "files", "log"):
            expect(table.open_panel(panel)).not_to_be_empty()
            expect(table.root).not_to_contain_text("Error")
    assert window.errors == []


def test_a_rebuilt_site_replaces_the_stored_one(window, tmp_path, monkeypatch):
    """As by default, Pyodide is on another host. As without Node, nothing is compiled ahead."""
    need_node()
    site, course = tmp_path / "site", tmp_path / "course.py"
    (tmp_path / "stories").mkdir()
    shutil.copy(KIT / "games/mansion/stories/bell.toml", tmp_path / "stories/tale.toml")
    monkeypatch.setattr(building, "compile_ahead", lambda folder, course: None)
    with static_host(runtime.pyodide(), is_public=True) as public, static_host(site) as host:
        monkeypatch.setattr(runtime, "PUBLIC_ADDRESS", public.address)
        # Each visit has a link of its own, since a kept match goes on under its own rules.
        for seed, text in enumerate(("No spells today.", "No spells this week.")):
            course.write_text(COURSE % text, encoding="utf-8")
            building.build_site(str(site), str(course))
            follow(window, host, f"game=calm&seed={seed}")
            expect(window.page.locator(".bk-house")).to_contain_text(text)
            wait_until_stored(window)
        assert sorted(file.name for file in public.sent) == sorted(runtime.FILES)
        stored = window.page.evaluate(
            "caches.keys().then(([name]) => caches.open(name)).then(store => store.keys())"
            ".then(all => all.map(request => request.url))"
        )
        [build] = site.glob("build-*")
        assert all(build.name in address for address in stored if "/build-" in address)

        host.is_down = public.is_down = True
        any_move(follow(window, host, "game=calm&seed=7"))
        expect(window.page.locator(".bk-house")).to_contain_text("No spells this week.")


@pytest.mark.parametrize("delay", [0, 5])
def test_a_new_page_replaces_the_stored_one_however_slow_the_host(window, tmp_path, delay):
    shutil.copy(STATIC / "service-worker.js", tmp_path)
    (tmp_path / "index.html").write_text("<h1>New</h1>")
    with static_host(tmp_path) as host:
        window.page.goto(host.address)
        window.page.evaluate(STORE_AN_OLD_PAGE)
        host.delay = delay
        window.page.goto(f"{host.address}?game=garden")
        expect(window.page.locator("h1")).to_have_text("New")
        assert window.page.url.endswith("?game=garden")
        host.is_down = True
        window.page.reload()
        expect(window.page.locator("h1")).to_have_text("Old")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("python.pack", None),
        ("worker.js", None),
        ("page.js", None),
        ("pyodide.asm.wasm", "<p>Sign in to this network."),
    ],
)
def test_the_page_says_when_it_cannot_load(window, tmp_path, name, content):
    site = shutil.copytree(example_site(), tmp_path / "site")
    [file] = site.rglob(name)
    file.write_text(content) if content else file.unlink()
    with static_host(site) as host:
        window.page.goto(f"{host.address}?game=garden&lang=it")
        said = say("site.failed", "en" if name == "page.js" else "it")
        expect(window.page.get_by_role("alert").get_by_text(said)).to_be_visible()
        expect(window.page.locator("progress")).to_be_hidden()


def test_a_still_board_and_the_progress_show_before_python_is_there(window):
    window.page.add_init_script("Worker.prototype.postMessage = () => {}")
    with static_host(example_site()) as host:
        window.page.goto(f"{host.address}?game=Garden&lang=es")
        expect(window.page.get_by_role("progressbar", name="Preparando la mesa")).to_be_visible()
        still = window.page.locator(".bk-still img")
        expect(still).to_be_in_viewport(ratio=1)
        [shown] = [file for file in host.sent if file.suffix == ".svg"]
        assert shown.read_text("utf-8") == bk.load("garden").start(1).svg(None)
        assert faults(window.page.locator(".bk-waiting")) == []
