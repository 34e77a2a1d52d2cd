"""Boards of the kit's, and moves that a house adds, played by touch on the plain page."""

from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import boardkit as bk
from tests.boards import LEAST_TARGET, LEAST_TEXT
from tests.browser.jupyter import PATIENCE, Lab, TableOnPage
from tests.browser.test_access import faults
from tests.browser.test_phone import FAULTS
from tests.browser.visiting import app, command, downloaded
from tests.house_rules.proposed import house

COURSE = """
import boardkit as bk
from boardkit.examples import tictactoe
from tests.house_rules.proposed import house
from tests.kit.games import court, four, quilt

GAMES = {"tictactoe": tictactoe.game, "four": bk.load(four), "court": bk.load(court)}
GAMES["quilt"] = bk.load(quilt)
GAMES["jumping"] = house("garden", "teleport", "rest")
"""
SMALL_THINGS = FAULTS.replace('".bk-goal", ', "")
"""These games state no goal above the board."""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    (folder / "course.py").write_text(COURSE)
    with app(command(), folder, "--with", "course.py") as address:
        yield f"{address}/"


@pytest.fixture
def phone(blank, address):
    window = Lab(blank.context.browser, address, "", None, phone=True)
    yield window
    window.close()
    assert window.errors == []


class Tapped(TableOnPage):
    """A finger falls on the middle of a mat, whatever lies there."""

    def press_on(self, target):
        super().press_on(SimpleNamespace(tap=lambda: target.tap(force=True)))


def follow(window, query):
    window.page.goto(f"{window.address}?{query}", timeout=PATIENCE)
    table = Tapped(window, window.page.locator(".bk-table"))
    table.wait_for_bots()
    expect(table.stage.locator("svg").first).to_have_attribute("width", "380")
    return table


def heading(table):
    return table.stage.locator("[data-asks]:visible")


@pytest.mark.parametrize(
    ("name", "taps", "status"),
    [
        ("tictactoe", [f"squares:{n}" for n in (4, 1, 0, 2, 8)], "X wins"),
        ("four", [f"columns:column {n}" for n in (3, 3, 2, 2, 4, 4, 5)], "Red wins"),
    ],
)
def test_a_grid_is_played_to_the_end_by_touch(phone, name, taps, status):
    table = follow(phone, f"game={name}&seats=human,human")
    for tap in taps:
        assert phone.page.evaluate(SMALL_THINGS, [LEAST_TEXT, LEAST_TARGET]) == []
        with table.changing():
            table.click(tap)
    expect(table.status).to_contain_text(status)


def test_cards_targets_and_a_peek_by_touch(phone):
    table = follow(phone, "game=court&seed=24&seats=human,random,random")
    table.click("hand of 0:0")
    expect(heading(table)).to_have_text("Judge. Choose a target.")
    table.click("seat:0")
    expect(table.alert).to_contain_text("You cannot aim at yourself.")
    table.click("seat:2")
    expect(heading(table)).to_have_text("Judge, Player 3. Choose the guess.")
    assert table.lit() == [f"kit:guess={card}" for card in ("spy", "judge", "thief", "jester")]
    assert phone.page.evaluate(SMALL_THINGS, [LEAST_TEXT, LEAST_TARGET]) == []
    assert faults(table.stage) == []
    table.press_on(table.root.get_by_role("button", name="Cancel"))
    expect(heading(table)).to_have_text("Choose a card.")

    jesters = table.stage.locator("text:visible", has_text="Jester")
    expect(jesters).to_have_count(0)
    with table.changing():
        table.click("hand of 0:1", "hand of 1:1")
    expect(table.root.locator(".bk-recent")).to_contain_text("Player 1 spies on Player 2.")
    expect(jesters.first).to_be_visible()
    rng = Random(0)
    while lit := [moves for _, moves, legal in table.gestures() if legal]:
        table.play(*rng.choice(lit))
    expect(table.status).to_contain_text("win")


def test_a_grid_with_hands_and_a_track_leaves_the_caption_in_view(phone):
    table = follow(phone, "game=quilt&seed=1&seats=human,random")
    for _ in range(4):
        table.click("hand of 0:0")
        expect(heading(table)).to_contain_text(". Choose a square.")
        assert phone.page.evaluate(FAULTS, [LEAST_TEXT, LEAST_TARGET]) == []
        with table.changing():
            table.click(next(name for name in table.lit() if name.startswith("cloth:")))
        table.wait_for_bots()
        expect(table.stage.locator("[data-placed]")).to_have_count(1)
    expect(table.status).to_contain_text("win")
    assert phone.page.evaluate(FAULTS, [LEAST_TEXT, LEAST_TARGET]) == []


def test_an_added_move_is_made_by_its_button_and_a_square(phone):
    table = follow(phone, "game=jumping&seed=3&seats=human,random")
    while "kit:teleport…" not in table.lit():
        table.play(*next(moves for _, moves, legal in table.gestures() if legal))
    assert phone.page.evaluate(FAULTS, [LEAST_TEXT, LEAST_TARGET]) == []
    table.click("kit:teleport…")
    expect(heading(table)).to_have_text("Teleport. Choose a square.")
    square = next(name for name in table.lit() if not name.startswith("kit:"))
    with table.changing():
        table.click(square)
    saved = bk.open_match(downloaded(phone, "download"), game=house("garden", "teleport", "rest"))
    assert f"teleport {square}" in saved.played()
