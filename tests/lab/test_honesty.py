"""Runs that go wrong say so, name who is to blame, and keep what can be kept."""

import io
import os
import random
import sys
import warnings
from functools import partial
from itertools import count, islice
from queue import SimpleQueue
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import boardkit as bk
from boardkit.examples import kuhn, pig
from boardkit.lab import playout, watching
from boardkit.lab.bots import chance_for, choose
from tests.lab.lotteries import Say, face, keen, lottery, meek

DUEL = bk.load("elemental")


def simulate(game, bots=keen, games=40, jobs=1, **options):
    return bk.simulate(game, bots, games, 1, jobs, **options)


def warned(run, *args, **options):
    with pytest.warns(UserWarning) as caught:
        return run(*args, **options), " ".join(str(warning.message) for warning in caught)


# Forfeits.


def sore_loser(seat, rng):
    if seat.view["players"][seat.view["to_move"]]["card"] != "K":
        raise ValueError("I am not playing.")
    return seat.moves[-1]


def caller(seat, rng):
    return seat.moves[-1]


def test_a_bot_that_crashes_when_it_is_losing_forfeits_and_gets_no_verdict():
    report, warning = warned(simulate, kuhn.game, [sore_loser, caller], 90)
    assert all(row.bots[row.winners[0]] == "sore_loser" for row in report.frame.itertuples())
    wins = report.summary.value
    assert wins["bot sore_loser wins"] == len(report.frame) / 90 < 0.5
    assert wins["bot caller wins"] == len(report.failures) / 90
    assert wins["bot sore_loser score"] == pytest.approx(4 * wins["bot sore_loser wins"] - 2)
    assert repr(report).startswith(f"No verdict: {len(report.failures)} matches failed")
    assert "more" not in repr(report)
    assert "sore_loser failed at line" in warning
    assert "No verdict" in report.plot().get_suptitle()


def test_no_comparison_or_sweep_with_a_failure_shows_a_difference():
    def frail(seat, rng):
        return sys.exit() if rng.random() < 0.05 else Say("go")

    both, _ = warned(bk.compare, lottery(wins=0), lottery(wins=12), frail, 60, 1, 1)
    assert both.summary.low["seat 0 wins"] > 0
    assert not both.summary.shown.any()
    swept, _ = warned(bk.sweep, lottery(), {"wins": [0, 12]}, frail, 60, 1, 1)
    assert repr(swept).startswith("No verdict")
    assert "more than luck" not in repr(swept)


def test_among_three_sides_the_others_share_a_forfeit():
    def frail(seat, rng):
        return None if rng.random() < 0.5 else Say("go")

    report, _ = warned(simulate, lottery(players=3, wins=12), frail)
    assert report.summary.value["seat 1 wins"] == len(report.failures) / 2 / 40


# Loops and deaths.


def sometimes(misdeed):
    def rogue(seat, rng):
        if rng.random() > 0.9:
            misdeed()
        return Say("go")

    return rogue


def loop():
    while True:
        try:  # noqa: SIM105
            sum(range(100))
        except Exception:
            pass


def first_to_fail():
    report, _ = warned(simulate, lottery(), sometimes(lambda: 1 / 0))
    return report.failures.index[0], report.failures.seed.iloc[0]


@pytest.mark.parametrize(
    ("misdeed", "jobs", "says"),
    [
        (loop, 1, "was still running after 1 s, in rogue at line"),
        pytest.param(loop, 2, "was still running", marks=pytest.mark.slow),
        pytest.param(lambda: os._exit(1), 2, "ended or froze", marks=pytest.mark.slow),
    ],
)
def test_a_bot_that_loops_or_dies_is_named_and_what_has_finished_is_kept(misdeed, jobs, says):
    number, seed = first_to_fail()
    report, warning = warned(simulate, lottery(), sometimes(misdeed), 10**6, jobs, seconds=1)
    assert f"seed {seed}, the bot rogue {says}" in warning
    assert f"seed {seed}, the bot rogue {says}" in repr(report)
    assert list(report.frame.winners) == list(simulate(lottery()).frame.winners[:number])
    assert list(report.failures.seed) == [seed]
    assert report.match(number).step == 0 < number


@pytest.mark.slow
def test_a_worker_that_dies_by_chance_costs_no_match(tmp_path):
    def once():
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)

    report = simulate(lottery(), sometimes(once), jobs=2)
    assert (tmp_path / "died").exists()
    assert report.frame.equals(simulate(lottery(), sometimes(int)).frame)


