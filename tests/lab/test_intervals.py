"""The intervals against published values, and against how often they are right."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

import boardkit as bk
from boardkit.lab import intervals
from boardkit.lab.quantities import Quantity, both_figures, cell, cell_of
from tests.benchmarks import coverage
from tests.lab.lotteries import keen, lottery


def covered(found, truth):
    return np.mean([low <= truth <= high for _, low, high in found])


def test_a_reported_win_rate_covers_the_true_one_95_times_in_100():
    game = lottery(wins=4)
    reports = (bk.simulate(game, keen, 60, seed, jobs=1) for seed in range(2000))
    found = [report.summary.loc["seat 0 wins"].iloc[:3] for report in reports]
    share = covered(found, 4 / 12)
    print(f"Covered in {share:.1%} of the runs")
    assert 0.93 <= share <= 0.97


@pytest.mark.parametrize(("wins", "trials"), [(0, 10), (3, 10), (10, 10), (531, 1000)])
def test_a_rate_has_wilsons_interval(wins, trials):
    theirs = stats.binomtest(wins, trials).proportion_ci(method="wilson")
    ours = intervals.rate((np.arange(trials) < wins).astype(float))
    assert ours == pytest.approx((wins / trials, *theirs))


def test_a_mean_of_many_matches_has_students_interval():
    values = np.random.default_rng(1).normal(0, 1, 20_000)
    theirs = stats.ttest_1samp(values, 0).confidence_interval()
    assert intervals.mean(values)[1:] == pytest.approx(tuple(theirs), abs=0.001)


@pytest.mark.parametrize("matches", [2, 5, 15, 60])
@pytest.mark.parametrize("measure", coverage.MEASURES)
def test_rare_counts_and_small_runs_are_covered(measure, matches):
    assert coverage.held(measure, matches, runs=600) >= 0.91


@pytest.mark.parametrize("difference", [coverage.paired, coverage.independent])
@pytest.mark.parametrize("matches", [2, 4, 10])
@pytest.mark.parametrize("measure", ["0 or 1, mean 0.5", "chips: ±1 or ±2"])
def test_a_few_matches_seldom_show_a_false_difference(measure, matches, difference):
    assert coverage.false_alarms(measure, matches, difference, runs=400) <= 0.065


def test_a_measure_that_was_always_zero_has_an_interval_with_a_width():
    report = bk.simulate(lottery(), keen, 60, 1, 1, measures={"rare": lambda state: 0})
    assert report.summary.loc["rare"].iloc[:3].tolist() == pytest.approx([0, 0, 0.0602], abs=1e-4)


def test_two_groups_have_newcombes_interval():
    before, after = ((np.arange(n) < wins).astype(float) for wins, n in [(48, 80), (56, 70)])
    theirs = (0.2, 0.0524, 0.3339)
    assert intervals.apart(before, after, True) == pytest.approx(theirs, abs=1e-4)


def test_a_real_difference_in_length_is_still_shown():
    gaps = np.random.default_rng(1).laplace(0, 10, (300, 200))
    assert np.mean([intervals.mean_gap(run + 2.8).excludes_zero for run in gaps]) >= 0.72, "t: 0.8"


@pytest.mark.parametrize(("rises", "falls"), [(0.3, 0.2), (0.05, 0.01), (0.6, 0.4)])
def test_a_paired_difference_is_covered_95_times_in_100(rises, falls):
    chances = [rises, falls, 1 - rises - falls]
    runs = np.random.default_rng(1).choice([1.0, -1, 0], (3000, 300), p=np.round(chances, 9) + 0)
    assert 0.93 <= covered(map(intervals.rate_gap, runs), rises - falls) <= 0.97


def test_the_share_of_several_seats_is_covered_95_times_in_100():
    runs = np.random.default_rng(1).choice([0, 1 / 3], (3000, 300), p=[0.25, 0.75])
    assert 0.93 <= covered(map(intervals.rate, runs), 0.25) <= 0.97


def test_pairs_that_never_differ_do_not_prove_equality():
    assert intervals.rate_gap(np.zeros(100)) == pytest.approx((0, -0.037, 0.037), abs=1e-4)


def test_eight_wins_in_ten_show_nothing():
    assert not intervals.rate_gap(np.array([1.0] * 8 + [-1.0] * 2)).excludes_zero


def test_the_matches_needed_show_the_gap_four_times_in_five():
    needed = intervals.matches_needed(np.repeat([1.0, -1, 0], [25, 20, 55]), is_rate=True)
    runs = np.random.default_rng(1).choice([1.0, -1, 0], (1000, needed), p=[0.25, 0.2, 0.55])
    assert 0.77 <= np.mean([intervals.rate_gap(run).excludes_zero for run in runs]) <= 0.87


def test_four_equal_seats_are_seldom_called_unequal():
    game = lottery(players=4, wins=3)
    said = [repr(bk.simulate(game, keen, 60, seed, jobs=1)) for seed in range(200)]
    assert sum("wins more often" in text for text in said) <= 0.05 * 200


def test_two_figures_of_one_sentence_have_the_same_decimals():
    wide, narrow = intervals.Interval(2, 1.4, 2.6), intervals.Interval(1, 0.9, 1.1)
    both = (SimpleNamespace(interval=each, is_rate=False) for each in (wide, narrow))
    assert both_figures(*both) == ("2.0", "1.0")


def test_one_match_of_one_turn_is_not_taken_for_a_rate():
    turns = Quantity("turns", "turns", None, np.ones(1), is_rate=False)
    assert str(cell_of(turns)) == "1.0 (too few to tell)"
    assert cell(intervals.Interval(-0.01, -2, 2), False, signed=True).text == "+0.0"
