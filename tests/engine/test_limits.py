"""At a stated limit all works. Past it comes a refusal, and no file that would not open."""

import json
import pickle

import pytest

import boardkit as bk
from boardkit.engine.inputs.files import parse_toml
from boardkit.engine.internal import text_of_match
from boardkit.engine.play.opening import parse_record
from boardkit.engine.storage import match_file as records
from tests.duel import GAME, POSITION, duel
from tests.engine.samples import STORY, play_on, tables

pytestmark = pytest.mark.slow


def deck(kinds):
    return bk.load("garden", cards={"event": {f"e{n}": {"copies": 50} for n in range(kinds)}})


def story(**changes):
    return bk.load("mansion", story=tables(STORY) | changes)


def more(key, count, sheet):
    own = tables(STORY).get(key, {})
    return story(**{key: own | {f"x{n}": sheet for n in range(count - len(own))}})


def wide(columns, rows):
    """The abbey, with its crypt drawn out to the east and its jetty to the south."""
    lines = tables(STORY)["map"].splitlines()
    lines[-1] += " R" * (columns - 8)
    return story(map="\n".join(lines) + "\n\nJ" * (rows - 6))


BEAST = {"name": "Beast", "health": 1, "speed": 1, "damage": 1, "horror": 1}
FOG = {"name": "Fog", "cost": 1, "effect": {}}
LIMITS = {
    "copies": (500, lambda n: GAME.tweak(deck=dict.fromkeys(GAME.knobs.deck, n))),
    "rituals": (
        200,
        lambda n: GAME.tweak(inventions=[{"name": f"r{i}", "text": "."} for i in range(n)]),
    ),
    "garden": (11, lambda n: bk.load("garden", size=n)),
    "deck": (200, deck),
    "columns": (12, lambda n: wide(n, 6)),
    "rows": (9, lambda n: wide(8, n)),
    "items": (200, lambda n: more("items", n, {"name": "Thing"})),
    "monsters": (200, lambda n: more("monsters", n, BEAST)),
    "objectives": (20, lambda n: more("objectives", n, {"name": "Aim"})),
    "events": (20, lambda n: story(events=[{"name": "Dusk", "time": 1}] * n)),
    "mythos": (200, lambda n: bk.load("mansion", invented={f"f{i}": FOG for i in range(n)})),
}


@pytest.mark.parametrize(("most", "make"), LIMITS.values(), ids=LIMITS)
def test_a_game_at_a_limit_is_played_and_saved_and_one_past_it_is_refused(most, make, tmp_path):
    game = make(most)
    game.save(tmp_path / "rules")
    match = play_on(bk.open_rules(tmp_path / "rules").start(1), 15)
    match.edit(match.position())
    match.save(tmp_path / "match")
    assert bk.open_match(tmp_path / "match") == match and match.game == game
    with pytest.raises(bk.BoardkitError, match=f"{most}.* at most|at most {most}"):
        make(most + 1)


def test_nesting_is_limited():
    nest = loop = []
    for _ in range(60):
        nest = [nest]
    loop.append(loop)
    for value in (nest, loop):
        with pytest.raises(bk.PositionError, match="more than 50 levels"):
            GAME.start(position={**POSITION, "discard": value})
    with pytest.raises(bk.KnobError, match="more than 50 levels"):
        parse_toml("a" + ".a" * 400_000 + " = 1", "It", bk.KnobError)


def test_a_position_is_limited_however_it_comes():
    with pytest.raises(bk.PositionError, match="larger than 1 MB"):
        GAME.start(position={**POSITION, "discard": ["ward"] * 200_000})


@pytest.mark.parametrize(
    ("after", "count", "words"),
    [(lambda n: n, 50_001, "50,001 steps.*50,000 at most"), (lambda n: 0, 1001, "1,001 branches")],
)
def test_a_record_that_is_too_long_is_refused(after, count, words):
    record = json.loads(text_of_match(duel()))
    record["steps"] += [{"after": after(n)} for n in range(count)]
    with pytest.raises(bk.RecordError, match=words):
        parse_record(json.dumps(record), "It")


@pytest.mark.parametrize(
    ("limit", "most"), [("MAX_STEPS", 3), ("MAX_BRANCHES", 2), ("MAX_BYTES", 0)]
)
def test_a_match_past_a_limit_is_not_saved_but_can_be_copied(limit, most, tmp_path, monkeypatch):
    match, file = duel("learn air", "learn earth"), tmp_path / "duel.json"
    match.goto(0)
    match.play("discard spell")
    monkeypatch.setattr(records, limit, most or len(text_of_match(match)))
    match.save(file)
    match.goto(0)
    match.play("discard ward")
    with pytest.raises(bk.RecordError, match=r"Not saved.*match\.position\(\)"):
        match.save(file)
    assert len(bk.open_match(file).branches) == 2
    assert pickle.loads(pickle.dumps(match)) == match


def test_a_rule_set_past_the_limit_is_not_saved(tmp_path):
    with pytest.raises(bk.KnobError, match="larger than 1 MB"):
        GAME.override("turn.pass", text="é" * 500_000).save(tmp_path / "rules")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("text", ["half \ud83d", "a\r\nb\x00\x7f\u2028", "Jose\u0301", '\\"""'])
def test_any_text_that_we_take_comes_back_from_its_file(text, tmp_path):
    game = GAME.invent("flood", text=text).override("turn.pass", text=text)
    match = game.start(1)
    match.annotate(text)
    match.bookmark(text)
    game.save(tmp_path / "rules")
    match.save(tmp_path / "match")
    opened = bk.open_match(tmp_path / "match")
    opened.goto(text)
    assert opened == match and bk.open_rules(tmp_path / "rules") == game
