"""`bk.impact`, on a game in which the worth of each move is known."""

import pytest

import boardkit as bk
from boardkit.engine.rules.registry import OURS
from boardkit.examples import kuhn, pig, tictactoe
from tests.lab.races import Boost, preferring, race


def impact(game, bots="random", games=300, seed=1, **options):
    return bk.impact(game, bots, games, seed, jobs=1, **options)


def holds(row, truth):
    return row.low <= truth <= row.high


def test_a_planted_strong_move_and_a_useless_one_are_found():
    found = impact(race(), games=1200)
    summary = found.summary
    assert list(summary.index[[0, -1]]) == ["boost", "stumble"]
    # A random bot gains 0.5 faces of ten on average, and without the move the mean of the others.
    assert holds(summary.loc["boost"], (0.5 + 2 / 3) / 10)
    assert holds(summary.loc["stumble"], (0.5 - 4 / 3) / 10)
    assert holds(summary.loc["whistle"], (0.5 - 2 / 3) / 10)
    assert list(summary.verdict[["boost", "stumble"]]) == ["helps", "hurts"]
    assert "“boost” comes first" in repr(found).splitlines()[0]


def test_a_move_that_is_played_and_changes_nothing_is_not_shown():
    whistle = impact(race(), preferring("whistle")).summary.loc["whistle"]
    assert (whistle.played, whistle.difference, whistle.shown) == (1, 0, False)
    assert -0.02 < whistle.low < 0 < whistle.high < 0.02


def test_a_move_that_the_bot_never_plays_is_not_called_worthless():
    found = impact(race(), preferring("whistle"))
    assert found.summary.verdict["boost"] == "never played"
    deals = found.summary.deals["boost"]
    assert f"“boost” (on offer in {deals} of {deals} deals)" in " ".join(repr(found).split())
    assert "never plays" not in repr(found)


@pytest.mark.parametrize("face", [1, 99])
def test_a_move_that_was_seldom_on_offer_is_said_to_be_so(face):
    def lucky_or_second(original, state, move):
        lucky = state.luck.copy().roll("offer", 10) == face
        return move.verb != "boost" or lucky or (state.to_move == 1 and state.luck.seed % 2 == 0)

    game = race().override("turn.move", allows=lucky_or_second)
    found = impact(game, preferring("whistle"), games=40)
    boost, said = found.summary.loc["boost"], " ".join(repr(found).split())
    assert boost.offered < 1 and boost.played == 0
    assert f"“boost” (on offer in {boost.offered * boost.deals:.0f} of {boost.deals} deals)" in said
    assert "No difference shown: “whistle”." in said


def test_a_move_that_helps_is_not_called_suspect():
    said = " ".join(repr(impact(race(), games=1200)).split())
    assert "Worth having: “boost”. A move that the game is built around should be worth" in said
    assert "too strong" not in said


def test_a_move_that_only_comes_with_winning_is_worth_nothing():
    """Whoever may whistle has a head start, so whistling and winning go together."""

    def head_start(original, state, move):
        original(state, move)
        state.faces[-1] += 6 * (state.asked[1] == 0)

    def first_only(original, state, move):
        return move.verb != "whistle" or state.to_move == 0

    game = race().override("turn.move", effect=head_start, allows=first_only)
    found = impact(game, preferring("whistle"))
    assert found.frame.query("move == 'whistle'").allowed.mean() > 0.8
    assert found.summary.difference["whistle"] == 0


def test_the_ban_lifts_when_nothing_else_is_legal():
    def forced_at_both_ends(original, state, move):
        return state.at_stake < 12 if move.verb == "roll" else state.at_stake > 0

    game = pig.game.tweak(goal=20)
    for clause in ("turn.roll", "turn.hold"):
        game = game.override(clause, allows=forced_at_both_ends)
    found = impact(game, games=40)
    assert found.failures.empty
    assert (found.frame.groupby("move").banned.max() == 1).all()
    assert "forced or never on offer: “bow”" in repr(impact(race(), games=5))


def test_cards_are_told_apart_unless_only_verbs_are_asked_for():
    game, bot = race(cards=True), preferring("play rocket", "play feather")
    summary = impact(game, bot).summary
    assert holds(summary.loc["play rocket"], 0.4) and holds(summary.loc["play"], 0.4)
    assert summary.verdict["play feather"] == "never played"
    assert set(impact(game, bot, 10, by="verb").summary.index) == {"play", "wait"}


def test_a_function_names_the_kinds_and_its_names_stay_text():
    found = impact(race(), games=20, by=lambda move: "=<b>$a$" if move == Boost() else None)
    assert list(found.summary.index) == ["'=<b>$a$"] == list(found.frame.move.unique())
    assert "<b>$" not in found._repr_html_()
    assert found.plot()._repr_png_()


def test_a_move_is_measured_for_the_seats_that_have_it():
    found = impact(race(players=3, boosters=1), preferring("boost"), 600)
    assert holds(found.summary.loc["boost"], 0.4) and found.summary.deals["boost"] == 200
    assert set(impact(race(), games=6, seat=1).frame.seat) == {1}


