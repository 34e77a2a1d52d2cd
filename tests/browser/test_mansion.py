"""Mansion, played by clicking in JupyterLab."""

from playwright.sync_api import expect

from boardkit.engine.internal import svg_of
from boardkit.games.mansion.cards import BOX
from boardkit.games.mansion.puzzles import solution
from tests.games.mansion.test_board import live, positions

AGAINST_AN_IDLE_KEEPER = """
def idle(seat, rng):
    return seat.moves[-1]

game = bk.load("mansion", investigators=1)
table = bk.Table(game, [idle, "human"], seed=1, pace=0)
table
"""


def click(table, *names):
    with table.changing():
        table.click(*names)


def view(lab):
    return lab.python("table.match.view(1)")


def test_an_investigator_plays_from_set_up_and_sees_no_secret(lab):
    table = lab.table(AGAINST_AN_IDLE_KEEPER)
    table.wait_for_bots()
    expect(
        table.root.locator(".bk-recent span", has_text="Every clock in town")
    ).to_be_in_viewport()
    for card in ["role reporter", "trait steady", "trait shrewd", "pack bandage"]:
        click(table, card)
    expect(table.stage).to_contain_text("Round 1")
    with table.changing():
        lab.python(run="table.match.rig('test', 1, 1)")

    # A diagonal step, a wall, and a diagonal step through the gallery's door.
    click(table, "f5")
    assert "e4" in table.lit() and "f4" not in table.lit()
    table.click("f4")
    expect(table.alert).to_contain_text("move.wall")
    click(table, "e4")
    expect(table.stage).to_contain_text("against horror")
    click(table, "roll")
    assert view(lab)["investigators"][0]["space"] == "e4"

    # A shot across the room.
    table.click("monster 1")
    assert sorted(table.lit()) == ["item 1 pistol", "then attack 1 pistol"]
    click(table, "then attack 1 pistol")
    click(table, "roll skill")
    expect(table.stage).to_contain_text("Passed")
    assert view(lab)["slain"] == ["swarm"]

    # The library's lock costs a step, and the gallery's cards are turned up.
    click(table, "d3")
    click(table, "d2")
    now = view(lab)
    assert (now["investigators"][0]["space"], now["steps"]) == ("d3", 0)
    assert now["locks"]["library"] == "face_up"
    assert now["piles"]["gallery"]
    click(table, "explore")
    assert view(lab)["piles"]["gallery"] == []

    # The workshop's lamps. If an attempt runs out, the next goes on from where it stopped.
    for name in ["e4", "f4", "run", "g4"]:
        click(table, name)
    expect(table.stage).to_contain_text("Light all nine")
    for cell in solution(view(lab)["puzzles"]["workshop"]):
        if f"press {cell}" not in table.lit():
            click(table, "g4")
        click(table, f"press {cell}")
    assert view(lab)["investigators"][0]["space"] == "g4"

    exposed, secrets = lab.exposed(), lab.python("table.match.view(0)")
    objective = secrets["objective"]
    name = lab.python(f"game.knobs.chosen_story.objectives[{objective!r}].name")
    hand = secrets["mythos_hand"] + secrets["trauma_hand"]
    assert hand and "Light all nine" in exposed
    # The prologue says that something is still ticking, so an id counts only as a whole value.
    hidden = [name, f'"{objective}"', *hand, *((BOX.mythos | BOX.trauma)[c].name for c in hand)]
    assert [secret for secret in hidden if secret in exposed] == []


def test_the_team_trades_and_agrees_who_goes_next(lab):
    table = lab.table("""
team = [{"items": ["knife"]}, {"items": ["knife", "brandy"]}]
position = {"investigators": team, "waiting": []}
match = bk.load("mansion").start(seed=1, position=position)
table = bk.Table(match, ["greedy", "human", "human"], pace=0)
table
""")
    click(table, "done")
    click(table, "item 2 brandy", "investigator 1")
    assert [one["items"] for one in view(lab)["investigators"]] == [["knife", "brandy"], ["knife"]]
    table.click("item 1 brandy")
    expect(table.alert).to_contain_text("keeper.trade")
    click(table, "done")
    click(table, "investigator 2")
    assert view(lab)["active"] == 2


def test_the_keeper_summons_and_plays_a_mythos_card_in_a_window(lab):
    table = lab.table("""
position = {"to_move": 0, "threat": 9, "objective": "ticking", "mythos_hand": ["lights_out"]}
match = bk.load("mansion", investigators=1).start(seed=1, position=position)
table = bk.Table(match, ["human", "greedy"], pace=0)
table
""")
    assert "The Ticking" in lab.exposed() and "Lights out" in lab.exposed()
    table.click("mythos lights_out")
    expect(table.alert).to_contain_text("mythos.not_own_turn")
    table.click("summon hound")
    assert sorted(table.lit()) == ["a1", "a6", "h1"]
    click(table, "h1")
    click(table, "monster 1")
    click(table, "g2")
    click(table, "done")
    assert [(m["kind"], m["space"]) for m in view(lab)["monsters"]] == [("hound", "g2")]

    expect(table.open_panel("seats").locator("[name=start]")).to_be_checked()
    sanity = view(lab)["investigators"][0]["sanity"]
    click(table, "done")
    expect(table.stage).to_contain_text("Nurse begins a turn")
    click(table, "mythos lights_out")
    after = view(lab)
    assert after["mythos_discard"] == ["lights_out"]
    assert after["investigators"][0]["sanity"] < sanity


FAULTS = """svg => {
    document.body.innerHTML = svg;
    const board = document.querySelector("svg");
    const faults = [];
    const menus = [...board.querySelectorAll("[data-when]")];
    const written = (part) => [...part.querySelectorAll("text")]
        .map((text) => [text.textContent, text.getBoundingClientRect(), text])
        .filter(([, box]) => box.width);
    const check = (texts) => texts.forEach(([words, a], index) => {
        const edge = board.getBoundingClientRect();
        const outside = a.left < edge.left || a.right > edge.right || a.bottom > edge.bottom;
        if (outside) faults.push(words);
        for (const [others, b] of texts.slice(0, index)) {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 0.4 * Math.min(a.height, b.height)) {
                faults.push(`${words} / ${others}`);
            }
        }
    });
    // Cards and puzzles lie over the house on purpose.
    const covered = board.querySelector("[data-shade]")?.previousElementSibling;
    check(written(board).filter(([, , text]) => !covered?.contains(text)));
    for (const menu of menus) {
        menu.setAttribute("display", "inline");
        check(written(menu));
    }
    return faults;
}"""


def test_no_words_overlap_or_leave_the_board(blank):
    piled_up = '<svg><text y="20">one</text><text y="22">two</text></svg>'
    assert blank.page.evaluate(FAULTS, piled_up) == ["two / one"]
    looked_at = set()
    for match in positions():
        kind = (match.state.asked[:1], match.game.seats)
        if kind not in looked_at:
            lang = ("en", "es", "it")[len(looked_at) % 3]
            looked_at.add(kind)
            svg = svg_of(live(match, "all", lang))
            assert blank.page.evaluate(FAULTS, svg) == [], (lang, match.position())
