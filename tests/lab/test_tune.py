"""`bk.tune`, on a lottery that the first seat wins on `wins` faces of twelve."""

from math import inf

import pytest

import boardkit as bk
from tests.lab.lotteries import face, keen, lottery
from tests.lab.races import preferring, race

HALF = (0.45, 0.55)


def tune(game, knobs, measure="seat 0 wins", target=HALF, bots=keen, seed=1, **options):
    return bk.tune(game, knobs, measure, target, bots, seed=seed, jobs=1, **options)


def verdicts(found, knob="wins"):
    return dict(zip(found.summary[knob], found.summary.verdict, strict=True))


@pytest.mark.slow
def test_the_known_fair_setting_is_found_and_confirmed_on_fresh_seeds():
    found = tune(lottery(wins=2), {"wins": range(13)})
    assert found.game == lottery(wins=6)
    assert "is wins=6: in 2,000 fresh matches" in repr(found).splitlines()[0]
    seeds = found.frame.groupby("stage").seed.agg(set)
    assert len(seeds["check"]) >= 2000 and not seeds["check"] & seeds["search"]
    check = found.frame.query("stage == 'check' and wins == 6")
    answer = found.summary.query("verdict == 'meets'").iloc[0]
    assert answer.fresh and answer.value == (check.winners == (0,)).mean()
    assert found.plot()._repr_png_()
    spent = found.frame.wins.value_counts()
    assert spent[0] <= 48 and spent[1] <= 48 and spent[5] > 200 and spent[6] > 2000
    assert 7 not in spent


def test_rules_that_meet_the_target_are_left_alone():
    found = tune(lottery(wins=6), {"wins": range(3)})
    assert found.game == lottery(wins=6) and set(found.frame.wins) == {6}
    assert repr(found).startswith("The rules already meet the target")


def test_it_says_when_nothing_meets_the_target():
    found = tune(lottery(wins=1), {"wins": [0, 3, 10]})
    assert found.game is None
    assert verdicts(found) == {1: "too low", 0: "too low", 3: "too low", 10: "too high"}
    assert repr(found).startswith("None of these settings puts “seat 0 wins” between 45% and 55%")


def test_too_few_matches_are_not_taken_for_a_no():
    found = tune(lottery(wins=1), {"wins": [6]}, games=100)
    assert found.game is None and verdicts(found)[6] == "unsure"
    assert "not all are ruled out" in repr(found) and "raise games from 100" in repr(found)


def test_the_smallest_change_wins_and_a_knob_that_does_not_matter_stays():
    knobs = {"paint": [1, 2], "wins": [10, 8, 6, 3, 2]}
    found = tune(lottery(wins=2), knobs, target=(0.4, 1))
    assert found.game == lottery(wins=6)


def test_a_smaller_change_that_is_not_ruled_out_is_named():
    found = tune(lottery(wins=3), {"wins": [6, 8]}, target=(0.5, 1), games=400)
    assert found.game == lottery(wins=8)
    assert "that could be confirmed" in repr(found) and "ruled out: wins=6" in repr(found)


@pytest.mark.slow
def test_settings_that_just_miss_the_target_are_seldom_confirmed():
    """Each of twelve dice gives exactly 50%, so some of them look good by luck."""
    knobs = {"die": list("bcdefghijkl")}
    runs = [tune(lottery(wins=6), knobs, target=(0.501, 1), games=24, seed=s) for s in range(25)]
    assert sum(run.summary.fresh.any() for run in runs) > 15
    assert sum(run.game is not None for run in runs) <= 2


def test_with_no_measure_every_side_is_to_have_its_share_of_the_wins():
    drawn = tune(lottery(wins=2, draws=4), {"wins": [4, 6]}, None, None)
    assert drawn.game == lottery(wins=4, draws=4)
    team = tune(lottery(players=3, team=True), {"wins": [6]}, None, None)
    assert team.game.knobs.wins == 6
    # The first seat has its third of the wins, and the second has all the rest.
    skewed = lottery(players=3).override("die.roll", effect=lambda roll, state: 2 * roll(state))
    uneven = tune(skewed, {"wins": [8]}, None, None)
    assert uneven.game is None and uneven.summary.measure[1] != "seat 0's share"


