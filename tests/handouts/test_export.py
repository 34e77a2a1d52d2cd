import json
import os
import re
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import boardkit as bk
from boardkit.engine.internal import in_force, match_from
from boardkit.engine.rules.registry import OURS
from boardkit.engine.rules.rulebook import note_of
from boardkit.handouts import export_svg, match_page, rulebook_page
from boardkit.lab.bots import chance_for
from tests.duel import GAME, POSITION, duel
from tests.shared.playing import played

MARKUP = '</script><img src=x onerror="alert(1)"><!--{seat}&amp;'


def boards(page):
    film = json.loads(re.search('id="bk-film">(.*?)</script>', page)[1])

    def unroll(number):
        shape = film["shapes"][number]
        return shape if isinstance(shape, str) else "".join(map(unroll, shape))

    return [unroll(number) for number in film["boards"]]


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", [*OURS, "fists"])
def test_a_page_has_every_board_event_and_clause(name):
    match = played(bk.load(name), 3, 40)
    page = match_page(match, 1, "it")
    parsed = Parsed(page)
    assert all(event.text("it") in parsed.text for event in match.log_for(1))
    for clause in match.game.rulebook:
        assert clause.text("it") in parsed.text and note_of(clause, "it") in parsed.text
    pictures = boards(page)
    assert len(pictures) == match.last_step + 1
    for step, picture in enumerate(pictures):
        match.goto(step)
        assert picture == match.svg(1, "it")
    ids = {value for key, value in parsed.attributes if key == "id"}
    addresses = {value for key, value in parsed.attributes if key in ("href", "src")}
    assert all(a == "data:," or a[1:].isdigit() or a[1:] in ids for a in addresses)


def test_exporting_takes_the_whole_branch_and_leaves_the_match_where_it_is():
    match = duel("ward water", "learn earth")
    whole = match_page(match)
    match.goto(1)
    assert match_page(match) == whole and match.step == 1
    match.play("discard theft")
    assert "learns earth" in whole and "learns earth" not in match_page(match)


def test_the_seed_a_rival_hand_a_secret_choice_and_a_rig_leave_no_trace():
    def world(seed, hand, kept, rigged):
        position = json.loads(json.dumps(POSITION))
        position["mages"][1]["hand"] = ["clairvoyance", hand]
        position["grimoire"] = ["ward", kept, "spell", "fire", "water", "air"]
        position["grimoire"] += {"theft", "earth", "binding"} - {hand, kept}
        match = GAME.start(seed, position)
        for move in ["ward water", "clairvoyance", f"keep {kept}"]:
            match.play(move)
        match.rig("grimoire", rigged)
        return match

    one, other = world(1, "theft", "earth", "air"), world(987654, "binding", "theft", "water")
    assert [match_page(one, s) == match_page(other, s) for s in (0, None, 1, "all")] == [
        *(True, True, False, False)
    ]


def seen(match, move, seat):
    trial = match_from(match.state)
    trial.play(move)
    return trial.view(seat), trial.log_for(seat)


@pytest.mark.parametrize("name", [*OURS, "fists"])
def test_matches_that_a_seat_cannot_tell_apart_give_it_the_same_file(name):
    """The same moves, in the true world and in a sample with other secrets and another seed."""
    game, compared = bk.load(name), 0
    for seed in range(6):
        state, rng = played(game, seed, 1 + 8 * seed * (name != "fists")).state, chance_for(seed)
        seat = [None, 0, 1][seed % 3]
        worlds = [match_from(s) for s in (state, state.sample(seat, seed))]
        for _ in range(4):
            moves = [move for move in worlds[0].moves() if move in worlds[1].moves()]
            rng.shuffle(moves)
            alike = (m for m in moves if seen(worlds[0], m, seat) == seen(worlds[1], m, seat))
            if move := next(alike, None):
                for world in worlds:
                    world.play(move)
        assert match_page(worlds[0], seat) == match_page(worlds[1], seat)
        compared += worlds[0].step
    assert compared >= 3


@pytest.mark.filterwarnings("ignore:This match was played with a house rule")
@pytest.mark.parametrize(
    ("name", "clause"),
    [("elemental", "turn.draw"), ("garden", "combat.wound"), ("mansion", "stun.penalty")],
)
def test_a_record_without_its_house_rules_code_exports(name, clause, tmp_path):
    house = bk.load(name).override(clause, effect=lambda o, *a: o(*a), text="Ours.")
    match = house.example({"elemental": clause, "garden": "combat.split"}.get(name, clause))
    match.play(match.suggested)
    match.save(tmp_path / "match.json")
    opened = bk.open_match(tmp_path / "match.json")
    page = match_page(opened, 0)
    assert len(boards(page)) == match.last_step + 1 and "Ours." in page
    assert all(escape(event.text()) in page for event in match.log_for(0))
    if name == "elemental":
        pictures = [rulebook_page(game).count("<figure") for game in (opened.game, house)]
        assert pictures[0] == pictures[1] - 1


