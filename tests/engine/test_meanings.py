"""Files as people type them: capitals, stray spaces, quotes and separators."""

import json
import tomllib
from pathlib import Path
from random import Random

import pytest
import tomli_w

import boardkit as bk
from boardkit.games.mansion import puzzles
from boardkit.links.reading import read_query
from tests.engine.samples import DECK, STORY
from tests.house_rules.proposed import house
from tests.lab.lotteries import Draw

STORED = Path(__file__).parents[1] / "promises/format-1"
PROSE = {"name", "title", "text", "prologue", "map", "letter"}
HABITS = {
    "capitals": (str.upper, lambda value: value),
    "spaces": (lambda word: f" {word} ", lambda value: value),
    "quotes": (lambda word: word, json.dumps),
    "all": (lambda word: f"{word.title()} ", lambda value: f" {value}"),
}
each_habit = pytest.mark.parametrize("habit", HABITS)


def retyped(value, habit, kept=()):
    """With the habit in every key, id and number. What is under a `kept` key is left alone."""
    word, number = HABITS[habit]
    if isinstance(value, dict):
        return {
            word(key): item if key in kept else retyped(item, habit, kept)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [retyped(item, habit, kept) for item in value]
    if isinstance(value, str):
        return value if " " in value else word(value)
    return None if value is None else number(value)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        text = content if isinstance(content, str) else tomli_w.dumps(content)
        (tmp_path / "typed.toml").write_text(text, "utf-8")
        return tmp_path / "typed.toml"

    return save


def elemental(line):
    return f'game = "elemental"\n[knobs]\n{line}\n'


@each_habit
@pytest.mark.parametrize("name", ["elemental", "garden", "mansion"])
def test_a_rule_set(name, habit, saved):
    file = STORED / f"{name}.rules.toml"
    typed = retyped(tomllib.loads(file.read_text("utf-8")), habit, PROSE)
    assert bk.open_rules(saved(typed)) == bk.open_rules(file)


@each_habit
@pytest.mark.parametrize(
    ("name", "knob", "file"), [("garden", "cards", DECK), ("mansion", "story", STORY)]
)
def test_a_deck_or_a_story(name, knob, file, habit, saved):
    typed = retyped(tomllib.loads(file.read_text("utf-8")), habit, PROSE)
    clean = bk.load(name, **{knob: file})
    assert bk.load(name, **{knob: saved(typed)}) == clean
    assert bk.open_rules(saved({"game": name, "knobs": {knob: typed}})) == clean


@each_habit
@pytest.mark.parametrize("name", ["elemental", "garden", "mansion"])
def test_a_position(name, habit):
    game, rng = bk.load(name), Random(1)
    match = game.start(2)
    while match.to_move is not None and match.step < 150:
        if match.step % 30 == 0:
            typed = retyped(match.position(), habit, kept={"used"})
            assert game.start(position=typed).position() == match.position()
        match.play(bk.bot("greedy")(bk.Seat(match.state), rng))


@pytest.mark.parametrize(
    ("name", "key", "typed", "meant"),
    [
        ("mansion", "rooms_left", [["1", "HALL"]], [[1, "hall"]]),
        (
            "garden",
            "luck",
            {"seed": 1, "rigged": {"Combat": ["6"]}},
            {"seed": 1, "used": {}, "rigged": {"combat": [6]}},
        ),
    ],
)
def test_an_id_that_no_check_would_miss(name, key, typed, meant):
    match = bk.load(name).start(1)
    match.edit({**match.position(), key: typed})
    assert match.position()[key] == meant


def test_a_house_rules_memory():
    match = house("elemental", "theft_once").start(1)
    [key] = match.position()["house"]
    match.edit({**match.position(), "house": {key.upper(): [1]}})
    assert match.position()["house"] == {key: [1]}


def test_a_link():
    query = (
        'GAME=Elemental&Seed="7"&KNOB.Hand_Size=%20"4"&knob.deck.WARD%20=2.0'
        "&knob.cycle=Fire,%20AIR,earth,water&Knob.Typed_Spells=TRUE&Token=secret"
    )
    visit = read_query(query)
    knobs = {"hand_size": 4, "deck": {"ward": 2}, "cycle": ["fire", "air", "earth", "water"]}
    assert not visit.faults
    assert visit.match == bk.load("elemental", typed_spells=True, **knobs).start(7)
    assert read_query("game=mansion&knob.story=BELL").match.game.knobs.story == "bell"
    visit = read_query("game=elemental&knob.deck.ward=1&knob.deck.WARD=2")
    assert [key for key, _ in visit.faults] == ["knob.deck.WARD"]
    assert visit.match.game.knobs.deck["ward"] == 1


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2.000", "2.000 is ambiguous: write 2000 or 2."),
        ('"2.000"', "2.000 is ambiguous: write 2000 or 2."),
        ("20.000", "write 20000 or 20."),
        ("1.500", "no separator: 1500."),
        ("2,000", "no separator: 2000."),
        ('"2,000"', "no separator: 2000."),
        ("2 000", "no separator: 2000."),
        ("1.000.000", "no separator: 1000000."),
    ],
)
def test_a_number_with_a_separator_is_never_guessed(typed, words, saved):
    with pytest.raises(bk.KnobError, match=words):
        bk.open_rules(saved(elemental(f"max_turns = {typed}")))
    with pytest.raises(bk.PositionError, match=words):
        text = json.dumps(bk.load("elemental").start(1).position() | {"turn": "@"}, indent=1)
        position = bk.open_position(saved(text.replace('"@"', typed)))
        bk.load("elemental").start(position=position)
    for key in ("knob.max_turns", "seed"):
        visit = read_query(f"game=elemental&{key}={typed}")
        assert words in visit.messages[0] and visit.match.game == bk.load("elemental")


