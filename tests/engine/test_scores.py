"""A result may give each seat a score."""

import pytest

import boardkit as bk


def ended(scores):
    state = bk.load("elemental").start(1).state.copy()
    state.finish("win.archmage", 0, scores=scores)
    return state


def test_scores_are_a_tuple_by_seat():
    assert ended([2, -2.5]).result.scores == (2, -2.5)
    assert ended([2, -2]).view(1)["result"]["scores"] == [2, -2]


def test_a_result_without_scores_does_not_mention_them():
    state = ended(None)
    assert state.view(0)["result"] == {"winners": [0], "clause": "win.archmage"}
    assert repr(state.result) == "Result(winners=(0,), clause='win.archmage')"


@pytest.mark.parametrize("scores", [3, [1], [1, "2"], [1, float("nan")], {0: 5, 1: 7}])
def test_anything_but_a_number_for_each_seat_is_refused(scores):
    with pytest.raises(bk.RuleError, match="one number for each of the 2 seats"):
        ended(scores)


def test_scores_survive_saving(tmp_path):
    def end_at_once(original, state, move):
        state.finish("win.archmage", 1, scores=[-1, 1.5])

    game = bk.load("elemental").override("turn.pass", allows=lambda *_: True, effect=end_at_once)
    match = game.start(1)
    match.play("pass")
    match.save(tmp_path / "scored.json")
    assert bk.open_match(tmp_path / "scored.json", match.game).result.scores == (-1, 1.5)
