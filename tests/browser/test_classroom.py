"""A class on phones, with the teacher at the desk."""

from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import boardkit as bk
from boardkit import exercises
from boardkit.classroom import tables
from boardkit.lab.bots import choose
from tests.browser.jupyter import KERNEL, PATIENCE, Lab, TableOnPage
from tests.browser.visiting import free_port
from tests.classroom.devices import until


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "PACE", 0)
    room = bk.Classroom(tmp_path / "class.sqlite", port=free_port())
    yield room
    room.close()


@pytest.fixture
def device(blank):
    """Opens a window at an address of the room. None may have an error or leave for elsewhere."""
    windows = []

    def open_at(url, name=None):
        home = f"http://{urlsplit(url).netloc}"
        windows.append(window := Lab(blank.context.browser, home, "", None, phone=bool(name)))
        window.page.goto(url)
        if name:
            window.page.get_by_label("Your name").fill(name)
            window.press(window.page.get_by_role("button", name="Join"))
            expect(window.page.locator("h1")).to_contain_text(name)
        return window

    yield open_at
    for window in windows:
        window.context.close()
        assert [error for error in window.errors if "WebSocket" not in error] == []


def press(window, name):
    window.page.get_by_role("button", name=name, exact=True).click()


def tap_a_good_move(table, match):
    """The greedy bot's, once the phone shows this step."""
    expect(table.root.locator(".bk-timeline")).to_have_attribute("data-step", str(match.step))
    move = str(choose(bk.bot("greedy"), match.state, Random(match.step)))
    offered = [moves for _, moves, lit in table.gestures() if lit and moves[0] == move]
    table.play(*min(offered, key=len))
    return move


def test_four_students_play_two_rule_sets_and_answer_a_question(room, device):
    desk, names = device(room.desk_url), ["Ana", "Leo", "Zoe", "Max"]
    expect(desk.page.locator(".bk-qr img")).to_be_attached()
    assert "#" not in desk.page.url
    phones = {name: device(room.url, name) for name in names}
    expect(desk.page.locator(".bk-names button")).to_have_text(names)

    game = bk.load("elemental")
    house = game.override("spell.strength", allows=lambda *_: False, text="No spell ever works.")
    room.play({"usual": game, "no spells": house}, tables=[names[:2], names[2:]])
    tapped = [[], []]
    for number, seated in enumerate([names[:2], names[2:]]):
        seats = [TableOnPage(phones[n], phones[n].page.locator(".bk-table")) for n in seated]
        while not (match := room.matches[number]).result:
            tapped[number].append(tap_a_good_move(seats[match.to_move], match))
            if match.step == 2:
                phones[seated[0]].page.reload()
        has_the_rule = "No spell ever works." in phones[seated[0]].page.inner_text(".bk-student")
        assert has_the_rule == (match.game == house)
    assert [match.played() for match in room.matches] == tapped

    ruling = exercises.stock("elemental")["ward"]
    press(desk, "Ask")
    desk.page.locator('[data-arg="elemental.ward"]').click()
    chosen = dict(zip(names, [*ruling.choices, *ruling.choices], strict=False))
    for name, claim in chosen.items():
        phones[name].press(phones[name].page.locator(f'[data-arg="{claim}"]'))
    expect(desk.page.locator("h2")).to_have_text("4 of 4 have answered")
    press(desk, "Show the answer")
    counts = [str([*chosen.values()].count(claim)) for claim in ruling.choices]
    expect(desk.page.locator(".bk-bars b")).to_have_text(counts)
    for name, claim in chosen.items():
        verdict = phones[name].page.locator(".bk-feedback")
        expect(verdict).to_have_attribute("data-correct", str(bool(ruling.check(claim))).lower())
    assert dict(zip(room.answers["name"], room.answers["answer"], strict=True)) == chosen

    press(desk, "Report")
    report, shown = room.report(), desk.page.locator(".bk-report")
    expect(shown).to_contain_text(repr(report).splitlines()[0], timeout=PATIENCE)
    rows = {row.seed: row for row in report.frame.itertuples()}
    for match in room.matches:
        row = rows[match.seed]
        assert (row.winners, row.decisions) == (match.result.winners, match.step)
        assert row.rules == ("no spells" if match.game == house else "usual")


