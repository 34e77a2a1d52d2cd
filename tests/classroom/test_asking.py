"""A question on every device."""

import pandas as pd
import pytest

import boardkit as bk
from boardkit import exercises
from tests.classroom.devices import Desk, Phone, join, until

STOCK = exercises.stock("elemental")
WARD = STOCK["ward"]
WRONG = next(claim for claim in WARD.choices if claim != "spell.on_warded")


def test_answers_are_counted_and_the_ruling_waits_for_the_teacher(room, tmp_path):
    ana, leo, zoe = join(room, "Ana", "Leo", "Zoe")
    lia, desk = Phone(room.url, "Lia", lang="it"), Desk(room.desk_url)
    room.ask(WARD)
    assert exercises.stock("elemental", lang="it")["ward"].text in lia.words
    ana.listen().press("answer", WRONG).press("answer", "spell.on_warded")
    leo.listen().press("answer", WRONG).press("answer", "nonsense")
    room.ask(WARD)
    clause = WARD.game.rulebook["spell.on_warded"].text()
    assert "2 of 4 have answered" in desk.at("ask").words
    assert all("✓" not in d.words and clause not in d.words for d in (ana, leo, zoe, desk))
    assert "width:" not in desk.html

    desk.press("ask.reveal")
    assert all(clause in device.words for device in (ana, leo, zoe, desk))
    assert "Right." in ana.words and "Not quite." in leo.words and "Right." not in zoe.words
    assert desk.html.count("width:50%") == 2
    leo.press("answer", "spell.on_warded"), zoe.press("answer", "spell.on_warded")
    room.answers.to_csv(tmp_path / "answers.csv", index=False)
    table = pd.read_csv(tmp_path / "answers.csv")
    assert table[["name", "answer", "correct"]].values.tolist() == [
        ["Ana", "spell.on_warded", True],
        ["Leo", WRONG, False],
    ]
    assert table.choice[0] == "b) The ward breaks, and the fire stays pure."
    assert "holding up the matches" in desk.at("tables").words
    saved = desk.press("report.answers").file["text"]
    assert saved == "\ufeff" + room.answers.to_csv(index=False)


def test_a_puzzle_can_be_tried_until_it_is_solved_and_the_match_comes_back(room):
    ana, leo = join(room, "Ana", "Leo")
    room.play(bk.load("elemental"))
    puzzle = exercises.Puzzle(WARD.game.example("win.archmage"), within=1)
    room.ask(puzzle)
    for phone in (ana, leo):
        phone.listen().press("move", ["ward water"])
    until(lambda: len(room.answers) == 2)
    ana.listen().press("again").press("move", ["learn earth"])
    ana.press("again").press("move", ["ward water"])
    assert room.answers["correct"].tolist() == [True, False]
    desk = Desk(room.desk_url).press("ask.reveal")
    assert "One way to win" in desk.words and "Not quite." in leo.words
    desk.press("ask.close")
    assert "board" in ana.listen().frame and "card" not in ana.frame


def test_the_desk_offers_each_stock_ruling_and_puzzle(room):
    [ana], desk = join(room, "Ana"), Desk(room.desk_url).at("ask")
    assert desk.html.count('data-act="ask.ask"') == 12
    desk.press("ask.ask", "garden.hedge")
    assert exercises.stock("garden")["hedge"].text in ana.words


def test_a_house_rule_cannot_be_asked(room):
    with pytest.raises(bk.BoardkitError, match="Ruling or a Puzzle"):
        room.ask(bk.load("elemental"))
