import pytest

import boardkit as bk
import tests.fists  # noqa: F401 (registers the tiny game)
from boardkit.engine.internal import in_force
from boardkit.engine.rules.registry import OURS
from boardkit.exercises import Ruling
from tests.duel import GAME, duel
from tests.exercises.shelves import names, stock

RULINGS = {
    "ward": ("b", "spell.on_warded"),
    "theft": ("c", "ritual.theft"),
    "hedge": ("d", "passage.life"),
    "dead_heat": ("b", "win.tie"),
    "locked": ("b", "lock.fail"),
    "midnight": ("c", "end.last_event"),
}


@pytest.mark.parametrize("game", OURS)
def test_each_game_has_at_least_four_exercises_and_every_kind(game):
    assert len(stock(game)) >= 4
    assert {e.kind for e in stock(game)._entries.values()} == {"ruling", "puzzle", "house_rule"}


@pytest.mark.parametrize(("game", "name"), names("ruling"))
def test_one_choice_is_right_and_every_answer_cites_the_clause(game, name):
    ruling, (right, clause) = stock(game)[name], RULINGS[name]
    verdicts = {letter: ruling.check(letter) for letter in "abcd"}
    assert [letter for letter, feedback in verdicts.items() if feedback] == [right]
    assert {feedback.clause for feedback in verdicts.values()} == {clause}


def test_the_answer_follows_the_rules_in_force():
    flood = GAME.override("spell.strength", allows=lambda original, state, cast: True)
    position = duel().position()
    position["mages"][1]["mana"]["air"] = "pure"
    usual, house = [Ruling(g.start(position=position), "cast water 1 air") for g in (GAME, flood)]
    assert usual.check(" Refused by  SPELL.strength") and not usual.check("allowed")
    assert house.check("allowed")
    assert "only beats fire" in usual.check("A").text


def test_a_second_clause_that_would_refuse_is_not_offered_as_a_wrong_answer():
    ruling = Ruling(duel(), "cast water 1 air")  # Too weak, and sealed too.
    assert "refused by spell.strength" in ruling.choices
    assert "refused by spell.on_sealed" not in ruling.choices
    assert len(ruling.choices) == 4


@pytest.mark.parametrize("name", OURS)
def test_every_example_makes_a_ruling(name):
    game = bk.load(name)
    for match in filter(lambda m: m.suggested, map(game.example, in_force(game).rules.examples)):
        ruling, refusal = Ruling(match, match.suggested), match.why_not(match.suggested)
        right = [claim for claim in ruling.choices if ruling.check(claim)]
        assert right == [f"refused by {refusal.clause}" if refusal else "allowed"]
        assert ruling.check("a").clause in match.game.rulebook


def test_a_ruling_keeps_its_position_and_leaves_the_match_alone():
    match = duel()
    ruling = Ruling(match, "cast water 1 fire")
    assert ruling.check("allowed") and match.step == 0
    match.play("discard spell")
    ruling.match.play("discard spell")
    assert ruling.check("allowed")


def test_a_game_of_ones_own_has_rulings_but_no_stock():
    assert Ruling(bk.load("fists").start(1), "hide 2").check("allowed").clause == "round.hide"
    with pytest.raises(bk.BoardkitError, match="comes with no exercises"):
        stock("fists")


def test_stock_is_translated():
    ruling = stock("elemental", lang="es")["ward"]
    assert "hechizo" in ruling.text and ruling.check("b").text.startswith("Correcto.")


def finished():
    match = GAME.example("win.archmage")
    match.play(match.suggested)
    return match


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Ruling(GAME, "pass"), "Give a match"),
        (lambda: Ruling(finished(), "pass"), "match is over"),
        (lambda: Ruling(duel(), "cats water 1 fire"), "Did you mean “cast water 1 fire”"),
        (lambda: Ruling(duel(), None), "Give a move"),
        (lambda: Ruling(duel(), "pass", text=3), "must be text"),
        (lambda: Ruling(duel(), "pass", viewer=5), "no seat 5"),
        (lambda: Ruling(duel(), "pass", lang="xx"), "no language"),
        (lambda: Ruling(duel(), "pass", choices=["allowed", "refused"]), "claims with their words"),
        (lambda: Ruling(duel(), "pass", choices={"": "a", "refused": "b"}), "no clause"),
        (lambda: Ruling(duel(), "pass", choices={"turn.pas": "", "refused": ""}), '"turn.pass"'),
        (lambda: Ruling(duel(), "pass", choices={"allowed": "", "turn.pass": ""}), "but 0 do"),
        (lambda: Ruling(duel(), "ward water", choices={"allowed": "", "ward.place": ""}), "2 do"),
        (lambda: Ruling(duel(), "pass").check("z"), "no choice"),
        (lambda: Ruling(duel(), "pass").check(None), "no choice"),
        (lambda: stock("elemental")["wards"], 'Did you mean "ward"'),
        (lambda: stock(GAME), "Give the name"),
    ],
)
def test_senseless_arguments_are_refused(make, message):
    with pytest.raises(bk.BoardkitError, match=message):
        make()