@pytest.mark.slow
def test_a_move_that_a_house_rule_adds_is_measured():
    def win_now(state, move):
        state.finish("win.archmage", state.to_move)

    game = bk.load("elemental").add_move("coup", text="Win at once.", effect=win_now)
    found = impact(game, preferring("coup"), 20, seat=0)
    assert list(found.summary.query("shown").index) == ["coup"]
    assert found.summary.difference["coup"] > 0.9


def test_each_bot_is_banned_in_each_seat():
    frame = impact(race(), ["random", preferring("boost")], 8).frame.query("move == 'boost'")
    assert frame.groupby(["bots", "seat"]).size().tolist() == [2, 2, 2, 2]


def test_a_seat_wins_with_its_team():
    found = impact(race(players=3, team=True), preferring("boost"), 600, seat=1)
    assert holds(found.summary.loc["boost"], 0.4 * 0.3)  # It counts when the partner has lost.


def test_where_there_are_scores_the_worth_is_in_score():
    found = impact(race(scored=True), preferring("boost"))
    assert holds(found.summary.loc["boost"], 4) and "score by" in repr(found)
    assert impact(kuhn.game, games=600).summary.verdict["fold"] == "hurts"


@pytest.mark.slow
def test_luck_alone_is_seldom_shown_however_many_moves_there_are():
    def by_its_own_die(original, state, move):
        state.faces.append(10 * (state.luck.roll(f"{move} {state.asked[1]}", 2) - 1))

    game = race().override("turn.move", effect=by_its_own_die)
    assert sum(impact(game, games=60, seed=s).summary.shown.any() for s in range(40)) <= 4


def test_a_game_with_one_kind_of_move_has_nothing_to_measure():
    found = impact(tictactoe.game, games=3)
    assert found.summary.empty and repr(found).startswith("There is nothing to measure")
    assert len(impact(tictactoe.game, games=9, by="square").summary) == 9


def test_a_bot_that_insists_gets_a_random_move_and_the_reader_is_told():
    found = impact(race(), lambda seat, rng: "Boost" if len(seat.moves) > 1 else "bow", 30)
    assert found.failures.empty and "insisted on “boost”" in repr(found)


def test_a_kind_whose_matches_fail_gets_no_verdict():
    def brittle(seat, rng):
        if len(seat.moves) == 3 and rng.random() < 0.1:
            raise ValueError("no boost")
        return seat.moves[-1]

    with pytest.warns(UserWarning, match="no verdict on “boost”.*seed.*no boost"):
        found = impact(race(), brittle)
    boost = found.summary.loc["boost"]
    assert boost.low > 0 and not boost.shown and boost.verdict == "no verdict"
    assert set(found.failures.move) == {"boost"}


def test_nothing_is_shown_if_a_free_match_fails():
    def flaky(seat, rng):
        return 1 / 0 if rng.random() < 0.01 else seat.moves[-1]

    with pytest.warns(UserWarning):
        found = impact(race(), flaky)
    assert not found.summary.shown.any() and repr(found).startswith("There is no verdict")


@pytest.mark.slow
def test_a_ban_that_stalls_the_match_is_a_failure_and_no_hang():
    def never_holds_second(seat, rng):
        return seat.moves[0] if seat.view["to_move"] else rng.choice(seat.moves)

    with pytest.warns(UserWarning, match="had not ended after"):
        found = impact(pig.game.tweak(goal=10), never_holds_second, 1, seat=0)
    assert set(found.summary.verdict) == {"no verdict"}


def test_an_interrupt_keeps_the_deals_that_are_done():
    calls = iter(range(200, -1, -1))

    def impatient(seat, rng):
        if not next(calls):
            raise KeyboardInterrupt
        return rng.choice(seat.moves)

    found = impact(race(), impatient)
    assert 0 < found.summary.deals.max() < 300 and "topped" in repr(found)


@pytest.mark.slow
def test_workers_give_the_same_figures():
    alone, shared = (bk.impact(race(), "random", 60, 3, jobs) for jobs in (1, 2))
    assert alone.frame.equals(shared.frame) and repr(alone) == repr(shared)


@pytest.mark.slow
@pytest.mark.parametrize("name", OURS)
def test_the_greedy_bot_of_each_game_bears_its_bans(name):
    found = impact(bk.load(name), "greedy", 3)
    assert found.failures.empty and found.summary.played.any()
    assert found.plot()._repr_png_()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"by": "cards"}, 'Did you mean "card"'),
        ({"by": lambda: 1}, r"takes \(move\)"),
        ({"by": lambda move: 3}, "must return the name"),
        ({"seat": 2}, "no seat 2"),
        ({"games": 0}, "at least 1"),
    ],
)
def test_bad_arguments_are_named(options, words):
    with pytest.raises(bk.BoardkitError, match=words):
        impact(race(), **options)
