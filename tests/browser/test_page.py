"""The plain page. Every test here runs under each carrier."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

import boardkit as bk
from boardkit.lab.bots import chance_for, choose
from boardkit.web.course_file import read_course
from tests.browser.carriers import CARRIERS, COURSE
from tests.browser.jupyter import PATIENCE, Lab, TableOnPage
from tests.browser.test_access import faults
from tests.browser.visiting import downloaded, table_of
from tests.table.screens import screen_on, send

DUEL = "game=elemental&seed=7"
STEPS_KEPT = """async () => {
    const ask = (request) => new Promise(done => request.onsuccess = () => done(request.result));
    const database = await ask(indexedDB.open("boardkit"));
    return ask(database.transaction("steps", "readwrite").objectStore("steps").count());
}"""


@pytest.fixture(scope="module", params=CARRIERS)
def address(request, tmp_path_factory):
    with CARRIERS[request.param](tmp_path_factory.mktemp(request.param)) as address:
        yield address


@pytest.fixture
def window(blank, address):
    """A browser with nothing kept. An error, or a request to another host, fails the test."""
    window = Lab(blank.context.browser, address, "", None)
    yield window
    window.close()
    assert window.errors == []


def follow(window, query):
    window.page.goto(f"{window.address}?{query}", timeout=PATIENCE)
    return table_of(window)


def any_move(table, place=0):
    table.play(*[moves for _, moves, lit in table.gestures() if lit][place])


def match_on(window):
    return bk.open_match(downloaded(window, "download"))


@pytest.mark.parametrize(
    ("name", "seats"),
    [("elemental", "human,greedy"), ("garden", "human,greedy"), ("mansion", "greedy,human,human")],
)
def test_each_game_is_played_by_clicking(window, name, seats):
    table = follow(window, f"game={name}&seed=7&seats={seats}")
    twin = screen_on(bk.load(name).start(7), seats.split(","))
    for _ in range(5):
        move = str(choose(bk.bot("greedy"), twin.match.state, chance_for(twin.match.step)))
        table.play(move)
        send(twin, "move", [move])
    assert match_on(window) == twin.match


def test_the_first_page_lists_the_course_first_and_starts_a_tour(window):
    page = window.page
    page.goto(window.address, timeout=PATIENCE)
    expect(page.locator(".bk-games form").first).to_contain_text(
        "cast from water", timeout=PATIENCE
    )
    assert faults(page.locator("html")) == []
    page.get_by_role("form", name="Garden").get_by_role("button", name="Learn to play").click()
    expect(table_of(window).status).to_contain_text("1/")


def test_the_timelines_slider_is_a_gold_thumb_on_a_dark_track(window):
    slider = follow(window, DUEL).root.locator(".bk-slider input")
    picture = Image.open(BytesIO(slider.screenshot())).convert("RGB")
    thumb, track = (picture.getpixel((x, picture.height // 2)) for x in (8, picture.width // 2))
    assert thumb == (0xF2, 0xC1, 0x4E) and max(track) < 128
    expect(slider).to_have_css("border-top-width", "0px")  # Firefox would draw a field's border.


def test_a_knob_a_what_if_and_a_file_that_is_saved_and_opened(window, tmp_path):
    table = follow(window, DUEL)
    any_move(table)
    table.open_panel("files")
    saved = tmp_path / "duel.json"
    saved.write_bytes(downloaded(window, "files.save").read_bytes())

    hand_size = table.open_panel("knobs").locator("[name=hand_size]")
    hand_size.select_text()  # In Firefox, Playwright's fill() appends to a number.
    hand_size.press("4")
    table.press("knobs.what_if", 0)
    expect(table.root.locator(".bk-parting")).to_contain_text("Deal 4 cards")
    table.press("adopt")
    assert match_on(window).game.knobs.hand_size == 4

    with table.changing():
        table.open_panel("files").locator("[type=file]").first.set_input_files(saved)
    assert match_on(window) == bk.open_match(saved)


def test_a_courses_house_rule_allows_and_refuses_and_outlasts_a_reload(window):
    leaky, page = read_course(COURSE).games["leaky"], window.page
    mages = [
        {"hand": ["spell", "spell"], "mana": {"water": "pure", "fire": "pure"}},
        {"hand": ["earth"], "mana": {"fire": "sealed", "air": "sealed"}},
    ]
    link = bk.link(leaky.start(1, {"mages": mages}), server=window.address, name="leaky")
    table = follow(window, link.partition("?")[2])
    page.locator(".bk-house").get_by_role("button", name="Source").click()
    expect(page.locator(".bk-house pre")).to_contain_text("def water_seeps_in")
    table.click("hand:0:0", "mana:1:air")
    expect(table.alert).to_contain_text("spell.on_sealed")
    with table.changing():
        table.click("mana:1:fire")
    page.reload(timeout=PATIENCE)
    table = table_of(window)
    assert table.step == 2
    any_move(table)

    table.open_panel("share").locator("[name=start]").select_option("fresh")
    table.button("share.make").click()
    made = page.get_by_label("The link", exact=True).input_value()
    assert made.startswith(f"{window.address}?lang=en&game=leaky")


@pytest.mark.parametrize(
    ("name", "choice"), [("seals", "refused"), ("elemental.ward", "stays pure")]
)
def test_an_exercise_opens_from_a_link(window, name, choice):
    window.page.goto(f"{window.address}?exercise={name}", timeout=PATIENCE)
    window.page.locator(".bk-choices button", has_text=choice).last.click(timeout=PATIENCE)
    expect(window.page.locator(".bk-feedback")).to_contain_text("spell.on_")


def test_a_reload_and_a_closed_tab_go_on_from_the_same_step_until_started_afresh(window):
    table = follow(window, "game=garden")
    any_move(table), any_move(table)
    table.press("back")
    table.root.get_by_label("Language").select_option("it")
    expect(table.root).to_contain_text("Regole")
    before = match_on(window)
    window.page.reload(timeout=PATIENCE)
    expect(table_of(window).root.locator(".bk-remark")).to_contain_text("riprende dal passo")
    assert match_on(window) == before

    window.page.evaluate(STEPS_KEPT)  # It waits for what is being written.
    closed, window.page = window.page, window.context.new_page()
    closed.close()
    table = follow(window, "game=garden")
    assert match_on(window) == before
    with table.changing():
        window.page.locator('[data-act="afresh"]').click()
    assert table.step == 0 and match_on(window).seed != before.seed


def test_two_tabs_do_not_overwrite_each_other(window):
    any_move(follow(window, DUEL))
    tabs, matches = [window.page, window.context.new_page()], []
    window.page = tabs[1]
    follow(window, DUEL)
    for place, window.page in enumerate(tabs):
        any_move(TableOnPage(window, window.page.locator(".bk-table")), -place)
        matches.append(match_on(window))
    assert matches[0] != matches[1]
    for match, window.page in zip(matches, tabs, strict=True):
        window.page.reload(timeout=PATIENCE)
        table_of(window)
        assert match_on(window) == match
