"""A saved notebook that is opened again, on a server that is set up as by `make lab`."""

import json
import subprocess
import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from boardkit.app.reopening import VIEW
from tests.browser.jupyter import KERNEL, PATIENCE, ROOT

TABLE = "table = bk.Table(bk.load('elemental'), seed=7, pace=0); table"
EXERCISE = "from boardkit import exercises; exercises.stock('elemental')['ward']"
CONNECTED = "len(ipywidgets.Widget.get_manager_state()['state'])"
ERROR = "Error displaying widget"


def save(lab):
    """Saves the open notebook, and gives its name."""
    return lab.page.evaluate(
        """async () => {
            const {context} = jupyterapp.shell.currentWidget;
            await context.save();
            return context.path;
        }"""
    )


def reload(lab, name):
    """The page starts afresh, and finds the notebook's kernel if it has one."""
    lab.page.goto("about:blank")
    lab.open(name)


def ask(lab, path, method="GET"):
    request = urllib.request.Request(f"{lab.address}/api/{path}", method=method)
    request.add_header("Authorization", f"token {lab.token}")
    with urllib.request.urlopen(request) as answer:
        return json.loads(answer.read() or "null")


def views(notebook):
    return [VIEW in out["data"] for cell in notebook["cells"] for out in cell["outputs"]]


def test_a_reload_keeps_live_boards_and_after_a_restart_shows_their_pictures(blank):
    lab, outputs = blank, blank.page.locator(".jp-OutputArea-output")
    lab.run("")
    lab.page.set_viewport_size({"width": 1280, "height": 1800})
    lab.set_cells(TABLE, EXERCISE)
    lab.table().play("discard spell")
    expect(outputs.nth(1).locator("button[data-act=answer]").first).to_be_visible()
    name = save(lab)
    saved = (lab.folder / name).read_text("utf-8")
    assert "widget-state" not in saved

    reload(lab, name)
    table = lab.table()
    assert table.step == 2
    table.play("discard theft")
    assert table.step == lab.python("table.match.step") == 4
    outputs.nth(1).locator("button[data-act=answer]").first.click()
    expect(outputs.nth(1).locator(".bk-feedback")).to_be_visible()

    lab.page.evaluate(f"{KERNEL}.restart()")
    lab.wait_for_kernel()
    reload(lab, name)
    for output in (outputs.nth(0), outputs.nth(1)):
        picture = output.locator("img")
        expect(picture).to_be_visible()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(outputs.nth(1)).to_contain_text("Predict the ruling")
    expect(lab.page.get_by_text(ERROR)).to_have_count(0)
    assert (lab.folder / name).read_text("utf-8") == saved

    lab.set_cells(f"import boardkit as bk\n{TABLE}")
    lab.table().play("discard spell")


def test_a_busy_kernel_keeps_its_boards_but_not_one_that_it_has_let_go(lab):
    lab.run("")
    lab.set_cells(TABLE, EXERCISE)
    lab.table()
    name, flag = save(lab), lab.folder / "busy"
    lab.select_cell(0)
    lab.command("notebook:delete-cell")
    lab.python(run="table.close()")
    busy = (
        f"import pathlib, time; flag = pathlib.Path({str(flag)!r}); flag.touch()\n"
        "while flag.exists(): time.sleep(0.05)"
    )
    lab.page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}) }}", busy)
    for _ in range(PATIENCE // 100):
        if flag.exists():
            break
        lab.page.wait_for_timeout(100)
    assert views(ask(lab, f"contents/{name}")["content"]) == [False, True]
    flag.unlink()


def test_with_no_kernel_only_our_views_go_and_trust_is_as_it_was(lab):
    view = {"version_major": 2, "version_minor": 0, "model_id": "gone"}
    shown = [
        nbformat.v4.new_output("display_data", {"text/plain": "a widget", VIEW: one})
        for one in (view | {"made_by": "boardkit"}, view, ["made_by"])
    ]
    cell = nbformat.v4.new_code_cell(outputs=shown)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), lab.folder / "from a friend.ipynb")
    path = "contents/from%20a%20friend.ipynb"
    for trusted in (False, True):
        opened = ask(lab, path)["content"]
        assert views(opened) == [False, True, True]
        assert opened["cells"][0]["metadata"]["trusted"] is trusted
        ask(lab, f"{path}/trust", "POST")
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{lab.address}/api/{path}")


def test_make_lab_has_the_settings_that_these_tests_have():
    dry_run = ["make", "--dry-run", "--old-file=.venv/.jupyter", "lab"]
    recipe = subprocess.run(dry_run, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert f'JUPYTER_CONFIG_PATH="{ROOT.resolve()}/tools/jupyterlab$' in recipe


def test_a_slider_leaves_only_the_table_that_it_shows(lab):
    table = lab.table(
        "import ipywidgets\n"
        "@ipywidgets.interact(seed=ipywidgets.IntSlider(7, min=7, max=27))\n"
        "def deal(seed):\n"
        "    global table\n"
        "    table = bk.Table(bk.load('elemental'), 'human', seed=seed, viewer='all')\n"
        "    return table"
    )
    before, handle = lab.python(CONNECTED), lab.page.locator(".noUi-handle")
    for _ in range(20):
        shown = table.stage.element_handle()
        handle.press("ArrowRight")
        shown.wait_for_element_state("hidden")
        table = lab.table()
    for _ in range(PATIENCE // 1000):  # The browser has yet to report the last view's end.
        if lab.python(CONNECTED) == before:
            break
        lab.page.wait_for_timeout(200)
    assert lab.python(f"[{CONNECTED}, table.match.seed]") == [before, 27]
    table.play(*next(moves for _, moves, legal in table.gestures() if legal))
    assert lab.python("table.match.step") == 1