def test_a_rule_that_loops_in_one_version_stops_the_comparison():
    def stuck_on_eleven(original, state):
        return loop() if (rolled := original(state)) == 11 else rolled

    other = lottery().override("die.roll", effect=stuck_on_eleven)
    both, warning = warned(bk.compare, other, lottery(), keen, 500, 1, 1, seconds=1)
    assert "a rule was still running after 1 s, in stuck_on_eleven" in warning
    assert len(both.before.frame) == len(both.after.frame) == both.failures.index[0]
    assert "Stopped early" in both.plot().get_suptitle()


def test_a_loop_in_the_first_match_is_an_error():
    with pytest.raises(bk.BoardkitError, match=r"seed \d+ .*The bot <lambda> was still running"):
        simulate(lottery(), lambda seat, rng: loop(), seconds=0.1)


def test_a_bot_that_waits_where_it_cannot_be_stopped_is_named_meanwhile(monkeypatch):
    said = SimpleQueue()
    monkeypatch.setattr(playout, "print", lambda words, file: said.put(words), raising=False)
    heard = []

    def waits(seat, rng):
        heard.extend(islice(iter(partial(said.get, timeout=60), None), 1))  # All in one call.

    with pytest.raises(bk.BoardkitError, match="still running"):
        simulate(lottery(), waits, seconds=0.1)
    assert "the bot waits is stuck" in heard[0] and said.empty()


@pytest.fixture
def spend(monkeypatch):
    """The test is the watch's clock. `spend` lets seconds pass, with a share of the processor."""
    while watcher := watching._watcher:
        watcher.join()
    used = [0.0]
    monkeypatch.setattr(watching, "_keep_watch", int)
    monkeypatch.setattr(watching, "_watcher", None)
    monkeypatch.setattr(watching, "time", SimpleNamespace(process_time=lambda: used[0]))

    def spend(seconds, share):
        for _ in range(round(seconds / watching.TICK)):
            used[0] += share * watching.TICK
            for watch in list(watching._WATCHES):
                watch._tick()

    return spend


def test_the_limit_is_for_one_move_and_not_for_the_run(spend):
    def slow(seat, rng):
        spend(0.9, share=1)
        return "roll" if seat.view["at_stake"] < 2 else "hold"

    report = simulate(pig.game.tweak(goal=50), slow, 1, seconds=1)
    assert report.frame.decisions[0] >= 18, "Nine rolls and nine holds is the least that wins."


@pytest.mark.parametrize(("seconds", "share"), [(1.5, 1), (1.5, 0), (15, 0.1)])
def test_a_move_is_late_after_its_seconds_of_work_or_of_sleep(spend, seconds, share):
    with pytest.raises(bk.BoardkitError, match="still running after 1 s"):
        simulate(lottery(), lambda seat, rng: spend(seconds, share) or "say go", 1, seconds=1)


def test_waiting_for_a_busy_processor_makes_no_move_late(spend):
    report = simulate(lottery(), lambda seat, rng: spend(9, 0.1) or "say go", 1, seconds=1)
    assert len(report.frame) == 1


def test_a_watch_that_is_interrupted_as_it_closes_troubles_no_later_work(spend, monkeypatch):
    def interrupted(watch, *fault):
        raise watching.Overdue

    monkeypatch.setattr(watching.Watch, "__exit__", interrupted)
    with pytest.raises(bk.BoardkitError, match="still running"):
        simulate(lottery(), lambda seat, rng: spend(2, 1), 1, seconds=1)
    left = set(watching._WATCHES)
    watching._WATCHES.clear()
    assert not left


def test_a_stopped_sweeps_plot_says_so():
    moves = count()

    def impatient(seat, rng):
        if next(moves) == 30:
            raise KeyboardInterrupt
        return Say("go")

    swept = bk.sweep(lottery(), {"wins": [1, 2]}, impatient, 500, 1, 1)
    said = f"Stopped early, after {len(swept.frame) // 2} of 500 matches each."
    assert swept.plot().get_suptitle() == said
    assert swept.reports[1].plot()._repr_png_()
    assert bk.sweep(lottery(), {"wins": [1, 2]}, keen, 5, 1, 1).plot().get_suptitle() == ""


# Luck that no seed fixes.


@pytest.mark.parametrize("draw", [random.random, np.random.random])
def test_a_bot_that_uses_a_global_generator_is_named(draw):
    def wild(seat, rng):
        return Say("go" if draw() < 0.5 else "concede")

    both, warning = warned(bk.compare, lottery(), lottery(), [keen, wild], 40, 1, 1)
    assert warning.startswith("The bot wild draws on")
    assert warning in repr(both)
    assert "keen draws" not in warning and "A rule" not in warning


def test_a_house_rule_that_uses_the_global_generator_is_noticed():
    game = lottery().override("die.roll", effect=lambda original, state: random.randint(1, 12))
    assert warned(simulate, game)[1].startswith("A rule or a measure draws on")


