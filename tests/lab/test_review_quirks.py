"""A review does not take the quirks of a learnt judgement for a player's mistakes."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

import pytest

import boardkit as bk
from boardkit.examples import pig
from boardkit.lab.learning import learnt
from boardkit.lab.readings import Reader
from tests.lab.test_review import after, cup, guessed, marks, reviewed

STROKES, PRIZE = 14, 6


class Board(bk.Move):
    boat: Literal["red", "blue", "leaky"]


class Row(bk.Move):
    pass


@dataclass(slots=True)
class River(bk.State):
    boat: str = ""
    rowed: int = 0


@dataclass(slots=True)
class FoggyRiver(River):
    lucky: Annotated[int, bk.Secret(guess=lambda state, _, rng: rng.randrange(2))] = 0


@cache
def regatta(state_type):
    """Row for longer than a bot looks ahead. Red and blue are just alike: either wins the prize,
    which is doubled for the lucky one of them. The leaky boat wins none."""
    rules = bk.Rules("regatta", state=state_type, seats=1)
    rules.clause("board", "Choose a boat.")
    rules.clause("row", "Row one or two lengths.")
    boats = ("red", "blue", "leaky")
    rules.offers("board", clause="board")(lambda state, seat: map(Board, boats))
    rules.offers("row", clause="row")(lambda state, seat: [Row()])

    @rules.begins
    def begin(state):
        if state_type is FoggyRiver:
            state.lucky = state.luck.roll("lucky", 2) - 1
        state.then(("board", 0))

    @rules.effect("board", of=Board)
    def board(state, move):
        state.boat = move.boat
        state.then(("row", 0))

    @rules.effect("row", of=Row)
    def row(state, move):
        state.rowed += state.luck.roll("stroke", 2)
        state.turn += 1
        if state.turn < STROKES:
            return state.then(("row", 0))
        lucky = state.lucky if state_type is FoggyRiver else state.luck.roll("lucky", 2) - 1
        prize = PRIZE * (state.boat != "leaky") * (1 + (state.boat == boats[lucky]))
        state.finish("row", 0, scores=[state.rowed + prize])

    return bk.Game(rules, {}, {})


@pytest.fixture(params=[River, FoggyRiver])
def game(request, monkeypatch):
    """Its judgement is the learnt one, with a liking for the blue boat."""

    def partial_to_blue(game):
        return lambda state: [learnt(game)(state)[0] + 5 * (state.boat == "blue")]

    monkeypatch.setattr("boardkit.lab.judging.learnt", partial_to_blue)
    monkeypatch.setattr("boardkit.lab.lookahead.POSITIONS_WITH_DICE", 60)
    return regatta(request.param)


def verdict(game, boat, seed):
    return Reader(after(game, f"board {boat}"), 0, seed).read(0).mistake


@pytest.mark.slow
@pytest.mark.parametrize("boat", ["red", "blue"])
def test_neither_of_two_equivalent_moves_is_blamed(game, boat):
    assert [verdict(game, boat, seed) for seed in range(8)] == [None] * 8


@pytest.mark.slow
def test_a_real_blunder_is_still_found(game):
    for seed in range(4):
        assert verdict(game, "leaky", seed).better.boat in ("red", "blue")


@pytest.mark.slow
def test_a_blunder_at_the_start_of_a_long_match_of_dice_is_still_found():
    for seed in range(3):
        assert str(Reader(after(pig.game, "hold"), 0, seed).read(0).mistake.better) == "roll"


@pytest.mark.slow
@pytest.mark.parametrize("game", [FoggyRiver], indirect=True)
def test_among_secrets_the_loss_is_that_of_real_endings(game):
    _, loss, error = verdict(game, "leaky", 0)
    assert abs(loss - 1.5 * PRIZE) < 3 * error < 1.5


@pytest.mark.slow
def test_a_review_says_that_it_is_rough_only_if_a_learnt_judgement_had_a_say(game):
    assert "swings are rough" in repr(reviewed(after(game, "board red")))
    assert "rough" not in repr(reviewed(guessed(cup("low", "high"), "low", 1)))
    assert not Reader(marks(0, 1, 4), 0, 0).read(3).is_rough
