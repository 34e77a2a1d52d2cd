"""A state that has travelled to a worker plays on as the original does.

Its words are then equal to those in the rules, but no longer the same objects.
"""

import pickle
from itertools import islice

import pytest

import boardkit as bk
from boardkit.engine.internal import in_force
from boardkit.engine.rules.registry import OURS
from tests.shared.playing import states

pytestmark = pytest.mark.slow


def outcome(state, move):
    if refusal := state.why_not(move):
        return str(refusal)
    state._journal = []
    state.apply(move)
    return state, state._journal


def assert_travels(state):
    twin = pickle.loads(pickle.dumps(state))
    assert twin == state
    for move in (*in_force(state.game).referee.candidates(state)[:40], *state.game.all_moves()[:3]):
        assert outcome(twin.copy(), move) == outcome(state.copy(), move), move


@pytest.mark.parametrize("name", OURS)
def test_each_example_plays_the_same_after_pickling(name):
    game = bk.load(name)
    for clause in game.rulebook:
        assert_travels(game.example(clause.id).state)


@pytest.mark.parametrize("name", OURS)
def test_a_match_plays_the_same_after_pickling(name):
    for seed in range(3):
        for state in islice(states(bk.load(name), seed, skill=0.7), 0, 200, 5):
            assert_travels(state)