@pytest.mark.parametrize(
    ("knob", "typed", "meant"),
    [
        ("max_turns", "2.0", 2),
        ("max_turns", "2.00", 2),
        ("max_turns", "2000.000", 2000),
        ("max_turns", '"2000"', 2000),
        ("hand_size", "4.000", 4),
    ],
)
def test_a_number_with_one_meaning_is_read(knob, typed, meant, saved):
    game = bk.load("elemental", **{knob: meant})
    assert bk.open_rules(saved(elemental(f"{knob} = {typed}"))) == game
    assert read_query(f"game=elemental&knob.{knob}={typed}").match.game == game


def test_a_count_of_cards_could_be_meant_in_thousands(saved):
    with pytest.raises(bk.KnobError, match=r"deck\.spell: .*ambiguous"):
        bk.open_rules(saved(elemental("deck.spell = 1.000")))


def test_fractions_and_text_keep_their_meaning(saved, monkeypatch):
    class Own(bk.Knobs):
        rate: float = bk.knob(1.0, "A fraction")
        motto: str = bk.knob("", "Any text")

    monkeypatch.setattr("boardkit.engine.rules.registry._registered", {})
    bk.register(bk.Rules("own", state=Draw, knobs=Own))
    for typed, rate in [("2.000", 2), ("1.125", 1.125), ('"0.5"', 0.5)]:
        game = bk.open_rules(saved(f'game = "own"\nknobs = {{rate = {typed}, motto = " Go 4 "}}'))
        assert (game.knobs.rate, game.knobs.motto) == (rate, " Go 4 ")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (elemental('[texts]\nturn.pass = "Go."'), 'needs quotes: "turn.pass"'),
        (elemental("deck = {ward = 1, WARD = 2}"), 'twice .* "ward" and "WARD"'),
        (elemental("hand_size = 4\nHand_Size = 5"), "twice"),
        (elemental("hand size = 4"), "Join its words"),
        (elemental("hand_size = 4,5"), "with a point"),
        (elemental('hand_size = "four"'), "whole number"),
    ],
)
def test_what_has_no_one_meaning_gets_advice(text, words, saved):
    with pytest.raises(bk.KnobError, match=words):
        bk.open_rules(saved(text))


def test_an_unquoted_clause_in_a_rulebook_gets_advice(tmp_path):
    (tmp_path / "rulebook.toml").write_text('[turn.pass]\ntext = "Go."', "utf-8")
    with pytest.raises(bk.ContentError, match=r'needs quotes: \["turn.pass"\]'):
        bk.Rules("own", state=Draw, folder=tmp_path)


def test_ids_that_knobs_and_texts_name(saved):
    game = bk.open_rules(saved(elemental('[texts]\n" Turn.PASS" = "Go ON."')))
    assert game.rulebook["turn.pass"].text() == "Go ON."
    second = bk.load("mansion").knobs.objectives[1]
    for typed in (f" {second.upper()}", "2"):
        game = bk.open_rules(saved({"game": "mansion", "knobs": {"objective": typed}}))
        assert game.knobs.objective == 2


def test_a_tile_puzzle_may_be_as_deep_as_the_manual_says(saved):
    story = tomllib.loads(STORY.read_text("utf-8"))
    room = next(room for room in story["rooms"].values() if "obstacle" in room)
    room["obstacle"] = {"puzzle": "tiles", "depth": 21}
    assert bk.load("mansion", story=saved(story)).start(1).moves()
    assert max(puzzles.depths("tiles").values()) == puzzles.DEEPEST == 21
    room["obstacle"]["depth"] = 22
    with pytest.raises(bk.ContentError, match="at most 21"):
        bk.load("mansion", story=saved(story))
