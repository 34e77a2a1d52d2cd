import re
import subprocess
import sys
from collections import Counter
from itertools import count

import pandas as pd
import pytest

import boardkit as bk
from boardkit.engine.core import events
from boardkit.engine.rules.registry import OURS
from boardkit.lab import turns
from tests.lab.lotteries import Say, face, keen, lottery, meek


def simulate(game, bots=keen, games=120, seed=1, **options):
    return bk.simulate(game, bots, games, seed, jobs=1, **options)


@pytest.mark.parametrize("name", OURS)
def test_every_row_opens_as_the_same_match_with_the_same_events(name):
    report = simulate(bk.load(name), ["greedy", "random"], games=2)
    logged = Counter()
    for number, row in report.frame.iterrows():
        match = report.match(number)
        assert (match.seed, match.step, match.state.turn) == (row.seed, row.decisions, row.turns)
        assert (match.result.winners, match.result.clause) == (row.winners, row.clause)
        assert match.notices == []
        logged.update(event.clause for event in match.log)
    counted = report.clauses.query("counted == 'events' and fired > 0")
    for clause, fired in report.clauses.query("counted == 'both'").fired.items():
        assert fired >= logged.pop(clause, 0)
    assert counted.fired.to_dict() == logged
    assert list(report.clauses.index) == [clause.id for clause in match.game.rulebook]
    assert report.plot()._repr_png_()[0].startswith(b"\x89PNG")


def test_a_table_plays_the_same_match_from_a_rows_seed_and_bots():
    game = bk.load("elemental")
    report = simulate(game, ["greedy", "random"], games=2)
    row = report.frame.loc[1]
    table = bk.Table(game, list(row.bots), seed=row.seed)
    table._screen.live.run()
    assert table.match.played() == report.match(row).played()
    assert bk.Table(report.match(1)).match.result == table.match.result


def test_the_frame_has_a_row_for_each_match():
    frame = simulate(lottery(), [keen, meek], games=3).frame
    assert list(frame) == ["seed", "bots", "winners", "turns", "decisions", "clause", "choices"]
    assert list(frame.bots) == [("keen", "meek"), ("meek", "keen"), ("keen", "meek")]
    assert frame.loc[1, "winners":].tolist() == [(1,), 1, 1, "end.win", 1]


def test_a_longer_run_goes_on_from_a_shorter_one_and_other_seeds_share_no_match():
    short, long, other = (
        simulate(lottery(), games=n, seed=s) for n, s in [(9, 1), (50, 1), (50, 2)]
    )
    assert short.frame.equals(long.frame.head(9))
    assert not set(long.frame.seed) & set(other.frame.seed)


def test_a_fresh_seed_is_kept():
    report = simulate(lottery(), seed=None)
    assert report.frame.equals(simulate(lottery(), seed=report.seed).frame)


def test_a_forced_move_is_not_a_real_choice():
    game = lottery().override("say.honest", allows=lambda original, state, say: say.word == "go")
    assert simulate(game).summary.value["choices per turn"] == 0
    assert simulate(lottery()).summary.value["choices per turn"] == 1


def test_rotation_tells_the_bot_from_the_seat():
    report = simulate(lottery(wins=11), [keen, meek], games=400)
    assert report.summary.value["bot keen wins"] > 0.9
    assert "No difference shown between the seats" in repr(report)
    assert "The bot keen wins more often than meek" in repr(report)


def test_fixed_seats_get_no_verdict():
    report = simulate(lottery(wins=11), [keen, meek], rotate=False)
    assert set(report.frame.bots) == {("keen", "meek")}
    assert "more often" not in repr(report)


def test_a_bot_in_several_seats_is_rated_for_each_seat_held():
    summary = simulate(lottery(players=4, wins=3), [keen, *[lambda s, r: Say("go")] * 3]).summary
    assert summary.value["bot keen wins"] + 3 * summary.value["bot <lambda> wins"] == pytest.approx(
        1
    )


