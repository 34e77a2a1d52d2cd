"""The panel "Run it", in JupyterLab."""

import re

from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE


def run(table, games):
    panel = table.open_panel("lab")
    panel.locator("[name=games]").fill(str(games))
    panel.locator("[name=bot]").select_option("random")
    table.button("lab.run").click()
    return panel


def test_a_draft_is_measured_while_the_match_goes_on_and_stop_keeps_what_is_done(lab):
    table = lab.table('table = bk.Table(bk.load("elemental"), seed=7, pace=0); table')
    table.open_panel("knobs").locator("[name=elements_to_win]").fill("2")
    table.button("knobs.measure").click()
    expect(table.panel).to_contain_text(re.compile(r"Yours: [\w ]+: 2\."))

    panel = run(table, 100_000)
    expect(panel).to_contain_text(re.compile(r"\d\d of 100,000 matches"), timeout=PATIENCE)
    table.play(*next(moves for _, moves, legal in table.gestures() if legal))
    assert table.step > 0
    expect(panel.locator("progress")).to_be_visible()

    table.button("lab.stop").click()
    expect(panel.locator("caption")).to_contain_text("Stopped early.")
    expect(panel.locator("tr", has_text="Turns").first).to_contain_text("Lower")
    assert lab.python("table.match.game.knobs.elements_to_win") == 4


def test_the_standard_game_is_measured_alone_in_any_language(lab):
    table = lab.table('table = bk.Table(bk.load("elemental"), lang="es", seed=7, pace=0); table')
    panel = run(table, 0)
    expect(table.alert).to_contain_text("de 1 a 100.000")

    run(table, 40)
    expect(panel.locator("caption")).to_contain_text("Partidas: 40", timeout=PATIENCE)
    rate = lab.python("bk.simulate(table.match.game, 'random', 40, 7, 1).summary.value.iloc[0]")
    first_seat = panel.locator("tr", has_text="Gana").first
    expect(first_seat).to_contain_text(f"{rate:.1%}".replace(".", ","))
