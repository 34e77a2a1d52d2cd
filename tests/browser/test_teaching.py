"""Handouts in a browser whose network is off, and exercises in JupyterLab."""

import pytest
from playwright.sync_api import expect

import boardkit as bk
from tests.browser.jupyter import PATIENCE
from tests.browser.test_access import faults
from tests.duel import GAME
from tests.shared.playing import played

NOTE = '</script><img src=x onerror="document.title = 1">'


@pytest.fixture
def offline(notebook, tmp_path):
    """Exports a file and opens it. An error, or a request for anything else, fails the test."""
    contexts, trouble = [], []
    file = tmp_path / "handout.html"

    def export(what, seat=None, **options):
        bk.export_html(what, file, seat)
        size = {"width": 1280, "height": 720}
        contexts.append(
            notebook.context.browser.new_context(offline=True, viewport=size, **options)
        )
        page = contexts[-1].new_page()
        page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
        page.on("pageerror", lambda error: trouble.append(str(error)))
        page.on("request", lambda r: r.url.startswith(file.as_uri()) or trouble.append(r.url))
        page.goto(file.as_uri(), timeout=PATIENCE)
        return page

    yield export
    for context in contexts:
        context.close()
    assert trouble == []


def assert_shows(page, match, step, seat):
    match.goto(step)
    expect(page.locator("#bk-step")).to_have_text(str(step))
    same_board = """svg => document.querySelector("#bk-board").innerHTML
        === Object.assign(document.createElement("div"), {innerHTML: svg}).innerHTML"""
    assert page.evaluate(same_board, match.svg(seat))
    now, clauses = [page.locator(box).text_content() for box in ("#bk-now", "#bk-clauses")]
    for event in [event for event in match.log_for(seat) if event.step == step]:
        assert event.text() in now and match.game.rulebook[event.clause].text() in clauses
    assert page.locator("#bk-log li:visible").count() == step + 1


@pytest.mark.parametrize(
    ("name", "scheme"), [("elemental", "light"), ("garden", "dark"), ("mansion", "light")]
)
def test_an_exported_match_is_stepped_through_by_mouse_and_by_keyboard(offline, name, scheme):
    match = played(bk.load(name), 3, 20)
    match.goto(7)
    match.annotate(NOTE)
    page, last = offline(match, 1, color_scheme=scheme), match.last_step
    assert_shows(page, match, 0, 1)
    for button, step in [("forward", 1), ("last", last), ("back", last - 1), ("note", 7)]:
        page.click(f"[data-go={button}]")
        assert_shows(page, match, step, 1)
    assert NOTE in page.inner_text("#bk-now") and not page.locator("img").count()
    assert page.locator("nav").bounding_box()["y"] < 600
    assert faults(page.locator("html")) == []
    keys = {"Home": 0, "ArrowLeft": 0, "ArrowRight": 1, "PageDown": 2, "PageUp": 1, "End": last}
    for key, step in keys.items():
        page.keyboard.press(key)
        assert_shows(page, match, step, 1)


def test_a_handouts_links_its_slider_and_its_paper_form(offline):
    match = played(GAME, 3, 8)
    match.goto(5)
    match.annotate("Why?")
    page = offline(match)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert_shows(page, match, 1, None)
    page.locator("nav input").fill("6")
    page.get_by_label("Step 4").click()
    assert_shows(page, match, 4, None)
    page.locator("#bk-log .now [data-clause] a").first.click()
    expect(page.locator("article:target")).to_be_in_viewport()
    page.goto(f"{page.url.partition('#')[0]}#999")
    assert_shows(page, match, 8, None)

    page.click("[data-go=first]")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("#bk-log li:visible").count() == 9
    assert page.locator("#bk-log figure svg:visible").count() == 1


def test_a_handout_can_be_read_with_scripts_off(offline):
    page = offline(played(GAME, 3, 8), java_script_enabled=False)
    expect(page.locator("#bk-board > svg")).to_be_visible()
    assert page.locator("#bk-log li:visible").count() == 9


def test_the_exported_rulebook_shows_its_pictures(offline):
    page = offline(GAME)
    clause = page.locator('[id="spell.on_pure"]')
    expect(clause.locator("figure > svg")).to_be_visible()
    assert faults(clause) == []


def card(notebook, code):
    notebook.set_cells(f"from boardkit.exercises import stock\n{code}")
    return notebook.page.locator(".jp-OutputArea-output:has(.bk-task, .bk-feedback)")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_ruling_is_answered_by_mouse_and_by_keyboard(notebook, theme):
    notebook.theme(theme)
    ruling = card(notebook, 'stock("elemental")["ward"]')
    ruling.get_by_text("The fire is destroyed.").click(timeout=PATIENCE)
    expect(ruling.locator("[data-correct=false]")).to_contain_text("spell.on_warded")
    assert faults(ruling) == [] and ruling.bounding_box()["height"] < 599
    ruling.get_by_text("Start again").press("Enter")
    expect(ruling.locator(".bk-feedback")).to_have_count(0)
    for key in ("Tab", "Tab", "Tab", "Enter"):  # Past Present and the first choice.
        notebook.page.keyboard.press(key)
    expect(ruling.locator("[data-correct=true]")).to_be_visible()


def test_a_puzzle_is_lost_and_then_won_by_clicking(notebook):
    puzzle = card(notebook, 'stock("elemental")["which_first"]')
    stage = puzzle.locator(".bk-stage")

    def play(move):
        stage.locator(".bk-can").first.wait_for(timeout=PATIENCE)
        stamp = stage.get_attribute("data-stamp")
        for name in next(c for c, moves, _ in stage.evaluate("s => s.gestures") if moves == [move]):
            stage.locator(f'[data-pick="{name}"]:visible').last.click()
        expect(stage).not_to_have_attribute("data-stamp", stamp)
        expect(stage).to_have_attribute("data-busy", "false", timeout=PATIENCE)

    play("learn air")
    assert faults(puzzle) == []
    play("learn earth")
    expect(puzzle.locator("[data-correct=false]")).to_contain_text("air turns impure")
    assert faults(puzzle) == [] and puzzle.bounding_box()["height"] < 599
    puzzle.get_by_text("Start again").click()
    play("learn earth")
    play("learn air")
    expect(puzzle.locator("[data-correct=true]")).to_contain_text("win.archmage")


def test_a_house_rules_counter_example_is_shown_on_a_board(notebook):
    code = 'task = stock("elemental")["safe_seal"]\ndisplay(task)\ntask.check(task.game)'
    feedback = card(notebook, code)
    expect(feedback).to_contain_text("theft 1 fire", timeout=PATIENCE)
    assert feedback.locator("img").evaluate("e => e.decode().then(() => e.naturalWidth)") == 840
    assert faults(notebook.page.locator(".jp-OutputArea").first) == []
