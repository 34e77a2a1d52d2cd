"""The Table for everybody: by keyboard, to a screen reader, on a projector and in Notebook 7."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

import boardkit as bk
from boardkit.lab.bots import chance_for, choose
from boardkit.table.panels import PAGES
from tests.browser.jupyter import PATIENCE
from tests.duel import POSITION

PANELS = [name for name in PAGES if name != "review"]
"""Review is offered only after a match, and test_review.py looks at it."""
GAMES = ["elemental", "garden", "mansion"]
MID_MATCH = """
from boardkit.lab.bots import chance_for, choose

def mid_match(name):
    match = bk.load(name).start(7)
    while match.step < (8 if name == "elemental" else 40):
        match.play(choose(bk.bot("greedy"), match.state, chance_for(match.step)))
    match.bookmark("here"), match.annotate("A note.")
    return match
"""
TABS_TO = """(stage, name) => {
    const stops = [...stage.querySelectorAll("[tabindex='0']")]
        .filter(e => e.getBoundingClientRect().width);
    const wanted = stops.findLastIndex(e => e.dataset.pick === name);
    return wanted - stops.indexOf(document.activeElement);
}"""


def focused(page):
    return page.evaluate(
        "document.activeElement.dataset.pick ?? document.activeElement.dataset.act"
    )


def tab_into(table):
    """From the notebook's own cell, where the focus is after a run."""
    for _ in range(30):
        if table.stage.locator(":focus").count():
            return
        table.page.keyboard.press("Tab")
    pytest.fail("Tab never reaches the board.")


def type_move(table, move):
    keys = table.page.keyboard
    clicks = next(c for c, moves, legal in table.gestures() if legal and moves == [move])
    with table.changing():
        for click in clicks:
            name, at, setting = click.partition("@")
            for _ in range(4 * bool(at)):
                if table.stage.get_attribute("data-setting") != f"@{setting}":
                    keys.press("r")
            tabs = table.stage.evaluate(TABS_TO, name)
            for _ in range(abs(tabs)):
                keys.press("Tab" if tabs > 0 else "Shift+Tab")
            assert focused(table.page) == name
            keys.press("Enter")


@pytest.mark.parametrize(
    ("name", "seats", "verbs"),
    [
        ("elemental", ["human", "greedy"], {"learn", "cast"}),
        ("garden", ["human", "greedy"], {"place", "go"}),
        ("mansion", ["greedy", "human", "human"], {"role", "trait", "move", "explore", "roll"}),
    ],
)
def test_each_game_is_played_by_keyboard_alone(notebook, name, seats, verbs):
    notebook.set_cells(f"table = bk.Table(bk.load({name!r}), {seats}, seed=7, pace=0); table")
    table, game, typed = notebook.table(), bk.load(name), []
    table.wait_for_bots()
    tab_into(table)
    while len(typed) < 20 and not (position := notebook.python("table.match.position()"))["result"]:
        step = table.step
        move = choose(bk.bot("greedy"), game.start(position=position).state, chance_for(step))
        type_move(table, str(move))
        assert notebook.python(f"table.match.played()[{step}]") == str(move)
        typed.append(move.verb)
    assert verbs <= set(typed)
    assert notebook.page.locator(".jp-Cell").count() == 1, "a key reached JupyterLab's shortcuts"


def test_arrows_go_among_lit_shapes_and_the_keyboard_passes_the_curtain(notebook):
    notebook.set_cells(f"table = bk.Table(bk.load('elemental').start(1, {POSITION})); table")
    table, keys = notebook.table(), notebook.page.keyboard
    tab_into(table)
    trail = [focused(table.page)]
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        keys.press(key)
        trail.append(focused(table.page))
    assert trail == ["hand:0:0", "hand:0:1", "hand:0:2", "hand:0:1"]
    type_move(table, "learn air")
    assert focused(table.page) == "reveal"
    with table.changing():
        keys.press("Enter")
    assert focused(table.page) == "hand:1:0"


