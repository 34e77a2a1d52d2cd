import numpy as np
import pytest

import boardkit as bk
from tests.lab.lotteries import face, keen, lottery


def sweep(knobs, game=None, bots=keen, games=200, **options):
    return bk.sweep(game or lottery(), knobs, bots, games, seed=1, jobs=1, **options)


def test_each_setting_is_the_simulation_of_that_game():
    result = sweep({"wins": np.arange(2, 5), "players": [2, 4]})
    alone = bk.simulate(lottery(wins=3, players=4), keen, 200, seed=1, jobs=1)
    assert result.reports[3, 4].frame.equals(alone.frame)
    rows = result.summary.query("wins == 3 and players == 4").set_index("measure")
    assert rows[list(alone.summary)].equals(alone.summary)
    row = result.frame.query("wins == 4 and players == 2").iloc[7]
    match = result.match(row)
    assert (match.game, match.seed) == (lottery(wins=4, players=2), row.seed)


def test_two_knobs_make_a_heat_map_of_the_distance_from_an_even_share():
    result = sweep({"wins": [0, 6, 12], "players": [2, 4]})
    axes = result.plot("seat 0 wins").axes[0]
    half = result.reports[6, 2].summary.value["seat 0 wins"]
    assert np.allclose(axes.images[0].get_array(), np.array([0, half, 1]) - [[0.5], [0.25]])
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("wins", "players")
    assert "98.1–100.0" in [text.get_text() for text in axes.texts]


def test_draws_lower_the_even_share_and_no_scale_passes_100_percent():
    result = sweep({"wins": [3], "draws": [6]}, games=12, measures={"won": lambda s: s.face < 12})
    wins, _, own, _ = result.plot("seat 0 wins", "won").axes
    value = result.reports[3, 6].summary.value
    lead = value["seat 0 wins"] - value["seat 1 wins"]
    assert wins.images[0].get_array()[0, 0] == pytest.approx(lead / 2)
    assert own.images[0].get_clim() == (0, 1)


def test_one_knob_makes_error_bars():
    result = sweep({"wins": [3, 9]}, measures=face)
    wins, _, faces = result.plot().axes
    expected = [result.reports[n].summary.value["seat 0 wins"] for n in (3, 9)]
    assert list(wins.lines[0].get_ydata()) == expected
    assert faces.get_title("left") == "face"


@pytest.mark.parametrize(
    "knobs",
    [{"wins": [1]}, {"players": [2, 3]}, {"players": [2, 3], "team": [True], "die": ["$", "a"]}],
)
def test_odd_sweeps_still_show(knobs):
    result = sweep(knobs, games=1)
    assert "nan" not in repr(result)
    assert result.plot(*result.summary.measure.unique()[:4])._repr_png_()


def test_the_sentences_tell_a_real_change_from_luck():
    real = repr(sweep({"wins": [2, 6]}))
    assert "more than luck" in real
    assert "at 1 of the settings: wins=2." in real
    luck = repr(sweep({"die": list("abcdefgh")}, lottery(wins=6)))
    assert "more than luck" not in luck
    assert "No difference shown between the seats" in luck


def test_fewer_wins_among_more_players_is_not_a_finding():
    assert "wins: from" not in repr(sweep({"players": [2, 4]}, lottery(wins=3)))


def test_a_knob_that_is_a_table_can_be_swept():
    decks = [{"theft": 0}, {"theft": 9}]
    result = sweep({"deck": decks}, bk.load("elemental"), "random", games=2)
    assert [result.match(row).game.knobs.deck["theft"] for row in (1, 2)] == [0, 9]
    assert list(result.reports) == ["theft=0", "theft=9"]


@pytest.mark.parametrize(
    ("knobs", "says"),
    [
        ({}, "Give knobs"),
        ("wins", "Give knobs"),
        ({"wins": 3}, "list or range"),
        ({"wins": []}, "list or range"),
        ({"die": "ab"}, "list or range"),
        ({"winz": [1]}, 'Did you mean "wins"'),
        ({"wins": [1, 99]}, "At wins=99"),
        ({"wins": [1, 1]}, "twice"),
        ({"paint": range(10**12)}, "over 1,000 combinations"),
    ],
)
def test_bad_knobs_are_named_before_anything_is_played(knobs, says):
    with pytest.raises(bk.KnobError, match=says):
        sweep(knobs, games=10**9)


def test_an_unknown_measure_is_named():
    with pytest.raises(bk.BoardkitError, match='Did you mean "turns"'):
        sweep({"wins": [1]}, games=2).plot("turn")
