"""The first lesson, as a teacher meets it."""

import re

from playwright.sync_api import expect

import boardkit as bk
from boardkit.lab.bots import chance_for, choose

LESSON = "01-elemental.ipynb"
RIVALS_RITUALS = ["reflection", "unsealing"]
"""Seed 0 deals these to Mage 2, whose bot below never plays a ritual."""
SECRET_TABLE = f"""
def hoarder(seat, rng):
    return next(move for move in seat.moves if not set(str(move).split()) & {set(RIVALS_RITUALS)})

table = bk.Table(bk.load("elemental"), seats=["human", hoarder], seed=0, pace=0)
table
"""


def play_to_the_end(lab, table):
    """Click, for seat 0, the moves that the greedy bot would make there."""
    game, clicked = bk.load("elemental"), 0
    while not (position := lab.python("table.match.position()"))["result"]:
        state = game.start(position=position).state
        table.play(str(choose(bk.bot("greedy"), state, chance_for(clicked))))
        clicked += 1
    return position, clicked


def test_the_unrun_lesson_shows_its_boards(lab):
    lab.open(LESSON)
    picture = lab.page.locator(".jp-OutputArea-output img").first
    expect(picture).to_be_in_viewport()
    assert picture.evaluate("image => [image.naturalWidth, image.naturalHeight]") == [840, 440]

    cells = lab.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    tables = [n for n, cell in enumerate(cells) if re.search("^bk.Table", cell["source"], re.M)]
    assert len(tables) == 3
    for index in tables:
        show = "jupyterapp.shell.currentWidget.content.scrollToItem"
        lab.page.evaluate(f"{show}({index}).then(() => null)")
        cell = lab.page.locator(f".jp-Cell[data-windowed-list-index='{index}']")
        expect(cell.locator(".jp-RenderedSVG img")).to_be_visible()


def test_a_teacher_plays_the_lessons_match_rewinds_and_changes_a_knob(lab):
    lab.open(LESSON)
    lab.run_first(2)
    table = lab.table()
    lab.python(run="table = _")

    table.click("hand:0:0")
    assert sorted(table.lit()) == ["discards", "mana:1:water"]
    table.click("hand:0:2", "mana:1:water")
    expect(table.alert).to_contain_text("Fire cannot affect water: it only beats air.")
    assert table.step == 0
    table.stage.press("Escape")

    end, clicked = play_to_the_end(lab, table)
    (winner,) = end["result"]["winners"]
    assert clicked >= 3
    expect(table.stage).to_contain_text(f"Mage {winner + 1} is the Archmage!")

    table.press("first")
    assert table.step == 0
    expect(table.stage).to_contain_text("Mage 1 goes first.")

    table.open_panel("knobs").locator("[name=hand_size]").fill("5")
    table.press("knobs.restart")
    expect(table.stage.locator("[data-pick^='hand:0:']")).to_have_count(5)
    assert lab.python("[table.match.seed, table.match.game.knobs.hand_size]") == [7, 5]
    assert lab.python("table.earlier[-1].last_step") >= clicked


def test_a_rivals_hand_is_in_neither_the_page_nor_the_widgets(lab):
    def leaked():
        exposed = lab.exposed().lower()
        return [card for card in RIVALS_RITUALS if card in exposed]

    table = lab.table(SECRET_TABLE)
    table.open_panel("log")
    assert leaked() == []
    table.play("learn fire")
    table.play("learn water")
    assert (table.step, leaked()) == (4, [])
    table.press("first")
    assert (table.step, leaked()) == (0, [])

    with table.changing():
        table.open_panel("seats").locator("[data-change='seats.viewer']").select_option("all")
    assert leaked() == RIVALS_RITUALS


HOUSE_TABLE = """
def destroy_at_once(original, state, mage, element, spell):
    state.destroy(mage, element)
    state.discard.append(spell)

game = bk.load("elemental", hand_size=6)
game = game.override("spell.on_sealed", allows=lambda original, state, spell: True)
game = game.override("spell.on_pure", effect=destroy_at_once)
mages = [
    {"hand": ["spell", "transmutation", "spell", "antimagic", "binding"],
     "mana": {"water": "sealed", "fire": "warded"}},
    {"hand": ["clairvoyance", "reflection", "unsealing"],
     "mana": {"fire": "sealed", "air": "pure", "earth": "impure", "water": "impure"}},
]
position = {"mages": mages, "discard": ["earth"], "grimoire": ["ward"] * 30}
table = bk.Table(game.start(1, position), viewer="all", pace=0)
table
"""


def test_house_rules_and_the_rituals_steps_are_played_on_the_board(lab):
    table = lab.table(HOUSE_TABLE)
    moves = [
        *["cast water 1 fire", "clairvoyance", "keep ward", "cast fire 1 air", "meditate water"],
        *["transmutation fire earth", "reflection", "reflect earth 0"],
        *["binding", "shed ward", "done"],
    ]
    for move in moves:
        table.play(move)
    assert lab.python("[mage.mana for mage in table.match.state.mages]") == [
        {"water": "sealed", "earth": "pure"},
        {"fire": "warded", "earth": "pure", "water": "pure"},
    ]
    table.play("antimagic 1 water")
    assert lab.python("table.match.played()") == [*moves, "antimagic 1 water"]
