"""Content files and invented cards."""

import json
import re
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.engine.internal import own_fields
from boardkit.games.garden.card_words import face_lines
from boardkit.games.garden.cards import EFFECT_NAMES, STANDARD
from tests.benchmarks.garden_playable import play as play_out
from tests.games.garden.mazes import GAME, asked, clash, draw, hero, legal, play, roll, told

FEAST = "[event.feast]\ntitle = 'Big {feast} <b>'\ncopies = 5\ndoes = { heal = 2, amber = 1 }\n"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_text(text)
        return tmp_path / "mine.toml"

    return write


def test_a_file_of_one_s_own_replaces_the_deck(file):
    game = bk.load("garden", cards=file(FEAST))
    assert game.start(1).state.deck == ["feast"] * 5
    match = draw("feast", game=game, me={"life": 1})
    assert (hero(match).life, len(hero(match).amber)) == (3, 1)
    assert "An event: Big {feast} <b>." in told(match)
    assert "your own" in game.rulebook["card.draw"].text()


def test_every_clause_still_has_its_example_beside_another_deck(file):
    game = bk.load("garden", cards=file(FEAST))
    for clause in game.rulebook:
        match = game.example(clause.id)
        assert match.suggested == GAME.example(clause.id).suggested


def test_records_and_rule_sets_carry_the_cards_not_the_file(file, tmp_path):
    game = bk.load("garden", cards=file(FEAST)).invent("sphinx", kind="character", combat=2)
    match = draw("feast", game=game)
    match.save(tmp_path / "match.json")
    game.save(tmp_path / "rules.toml")
    (tmp_path / "mine.toml").unlink()
    assert bk.open_match(tmp_path / "match.json") == match
    assert bk.open_rules(tmp_path / "rules.toml") == game


def test_a_record_cannot_name_a_file(file, tmp_path):
    GAME.start(1).save(tmp_path / "match.json")
    record = json.loads((tmp_path / "match.json").read_text())
    record["knobs"]["cards"] = str(file(FEAST))
    (tmp_path / "match.json").write_text(json.dumps(record))
    with pytest.raises(bk.RecordError, match="cannot name another file"):
        bk.open_match(tmp_path / "match.json")


