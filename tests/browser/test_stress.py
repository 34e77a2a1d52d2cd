"""The Table under stress, where the browser matters. tests/widgets/test_stress.py has the rest."""

from playwright.sync_api import expect

from tests.duel import POSITION

DUEL = f"bk.load('elemental').start(1, {POSITION})"
VERSUS = f"bk.Table({DUEL}, ['human', lambda seat, rng: seat.moves[-1]], pace=0)"
CONNECTED = "len(__import__('ipywidgets').Widget.get_manager_state()['state'])"


def settle(notebook, table):
    """Wait until every click so far has been answered: this one comes after them."""
    notebook.python(run="table.lang = 'en'")
    table.open_panel("log")
    table.wait_for_bots()


def double_click(table, target):
    """Its second half comes after the answer to the first, as on a fast machine."""
    target.hover()
    with table.changing():
        table.page.mouse.down(), table.page.mouse.up()
    table.page.mouse.down(click_count=2), table.page.mouse.up(click_count=2)


def test_a_double_click_makes_one_move(notebook):
    notebook.set_cells("table = bk.Table(bk.load('mansion'), 'human', seed=1, viewer='all'); table")
    table = notebook.table()
    while "role reporter" not in table.lit():
        table.play(*next(moves for _, moves, legal in table.gestures() if legal))
    first = table.step
    double_click(table, table.shape("role reporter"))
    table.open_panel("moves")
    double_click(table, table.button("move"))
    settle(notebook, table)
    assert table.step == first + 2

    table.button("back").dblclick()
    expect(table.root.locator(".bk-timeline")).to_have_attribute("data-step", str(first))


def test_clicks_while_a_cell_runs_wait_for_it_and_only_the_first_counts(notebook):
    notebook.set_cells(f"table = {VERSUS}; table")
    table, flag = notebook.table(), notebook.folder / "go on"
    table.play("learn air")
    notebook.page.evaluate(
        "code => void jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({code})",
        "import os, time\nopen('waiting', 'w').close()\n"
        "while not os.path.exists('go on'): time.sleep(0.01)\nseen = table.match.step",
    )
    while not (notebook.folder / "waiting").exists():
        notebook.page.wait_for_timeout(10)
    for card in ("ward", "spell"):
        table.click(*next(c for c, moves, _ in table.gestures() if moves == [f"discard {card}"]))
    with table.changing():
        flag.touch()
    settle(notebook, table)
    assert notebook.python("[seen, table.match.played()[::2]]") == [
        2,
        ["learn air", "discard ward"],
    ]


def test_a_press_straight_after_typing_keeps_its_answer(notebook):
    notebook.set_cells(f"table = {VERSUS}; table")
    table = notebook.table()
    type_and_press = """(field, text) => {
        field.value = text;
        field.dispatchEvent(new Event("input", {bubbles: true}));
        field.form.querySelector("button").click();
        return new Promise(done => setTimeout(done, 100));  // Typing is held back for 60 ms.
    }"""
    seed = table.open_panel("knobs").locator("[name=':seed']")
    seed.evaluate(type_and_press, "abc")
    assert "not “abc”" in notebook.python("table._screen.message")
    with table.changing():
        seed.evaluate(type_and_press, "")
    expect(seed).to_have_value(str(notebook.python("table.match.seed")))


def test_one_table_shown_twice_is_one_match(notebook):
    notebook.set_cells(f"table = {VERSUS}; table", "table")
    first, second = notebook.table(), notebook.table(index=1)
    second.play("learn air")
    first.scroll_into_view()
    first.play("discard ward")
    expect(second.root.locator("output")).to_have_text("Step 4 of 4")
    assert first.stage.inner_text() == second.stage.inner_text()


def test_the_other_tables_outlive_the_first(notebook):
    notebook.set_cells(f"first = {VERSUS}; first", f"table = {VERSUS}; table")
    size = notebook.table(index=1).stage.bounding_box()["width"]
    notebook.select_cell(0)
    notebook.command("notebook:delete-cell")
    notebook.python(run="first.close(); del first")
    expect(notebook.page.locator(".bk-table")).to_have_count(1)
    table = notebook.table()
    table.play("learn air")
    assert (table.step, table.stage.bounding_box()["width"]) == (2, size)
    expect(table.root.locator(".bk-timeline")).to_have_css("display", "flex")


