"""A game from outside, with a die and a simultaneous secret choice."""

import json
import re
from itertools import takewhile
from pathlib import Path

import pytest

import boardkit as bk
import tests.fists  # noqa: F401
from tests.shared.playing import played

ROOT = Path(__file__).parents[2]
FISTS = bk.load("fists")


def test_the_first_choice_stays_secret_until_the_second_is_in():
    seen = []
    for coins in (0, 2):
        match = FISTS.start(seed=1)
        match.play(f"hide {coins}")
        seen.append((match.view(1), str(match.log_for(1)), match.played(1), match.svg(1)))
        assert match.view(0)["players"][0]["fist"] == coins
    assert seen[0] == seen[1]
    assert {match.state.sample(1, seed).players[0].fist for seed in range(30)} == {0, 1, 2}


@pytest.mark.parametrize(("face", "scorer"), [(1, 0), (3, 1)])
def test_the_die_can_be_rigged(face, scorer):
    match = FISTS.start(seed=1)
    match.rig("die", face)
    match.play("hide 0")
    match.play("hide 2")
    assert str(match.log[-1]) == f"The die shows {face - 1}: Player {scorer + 1} scores."
    with pytest.raises(bk.PositionError, match="from 1 to 3"):
        match.rig("die", 4)


def test_bots_play_it_to_the_end_under_its_knobs():
    game = FISTS.tweak(goal=5)
    match = played(game, seed=2, steps=100)
    (winner,) = match.result.winners
    assert match.state.players[winner].points == 5
    assert game.rulebook["win.goal"].text() == "The first to 5 points wins."
    assert "fists" in bk.games()


def test_a_move_without_a_condition_can_be_given_one():
    house = FISTS.override("round.hide", allows=lambda original, state, move: move.coins > 0)
    assert [str(move) for move in house.start().moves()] == ["hide 1", "hide 2"]


def test_the_lessons_game_has_under_80_lines_and_uses_only_public_names():
    lesson = json.loads((ROOT / "notebooks/06-your-own-game.ipynb").read_text("utf-8"))
    cells = ["".join(cell["source"]) for cell in lesson["cells"] if cell["cell_type"] == "code"]
    game = "\n".join(takewhile(lambda cell: "bk.register" not in cell, cells))
    assert "state.finish" in game and len(game.splitlines()) < 80
    assert not re.search(
        r"\._|from boardkit(?! import draw|\.examples)|import boardkit\.", "\n".join(cells)
    )


def test_a_state_that_is_no_dataclass_is_refused():
    class Pond(bk.State):
        wind: int = 0

    with pytest.raises(bk.RuleError, match=r"@dataclass\(slots=True\) above the class Pond"):
        bk.Rules("pond", state=Pond)