@pytest.mark.parametrize("name", OURS)
def test_the_rulebook_has_a_picture_for_each_clause_that_a_move_shows(name):
    game = bk.load(name)
    articles = dict(re.findall('<article id="(.*?)">(.*?)</article>', rulebook_page(game), re.S))
    assert list(articles) == [clause.id for clause in game.rulebook]
    for clause, example in in_force(game).rules.examples.items():
        assert not example.move or (example.move in articles[clause] and "<svg" in articles[clause])


def test_the_rulebook_follows_the_knobs_and_shows_a_refusal():
    text = Parsed(rulebook_page(GAME.tweak(hand_size=5))).text
    assert "Deal 5 cards" in text and "Changed rules: hand_size = 5" in text
    assert "Refused. Water cannot affect air" in text


def marked_up(folder):
    story = (Path(bk.__file__).parent / "games/mansion/stories/bell.toml").read_text("utf-8")
    story = re.sub(r"(?m)^(name|text|prologue) = .*", f"\\1 = '{MARKUP[:30]}'", story)
    (folder / "story.toml").write_text(story, encoding="utf-8")
    game = bk.load("mansion", story=folder / "story.toml").override("move.wall", text=MARKUP)
    match = played(game.invent("omen", text=MARKUP, cost=1, does={"stun": 1}), 1, 25)
    match.annotate(MARKUP + "\x00\ud800")
    match.bookmark(MARKUP)
    return match


def test_names_notes_and_story_text_stay_text(tmp_path):
    match = marked_up(tmp_path)
    bk.export_html(match, tmp_path / "match.html", "all")
    bk.export_html(match.game, tmp_path / "rules.html")
    export_svg(match, tmp_path / "board.svg", "all")
    page, rules, svg = [
        (tmp_path / name).read_text("utf-8") for name in ("match.html", "rules.html", "board.svg")
    ]
    assert Parsed(page).text.count(MARKUP) >= 4 and MARKUP in Parsed(rules).text
    assert (Parsed(page).tags.count("script"), Parsed(rules).tags.count("script")) == (2, 0)
    assert "<img" not in page + rules + svg and "<!--" not in page + rules + svg
    for picture in [svg, *boards(page)]:
        assert MARKUP[:30] in "".join(ElementTree.fromstring(picture).itertext())


def test_a_board_is_saved_as_its_seat_sees_it(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    export_svg(duel(), "~/tablero ñ.SVG", np.int64(1), lang="es")
    assert (tmp_path / "tablero ñ.SVG").read_text("utf-8") == duel().svg(1, "es")


@pytest.mark.parametrize(("export", "name"), [(bk.export_html, "a.html"), (export_svg, "a.svg")])
def test_a_failed_save_leaves_the_old_file_whole(export, name, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / name).write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(bk.BoardkitError, match="No space left"):
        export(duel(), tmp_path / name)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, "old")]


@pytest.mark.parametrize(
    ("export", "message"),
    [
        (lambda: bk.export_html("a.html", duel()), "Give a match"),
        (lambda: bk.export_html(duel(), None), "name of a file"),
        (lambda: bk.export_html(duel(), " "), "name of a file"),
        (lambda: bk.export_html(duel(), "duel.json"), "must end in .html"),
        (lambda: bk.export_html(duel(), "."), "must end in .html"),
        (lambda: bk.export_html(duel(), "nowhere/a.html"), "nowhere"),
        (lambda: bk.export_html(duel(), "a.html", 2), "no seat 2"),
        (lambda: bk.export_html(duel(), "a.html", True), "whole number"),
        (lambda: bk.export_html(duel(), "a.html", "es"), "seat"),
        (lambda: bk.export_html(duel(), "a.html", lang="fr"), "no language"),
        (lambda: bk.export_html(GAME, "a.html", lang=None), "no language"),
        (lambda: bk.export_html(GAME, "a.html", 0), "same for every seat"),
        (lambda: export_svg(GAME, "a.svg"), "Give a match"),
        (lambda: export_svg(duel(), "a.png"), "must end in .svg"),
    ],
)
def test_senseless_arguments_are_refused_and_write_nothing(export, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(bk.BoardkitError, match=message):
        export()
    assert list(tmp_path.iterdir()) == []


def test_a_long_match_is_a_small_file():
    match = played(bk.load("mansion"), 1, 60, skill=1)
    page = match_page(match, "all")
    assert len(page) < sum(map(len, boards(page))) / 8


def test_a_page_says_where_the_rules_changed():
    match = duel("learn air", "learn earth", "discard ward")
    assert "earlier" not in match_page(match)
    page = match_page(match.what_if(GAME.tweak(elements_to_win=3), start=2).match)
    marked = ["earlier rules" in status for status in re.findall('data-status="(.*?)"', page)]
    assert marked == [True, True, False, False]
    assert page.count("The rules change here") == 1
