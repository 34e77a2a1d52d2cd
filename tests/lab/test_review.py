"""Reviews of small games whose right answers are known."""

from dataclasses import dataclass
from typing import Annotated, Literal

import pandas as pd
import pytest

import boardkit as bk
from boardkit.examples import kuhn, pig, tictactoe
from boardkit.lab.bots import chance_for, choose
from tests.lab.solved import perfect_moves


class Guess(bk.Move):
    on: Literal["low", "high", "odd", "even"]


@dataclass(slots=True)
class Cup(bk.State):
    card: Annotated[int, bk.Secret(guess=lambda state, _, rng: rng.randrange(10))] = 0


RIGHT = {"low": range(3), "high": range(3, 10), "odd": range(1, 10, 2), "even": range(0, 10, 2)}


def cup(*guesses):
    """Guess a hidden card from 0 to 9. Low is right three times in ten, and odd five."""
    rules = bk.Rules("cup", state=Cup)
    rules.clause("guess", "Guess the card.")
    rules.offers("guess", clause="guess")(lambda state, seat: map(Guess, guesses))

    @rules.begins
    def begin(state):
        state.card = state.luck.roll("card", 10) - 1
        state.then(("guess", 0))

    @rules.effect("guess", of=Guess)
    def look(state, move):
        state.finish("guess", int(state.card not in RIGHT[move.on]))

    return bk.Game(rules, {}, {})


def after(game, *moves, position=None, seed=0):
    match = game.start(seed, position)
    for move in moves:
        match.play(move)
    return match


def reviewed(match, seat=0, **options):
    return bk.review(match, seat, **{"jobs": 1, "progress": False, **options})


def guessed(game, on, card):
    return after(game, f"guess {on}", position={"card": card, "agenda": [["guess", 0]]})


def marks(*squares):
    return after(tictactoe.game, *(f"mark {square}" for square in squares))


@pytest.mark.slow
def test_a_planted_blunder_is_found_and_put_down_to_choice():
    """O answers a corner with a side, which loses. From then on no move can save it."""
    review = reviewed(marks(0, 1, 4, 8, 3, 5, 6), seat=1)
    [row] = review.mistakes.itertuples()
    assert (row.step, row.move, row.better) == (1, "mark 1", "mark 4")
    assert (row.loss, row.low, row.high) == pytest.approx((0.5, 0.5, 0.5))
    assert list(review.frame.chance) == [0.5, 0.5, 0, 0, 0, 0, 0, 0]
    assert list(review.frame["seat 0"]) == [0.5, 0.5, 1, 1, 1, 1, 1, 1]
    assert list(review.frame.loc[1, ["luck", "choice"]]) == [0, -0.5]
    assert repr(review).startswith("O made one clear mistake: “mark 1” at step 1, where “mark 4”")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_exactly_the_imperfect_moves_are_blamed(seed):
    match, rng, slips = marks(seed), chance_for(seed), []
    while not match.result:
        best = perfect_moves(match.state)
        move = rng.choice(best if rng.random() < 0.6 else match.moves())
        slips += [match.step] * (move not in best and match.to_move == seed % 2)
        match.play(move)
    assert sorted(reviewed(match, seed % 2).mistakes.step) == slips


def test_a_bad_bet_is_blamed_though_it_won_and_a_good_one_is_not_though_it_lost():
    game = cup("low", "high")
    lucky, unlucky = reviewed(guessed(game, "low", 1)), reviewed(guessed(game, "high", 1))
    [row] = lucky.mistakes.itertuples()
    assert row.better == "guess high" and row.low < 0.4 < row.high
    assert lucky.frame.luck[0] > 0.5 > 0 > lucky.frame.choice[0]
    assert unlucky.mistakes.empty and "no clear mistake" in repr(unlucky)
    assert unlucky.frame.luck[0] < -0.5


def test_noise_blames_neither_of_two_equal_moves():
    match = guessed(cup("odd", "even"), "odd", 4)
    assert all(reviewed(match, seed=seed).mistakes.empty for seed in range(15))


def test_the_verdict_does_not_depend_on_the_hidden_card():
    game = cup("low", "high")
    won, lost = (reviewed(guessed(game, "low", card)) for card in (0, 9))
    pd.testing.assert_frame_equal(won.mistakes, lost.mistakes)
    assert won.frame.chance[0] == lost.frame.chance[0]


