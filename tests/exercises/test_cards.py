"""The cards, driven by the messages that a browser would send."""

from html import unescape

import pytest

from boardkit.exercises import HouseRule, Puzzle, Ruling, cases
from boardkit.exercises.cards import PuzzleCard, RulingCard
from boardkit.table.scheduler import Scheduler
from tests.duel import GAME, duel
from tests.exercises.shelves import names, stock


def send(card, act, arg=None, stamp=None):
    stamp = card.frame().get("stamp") if stamp is None else stamp
    card.screen.act({"act": act, "arg": arg, "stamp": stamp})
    return unescape(card.frame()["html"])


def test_a_ruling_gives_nothing_away_until_it_is_answered():
    card = RulingCard(stock("elemental")["ward"], Scheduler())
    before = card.frame()
    assert "gestures" not in before and "✓" not in before["html"]
    assert "✗ Not quite." in send(card, "answer", "spell.on_pure")
    assert card.frame()["svg"] != before["svg"]
    assert "✗ Not quite." in send(card, "answer", "spell.on_warded")
    send(card, "again")
    assert card.frame() == before
    assert "✓ Right." in send(card, "answer", "spell.on_warded")


@pytest.mark.parametrize(("game", "name"), names("puzzle"))
def test_each_stock_puzzle_is_won_by_what_its_board_offers(game, name):
    card = PuzzleCard(stock(game)[name], Scheduler())
    for move in stock(game)[name].solution():
        assert [move] in [moves for _, moves, legal in card.frame()["gestures"] if legal]
        page = send(card, "move", [move])
    assert "✓ Right." in page and "Rematch" not in page


def test_a_lost_puzzle_takes_no_more_moves_until_it_is_started_again():
    card = PuzzleCard(stock("elemental")["which_first"], Scheduler())
    first = card.frame()["stamp"]
    assert "Moves left: 1" in send(card, "move", ["learn air"])
    assert "Moves left: 1" in send(card, "move", ["learn earth"], stamp=first)
    assert "slipped away" in send(card, "move", ["learn earth"])
    step = card.screen.match.step
    send(card, "move", ["meditate air"])
    assert card.frame()["gestures"] == [] and card.screen.match.step == step
    assert "Moves left: 2" in send(card, "again")


def test_a_card_holds_only_its_viewers_secrets():
    assert "Antimagic" not in str(RulingCard(Ruling(duel(), "pass"), Scheduler()).frame())
    assert "Antimagic" in str(RulingCard(Ruling(duel(), "pass", viewer="all"), Scheduler()).frame())


def test_a_teachers_words_stay_text(monkeypatch):
    monkeypatch.setattr(cases, "POSITIONS", 5)
    words = "<img src=x>{move}"
    ruling = Ruling(duel(), "pass", text=words, choices={"allowed": words, "refused": words})
    puzzle = Puzzle(GAME.example("win.archmage"), within=1, text=words)
    task = HouseRule(duel(), "ward.place", text=words, must=lambda case: not case.allowed)
    pages = [shown._repr_html_() for shown in (ruling, puzzle, task, task.check(GAME))]
    for page in [
        *pages,
        RulingCard(ruling, Scheduler()).frame()["html"],
        PuzzleCard(puzzle, Scheduler()).frame()["html"],
    ]:
        assert words not in page and words in unescape(page)
