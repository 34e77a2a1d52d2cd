"""A record outlives changes to the checks, the defaults and the stock content."""

import json

import pytest

import boardkit as bk
from boardkit.engine.core.knobs import Counts, knob
from boardkit.engine.internal import in_force, text_of_match
from boardkit.engine.play.opening import parse_record
from boardkit.games.garden import knobs as garden
from boardkit.games.mansion import knobs as mansion
from tests.engine.samples import GAMES, play_on, record


def shown(match):
    pictures = []
    for step in range(0, match.last_step + 1, 10):
        match.goto(step)
        pictures.append((match.svg("all"), str(match.log)))
    return pictures


@pytest.mark.parametrize("name", GAMES)
def test_a_stricter_check_refuses_only_a_record_that_was_changed_by_hand(name, monkeypatch):
    saved = json.loads(json.dumps(record(name)))
    played = parse_record(json.dumps(saved), "It").played()
    monkeypatch.setattr(
        in_force(bk.load(name)).declared.hooks, "checks", lambda state: ["it is too old."]
    )
    saved["steps"][1] |= {"note": "Typed in an editor.", "bookmark": "here"}
    assert parse_record(json.dumps(saved, indent=2, sort_keys=True), "It").played() == played
    saved["steps"][0]["position"]["turn"] += 1
    with pytest.raises(bk.RecordError, match=r"steps\[0\] is impossible: it is too old"):
        parse_record(json.dumps(saved), "It")


def test_a_record_keeps_its_knobs_when_the_defaults_change(monkeypatch):
    game = bk.load("garden")
    saved = text_of_match(match := play_on(game.start(1), 20))

    class Later(garden.GardenKnobs):
        hero_move: int = knob(5, "Steps")
        ambers: Counts = knob({"1": 2, "2": 6, "3": 6, "9": 4}, "Ambers")
        brand_new: bool = knob(False, "A knob that came later")

    monkeypatch.setattr(in_force(game).declared, "knobs", Later)
    opened = parse_record(saved, "It")
    assert (opened.game.knobs.hero_move, opened.notices) == (3, [])
    assert opened.game.knobs.ambers == {"1": 6, "2": 6, "3": 6, "9": 0}
    assert shown(opened) == shown(match)


def test_a_record_keeps_its_deck_when_the_standard_one_changes(monkeypatch):
    saved = text_of_match(match := play_on(bk.load("garden").start(1), 60))
    assert parse_record(saved, "It").game.knobs.cards == "standard"
    pictures = shown(match)
    monkeypatch.setattr(garden, "STANDARD", garden.Content(event={"feast": {}}))
    opened = parse_record(saved, "It")
    assert not opened.notices and shown(opened) == pictures
    assert "talos" in play_on(opened, 20).game.knobs.content.cards


@pytest.mark.parametrize("change", ["rewritten", "withdrawn"])
def test_a_record_keeps_its_story_when_the_stock_one_changes(change, monkeypatch):
    saved = text_of_match(match := play_on(bk.load("mansion", story="bell").start(1), 40))
    assert parse_record(saved, "It").game.knobs.story == "bell"
    pictures, other = shown(match), mansion.built_in("clock")
    if change == "rewritten":
        monkeypatch.setattr(mansion, "built_in", lambda name: other)
    else:
        monkeypatch.setattr(mansion, "BUILT_IN", ("clock",))
    opened = parse_record(saved, "It")
    assert not opened.notices and shown(opened) == pictures


@pytest.mark.parametrize(
    ("step", "change", "words"),
    [
        (0, {"after": 0}, "follows nothing"),
        (0, {"move": "pass"}, "follows nothing"),
        (1, {"position": {}}, "only the first entry"),
        (1, {"seat": 7}, "no seat 7"),
        (1, {"change": [[["Heroes", 0], 1]]}, "no key 'Heroes'"),
        (1, {"bookmark": "twice"}, '2 steps have the bookmark "twice"'),
    ],
)
def test_nothing_in_a_record_is_passed_over(step, change, words):
    saved = json.loads(json.dumps(record("garden")))
    saved["steps"][2]["bookmark"] = "twice"
    saved["steps"][step] |= change
    with pytest.raises(bk.RecordError, match=words):
        parse_record(json.dumps(saved), "It")


def test_stock_content_must_be_what_the_knobs_name():
    saved = json.loads(json.dumps(record("mansion")))
    saved["knobs"]["story"] = "bell"
    with pytest.raises(bk.RecordError, match="does not name"):
        parse_record(json.dumps(saved), "It")