def test_a_measure_may_be_a_mean_a_function_or_an_ending_that_seldom_comes():
    assert tune(lottery(), {"wins": [5]}, face, (6, 7)).game == lottery()
    lucky = tune(lottery(), {"wins": [10]}, lambda state: 0 in state.result.winners, (0.7, inf))
    assert lucky.game == lottery(wins=10)
    assert tune(lottery(), {"draws": [3]}, "ends by end.draw", (0.1, 0.4)).game == lottery(draws=3)
    blank = tune(lottery(), {"wins": [5]}, lambda state: None, (0, 1), games=30)
    assert blank.game is None and "No match gave the measure a value" in repr(blank)
    assert blank.plot()._repr_png_()


def test_a_score_can_be_tuned():
    knobs, waiting = {"base": [5, 7, 9]}, preferring("wait")
    found = tune(race(scored=True), knobs, "seat 0 score", (6, 8), waiting, games=400)
    assert found.game == race(scored=True, base=7)


def test_a_bot_that_loops_stops_the_search_and_is_named():
    def sleepy(seat, rng):
        while seat.sample(0).knobs.wins == 6:
            pass
        return keen(seat, rng)

    with pytest.warns(UserWarning, match="sleepy"):
        found = tune(lottery(wins=0), {"wins": [6, 7]}, bots=sleepy, seconds=0.5)
    assert verdicts(found) == {0: "too low", 6: "failed", 7: "untried"}


def test_house_rules_stay_in_force():
    loaded = lottery().override("die.roll", effect=lambda original, state: original(state) + 3)
    assert tune(loaded, {"wins": [6, 9]}).game == loaded.tweak(wins=9)


@pytest.mark.parametrize("faces", [[12], range(13)])
def test_a_setting_with_failed_matches_is_neither_chosen_nor_ruled_out(faces):
    def fragile(original, state):
        rolled = original(state)
        return 1 / 0 if state.knobs.wins == 6 and rolled in faces else rolled

    with pytest.warns(UserWarning, match="no verdict on wins=6.*ZeroDivisionError"):
        found = tune(lottery(wins=1).override("die.roll", effect=fragile), {"wins": [6, 12]})
    assert found.game is None and verdicts(found) == {1: "too low", 6: "failed", 12: "too high"}
    assert set(found.failures.wins) == {6} and "not all are ruled out" in repr(found)


def test_a_check_that_is_cut_short_confirms_nothing():
    calls = iter(range(300, -1, -1))

    def impatient(seat, rng):
        if not next(calls):
            raise KeyboardInterrupt
        return keen(seat, rng)

    found = tune(lottery(wins=6), {"wins": [7]}, target=(0.1, 0.9), bots=impatient)
    assert found.summary.fresh[0] and 0.1 < found.summary.low[0] < found.summary.high[0] < 0.9
    assert found.game is None and repr(found).startswith("The search was stopped")


def test_combinations_that_the_game_refuses_are_left_out():
    game = bk.load("elemental")
    found = tune(game, {"players": [3], "first": [2]}, "turns", (0, 1), "random", games=2)
    assert list(zip(found.summary.players, found.summary["first"], strict=True)) == [
        (2, 0),
        (3, 0),
        (3, 2),
    ]
    assert "first must be a seat" in repr(found)


def test_a_table_changes_by_a_step_for_each_card():
    knobs = {"deck": [{"theft": 9}, {"theft": 0, "ward": 0}]}
    game = bk.load("elemental").tweak(deck={"theft": 2, "ward": 1})
    summary = tune(game, knobs, "turns", (0, 1), "random", games=2).summary
    assert list(summary.steps) == [0, 3, 7] and summary.deck[1] == "theft=0, ward=0"


@pytest.mark.slow
def test_workers_give_the_same_answer():
    alone, shared = (
        bk.tune(lottery(), {"wins": [9]}, "seat 0 wins", (0.6, 0.9), keen, seed=3, jobs=jobs)
        for jobs in (1, 2)
    )
    assert alone.game and alone.frame.equals(shared.frame) and repr(alone) == repr(shared)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"knobs": {"win": [1]}}, 'Did you mean "wins"'),
        ({"knobs": {"wins": [13]}}, "12"),
        ({"knobs": {"wins": 6}}, "list or range"),
        ({"measure": "seat 0 win"}, 'Did you mean "seat 0 wins"'),
        ({"measure": 3}, "measure is a name"),
        ({"target": 0.5}, "lower end first"),
        ({"target": (0.55, 0.45)}, "lower end first"),
        ({"target": None}, "lower end first"),
        ({"target": (45, 55)}, "is a rate"),
        ({"knobs": {"players": [3]}, "measure": None}, "number of sides varies"),
    ],
)
def test_bad_arguments_are_named(options, words):
    with pytest.raises(bk.BoardkitError, match=words):
        tune(lottery(), **{"knobs": {"wins": [6]}} | options)
