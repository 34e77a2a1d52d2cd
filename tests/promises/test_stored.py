"""What users stored with a release opens, whole, in every later one.

Never change a file in one of the folders here. A new format gets a folder of its own.
"""

import json
import shutil
import tomllib
import warnings
from collections.abc import Mapping
from pathlib import Path

import pytest

import boardkit as bk
from boardkit import exercises
from tests.browser.visiting import free_port
from tests.engine.samples import GAMES, play_on
from tests.house_rules.proposed import house

STORED = Path(__file__).with_name("format-1")


def stored(name):
    parse = json.loads if name.endswith(".json") else tomllib.loads
    return parse((STORED / name).read_text("utf-8"))


def assert_holds(now, then, where=""):
    """Later releases may add keys, but all that was stored is still there."""
    if isinstance(then, dict):
        for key, value in then.items():
            found = now[key] if isinstance(now, Mapping) else getattr(now, key)
            assert_holds(found, value, f"{where}.{key}")
    elif isinstance(then, list):
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{where}[{index}]")
    else:
        assert now == then, where


def opened(name):
    with warnings.catch_warnings(action="ignore"):  # A rule may have been corrected since.
        return bk.open_match(STORED / name)


@pytest.mark.parametrize("name", [*GAMES, "house-rule"])
def test_every_step_of_a_match_is_there_and_can_be_shown(name):
    match, record = opened(f"{name}.match.json"), stored(f"{name}.match.json")
    steps = record["steps"]
    assert (match.seed, match.step) == (record["seed"], record["step"])
    assert_holds(match.game.knobs.model_dump(mode="json"), record["knobs"])
    ends = sorted(set(range(len(steps))) - {step.get("after") for step in steps})
    assert len(match.branches) == len(ends)
    for branch, end in enumerate(ends):
        line = [steps[end]]
        while "after" in line[0]:
            line.insert(0, steps[line[0]["after"]])
        match.switch(branch)
        match.goto(match.last_step)
        for step, played in zip(line[1:], match.played(), strict=True):
            assert played == step["move"] if "move" in step else played.startswith("(")
        assert match.notes == {n: step["note"] for n, step in enumerate(line) if "note" in step}
        told = [event["clause"] for step in line for event in step.get("events", [])]
        assert [event.clause for event in match.log] == told
        assert all(event.text("es") for event in match.log)
        match.goto(0)
        assert_holds(match.position(), line[0]["position"])
        for step in range(len(line)):
            match.goto(step)
            assert match.svg("all")


@pytest.mark.parametrize("name", GAMES)
def test_a_match_and_its_position_stand_where_they_did_and_play_on(name):
    match, position = opened(f"{name}.match.json"), STORED / f"{name}.position.json"
    started = match.game.start(position=bk.open_position(position))
    for each in (match, started):
        assert_holds(each.position(), stored(position.name))
        assert play_on(each, 3).last_step >= 3
    match.goto("the fork")
    assert match.notes[match.step] == "¿Qué pasó aquí?"


def test_a_house_rule_keeps_its_words_and_plays_on_with_its_code():
    text = opened("house-rule.match.json").game.rulebook["spell.strength"].text()
    assert text == "Any element affects any other."
    house = bk.load("elemental").override("spell.strength", allows=lambda original, s, cast: True)
    assert play_on(bk.open_match(STORED / "house-rule.match.json", game=house), 1).step == 13


@pytest.mark.parametrize("name", GAMES)
def test_a_rule_set_keeps_its_knobs_and_words(name):
    game, table = bk.open_rules(STORED / f"{name}.rules.toml"), stored(f"{name}.rules.toml")
    assert_holds(game.knobs.model_dump(mode="json"), table["knobs"])
    assert all(game.rulebook[id].text() == text for id, text in table.get("texts", {}).items())
    assert play_on(game.start(1), 10).step == 10


def test_a_story_opens_as_its_rule_set_holds_it():
    game = bk.load("mansion", story=STORED / "story.toml", investigators=2)
    assert game == bk.open_rules(STORED / "mansion.rules.toml")
    assert game.knobs.story.name == stored("story.toml")["name"]


def test_a_deck_keeps_its_cards():
    game, deck = bk.load("garden", cards=STORED / "deck.toml"), stored("deck.toml")
    del deck["format"]
    assert_holds(game.knobs.content, deck)
    assert play_on(game.start(1), 10).step == 10


def test_a_match_of_format_2_comes_back_with_its_players():
    table = bk.Table(opened("../format-2/elemental.match.json"))
    steps = stored("../format-2/elemental.match.json")["steps"]
    assert table.match.played() == [step["move"] for step in steps[1:]]
    assert table._screen.live.players == ["human", "greedy", "human"]


def test_a_match_of_format_3_keeps_its_added_rules_and_their_memory():
    name = "../format-3/added-rules.match.json"
    match, record = opened(name), stored(name)
    assert match.played() == [step["move"] for step in record["steps"][1:]]
    assert {rule["clause"]: rule["text"] for rule in record["house_rules"]} == {
        clause.id: clause.text() for clause in match.game.rulebook if clause.overridden
    }
    assert match.state.house["ran_in"] == {1: 1} and match.svg("all")
    game = house("mansion", "first_aid", "no_double_run", "keeper_gamble")
    game = game.override("keeper.actions", offers=lambda original, *a: original(*a), step="spend")
    with warnings.catch_warnings(action="ignore"):
        assert play_on(bk.open_match(STORED / name, game=game), 1).step == match.step + 1


@pytest.mark.parametrize("name", GAMES)
def test_a_match_of_format_1_opens_with_no_notice_and_gains_no_key(name):
    match = bk.open_match(STORED / f"{name}.match.json")
    assert match.notices == []
    assert match.position().keys() == stored(f"{name}.position.json").keys() - {"format"}


def test_a_class_comes_back_with_its_code_students_matches_and_answers(tmp_path):
    room = bk.Classroom(shutil.copy(STORED / "../class-1/class.sqlite", tmp_path), port=free_port())
    try:
        assert room.url.endswith("/FPFFDR")
        assert room.students == ["Student A", "Estudiante Ñ", "Student C"]
        stood = [(m.game.name, m.step, m.result and m.result.winners) for m in room.matches]
        assert stood[:3] == [("elemental", 7, (0,)), ("elemental", 34, (0,)), ("garden", 6, None)]
        texts = {match.game.rulebook["spell.strength"].text() for match in room.matches[:2]}
        assert "Any element affects any other." in texts and len(texts) == 2
        assert play_on(room.matches[2], 1).step == 7
        assert room.answers[["question", "name", "correct"]].values.tolist() == [
            [1, "Student A", True],
            [1, "Estudiante Ñ", False],
            [2, "Student C", True],
        ]
    finally:
        room.close()


def test_an_answer_that_was_handed_in_is_marked():
    marks = exercises.grade(exercises.stock("elemental")["ward"], STORED / "../answer-1")
    assert marks["correct"].to_dict() == {"Estudiante Ñ": True}