def faults(where):
    """What axe-core rates as serious or critical."""
    if not where.page.evaluate("'axe' in window"):
        where.page.evaluate(AXE_SCRIPT)
    found = where.evaluate("e => axe.run(e, {resultTypes: ['violations']}).then(r => r.violations)")
    return [
        f"{fault['id']}: {node['html'][:120]} {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_no_serious_fault(notebook, theme, name):
    notebook.theme(theme)
    notebook.set_cells(f"{MID_MATCH}bk.Table(mid_match({name!r}), viewer='all')")
    table = notebook.table()
    found = faults(table.root)
    for panel in PANELS:
        found += faults(table.open_panel(panel))
    table.button("present").click()
    found += faults(notebook.projector().root)
    notebook.page.keyboard.press("Escape")
    assert found == []


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_none_in_what_a_press_calls_up(notebook, theme):
    notebook.theme(theme)
    notebook.set_cells(f"{MID_MATCH}bk.Table(mid_match('elemental'))")
    table = notebook.table()
    table.open_panel("rules")
    table.button("rules.source", "spell.on_pure").click()
    table.panel.locator("pre").wait_for()
    found = faults(table.panel.locator("article:has(pre)"))

    table.open_panel("moves")
    table.button("moves.hint").click()
    table.panel.locator("table").wait_for(timeout=PATIENCE)
    found += faults(table.panel)

    table.open_panel("knobs").locator("[name=hand_size]").fill("4")
    table.open_panel("lab").locator("[name=games]").fill("4")
    table.button("lab.run").click()
    table.panel.locator("caption").wait_for(timeout=PATIENCE)
    found += faults(table.panel)

    table.play(*next(moves for _, moves, legal in table.gestures() if legal))
    table.open_panel("knobs").locator("[name=':seed']").fill("abc")
    table.button("knobs.restart").click()
    expect(table.alert).to_contain_text("abc")
    expect(table.root.locator(".bk-curtain")).to_be_visible()
    found += faults(table.root)

    table.press("knobs.what_if", 0)
    assert found + faults(table.root) == []

    table.root.evaluate("table => table.querySelector('select').removeAttribute('aria-label')")
    assert "select-name" in faults(table.root)[0]


def test_an_open_panel_leaves_the_board_and_the_timeline_in_sight(notebook):
    notebook.set_cells(f"{MID_MATCH}bk.Table(mid_match('mansion'))")
    table = notebook.table()
    timeline, tabs = table.root.locator(".bk-timeline"), table.root.locator(".bk-tabs")
    for lang in ("es", "it", "en"):
        tabs.locator("select").select_option(lang)
        expect(tabs.locator("[selected]")).to_have_attribute("value", lang)
        assert tabs.bounding_box()["height"] < 40, "the tabs take more than one row"
    top = tabs.bounding_box()["y"]
    for panel in PANELS:
        for part in (table.open_panel(panel), table.stage, timeline, tabs):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert tabs.bounding_box()["y"] == pytest.approx(top, abs=2)
        assert table.panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth"), panel


def test_a_clicker_steps_the_projector_and_no_key_reaches_jupyterlab(notebook):
    notebook.set_cells(
        f"match = bk.load('elemental').start(1, {POSITION})\n"
        "match.play('cast water 1 fire'), match.play('learn earth')\n"
        "bk.Table(match, viewer='all')",
        "'another cell'",
    )
    table, keys = notebook.table(), notebook.page.keyboard
    table.button("present").click()
    screen, rulebook = notebook.projector(), bk.load("elemental").rulebook
    clauses = screen.root.locator(".bk-current")
    assert screen.root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    assert screen.stage.bounding_box()["width"] > 900
    for key, step, clause in [
        ("PageUp", 1, "spell.on_pure"),
        ("ArrowLeft", 0, None),
        ("PageDown", 1, "spell.on_pure"),
        ("ArrowRight", 2, "action.learn"),
        ("Home", 0, None),
    ]:
        with screen.changing():
            keys.press(key)
        assert screen.step == step
        expect(clauses).to_contain_text(rulebook[clause].text() if clause else re.compile("^$"))
        assert clauses.evaluate("clauses => clauses.scrollHeight <= clauses.clientHeight")

    spell, _ = next(c for c, moves, _ in screen.gestures() if moves == ["cast water 1 fire"])
    screen.click(spell, "mana:1:air")
    expect(clauses.locator("code")).to_have_text("spell.strength")

    cells = "jupyterapp.shell.currentWidget.model.toJSON().cells"
    before = notebook.page.evaluate(cells)
    for key in ("b", "d", "d", "m", "x", "Shift+Enter", "F5"):
        notebook.page.evaluate("document.activeElement.blur()" if key in "bm" else "0")
        keys.press(key)
    with screen.changing():
        keys.press("End")
    keys.press("Escape")
    expect(screen.root).to_have_count(0)
    assert notebook.page.evaluate(cells) == before
    assert table.step == 2


def test_the_keyword_starts_on_the_projector_where_forward_plays_an_example(notebook):
    notebook.set_cells(
        "table = bk.Table(bk.load('elemental').example('ward.seal'), projector=True)\n"
        "display(table, table)"
    )
    screen = notebook.projector()
    step = screen.step
    with screen.changing():
        notebook.page.keyboard.press("PageDown")
    assert screen.step == step + 1
    expect(screen.root.locator(".bk-current")).to_contain_text("ward.seal")
    screen.button("leave").click()
    expect(screen.root).to_have_count(0)

    notebook.table(index=1).button("present").click()
    expect(screen.stage).to_be_visible()
    notebook.python(run="table.close()")
    expect(screen.root).to_have_count(0)


def test_the_table_works_in_notebook_7(new_window):
    window = new_window(app="notebook")
    window.run("")
    # Notebook 7 logs errors of its own as it starts, one of them because Voilà is installed.
    window.errors[:] = [error for error in window.errors if error.startswith("A request left")]
    window.set_cells("table = bk.Table(bk.load('elemental'), seed=7, pace=0); table")
    table = window.table()
    assert window.page.evaluate("jupyterapp.name") == "Jupyter Notebook"
    table.play("theft 1 water")
    assert table.step == 2
    expect(table.open_panel("log").locator("[data-arg='ritual.theft']").first).to_be_visible()
    for part in (table.stage, table.root.locator(".bk-timeline")):
        expect(part).to_be_in_viewport(ratio=0.99)
    table.button("present").click()
    screen = window.projector()
    with screen.changing():
        window.page.keyboard.press("PageUp")
    window.page.keyboard.press("Escape")
    assert window.python("table.match.step") == 1
    errors = list(window.errors)
    window.close()
    assert errors == []