def test_a_bot_that_uses_its_rng_gets_no_warning():
    with warnings.catch_warnings(action="error"):
        assert "draws on" not in repr(simulate(lottery(), lambda s, rng: rng.choice(s.moves)))


# Rows.


def test_a_row_opens_its_own_match_whatever_its_label():
    both = bk.compare(lottery(wins=6), lottery(wins=7), [keen, meek], 9, 1, 1, measures=face)
    shuffled = both.frame.sample(frac=1, random_state=1).reset_index(drop=True)
    through_csv = pd.read_csv(io.StringIO(shuffled.to_csv()))
    for n, row in enumerate(shuffled.itertuples()):
        game = lottery(wins=6 + (row.rules == "after"))
        for given in (row, shuffled.loc[n], shuffled.loc[[n]], through_csv.loc[n]):
            assert (both.match(given).seed, both.match(given).game) == (row.seed, game)
    assert both.match(both.after.frame.loc[0]).game == lottery(wins=7)
    assert both.after.match(both.frame.loc[9]).seed == both.frame.seed[9]


@pytest.mark.parametrize(
    "other",
    [
        lambda: bk.simulate(lottery(), keen, 5, 2, 1),
        lambda: simulate(lottery(), meek),
        lambda: simulate(lottery(paint=1)),
    ],
)
def test_a_row_of_another_report_is_refused(other):
    with pytest.raises(bk.BoardkitError, match="comes from another report"):
        simulate(lottery()).match(other().frame.loc[3])


def test_part_of_a_row_is_refused_if_it_fits_several_matches():
    report = simulate(lottery())
    assert report.match(report.frame[["seed"]].loc[3]).seed == report.frame.seed[3]
    with pytest.raises(bk.BoardkitError, match="fits 40 matches"):
        report.match(report.frame[["turns"]].loc[3])


# The checks that a match makes.


def crown_a_mage(original, state, *args):
    state.finish("win.archmage", state.mage)


def spoil_the_hand(original, state, *args):
    original(state, *args)
    state.mage.hand = None


def count_in_words(original, state, *args):
    original(state, *args)
    state.mage.hand.append(3)


def peek_and_burn(original, state, move):
    state.discard.append("spell")
    return original(state, move)


def misspelt(original, state, move):
    return state.maige


@pytest.mark.parametrize(
    ("role", "function"),
    [
        *(("effect", f) for f in (crown_a_mage, spoil_the_hand, count_in_words)),
        *(("allows", f) for f in (peek_and_burn, misspelt)),
    ],
)
def test_the_lab_gives_the_error_that_a_match_gives(role, function):
    game = DUEL.override("action.discard", **{role: function})
    seed = simulate(DUEL, "random", 1).frame.seed[0]
    with pytest.raises(bk.RuleError, match=function.__name__) as in_a_match:
        match = game.start(seed)
        while True:
            match.play(choose(bk.bot("random"), match.state, chance_for(seed, match.step)))
    with pytest.raises(bk.BoardkitError) as in_the_lab:
        simulate(game, "random", 1)
    assert str(in_the_lab.value).endswith(str(in_a_match.value))
    with pytest.raises(bk.BoardkitError, match=function.__name__):
        simulate(game, "greedy", 1)


def test_a_condition_that_meddles_only_now_and_then_fails_just_those_matches():
    def meddle(original, state, move):
        state.face += state.luck.seed % 10 == 0
        return original(state, move)

    report, _ = warned(simulate, lottery().override("say.honest", allows=meddle), games=100)
    assert list(report.failures.seed % 10) == [0] * 10
    assert report.summary.matches["seat 0 wins"] == 90, "No bot is at fault, so none forfeits."


# Scores.


def test_kuhns_report_ranks_bots_by_chips_and_not_by_hands_won():
    def bully(seat, rng):
        return seat.moves[-1]

    def careful(seat, rng):
        card = seat.view["players"][seat.view["to_move"]]["card"]
        facing_a_bet = seat.moves[-1].verb == "call"
        return seat.moves[-1] if card == "K" or (card == "Q" and facing_a_bet) else seat.moves[0]

    report = simulate(kuhn.game, [bully, careful], 600)
    value = report.summary.value
    chips = [row.scores[row.bots.index("careful")] for row in report.frame.itertuples()]
    assert value["bot careful score"] == np.mean(chips) == -value["bot bully score"]
    _, low, high, _ = report.summary.loc["bot careful score"]
    assert 0 < low < 1 / 3 < high, "It loses 1 with a J, wins 2 with a K, and is even with a Q."
    assert repr(report).startswith("The bot careful scores more than bully")
    assert repr(report).index("careful’s score") < repr(report).index("bully’s score")
    assert "wins more often" not in repr(report)
    assert report.plot()._repr_png_()
