"""Each game played to its end by touch, on the page that a link opens, at 390×720."""

import nbformat
import pytest
from playwright.sync_api import expect

import boardkit as bk
from boardkit.lab.bots import chance_for, choose
from tests.boards import LEAST_TARGET, LEAST_TEXT
from tests.browser.firefox import not_in_firefox
from tests.browser.jupyter import PATIENCE, Lab
from tests.browser.visiting import table_of
from tests.table.screens import screen_on, send

pytestmark = not_in_firefox("Playwright cannot tap in Firefox.")

PAGE_WITH_QUICK_BOTS = """
from boardkit.app.page import page
shown = page()
shown.children[1]._screen.live.pace = 0
shown
"""
FAULTS = """([leastText, leastTarget]) => {
    const faults = [];
    const shows = (element) => element.getBoundingClientRect().width > 0;
    const page = document.querySelector(".bk-page");
    const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const {parentElement: holder, data} = texts.currentNode;
        if (!data.trim() || !shows(holder)) continue;
        const {a, b} = holder.getScreenCTM?.() ?? {a: 1, b: 0};
        const size = parseFloat(getComputedStyle(holder).fontSize) * Math.hypot(a, b);
        if (size < leastText - 0.01) faults.push(`"${data}" is ${size} high`);
    }
    const targets = ".bk-halo, .bk-page :is(button:not(.bk-cite), select)";
    for (const target of [...document.querySelectorAll(targets)].filter(shows)) {
        const {a, b} = target.getScreenCTM?.() ?? {};
        const {width, height} = a === undefined ? target.getBoundingClientRect() : target.getBBox();
        const least = Math.min(width, height) * (a === undefined ? 1 : Math.hypot(a, b));
        if (least < leastTarget - 0.01) faults.push(`${target.parentNode.textContent}: ${least}`);
    }
    for (const part of [".bk-goal", ".bk-stage > svg", ".bk-status"]) {
        const {top, bottom, left, right} = document.querySelector(part).getBoundingClientRect();
        if (top < 0 || left < 0 || bottom > 720 || right > 390) faults.push(`${part} is cut off`);
    }
    return faults;
}"""


def visit(blank, query):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(PAGE_WITH_QUICK_BOTS)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), blank.folder / "p.ipynb")
    window = Lab(blank.context.browser, blank.address, "", None, phone=True)
    address = f"{blank.address}/voila/render/p.ipynb?{query}&token={blank.token}"
    window.page.goto(address, timeout=PATIENCE)
    table = table_of(window)
    expect(table.stage.locator("svg").first).to_have_attribute("viewBox", "0 0 380 500")
    return window, table


@pytest.mark.parametrize(
    ("name", "seed", "seats"),
    [
        ("elemental", 636610, "human,greedy"),
        ("garden", 3, "human,greedy"),
        ("mansion", 7, "greedy,human,human"),
        ("mansion", 7, "human,greedy,greedy"),
    ],
)
def test_a_whole_match_by_touch(blank, name, seed, seats):
    """A twin of the match, here in the test, lets the greedy bot choose what to tap."""
    window, table = visit(blank, f"game={name}&seed={seed}&seats={seats}")
    twin = screen_on(bk.load(name).start(seed), seats.split(","))
    expect(table.root.locator(".bk-timeline")).to_have_attribute("data-step", str(twin.match.step))
    while True:
        table.wait_for_bots()
        assert table.step == twin.match.step
        assert window.page.evaluate(FAULTS, [LEAST_TEXT, LEAST_TARGET]) == []
        if twin.match.result:
            break
        move = str(choose(bk.bot("greedy"), twin.match.state, chance_for(twin.match.step)))
        table.play(move)
        send(twin, "move", [move])
    expect(table.status).to_contain_text(twin.scene().status)
    window.close()


def test_a_tap_shows_what_a_hover_would_and_small_things_would_be_noticed(blank):
    window, table = visit(blank, "game=elemental&seed=636610")
    card = table.shape("hand:0:0")
    card.tap()
    expect(table.root.locator(".bk-remark")).to_have_text(card.locator("> title").text_content())
    table.root.get_by_role("button", name="Cancel").tap()
    expect(table.stage.locator(".bk-picked")).to_have_count(0)

    table.stage.evaluate("stage => stage.style.width = '30%'")
    faults = "".join(window.page.evaluate(FAULTS, [LEAST_TEXT, LEAST_TARGET]))
    assert " high" in faults and ": " in faults
    window.close()
