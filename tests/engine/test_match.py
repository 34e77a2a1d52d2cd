import copy
import subprocess
import sys

import pytest

import boardkit as bk
from tests.duel import GAME, POSITION, duel


def test_notation_forgives_case_and_spaces():
    assert duel("  CAST  Water 1\tfire ").played() == ["cast water 1 fire"]


@pytest.mark.parametrize(
    ("move", "clause", "words"),
    [
        ("lern air", "turn.action", "Did you mean “learn air”?"),
        ("cast water 7 fire", "turn.action", "Did you mean “cast water 1 fire”?"),
        ("", "turn.action", "is not a move"),
        ("cast water 1 air", "spell.strength", "Water cannot affect air: it only beats fire"),
        ("learn fire", "turn.action", "no fire card"),
        ("done", "turn.action", "not one of the choices now"),
        (3, "turn.action", "Give a move such as"),
    ],
)
def test_a_bad_move_says_why_and_changes_nothing(move, clause, words):
    match = duel()
    with pytest.raises(bk.IllegalMove, match=words) as refusal:
        match.play(move)
    assert refusal.value.clause == clause
    assert match == duel()


def test_no_move_follows_the_end():
    match = duel("learn air", game=GAME.tweak(max_turns=1))
    with pytest.raises(bk.IllegalMove, match="over"):
        match.play("discard spell")


def test_the_bare_state_refuses_a_move_that_was_legal_before():
    state = duel().state
    first = state.moves()[0]
    state.apply(first)
    with pytest.raises(bk.IllegalMove):
        state.apply(first)


def test_changing_what_a_match_hands_out_leaves_it_alone():
    match = duel("learn air")
    match.state.mages[0].hand.clear()
    match.position()["grimoire"].clear()
    match.view(0)["discard"].append("ward")
    match.log[0].args.clear()
    assert match == duel("learn air") == copy.deepcopy(match)


def test_playing_from_the_past_starts_a_branch_and_keeps_the_old_line():
    match = duel("learn air", "learn earth", "ward air")
    match.goto(1)
    match.play("discard theft")
    assert [(b.step, b.move, b.last, b.current) for b in match.branches] == [
        (0, "learn air", 3, False),
        (1, "discard theft", 2, True),
    ]
    match.switch(0)
    assert match.played() == ["learn air", "learn earth", "ward air"]


def test_playing_the_same_move_again_is_no_branch():
    match = duel("learn air", "learn earth")
    match.goto(0)
    match.play("learn air")
    assert (len(match.branches), match.last_step) == (1, 2)


@pytest.mark.parametrize(
    "wrong",
    [
        lambda m: m.undo(),
        lambda m: m.redo(),
        lambda m: m.goto(-1),
        lambda m: m.goto(1.5),
        lambda m: m.goto("nowhere"),
        lambda m: m.switch(1),
        lambda m: m.view(2),
        lambda m: m.log_for("me"),
        lambda m: m.svg(0, lang="fr"),
        lambda m: m.annotate(None),
    ],
)
def test_senseless_arguments_are_refused(wrong):
    with pytest.raises(bk.BoardkitError):
        wrong(duel())


def test_a_bookmark_is_found_on_another_branch():
    match = duel("learn air", "learn earth")
    match.bookmark("earth")
    match.goto(0)
    match.play("ward water")
    with pytest.raises(bk.BoardkitError, match="another name"):
        match.bookmark("earth")
    match.goto("earth")
    assert match.played() == ["learn air", "learn earth"]


def test_a_rigged_pile_gives_that_card_next():
    match = duel()
    match.rig("grimoire", "Clairvoyance")
    match.play("learn air")
    assert match.view(0)["mages"][0]["hand"][-1] == "clairvoyance"
    assert "clairvoyance" not in str(match.log_for(1)) + str(match.played(1))
    with pytest.raises(bk.PositionError, match='no "binding" left'):
        match.rig("grimoire", "binding")
    with pytest.raises(bk.PositionError, match='Did you mean "grimoire"'):
        match.rig("grimore", "ward")