@pytest.mark.slow
def test_nothing_in_a_review_of_elemental_depends_on_the_rivals_hand_or_the_deck():
    def review_with(hand, seed):
        mine = {"hand": ["fire", "ward", "spell"], "mana": {"water": "pure", "air": "pure"}}
        position = {"mages": [mine, {"hand": ["earth", *hand]}]}
        match = bk.load("elemental").start(seed, position)
        match.rig("grimoire", "ward", "spell")
        match = after(match.game, "discard fire", position=match.position(), seed=seed)
        return reviewed(match)

    one, other = review_with(["theft", "fire"], 1), review_with(["ward", "ward"], 2)
    assert list(one.mistakes.better) == ["learn fire"]
    pd.testing.assert_frame_equal(one.mistakes, other.mistakes)
    pd.testing.assert_frame_equal(one.frame, other.frame)


def poker(cards, *moves):
    players = [{"seat": seat, "card": card} for seat, card in enumerate(cards)]
    position = {"players": players, "deck": [*set("JQK") - set(cards)], "agenda": [["open", 0]]}
    return after(kuhn.game, *moves, position=position)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cards", "moves", "seat", "better"),
    [
        ("JK", "bet fold", 1, ["call"]),
        ("KJ", "bet call", 1, ["fold"]),
        # Perfect play makes each of these moves some of the time.
        ("JK", "bet call", 0, []),
        ("KQ", "bet fold", 1, []),
        ("KQ", "bet call", 1, []),
        ("KJ", "check bet call", 0, []),
        ("QJ", "check bet fold", 0, []),
        ("QJ", "check bet fold", 1, []),
    ],
)
def test_at_poker_a_bluff_is_no_mistake_but_folding_the_best_card_is(cards, moves, seat, better):
    review = reviewed(poker(cards, *moves.split()), seat)
    assert list(review.mistakes.better) == better
    assert review.frame.score.iloc[-1] == poker(cards, *moves.split()).result.scores[seat]


@pytest.mark.slow
def test_at_pig_a_bust_is_luck_and_rolling_on_from_a_win_is_a_mistake():
    def bust(points, at_stake):
        position = {"points": points, "at_stake": at_stake, "agenda": [["choose", 0]]}
        match = pig.game.start(0, position)
        match.rig("die", 1)
        match.play("roll")
        return reviewed(match)

    fair, greedy = bust([50, 50], 14), bust([60, 80], 40)
    assert fair.mistakes.empty and fair.frame.luck[1] < -0.1 and abs(fair.frame.choice[1]) < 0.01
    assert fair.frame.luck.isna()[0], "Rigging is neither luck nor choice."
    assert list(greedy.mistakes.better) == ["hold"]


@pytest.mark.slow
def test_workers_give_the_same_review_and_the_match_stays_where_it_was():
    match, rng = bk.load("elemental").start(5), chance_for(5)
    for _ in range(6):
        match.play(choose(bk.bot("random"), match.state, rng))
    match.goto(2)
    alone, shared = reviewed(match, 1), reviewed(match, 1, jobs=2)
    pd.testing.assert_frame_equal(alone.frame, shared.frame)
    pd.testing.assert_frame_equal(alone.mistakes, shared.mistakes)
    assert (match.step, len(alone.frame)) == (2, 7)
    assert [len(line.get_xdata()) for line in alone.plot().axes[0].lines[:2]] == [7, 7]


@pytest.mark.slow
def test_a_teams_column_goes_by_its_first_seat_as_in_a_report():
    match = bk.load("mansion").start(1)
    match.play(match.moves()[0])
    assert list(reviewed(match, 2).frame.columns[-2:]) == ["seat 0", "seat 1"]


def test_an_interrupt_keeps_the_steps_that_were_read(monkeypatch):
    from boardkit.lab.readings import Reader

    def read(reader, step, real=Reader.read):
        if step == 1:
            raise KeyboardInterrupt
        return real(reader, step)

    monkeypatch.setattr(Reader, "read", read)
    review = reviewed(guessed(cup("low", "high"), "low", 1))
    assert len(review.frame) == 1 and "Stopped early, at step 0 of 1" in repr(review)


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"match": tictactoe.game}, "takes a match"),
        ({"match": marks()}, "no move has been played"),
        ({"seat": 2}, "no seat 2"),
        ({"seat": "all"}, "A seat"),
        ({"seed": "x"}, "The seed"),
        ({"jobs": 0}, "jobs"),
    ],
)
def test_bad_arguments_are_named(given, says):
    with pytest.raises(bk.BoardkitError, match=says):
        reviewed(**{"match": marks(0, 1), **given})
