"""Saved matches and rule sets."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.history.changes import applied, changes
from boardkit.engine.rules.referee import Referee
from tests.duel import GAME, duel

MOVES = ("learn air", "learn earth", "cast water 1 fire")


@pytest.fixture
def file(tmp_path):
    duel(*MOVES).save(tmp_path / "duel.json")
    return tmp_path / "duel.json"


def test_a_record_keeps_bookmarks_notes_branches_and_rigs(file):
    match = duel(*MOVES)
    match.bookmark("el ataque")
    match.annotate("¿Por qué?\n<b>Look</b>")
    match.goto(1)
    match.rig("grimoire", "water")
    match.play("discard theft")
    match.undo()
    match.save(file)
    opened = bk.open_match(file)
    assert (opened.step, opened.played(), opened.branches) == (2, match.played(), match.branches)
    opened.goto("el ataque")
    assert opened.notes == {3: "¿Por qué?\n<b>Look</b>"}


def test_a_record_opens_steps_and_draws_though_every_rule_is_broken(file, monkeypatch):
    picture, log = duel(*MOVES).svg(0), str(duel(*MOVES).log)
    for name in ("perform", "settle", "candidates"):
        monkeypatch.setattr(Referee, name, None)
    with pytest.warns(UserWarning, match="would play step 1 differently"):
        opened = bk.open_match(file)
    opened.goto(0)
    opened.goto(3)
    assert (opened.svg(0), str(opened.log)) == (picture, log)


def test_a_record_says_where_todays_rules_differ(file):
    file.write_text(file.read_text().replace('"impure"', '"warded"'))
    with pytest.warns(UserWarning, match="step 3 differently"):
        assert bk.open_match(file).view(0)["mages"][1]["mana"]["fire"] == "warded"


def test_a_record_with_a_house_rule_runs_no_code_and_says_so(file):
    calls = []

    def destroys(original, state, mage, element, spell):
        calls.append(element)
        state.destroy(mage, element)

    house = GAME.override("spell.on_pure", effect=destroys, text="Spells destroy.")
    duel(*MOVES, game=house).save(file)
    with pytest.warns(UserWarning, match=r"house rule for spell\.on_pure"):
        opened = bk.open_match(file)
    assert calls == ["fire"] and "fire" not in opened.view(0)["mages"][1]["mana"]
    assert opened.game.rulebook["spell.on_pure"].text() == "Spells destroy."
    with pytest.raises(bk.RecordError, match="game=house"):
        opened.play("discard theft")
    with pytest.raises(bk.RecordError, match="no clause"):
        bk.open_match(file, game=GAME)
    opened.save(file)
    again = bk.open_match(file, game=house)
    again.play("discard theft")
    assert again.step == 4


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"format": 2', '"format": 4', "Upgrade"),
        ('"format": 2,', '"format": 2', "not valid JSON.*line 3"),
        ('"seed": 1,\n', '"sede": 1,\n', 'Did you mean "seed"'),
        ('"seed": 1,\n', '"seed": 1, "seed": 2,', '"seed" twice'),
        ('"elemental"', '"elementl"', 'Did you mean "elemental"'),
        ('"hand_size"', '"handsize"', 'Did you mean "hand_size"'),
        ('"step": 3', '"step": 4', "no step 4"),
        ('"after": 1', '"after": 7', "earlier entry"),
        ('["mages", 1, "mana", "fire"]', '["mages", 5, "mana", "fire"]', "does not fit"),
        ('"antimagic"]', '"antimagik"]', 'Did you mean "antimagic"'),
    ],
)
def test_a_damaged_record_is_refused_with_the_cause(file, old, new, words):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(bk.RecordError, match=words):
        bk.open_match(file)


def test_a_reworded_clause_does_not_excuse_an_impossible_record(file):
    duel(game=GAME.override("turn.pass", text="Never pass.")).save(file)
    file.write_text(file.read_text().replace('"antimagic"]', '"Antimagic"]'))
    with pytest.raises(bk.RecordError, match='Did you mean "antimagic"'):
        bk.open_match(file)


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff\x00\x80", b"[" * 100_000])
def test_other_files_are_refused(file, content):
    file.write_bytes(content)
    with pytest.raises(bk.RecordError, match=r"duel\.json"):
        bk.open_match(file)


def test_a_missing_file_gets_the_nearest_name(file):
    with pytest.raises(bk.RecordError, match=r'Did you mean "duel\.json"'):
        bk.open_match(file.with_name("dual.json"))


values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
)


@given(values, values)
def test_changes_lead_from_any_position_to_any_other(old, new):
    assert json.dumps(applied(old, list(changes(old, new)))) == json.dumps(new)


def test_a_rule_set_holds_only_what_differs(tmp_path):
    game = GAME.tweak(hand_size=4, deck={"theft": 0}, players=2)
    game.save(tmp_path / "r.toml")
    assert (tmp_path / "r.toml").read_text().split("\n\n") == [
        'format = 1\ngame = "elemental"',
        "[knobs]\nhand_size = 4",
        "[knobs.deck]\ntheft = 0\n",
    ]
    assert bk.open_rules(tmp_path / "r.toml") == game


def test_a_rule_set_keeps_wording_but_refuses_to_drop_code(tmp_path):
    worded = GAME.override("turn.pass", text="Never pass.")
    worded.save(tmp_path / "r.toml")
    with pytest.raises(bk.KnobError, match=r"no code.*turn\.pass"):
        GAME.override("turn.pass", allows=lambda *_: False).save(tmp_path / "r.toml")
    assert bk.open_rules(tmp_path / "r.toml") == worded


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('game = "elemental"\n[knobs]\nhandsize = 4', 'Did you mean "hand_size"'),
        ('game = "elemental"\nhand_size = 4', 'unknown key "hand_size"'),
        ("[knobs]", '"game" is missing'),
        ("game = elemental", "line 1"),
        ('format = 9\ngame = "elemental"', "Upgrade"),
    ],
)
def test_a_faulty_rule_set_is_refused(tmp_path, text, words):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(bk.KnobError, match=words):
        bk.open_rules(tmp_path / "r.toml")


def test_the_given_game_must_replace_the_same_parts_and_the_records_words_stay(file):
    house = GAME.override("action.learn", allows=lambda original, state, move: True)
    house.override("turn.pass", text="Reworded.").start(1).save(file)
    assert bk.open_match(file, game=house).game.rulebook["turn.pass"].text() == "Reworded."
    other = GAME.override("action.learn", effect=lambda original, state, move: None)
    with pytest.raises(bk.RecordError, match=r"\(allows=\), but .* \(effect=\)"):
        bk.open_match(file, game=other)


def test_a_rule_set_refuses_a_none_that_it_would_lose(tmp_path):
    class Options(bk.Knobs):
        limit: int | None = bk.knob(10, "A limit, if any")

    game = bk.Game(bk.Rules("toy", state=type(duel().state), knobs=Options), {}, {"limit": None})
    with pytest.raises(bk.KnobError, match="cannot hold None for limit"):
        game.save(tmp_path / "toy.toml")


@pytest.mark.parametrize(
    ("saved", "name"),
    [(GAME, "lesson.ipynb"), (GAME, "duel.json"), (duel(), "rules.PY"), (duel(), "rules.toml")],
)
def test_no_save_overwrites_another_kind_of_file(saved, name, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.raises(bk.BoardkitError, match="another kind of file"):
        saved.save(tmp_path / name)
    assert (tmp_path / name).read_text() == "mine"


def test_a_handout_is_named_for_what_it_is(tmp_path):
    bk.export_html(duel(), tmp_path / "duel.html")
    with pytest.raises(bk.RecordError, match=r"handout\. Open it in a browser"):
        bk.open_match(tmp_path / "duel.html")
