"""Links in real Voilà, as Binder serves it, and under `boardkit app`."""

import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from boardkit.links.addresses import PAGE
from boardkit.links.reading import read_query
from tests.browser.jupyter import PATIENCE, ROOT
from tests.browser.visiting import (
    app,
    command,
    downloaded,
    table_of,
    two_students_follow_a_link,
    visitor,
)


def grave_faults(window):
    found = Axe().run(window.page, context=".bk-page").response["violations"]
    return [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")]


def test_two_students_follow_a_link(blank):
    (blank.folder / PAGE).parent.mkdir()
    shutil.copy(ROOT / PAGE, blank.folder / PAGE)
    two_students_follow_a_link(blank.context.browser, blank.address, blank.token)


def test_the_app_offers_the_games_and_a_table_that_can_be_shared(blank, tmp_path):
    with app(command(), tmp_path) as address:
        window = visitor(blank.context.browser, address, f"{address}/?game=gardn")
        page = window.page
        expect(page.locator(".bk-faults")).to_contain_text('"garden"?', timeout=PATIENCE)
        assert grave_faults(window) == []
        page.get_by_role("form", name="Garden").get_by_role(
            "button", name="Play", exact=True
        ).click()
        table = table_of(window)
        expect(page.locator(".bk-tabs")).to_be_in_viewport(ratio=1)

        table.open_panel("share")
        page.get_by_label("The link opens on").select_option("server")
        page.get_by_label("Its address").fill(address)
        page.get_by_label("Task").fill("Leave first")
        page.get_by_label("Task").press("Enter")
        link = page.get_by_label("The link", exact=True).input_value()
        visit = read_query(link.removeprefix(f"{address}/?"))
        assert (visit.match.game.name, visit.task, visit.messages) == ("garden", "Leave first", [])
        assert downloaded(window, "share.board").read_text("utf-8") == visit.match.svg(0)
        assert grave_faults(window) == []

        window.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.get_by_role("button", name="Copy").click()
        page.get_by_role("button", name="Copied").wait_for()
        assert page.evaluate("navigator.clipboard.readText()") == link
        page.get_by_role("button", name="Show the QR code large").click()
        assert page.locator(".bk-poster img").bounding_box()["height"] == 720
        page.keyboard.press("Escape")
        expect(page.locator(".bk-poster")).to_be_hidden()

        page.set_viewport_size({"width": 390, "height": 750})
        expect(table.stage.locator("> svg")).to_have_attribute("viewBox", "0 0 380 500")
        for part in (".bk-table .bk-stage > svg", '[data-act="download"]', ".bk-made input"):
            box = page.locator(part).bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= 390
        window.close()