def test_a_keeper_interrupts_two_investigators_from_another_device(room, device):
    names, game = ["Kim", "Ana", "Leo"], bk.load("mansion", investigators=2)
    start = game.start(1)
    while start.state.asked[0] != "mythos" or len(start.moves()) < 2:
        start.play(choose(bk.bot("greedy"), start.state, Random(start.step)))
    start.play("pass")
    phones = [device(room.url, name) for name in names]
    room.play(start, tables=[names])
    keeper, *_ = seats = [TableOnPage(p, p.page.locator(".bk-table")) for p in phones]
    assert [seat.button("interrupt").count() for seat in seats] == [1, 0, 0]

    movers, card = set(), None
    for _ in range(200):
        [match] = room.matches
        if match.state.asked[0] == "mythos" and len(match.moves()) > 1:
            assert movers >= {1, 2} and not any(seat.lit() for seat in seats[1:])
            expect(keeper.stage.locator(".bk-can").first).to_be_attached()
            keeper.play(card := str(match.moves()[0]))
            break
        if movers >= {1, 2} and match.to_move != 0:  # Until now, no window has kept them waiting.
            pressed = keeper.button("interrupt")
            if pressed.get_attribute("aria-pressed") == "false":
                keeper.lab.press(pressed)
            expect(pressed).to_have_attribute("aria-pressed", "true")
        tap_a_good_move(seats[match.to_move], match)
        movers.add(match.to_move)
    [match] = room.matches
    assert card in match.played()
    told = next(event for event in reversed(match.log_for(1)) if event.clause == "mythos.window")
    expect(seats[1].root.locator(".bk-recent")).to_contain_text(told.text())


def test_a_phone_comes_back_by_itself_after_a_restart(room, device, tmp_path):
    phone = device(room.url, "Ana")
    room.play(bk.load("garden"), tables=[["Ana"]])
    table = TableOnPage(phone, phone.page.locator(".bk-table"))
    tap_a_good_move(table, room.matches[0])
    room.close()
    expect(phone.page.locator('[data-part="board"] .bk-gone')).to_contain_text("seat is kept")
    again = bk.Classroom(tmp_path / "class.sqlite")
    try:
        expect(phone.page.locator('[data-part="board"] .bk-gone')).to_be_hidden()
        until(lambda: again.matches[0].to_move == 0)
        step = again.matches[0].step
        tap_a_good_move(table, again.matches[0])
        assert again.matches[0].step > step
    finally:
        again.close()


def test_the_desk_in_a_notebook_lives_on_while_a_cell_runs(blank, device):
    port = free_port()
    blank.context.route(f"http://localhost:{port}/**", lambda route: route.continue_())
    blank.run(f"room = bk.Classroom('monday.sqlite', port={port})\nroom")
    desk, url = blank.page.frame_locator(".jp-OutputArea iframe"), blank.python("room.url")
    expect(desk.locator("h1")).to_have_text(url.removeprefix("http://"))
    secret = blank.python("room.desk_url").partition("#")[2]
    outputs = "JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON())"
    assert secret not in blank.page.evaluate(outputs)
    waiting = "while len(room.students) < 2: __import__('time').sleep(0.1)"
    blank.page.evaluate(f"code => void {KERNEL}.requestExecute({{code}})", waiting)
    device(url, "Ana")
    expect(desk.locator(".bk-names button")).to_have_text(["Ana"])
    device(url, "Leo")
    blank.run_all()
    expect(desk.locator(".bk-names button")).to_have_text(["Ana", "Leo"])