def test_bots_with_one_name_are_told_apart():
    frame = simulate(lottery(), [lambda s, r: Say("go"), lambda s, r: Say("concede")]).frame
    assert frame.bots[0] == ("<lambda>", "<lambda> 2")


def test_a_team_is_one_side_with_one_bot():
    report = simulate(lottery(players=4, team=True), [keen, meek])
    assert list(report.frame.bots[:2]) == [("keen", *["meek"] * 3), ("meek", *["keen"] * 3)]
    value = report.summary.value
    assert "seat 2 wins" not in value
    assert value["seat 0 wins"] + value["seat 1 wins"] == pytest.approx(1)
    assert value["shared win"] == 0
    assert "The team wins more often" in repr(report)


def test_draws_and_shared_wins_have_rates_of_their_own():
    report = simulate(lottery(wins=2, draws=3, ties=4), measures=face)
    faces, value = report.frame.face, report.summary.value
    assert value["nobody wins"] == value["ends by end.draw"] == faces.between(3, 5).mean()
    assert value["shared win"] == faces.between(6, 9).mean()
    assert value["seat 0 wins"] == ((faces <= 2) | faces.between(6, 9)).mean()


def test_a_clause_that_cannot_show_itself_is_never_called_idle():
    report = simulate(lottery(), games=10)
    assert report.clauses.fired.dropna().to_dict() == {
        "say.word": 10,
        "say.honest": 10,
        "say.polite": 0,
        "end.win": 10,
        "end.draw": 0,
    }
    assert report.clauses.counted["die.roll"] == "nothing"
    assert "Never fired: end.draw. Never forbade a move: say.polite." in repr(report)
    assert "die.roll" not in repr(report)


def test_a_house_rule_that_says_nothing_is_counted():
    def quietly(original, state, move):
        state.finish("end.draw")

    assert simulate(lottery().override("say.word", effect=quietly)).clauses.share["say.word"] == 1


def test_a_simulation_copies_no_events_arguments(monkeypatch):
    monkeypatch.setattr(events, "plain", None)
    assert len(simulate(lottery()).frame) == 120


def test_measures_may_be_numbers_or_truths_and_may_skip_a_match():
    measures = {"face": face, "even": lambda s: s.face % 2 == 0 if s.face > 6 else None}
    report = simulate(lottery(), measures=measures)
    high = report.frame.face[report.frame.face > 6]
    assert report.summary.value["face"] == report.frame.face.mean()
    assert report.summary.loc["even", ["value", "matches"]].tolist() == [
        (high % 2 == 0).mean(),
        len(high),
    ]
    assert re.search(r"face +[\d.]+ \(.*\)\neven +[\d.]+% ", repr(report))


@pytest.mark.parametrize("games", [1, 2])
def test_a_tiny_run_and_an_empty_measure_still_show(games):
    report = simulate(lottery(), games=games, measures={"$ \\none $": lambda state: None})
    assert "nan" not in repr(report)
    assert report.plot()._repr_png_()


def test_a_failing_match_is_reported_with_its_seed_and_can_be_opened():
    def unlucky(original, state):
        rolled = original(state)
        return rolled + 0 // (rolled - 7)

    game = lottery().override("die.roll", effect=unlucky)
    sevens = simulate(lottery(), measures=face).frame.query("face == 7")
    with pytest.warns(UserWarning, match=f"seed {sevens.seed.iloc[0]}: Your unlucky"):
        report = simulate(game)
    assert report.failures.seed.equals(sevens.seed)
    assert len(report.frame) == 120 - len(sevens) == report.summary.matches["turns"]
    assert f"{len(sevens)} matches failed" in repr(report)
    match = report.match(sevens.index[0])
    assert "ZeroDivisionError" in match.notices[0]
    with pytest.raises(bk.RuleError, match="unlucky"):
        match.play("say go")


def broken(seat, rng):
    return seat.moves[9]


