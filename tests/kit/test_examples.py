"""The example games give the figures that are published for them."""

from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

import boardkit as bk
from boardkit.examples import kuhn, pig, tictactoe


def after(state, move):
    state = state.copy()
    state.apply(move)
    return state


def test_they_are_not_among_the_games():
    assert {"pig", "kuhn", "tictactoe"}.isdisjoint(bk.games())


def test_tic_tac_toe_has_255168_games_and_5478_positions():
    endings = {}

    def count(state):
        """How many games from here X wins, O wins and nobody does."""
        key = tuple(state.squares)
        if key not in endings:
            if state.result:
                endings[key] = [int(state.result.winners == won) for won in ((0,), (1,), ())]
            else:
                counts = [count(after(state, move)) for move in state.moves()]
                endings[key] = list(map(sum, zip(*counts, strict=True)))
        return endings[key]

    games = count(tictactoe.game.start(0).state)
    assert games == [131_184, 77_904, 46_080] and sum(games) == 255_168
    assert len(endings) == 5_478


def equilibrium(bluff):
    """For each card and the moves so far, the chance of putting a chip in. Kuhn found that the
    first player may bluff with the jack any share of the time up to a third."""
    third = Fraction(1, 3)
    by_card = {
        (): (bluff, 0, 3 * bluff),
        ("check",): (third, 0, 1),
        ("bet",): (0, third, 1),
        ("check", "bet"): (0, bluff + third, 1),
    }
    return {
        (card, line): chance
        for line, chances in by_card.items()
        for card, chance in zip("JQK", chances, strict=True)
    }


@cache
def deals():
    found = {}
    for seed in range(100):
        state = kuhn.game.start(seed).state
        found[tuple(player.card for player in state.players)] = state
    assert set(found) == set(permutations("JQK", 2))
    return list(found.values())


def first_players_chips(strategy):
    def worth(state, line):
        if state.result:
            assert sum(state.result.scores) == 0
            return state.result.scores[0]
        chance = strategy[state.view(state.to_move)["players"][state.to_move]["card"], line]
        meek, bold = (worth(after(state, move), (*line, str(move))) for move in state.moves())
        return (1 - chance) * meek + chance * bold

    return Fraction(sum(worth(state, ()) for state in deals()), 6)


@pytest.mark.parametrize("bluff", [0, Fraction(1, 6), Fraction(1, 3)])
def test_kuhns_first_player_loses_an_eighteenth_in_equilibrium(bluff):
    strategy = equilibrium(bluff)
    assert first_players_chips(strategy) == Fraction(-1, 18)
    for card, line in strategy:
        for other in (0, 1):
            gain = first_players_chips(strategy | {(card, line): other}) - Fraction(-1, 18)
            assert gain <= 0 if len(line) % 2 == 0 else gain >= 0


def test_holding_at_twenty_wins_8_14_points_in_a_turn_of_pig():
    match = pig.game.start(0)

    @cache
    def expected(at_stake):
        total = 0
        for face in range(1, 7):
            state = match.state.copy()
            state.at_stake, state.luck.rigged["die"] = at_stake, (face,)
            state.apply("hold" if at_stake >= 20 else "roll")
            total += state.points[0] if state.to_move == 1 else expected(state.at_stake)
        return total / 6

    assert expected(0) == pytest.approx(8.14, abs=0.005)


@pytest.mark.parametrize("example", [pig, tictactoe, kuhn], ids=lambda module: module.game.name)
def test_each_passes_the_check(example):
    verdict = bk.check(example.game, games=8)
    assert verdict and not verdict.unreached, verdict
    assert len(verdict.notes) == (example is pig)


def test_kuhns_report_ranks_bots_by_chips_though_the_loser_takes_more_hands():
    def wild(seat, rng):
        return seat.moves[-1]

    def careful(seat, rng):
        card = seat.view["players"][seat.view["to_move"]]["card"]
        return seat.moves[rng.random() < {"J": 0, "Q": 0.5, "K": 1}[card]]

    report = bk.simulate(kuhn.game, bots=[wild, careful], games=3000, seed=1, progress=False)
    assert str(report).startswith("The bot careful scores more than wild")
    # It stays in with half its queens in seat 1, and with 3/4 in seat 0, where it is asked twice.
    for measure, exactly in (("bot careful score", 5 / 24), ("bot careful wins", 7 / 16)):
        assert report.summary.low[measure] < exactly < report.summary.high[measure]


def test_a_saved_match_of_one_says_how_to_open_it(tmp_path):
    match = kuhn.game.start(1)
    match.save(tmp_path / "kuhn.json")
    with pytest.raises(bk.RecordError, match=r'no game "kuhn".*game=your_game'):
        bk.open_match(tmp_path / "kuhn.json")
    assert bk.open_match(tmp_path / "kuhn.json", game=kuhn.game) == match
