"""The Table in real JupyterLab."""

import json

from playwright.sync_api import expect

from tests.duel import POSITION

START = f"match = bk.load('elemental').start(1, {POSITION})\n"
VERSUS = START + "table = bk.Table(match, ['human', lambda s, r: s.moves[0]], pace=0); table"


def test_change_a_knob_compare_switch_to_italian_save_and_reopen(lab, tmp_path):
    table = lab.table(VERSUS)
    for move in ("learn air", "discard ward", "discard spell"):
        table.play(move)
    position = lab.python("match.position()")
    for _ in range(3):
        table.press("back")

    table.open_panel("knobs").locator("[name=hand_size]").fill("4")
    table.press("knobs.what_if", 3)
    expect(table.root.locator(".bk-pair .bk-still svg[aria-label]")).to_have_count(2)
    expect(table.status).to_contain_text("The matches part at step 4")
    expect(table.status).to_contain_text("turn.draw")
    assert table.step == 4
    table.press("forward")
    assert table.step == 5

    table.root.get_by_label("Language").select_option("it")
    expect(table.status).to_contain_text("Le partite si separano al passo 4")
    with table.changing():
        table.root.get_by_role("button", name="Torna alla mia partita").click()
    table.press("last")
    expect(table.stage).to_contain_text("Grimorio")

    table.open_panel("scene").locator("[name=note]").fill("Perché <b>no</b>?")
    table.press("scene.annotate")
    table.open_panel("files")
    with lab.page.expect_download() as download:
        table.button("files.save").click()
    download.value.save_as(tmp_path / "partita.json")
    assert json.loads((tmp_path / "partita.json").read_bytes())["step"] == 6

    table.open_panel("knobs")
    table.press("knobs.restart")
    assert table.step == 0
    with table.changing():
        table.open_panel("files").locator("[type=file]").first.set_input_files(
            tmp_path / "partita.json"
        )
    assert lab.python("table.match.position()") == position
    expect(table.root.locator(".bk-caption mark")).to_have_text("Perché <b>no</b>?")


def test_hot_seat_keys_and_the_rulebook(lab):
    table = lab.table(START + "table = bk.Table(match); table")
    clicks = next(c for c, moves, _ in table.gestures() if moves == ["learn air"])
    with table.changing():
        for name in clicks:
            table.shape(name).press("Enter")
    lab.page.keyboard.press("b")
    expect(table.root.locator(".bk-curtain")).to_contain_text("Pass the screen to Mage 2")
    assert "Antimagic" not in lab.exposed()
    table.press("reveal")
    expect(table.stage).to_contain_text("Antimagic")
    assert lab.page.locator(".jp-Cell").count() == 1, "a key reached JupyterLab's shortcuts"

    table.open_panel("moves")
    table.button("moves.hint").click()
    expect(table.panel.locator("tr").last).to_be_in_viewport()

    table.root.locator(".bk-recent [data-arg='action.learn']").click()
    clause = table.panel.locator("[data-clause='action.learn']")
    expect(clause).to_be_in_viewport()
    clause.get_by_role("button", name="Source").click()
    expect(clause.locator("pre")).to_contain_text("def element_is_new")
    table.press("rules.example", "spell.on_sealed")
    expect(table.stage).to_be_in_viewport(ratio=0.95)
    table.button("move").click()
    expect(table.alert).to_contain_text("spell.on_sealed")

    table.root.get_by_role("button", name="Back to my match").click()
    expect(table.root.locator("output")).to_have_text("Step 1 of 1")
    with table.changing():
        table.root.locator("[type=range]").fill("0")
    assert lab.python("match.step") == 0
