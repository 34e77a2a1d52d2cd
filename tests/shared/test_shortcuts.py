"""What the engine and the greedy bots do for speed gives what the plain way gives."""

import pytest

import boardkit as bk
from boardkit.engine.core.covering import covered
from boardkit.engine.core.events import Tally
from boardkit.engine.internal import in_force, keep_journal
from boardkit.lab.bots import chance_for, choose
from tests.house_rules.proposed import with_all

each_game = pytest.mark.parametrize("name", ["elemental", "garden", "mansion"])
GREEDY = bk.bot("greedy")


def states(game, seed=1, most=150):
    """Each state of a match, with the move that greedy makes in it."""
    state = game.start(seed).state
    for step in range(most):
        if state.result:
            return
        before = state.copy()
        move = choose(GREEDY, state, chance_for(seed, step))
        assert state == before
        yield before, move
        state.apply(move)


@each_game
def test_a_covered_state_holds_the_view_and_nothing_more(name):
    for state, _ in states(bk.load(name)):
        seen = covered(state, state.to_move)
        assert seen.view("all") | {"viewer": 0, "unseen": 0} == (
            state.view(state.to_move) | {"viewer": 0, "unseen": 0}
        )
        assert seen.luck.seed != state.luck.seed


@each_game
def test_greedy_plays_alike_under_a_house_rule_that_changes_nothing(name):
    """Under a house effect it takes none of its short cuts."""
    game = bk.load(name)
    idle = game.add_rule(
        "idle.rule", text="Nothing happens.", on="turn_end", effect=lambda s, _: None
    )
    for seed in range(6 if name == "elemental" else 1):
        quick, slow = ([move for _, move in states(one, seed)] for one in (game, idle))
        assert quick == slow


@each_game
def test_a_tally_gets_the_clauses_that_why_not_cites(name):
    referee = in_force(game := bk.load(name)).referee
    for state, _ in states(game, most=40):
        refusals = [state.why_not(move) for move in referee.candidates(state)]
        legal = state.moves()
        keep_journal(state, tally := Tally())
        assert state.moves() == legal
        assert set(tally.refusing) == {refusal.clause for refusal in refusals if refusal}


@each_game
@pytest.mark.slow
def test_greedy_copes_with_added_moves_and_sometimes_plays_them(name):
    game = with_all(name)
    standard = set(bk.load(name).all_moves())
    played = {move for seed in range(3) for _, move in states(game, seed, most=120)}
    assert played - standard