def test_an_edit_is_a_step_that_can_be_undone():
    match = duel("learn air")
    before = match.position()
    edited = copy.deepcopy(before)
    edited["mages"][0]["mana"]["air"], edited["to_move"] = "sealed", 0
    match.edit(edited)
    assert (match.to_move, match.view(1)["mages"][0]["mana"]["air"]) == (0, "sealed")
    match.undo()
    assert match.position() == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"grimore": []}, 'Did you mean "grimoire"'),
        ({"to_move": 2}, "no seat 2"),
        ({"to_move": True}, "whole number"),
        ({"agenda": [["akt", 0]]}, 'Did you mean "act"'),
        ({"agenda": [["act"]]}, r"takes \(seat\)"),
        ({"agenda": [["act", 9]]}, "no seat 9"),
        ({"agenda": [[]]}, "no step"),
        ({"agenda": [["draw", 0]]}, "must end with"),
        ({"agenda": [["keep", 0], ["end_turn", 0]]}, "no legal move"),
        ({"agenda": [["shed", 0], ["end_turn", 0]], "to_move": 1}, "asks seat 0"),
        ({"result": {"winners": [0], "clause": "win.archmag"}}, 'Did you mean "win.archmage"'),
        ({"discard": {"ward"}}, "not a number, text, list or table"),
        ({"luck": {"sead": 1}}, 'Did you mean "seed"'),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(change, words):
    match = duel()
    with pytest.raises(bk.PositionError, match=words):
        match.edit(POSITION | change)
    assert match == duel()


def test_knobs_are_frozen_and_tweak_makes_another_game():
    bigger = GAME.tweak(deck={"spell": 1}).tweak(deck={"ward": 2}, hand_size=4)
    assert [bigger.knobs.deck[card] for card in ("spell", "ward", "air")] == [1, 2, 6]
    assert GAME.knobs.hand_size == 3
    with pytest.raises(bk.KnobError, match="tweak"):
        GAME.knobs.hand_size = 4
    with pytest.raises(bk.KnobError, match="tweak"):
        GAME.knobs.deck["spell"] = 0


def test_a_misspelt_game_or_clause_gets_the_nearest_name():
    with pytest.raises(bk.BoardkitError, match='Did you mean "elemental"'):
        bk.load("elementl")
    with pytest.raises(bk.RuleError, match=r'Did you mean "spell\.strength"'):
        GAME.rulebook["spell.strenght"]
    with pytest.raises(bk.RuleError, match="installed game"):
        bk.register(bk.Rules("elemental", state=type(duel().state)))


def test_a_match_without_a_screen_loads_no_heavy_library():
    script = """
import sys, boardkit as bk
for name in bk.games():
    match = bk.load(name).start(1)
    while not match.result and match.step < 200:
        match.play(match.moves()[-1])
    match.svg(0), str(match.log)
print({"ipywidgets", "matplotlib", "pandas"} & set(sys.modules), bk.games()[0])
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout == "set() elemental\n"


def test_a_branch_keeps_its_number_when_an_earlier_one_is_added():
    match = duel("learn air", "learn earth")
    for step, move in [(1, "discard theft"), (0, "ward water")]:
        match.goto(step)
        match.play(move)
    assert [branch.move for branch in match.branches] == [
        "learn air",
        "discard theft",
        "ward water",
    ]


def test_an_example_that_a_knob_would_spoil_uses_the_standard_value_and_says_so():
    garden = bk.load("garden", die_faces=4)
    example = garden.example(garden.rulebook["combat.roll"])
    assert example.game.knobs.die_faces == 6 and "die_faces" in example.notices[0]
    assert GAME.tweak(hand_size=5).example("turn.draw").game.knobs.hand_size == 5