def test_a_cell_run_again_lets_go_of_its_table_but_not_of_a_pasted_copy(notebook):
    notebook.set_cells(f"table = {VERSUS}; table")
    notebook.table().play("learn air")
    notebook.select_cell(0)
    notebook.command("notebook:duplicate-below")
    notebook.table(index=1)
    counts = []
    for _ in range(5):
        notebook.select_cell(0)
        notebook.command("notebook:run-cell")
        expect(notebook.page.locator(".bk-table output")).to_contain_text(["Step 0", "Step 2"])
        counts.append(notebook.python(CONNECTED))
    one_table = 10
    assert max(counts) - counts[0] <= one_table
    copy = notebook.table(index=1)
    copy.play("discard ward")
    assert copy.step == 4


def test_markup_and_stray_characters_in_a_note_stay_text(notebook):
    note = "<img src=x onerror=boom()> $x^2$ &amp;"
    notebook.set_cells(f"table = {VERSUS}; table")
    table = notebook.table()
    with table.changing():
        notebook.python(run=f"table.match.annotate({note!r} + '\\ud800')")
    expect(table.root.locator(".bk-caption mark")).to_have_text(f"{note}\ufffd")
    table.play("learn air")


def test_the_match_goes_on_after_its_tab_is_closed_and_after_a_reload(notebook):
    notebook.set_cells(f"table = {VERSUS}; table")
    table = notebook.table()
    table.play("learn air")
    table.press("back"), table.press("last")
    notebook.command("docmanager:save")
    name = notebook.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    notebook.command("docmanager:open", path=name)
    notebook.wait_for_kernel()
    notebook.table().play("discard ward")
    # ipywidgets logs that it could not report the closed view: the connection went first.
    notebook.errors[:] = [e for e in notebook.errors if "Could not send widget sync" not in e]

    notebook.command("docmanager:save")
    notebook.open(name)
    table = notebook.table()
    assert table.step == 4
    table.play("discard spell")
    played = notebook.python("table.match.played()[:5:2]")
    assert played == ["learn air", "discard ward", "discard spell"]


def test_a_table_whose_script_is_slow_to_load_catches_up_and_goes_on(lab):
    table = lab.table(f"""
table = {VERSUS}
table._esm = "await new Promise(done => setTimeout(done, 2500));" + table._esm
display(table)
table.match.play("learn air")
""")
    expect(table.root.locator(".bk-timeline")).to_contain_text("Step 2 of 2")
    table.play("discard ward")
    assert table.step == 4
    lab.errors[:] = [e for e in lab.errors if "Failed to initialize model" not in e]


def test_a_knobs_arrows_stay_under_the_pointer_until_it_leaves(lab):
    table = lab.table(f"table = {VERSUS}; table")
    table.play("learn air")
    field = table.open_panel("knobs").locator("[name=elements_to_win]")
    field.scroll_into_view_if_needed()
    box = field.bounding_box()
    for _ in range(2):
        lab.page.mouse.click(box["x"] + box["width"] - 14, box["y"] + box["height"] * 0.7)
        lab.page.wait_for_timeout(200)  # Longer than typing is held back.
        lab.python()  # The kernel has answered whatever was sent.
        assert field.bounding_box() == box
    lab.page.mouse.move(0, 0)
    table.press("knobs.play_on")
    assert lab.python("table.match.game.knobs.elements_to_win") == 2


def test_a_refusal_comes_into_sight(lab):
    lab.open("00-start-here.ipynb")
    lab.run_first(2)
    table = lab.table()
    lab.page.locator(".jp-Cell").first.evaluate("cell => cell.scrollIntoView({block: 'start'})")
    expect(table.status).not_to_be_in_viewport()
    for name in ("hand:0:2", "mana:1:water"):  # A spell from fire, which does not beat water.
        box = table.shape(name).bounding_box()
        lab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 30)
    expect(table.alert).to_be_in_viewport(ratio=0.9)
