import numpy as np
import pytest

import boardkit as bk
from tests.lab.lotteries import face, keen, lottery


def compare(game, other, bots=keen, games=300, seed=1, **options):
    return bk.compare(game, other, bots, games, seed, jobs=1, **options)


def test_a_game_compared_with_itself_gives_exactly_zero():
    result = compare(bk.load("elemental"), bk.load("elemental"), ["greedy", "random"], games=10)
    assert (result.summary[["difference", "low", "high"]] == 0).all(axis=None)
    assert not result.summary.shown.any()
    assert "No difference shown" in repr(result)
    assert result.plot()._repr_png_()


def test_other_rules_that_never_mattered_are_not_proved_equal():
    result = compare(lottery(), lottery(paint=1))
    row = result.summary.loc["seat 0 wins"]
    assert row.low < row.difference == 0 < row.high
    assert "under 1.3% of matches" in repr(result)


def test_pairing_shows_a_difference_that_two_separate_runs_would_not():
    result = compare(lottery(wins=5), lottery(wins=6), measures=face)
    row = result.summary.loc["seat 0 wins"]
    assert result.before.frame.seed.equals(result.after.frame.seed)
    assert row.difference == pytest.approx((result.before.frame.face == 6).mean())
    assert row.after - row.before == pytest.approx(row.difference)
    assert row.shown
    assert 0 < row.low < 1 / 12 < row.high
    assert result.before.summary.high["seat 0 wins"] > result.after.summary.low["seat 0 wins"]
    assert repr(result).startswith("The change raises “Player 1 wins” from 34% to 43%.\n")


def test_no_difference_shown_comes_with_the_matches_needed():
    result = compare(lottery(), lottery(die="b"))
    row = result.summary.loc["seat 0 wins"]
    assert not row.shown
    assert row.needed > 300
    assert f"about {row.needed:,} matches" in repr(result)
    assert repr(result).startswith("No difference shown")


def test_many_measures_do_not_make_a_false_alarm_likely():
    measures = {f"face {n}": lambda state, n=n: state.face == n for n in range(1, 13)}
    summaries = [
        compare(lottery(), lottery(die="b"), games=100, seed=seed, measures=measures).summary
        for seed in range(80)
    ]
    row_by_row = np.mean([((s.low > 0) | (s.high < 0)).any() for s in summaries])
    assert np.mean([s.shown.any() for s in summaries]) <= 0.075 < 0.25 < row_by_row


def test_a_pair_counts_only_if_both_its_matches_finished():
    def unlucky(original, state):
        rolled = original(state)
        return rolled + 0 // (rolled - 2)

    with pytest.warns(UserWarning, match="failed"):
        result = compare(lottery(), lottery().override("die.roll", effect=unlucky))
    row = result.summary.loc["seat 0 wins"]
    assert set(result.failures.rules) == {"after"}
    assert row.before == row.after < result.before.summary.value["seat 0 wins"]
    assert "failed" in result.match(result.failures.index[0]).notices[0]


def test_a_row_of_either_game_opens():
    result = compare(lottery(wins=12), lottery(wins=0), games=3)
    assert list(result.frame.rules) == ["before"] * 3 + ["after"] * 3
    assert [result.match(n).result.winners for n in (2, 3)] == [(0,), (1,)]


def test_games_with_other_seats_and_endings_compare_on_what_they_share():
    result = compare(lottery(), lottery(players=3, draws=4))
    assert "seat 2 wins" not in result.summary.index
    assert result.summary.loc["ends by end.draw", ["before", "shown"]].tolist() == [0, True]
    assert result.plot()._repr_png_()


def test_two_different_games_are_refused():
    with pytest.raises(bk.BoardkitError, match="two versions of one game"):
        compare(lottery(), bk.load("elemental"))
    with pytest.raises(bk.BoardkitError, match="Give a game"):
        compare(lottery(), {"wins": 5})
