"""Review, on the plain page under each carrier."""

from playwright.sync_api import expect

import boardkit as bk
from tests.browser.jupyter import PATIENCE, Lab
from tests.browser.test_access import faults
from tests.browser.test_page import address, follow, window  # noqa: F401

MAGES = [
    {"hand": ["fire"], "mana": {"water": "pure", "air": "pure", "earth": "pure"}},
    {"hand": ["air"], "mana": {"water": "pure", "fire": "pure", "earth": "pure"}},
]


def test_a_lost_match_is_reviewed_and_won_at_the_second_try(window):  # noqa: F811
    match, page = bk.load("elemental").start(1, {"mages": MAGES}), window.page
    table = follow(window, bk.link(match, server=window.address).partition("?")[2])
    expect(page.get_by_role("button", name="Review")).to_have_count(0)
    table.play("discard fire")

    page.locator('[data-act="review.start"]').click(timeout=PATIENCE)
    mistake = page.locator('[data-act="review.show"]')
    expect(mistake).to_contain_text("Better: Learn fire", timeout=PATIENCE)
    expect(page.locator(".bk-review progress")).to_have_count(0, timeout=PATIENCE)
    assert faults(page.locator(".bk-table")) == []

    mistake.click()
    mark = page.locator("[data-better] > .bk-halo").first
    expect(mark).to_have_css("stroke", "rgb(62, 224, 138)")
    assert table.step == 0
    table.play("learn fire")
    expect(page.locator(".bk-status")).to_contain_text("Mage 1 wins")


def test_on_a_phone_a_tap_on_a_mistake_shows_the_board_from_its_top(blank, address):  # noqa: F811
    phone = Lab(blank.context.browser, address, "", None, phone=True)
    match, page = bk.load("elemental").start(1, {"mages": MAGES}), phone.page
    table = follow(phone, bk.link(match, server=address).partition("?")[2])
    table.play("discard fire")
    page.set_viewport_size({"width": 390, "height": 560})  # Too low for the whole Table.
    for _ in range(2):
        page.locator('[data-tab="review"]').click(timeout=PATIENCE)
        page.locator('[data-act="review.show"]').click(timeout=PATIENCE)
        expect(page.locator(".bk-review")).to_have_count(0)
        expect(table.stage).to_be_in_viewport(ratio=0.99)
        expect(page.locator("[data-better]").first).to_be_in_viewport(ratio=0.99)
    phone.close()
    assert phone.errors == []
