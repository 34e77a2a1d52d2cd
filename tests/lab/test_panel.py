"""The panel "Run it" in a script, where a run ends before the press returns."""

import re

import pytest

import boardkit as bk
from tests.lab.lotteries import lottery


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")


def run(game, games=200, lang="en"):
    """The panel's text after a run, and the Table's message."""
    table = bk.Table(game, "human", lang, seed=1, panel="lab")
    table._receive(None, {"act": "lab.run", "form": {"games": games, "bot": "random"}}, [])
    return re.sub("<[^>]+>", " ", table.frame["drawer"]["html"]), table._screen.message


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", ["The team wins", "Nobody wins", "Shared win", "Higher", "No difference shown"]),
        ("es", ["Gana el equipo", "Nadie gana", "Victoria compartida", "Sube"]),
        ("it", ["Vince la squadra", "Nessuno vince", "Vittoria condivisa", "Aumenta"]),
    ],
)
def test_the_current_game_is_set_against_the_standard_one(lang, words):
    text, message = run(lottery(players=3, team=True, draws=3, ties=3), lang=lang)
    assert message is None
    assert [word for word in words if word not in text] == []


def unlucky(original, state):
    rolled = original(state)
    if rolled == 7:
        raise ValueError("<seven>")
    return rolled


def test_matches_that_fail_are_named_with_a_seed():
    text, _ = run(lottery().override("die.roll", effect=unlucky))
    assert re.search(r"The first has seed \d+: Your unlucky.*&lt;seven&gt;", text)
    assert "House rule for “die.roll”" in text


def test_a_house_rule_that_always_fails_shows_in_the_table():
    _, message = run(lottery().override("say.word", effect=lambda original, state, move: 1 / 0))
    assert re.search(r"seed \d+ .*ZeroDivisionError", message)


@pytest.mark.parametrize("games", ["", "-1", "2.5", "many", "100001"])
def test_a_bad_number_of_matches_is_refused(games):
    assert "from 1 to 100,000" in run(lottery(), games)[1]


def press(table, act, **form):
    table._receive(None, {"act": act, "form": form}, [])
    return " ".join(re.sub("<[^>]+>", " ", table.frame["drawer"]["html"]).split())


def lab_table(game, lang="en"):
    table = bk.Table(game, "human", lang, seed=1, panel="lab")
    press(table, "lab.edit", bot="random")
    return table


def no_conceding(**knobs):
    return lottery(**knobs).override("say.polite", allows=lambda _, state, move: move.word == "go")


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "It is fair with “"), ("es", "Es justo con «"), ("it", "È equo con «")],
)
def test_make_it_fair_finds_the_value_and_hands_it_to_the_knobs(lang, words):
    table = lab_table(no_conceding(wins=4), lang)
    assert f"{words}Faces for the first seat: 6" in press(table, "lab.fair", knob="wins")
    assert table.match.game.knobs.wins == 4
    press(table, "lab.fair_use")
    press(table, "knobs.restart")
    assert table.match.game == table.match.game.tweak(wins=6)


def test_make_it_fair_says_when_there_is_nothing_to_do_or_nothing_helps():
    fair = press(lab_table(no_conceding(wins=6)), "lab.fair", knob="wins")
    assert "These rules are fair already." in fair and "Put it in" not in fair
    hopeless = press(lab_table(no_conceding(wins=1)), "lab.fair", knob="paint")
    assert "None of these values makes it fair." in hopeless


def test_make_it_fair_names_the_nearest_value_when_it_cannot_be_sure():
    """With one face for nobody, the first seat has 5 wins in 11: only just inside the limit."""
    unsure = press(lab_table(no_conceding(wins=5, draws=1)), "lab.fair", knob="team")
    assert "not all are ruled out. The nearest was “The other seats" in unsure
    assert "can still be “Not sure”" in unsure and "Put it in" not in unsure


def test_an_answer_is_not_offered_for_a_draft_that_it_was_not_measured_on():
    table = lab_table(no_conceding(wins=4))
    assert "Put it in the knobs" in press(table, "lab.fair", knob="wins")
    assert "Put it in the knobs" not in press(table, "knobs.edit", draws="3")


@pytest.mark.parametrize("knob", ["", "die", "nonsense"])
def test_make_it_fair_needs_a_knob(knob):
    table = lab_table(lottery())
    press(table, "lab.fair", knob=knob)
    assert table._screen.message.startswith("Pick the knob")
