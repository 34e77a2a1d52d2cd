import re

from playwright.sync_api import expect

PEN = """
game = bk.load("garden")
match = game.start(seed=1, position={
    "heroes": [{}, {"at": "d3", "amber": [3]}],
    "tiles": {"d3": "ns", "d2": "ns", "c2": "new"},
    "characters": {"hydra": {"at": "c2"}},
    "drawn": "bend",
})
"""
OWN_SPLIT = "secretly puts"
"""Words of the log that only the maker of a split sees."""
FIGHT = """
def fight():
    position = {
        "heroes": [{"at": "d2"}, {}],
        "tiles": {"d2": "ns"},
        "characters": {"hydra": {"at": "d2"}},
        "fight": {"seat": 0, "foe": "hydra"},
    }
    return bk.load("garden").start(seed=1, position=position)
"""


def centre(shape):
    box = shape.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_on(shape, square):
    (x, y), (left, top, width, height) = centre(shape), square.bounding_box().values()
    return left < x < left + width and top < y < top + height


def test_a_tile_is_turned_and_placed_and_the_hero_walks_into_a_fight(lab):
    table = lab.table(
        f"""{PEN}
match.rig("combat", 6, 6, 1, 1, 1, 1)
def all_out(seat, rng):
    return seat.moves[-1]
bk.Table(match, seats=["human", all_out], pace=0)"""
    )
    preview = table.stage.locator("[data-ghost] [data-when]:visible")
    table.shape("b1").hover()
    expect(preview).to_have_attribute("data-when", "@0")
    table.click("e3")
    expect(table.alert).to_contain_text("tile.not_adjacent")

    # A click, a key and a right click each turn the tile, and it previews under the pointer.
    table.click("dial")
    table.stage.press("r")
    table.shape("a1").click(button="right")
    table.shape("c1").hover()
    expect(preview).to_have_attribute("data-when", "@270")
    assert is_on(preview, table.shape("c1"))
    with table.changing():
        table.click("c1@0")
    assert lab.python("match.state.tiles['c1']") == "ne"

    assert {name for name in table.lit() if name[1:].isdigit()} == {"c1", "d2", "d3"}
    with table.changing():
        table.click("c1")
    table.click("cut seal")
    assert table.lit() == ["c2"]
    with table.changing():
        table.click("c2")
    table.play("go north")
    expect(table.stage).to_contain_text("Hero 1 splits the dice in secret")

    table.play("split 2")
    expect(table.stage).to_contain_text("Hydra falls!")
    assert lab.python("match.played()[1:7]") == [
        "place c1 0",
        "go west",
        "passage north seal",
        "go north",
        "split 2",
        "split 3",
    ]


def test_a_split_is_not_in_the_page_before_the_reveal(lab):
    """The viewer plays the hydra. The page must be the same whatever the hero has chosen."""
    lab.run(
        f"""{FIGHT}
matches = [fight(), fight()]
for match, secret in zip(matches, ["split 1", "split 2"]):
    match.play(secret)
    display(bk.Table(match, seats=["random", "human"], pace=0))"""
    )
    tables, pages = [lab.table(index=n) for n in (0, 1)], []
    for table in tables:
        expect(table.stage).to_contain_text("Split in secret")
        panels = [table.open_panel(name).inner_text() for name in ("log", "state", "moves")]
        pages.append([table.stage.inner_html(), table.gestures(), *panels])
    assert pages[0] == pages[1]
    assert OWN_SPLIT not in lab.exposed()

    for table in tables:
        table.play("split 0")
    for table, attack in zip(tables, (1, 2), strict=True):
        expect(table.stage).to_contain_text("The dice of round 1")
        expect(table.open_panel("log")).to_contain_text(
            re.compile(f"Hero 1 attacks with . stars? on {attack} di")
        )
    assert OWN_SPLIT in lab.exposed()


def test_a_row_cracks_and_falls_behind_the_last_hero_who_leaves_by_the_gate(lab):
    table = lab.table(
        """
match = bk.load("garden").start(seed=1, position={
    "heroes": [{"at": "d2", "amber": [3]}, {"at": "out"}],
    "tiles": {"rest": "ns"},
    "steps": 3,
})
bk.Table(match, seats=["human", "greedy"], pace=0)"""
    )
    expect(table.stage).to_contain_text(re.compile("Row 1 is.*to fall!"))
    with table.changing():
        table.click("d5")
    assert is_on(table.stage.locator('[data-key="hero 0"]'), table.shape("d5"))
    expect(table.stage).to_contain_text(re.compile("Row 2 is.*to fall!"))
    assert lab.python("match.state.removed") == [1]
    with table.changing():
        table.click("gate")
    expect(table.status).to_contain_text("Hero 1 wins")


def test_the_lesson_opens_on_a_table_that_fits_the_screen(lab):
    lab.open("02-garden.ipynb")
    lab.run_first(2)
    table = lab.table()
    for part in (table.stage, table.root.locator(".bk-timeline")):
        expect(part).to_be_in_viewport(ratio=1)
    table.play("place d2 0")
    assert "d2" in table.lit()