TRIAL = "trial.song = { dice = 2, stars = 1 }"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "[event.a]\ndoes = { heel = 1 }",
            'event.a.does.heel: "heel" is not known. Did you mean "heal"?',
        ),
        (
            "[event.a]\ndoes = { heal = 'two' }",
            'event.a.does.heal: must be a whole number, not "two"',
        ),
        ("[event.a]\ndoes = 'heal'", "event.a.does: must be a table"),
        ("[event.a]\ncopies = -1", "event.a.copies: must be at least 0, not -1"),
        ("[event.a]\ndoes = { wound = -2 }", "event.a.does.wound: must be at least 0"),
        ("[character.a]\ncopies = 2", "character.a.copies: must be at most 1"),
        ("[character.a]\nlife = 0", "character.a.life: must be at least 1"),
        ("[character.a]\ndefense = 2", 'key "character.a.defense". Did you mean "defence"?'),
        ("[events.a]", 'unknown key "events". Did you mean "event"?'),
        ("[event.'Big Feast']", "one short word in lower case"),
        ("[event.rival]", 'already use the word "rival"'),
        ("[event.a]\n[item.a]", 'two cards are called "a"'),
        ("[deity.a]", 'the key "deity.a.trial" is missing'),
        (
            "[deity.a]\ntrial.b = { dice = 2, stars = 3 }",
            "deity.a.trial.b: 2 dice cannot show 3 stars",
        ),
        (f"[deity.a]\n{TRIAL}\n[deity.b]\n{TRIAL}", 'two trials are called "song"'),
        ("[well.a]\n[well.b]", "two wells"),
        ("format = 2", "Upgrade"),
        ("", "has no cards"),
        ("[event.a", "is not valid TOML"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_the_key_and_the_fix(file, text, words):
    with pytest.raises(bk.ContentError, match=re.escape(words)) as caught:
        bk.load("garden", cards=file(text))
    assert "mine.toml" in str(caught.value)


def test_a_missing_file_suggests_one_beside_it(file):
    with pytest.raises(bk.ContentError, match=r'Did you mean "mine\.toml"'):
        bk.load("garden", cards=file(FEAST).with_name("mien.toml"))


def test_a_garden_with_no_cards_plays_to_the_end(file):
    none = file("[event.a]\ncopies = 0")
    assert play_out(bk.load("garden", cards=none), ["greedy"] * 2, 1)[0].result.winners


@pytest.mark.parametrize("lang", ["en", "es", "it"])
def test_the_standard_cards_have_words_short_enough_for_a_small_card(lang):
    scene = bk.Scene(GAME.start(1), None, lang)
    for name, card in STANDARD.cards.items():
        lines = face_lines(card, scene.say)
        assert len(scene.name(name, "card")) <= 14
        assert lines and max(map(len, lines)) <= 36


def test_an_invented_event_has_a_clause_an_example_and_a_face():
    game = GAME.invent("feast", does={"heal": 2, "steps": 1}, copies=3)
    assert game.start(1).state.deck.count("feast") == 3
    assert game.rulebook["card.feast"].text() == "Feast (event): +2 VIT, +1 step"
    match = game.example("card.feast")
    match.play(match.suggested)
    assert (hero(match).life, match.state.steps) == (4, 1)
    assert "card.feast" in [event.clause for event in match.log]
    assert "Feast" in match.svg() and "def " in game.source("card.feast")
    assert "card.feast" not in GAME.rulebook


def test_an_invented_card_can_run_a_function():
    def swap(state, hero):
        rival = state.rival(hero)
        if rival.in_garden:
            hero.at, rival.at = rival.at, hero.at

    game = GAME.invent("mirror", text="The heroes change places.", effect=swap)
    match = draw("mirror", game=game)
    assert (hero(match).at, hero(match, 1).at, match.state.discard) == ("d7", "d2", ["mirror"])


def test_a_function_that_takes_all_life_sends_the_hero_to_hades():
    def smite(state, hero):
        hero.life -= 9

    assert hero(draw("doom", game=GAME.invent("doom", effect=smite))).at == "hades"


def test_any_kind_of_card_can_be_invented():
    song = {"dice": 1, "stars": 1, "reward": {"amber": 3}}
    game = (
        GAME.invent("sphinx", kind="character", combat=7, life=2, reward={"amber": 2})
        .invent("boots", kind="item", move=2, does={"wound": 1})
        .invent("apollo", kind="deity", trial={"song": song})
    )
    match = play(draw("sphinx", game=game), "split 3")
    assert legal(match)[-1] == "split 7" and set(match.moves()) <= set(game.all_moves())
    assert len(hero(clash(match, [7], "**. .......")).amber) == 2
    assert (hero(match := draw("boots", game=game)).items, hero(match).life) == (["boots"], 3)
    assert len(hero(roll(draw("apollo", game=game), "trial", "*", "try song")).amber) == 3


def test_steps_are_of_no_use_in_the_other_player_s_turn():
    game = GAME.invent("hound", kind="character", attack=1, move=1, reward={"steps": 3})
    match = game.start(
        1, {"steps": 1, "tiles": {"d6": "ns"}, "characters": {"hound": {"at": "d6"}}}
    )
    clash(play(match, "stop", "lead north"), [3], "*.. .")
    assert (asked(match), match.state.steps) == (("place", 1), 0)


@pytest.mark.parametrize("effect", EFFECT_NAMES)
def test_bots_finish_matches_full_of_any_one_effect(effect):
    game = (
        GAME.tweak(size=5, max_turns=300)
        .invent("omen", does={effect: 9}, copies=50)
        .invent("hound", kind="character", attack=1, move=9, does={effect: 1}, reward={effect: 2})
    )
    state, keys, _ = play_out(game, ["greedy", "random"], 1)
    assert state.result and "card.omen" in keys


@pytest.mark.parametrize(
    ("name", "card", "words"),
    [
        ("hydra", {}, 'two cards are called "hydra"'),
        ("draw", {}, 'already use the word "draw"'),
        ("Big Feast", {}, "one short word in lower case"),
        (3, {}, "name is a word"),
        ("feast", {"kind": "evnt"}, 'Did you mean "event"'),
        ("feast", {"does": {"ambr": 1}}, 'Did you mean "amber"'),
        ("feast", {"combat": 3}, 'unknown key "event.feast.combat"'),
        ("pit", {"kind": "well"}, "two wells"),
    ],
)
def test_a_faulty_invention_is_refused(name, card, words):
    with pytest.raises(bk.ContentError, match=words):
        GAME.invent(name, **card)


def test_the_manual_names_every_effect_and_every_key_of_a_position():
    page = (Path(bk.__file__).parents[1] / "docs/garden.md").read_text(encoding="utf-8")
    names = [*EFFECT_NAMES, *own_fields(GAME.start(1).state)]
    assert [name for name in names if f"`{name}`" not in page] == []
