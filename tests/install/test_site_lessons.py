"""`boardkit site --lessons` in a browser with no network, on a plain host and under a path."""

import json
import os
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from boardkit.app.command import main
from tests.browser.jupyter import KERNEL, PATIENCE, QUIET, ROOT, Lab, find_chromium
from tests.browser.sites import COURSE, need_node, static_host
from tests.install.fresh import run

ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
NEARBY = ("http://127.0.0.1:", "blob:", "data:")
EXECUTE = f"""async code => {{
    const running = {KERNEL}.requestExecute({{code, stop_on_error: false}});
    let printed = "";
    running.onIOPub = ({{content}}) => {{ printed += content.name ? content.text : "" }};
    const {{content}} = await running.done;
    return [printed, content.status === "ok" ? null : `${{content.ename}}: ${{content.evalue}}`];
}}"""
PRINTING = """
import json, sys
from IPython import InteractiveShell
from IPython.utils.capture import capture_output

sys.modules.update(dict.fromkeys(["numpy", "pandas", "scipy", "matplotlib"]))
shell, printed = InteractiveShell.instance(ast_node_interactivity="none"), {}
for code in json.load(sys.stdin):
    with capture_output() as output:
        has_run = shell.run_cell(code).success
    if has_run:
        printed[code] = output.stdout
print(json.dumps(printed))
"""
"""Runs cells in CPython, likewise without the lab's libraries."""
NEEDING_THE_LAB = {
    "05-balance-lab.ipynb": [0, 1, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13],
    "06-your-own-game.ipynb": [6, 7, 8, 9, 12],
    "09-write-a-bot.ipynb": [3, 4, 5, 6, 7],
}
"""Code cells, counted from 0, that need libraries for which the package index has no wheels."""


@pytest.fixture(scope="module")
def browser():
    need_node()
    if not find_chromium():
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("Chromium was not found. Install it, or give its path in CHROMIUM.")
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE / 4)
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=[*QUIET, ONLY_LOOPBACK]
        )


@contextmanager
def window(browser, address):
    lab = Lab(browser, address, token=None, folder=None)
    # Routing would slow each look that Python takes at its files. ONLY_LOOPBACK does the refusing.
    lab.context.unroute_all()
    lab.asked, lab.missing = [], []
    lab.context.on("response", lambda reply: reply.status == 404 and lab.missing.append(reply.url))
    lab.context.on("request", lambda request: lab.asked.append(request.url))
    try:
        yield lab
    finally:
        lab.close()
    assert [url for url in lab.asked if not url.startswith(NEARBY)] == []


def enter(lab, address):
    """Go to the lessons and wait for Python, which is slow to start on a busy machine."""
    lab.page.goto(address)
    lab.page.wait_for_function(
        f"window.jupyterapp && {KERNEL}?.status === 'idle'", polling=250, timeout=3 * PATIENCE
    )


@pytest.fixture(scope="module")
def student(browser, tmp_path_factory):
    """Has been to the site's own page, and from there has come to the lessons."""
    site = tmp_path_factory.mktemp("site")
    assert main(["site", str(site), "--with", str(COURSE), "--lessons", "--offline"]) == 0
    with static_host(site) as host, window(browser, host.address) as lab:
        lab.page.goto(host.address)
        lab.page.wait_for_selector("html[data-offline=ready]", timeout=PATIENCE)
        enter(lab, lab.page.locator(".bk-lessons a").evaluate("link => link.href"))
        yield lab


@pytest.fixture
def lab(student):
    """With Start here in front. A console error fails the test."""
    student.command("docmanager:open", path="notebooks/00-start-here.ipynb")
    student.wait_for_kernel()
    yield student
    errors, student.errors[:] = student.errors[:], []
    assert errors == [], student.missing


def execute(lab, code):
    """What the code prints, and its error if any."""
    return tuple(lab.page.evaluate(EXECUTE, code))


def expect_picture(picture):
    expect(picture).to_be_visible()
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def play_and_be_answered(table):
    before = table.step
    table.play("theft 1 water")
    assert table.step >= before + 2
    assert any(legal for _, _, legal in table.gestures())


def test_start_here_shows_its_picture_and_then_a_table_at_which_the_bot_replies(lab):
    expect_picture(lab.page.locator(".jp-OutputArea img"))
    lab.run_all()
    play_and_be_answered(lab.table())


def test_the_search_bot_replies_though_there_are_no_threads(lab):
    lab.command("notebook:insert-cell-below")
    code = 'import boardkit as bk\nbk.Table(bk.load("elemental"), ["human", "search"], seed=7)'
    lab.command("notebook:replace-selection", text=code)
    tables = lab.page.locator(".bk-table").count()
    lab.command("notebook:run-cell")
    play_and_be_answered(lab.table(index=tables))


def test_a_lesson_links_to_the_manual_and_the_manual_to_its_pages(lab):
    lab.page.locator(".jp-Notebook:visible a[href*='teaching.md']").click()
    page = lab.page.locator(".jp-MarkdownViewer:visible")
    expect(page.locator("h1")).to_contain_text(title("teaching.md"))
    page.locator("a[href*='exercises.md']").first.click()
    expect(page.locator("h1")).to_contain_text(title("exercises.md"))
    [pictured, *_] = (p for p in ROOT.glob("docs/*.md") if "](pictures/" in p.read_text("utf-8"))
    lab.command("docmanager:open", path=f"docs/{pictured.name}")
    expect_picture(page.locator("img").first)
    # JupyterLab lets the browser ask for a picture beside the app, before it corrects the address.
    assert [url for url in lab.missing if "/lab/pictures/" not in url] == []
    lab.errors[:] = [error for error in lab.errors if "status of 404" not in error]


def title(page):
    return (ROOT / "docs" / page).read_text("utf-8").splitlines()[0].removeprefix("# ")


@pytest.mark.parametrize("lesson", sorted(ROOT.glob("notebooks/0[1-9]*")), ids=lambda p: p.stem)
def test_each_cell_prints_as_in_cpython_unless_it_needs_the_lab(lab, lesson, tmp_path):
    """They share Start here's kernel, since a kernel is slow to start."""
    execute(lab, "%reset -f")
    cells = json.loads(lesson.read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    printed, failures = {}, {}
    for number, code in enumerate(sources):
        text, failure = execute(lab, code)
        if failure:
            failures[number] = failure
        else:
            printed[code] = text
    # These Tables are on no page, and anywidget gives each only two seconds while cells rush on.
    lab.errors[:] = [e for e in lab.errors if e != "[anywidget] Failed to initialize model."]
    in_cpython = run(sys.executable, "-c", PRINTING, input=json.dumps(sources), cwd=tmp_path)
    if lesson.stem == "08-a-class":
        assert "inside a browser, where students' devices cannot reach" in failures[0]
        return
    assert printed == json.loads(in_cpython)
    assert list(failures) == NEEDING_THE_LAB.get(lesson.name, []), failures
    for failure in failures.values():
        assert "Jupyter" in failure or "NameError" in failure, failure
    assert not failures or "built with --offline" in failures[min(failures)]


def test_python_shares_the_files_and_the_site_keeps_its_own_service_worker(lab):
    assert execute(lab, "import os; print('01-elemental.ipynb' in os.listdir())") == (
        "True\n",
        None,
    )
    scopes = "navigator.serviceWorker.getRegistrations().then(all => all.map(one => one.scope))"
    assert sorted(lab.page.evaluate(scopes)) == [lab.address, f"{lab.address}lessons/"]