@pytest.mark.parametrize(
    ("game", "options", "why"),
    [
        (lottery(), {"bots": broken}, r"broken failed at line \d+: IndexError"),
        (lottery(), {"bots": lambda seat, rng: "say cheat"}, "not one of seat.moves"),
        (lottery(), {"measures": {"m": lambda state: "many"}}, "must return a number"),
        (lottery().override("say.honest", allows=lambda *_: False), {}, "no legal move"),
        (
            lottery().override("say.word", effect=lambda o, state, m: state.then(("say", 0))),
            {},
            "had not ended after 50 moves",
        ),
    ],
)
def test_when_no_match_finishes_the_run_stops_with_the_first_seed(game, options, why, monkeypatch):
    monkeypatch.setattr(turns, "MAX_DECISIONS", 50)
    seed = simulate(lottery(), games=1).frame.seed[0]
    with pytest.raises(bk.BoardkitError, match=f"seed {seed} .*{why}"):
        simulate(game, games=10**9, **options)


def test_an_interrupt_returns_what_has_finished():
    moves = count()

    def impatient(seat, rng):
        if next(moves) == 30:
            raise KeyboardInterrupt
        return Say("go")

    report = simulate(lottery(), impatient, games=1000)
    assert 0 < len(report.frame) <= 30
    assert list(report.frame.winners) == list(
        simulate(lottery()).frame.winners[: len(report.frame)]
    )
    assert "Stopped early" in repr(report)


def test_a_bot_that_remembers_is_noticed_on_replay():
    moves = iter(["say go", "say concede"])
    report = simulate(lottery(wins=11), lambda seat, rng: next(moves), games=1)
    assert "not the match in the report" in report.match(0).notices[0]


def test_changing_the_frame_changes_no_figure():
    report = simulate(lottery())
    del report.frame["winners"]
    pd.testing.assert_frame_equal(report.summary, simulate(lottery()).summary)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"game": "elemental"}, "Give a game"),
        ({"bots": "gredy"}, 'Did you mean "greedy"'),
        ({"bots": "human"}, "There is no bot"),
        ({"bots": []}, "bots lists 0"),
        ({"bots": ["random"] * 3}, "bots lists 3, but .* has 2 seats"),
        ({"bots": face}, r"takes \(seat, rng\)"),
        ({"games": 0}, "at least 1"),
        ({"games": 10.5}, "games must be a whole number"),
        ({"seed": "one"}, "seed must be a whole number"),
        ({"jobs": 0}, "-1 for every core"),
        ({"jobs": None}, "jobs must be a whole number"),
        ({"seconds": 0}, "above 0, or None"),
        ({"seconds": "5"}, "above 0, or None"),
        ({"rotate": "no"}, "True or False"),
        ({"measures": "turns"}, r"takes \(state\)"),
        ({"measures": {"turns": face}}, 'cannot be called "turns"'),
        ({"measures": [lambda s: 1, lambda s: 2]}, "a new name of its own"),
    ],
)
def test_a_bad_argument_is_named(options, says):
    with pytest.raises(bk.BoardkitError, match=says):
        bk.simulate(**{"game": lottery(), "jobs": 1, **options})


@pytest.mark.parametrize("row", [-1, 120, "first", 1.5])
def test_a_bad_row_is_named(row):
    with pytest.raises(bk.BoardkitError, match="row"):
        simulate(lottery()).match(row)


def test_neither_boardkit_nor_a_worker_loads_the_heavy_libraries():
    code = """if True:
        import sys, boardkit as bk
        heavy = {"pandas", "matplotlib", "scipy", "ipywidgets", "joblib"}
        print(heavy & set(sys.modules), "simulate" in dir(bk))
        import boardkit.lab.running
        print(heavy & set(sys.modules))"""
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert shown.stdout.splitlines() == ["set() True", "{'joblib'}"]


def test_a_prohibition_that_has_an_event_too_counts_when_it_forbids():
    report = bk.simulate(bk.load("elemental"), games=10, seed=1, jobs=1)
    assert report.clauses.fired["spell.on_sealed"] > 0 == report.clauses.fired["turn.pass"]
