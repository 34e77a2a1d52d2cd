"""A little of the soak, and every match must end even when a house rule allows too much."""

import pytest

import boardkit as bk
from boardkit.engine.core.knobs import specs
from boardkit.engine.history.position import to_position
from boardkit.engine.history.steps import deal
from boardkit.engine.internal import in_force
from boardkit.engine.rules.registry import OURS
from boardkit.lab.bots import chance_for
from tests import soaking
from tests.soaking import declared, ends, random_game, soak

pytestmark = pytest.mark.slow

each_game = pytest.mark.parametrize("name", OURS)


@each_game
def test_the_first_seeds_put_every_knob_at_both_ends(name):
    games = [random_game(name, seed) for seed in range(len(ends(name)))]
    for spec in specs(type(games[0].knobs)).values():
        taken = [in_force(game).values[spec.name] for game in games]
        assert all(end in taken for end in (spec.low, spec.high, *spec.choices) if end is not None)
        assert spec not in declared(name) or any(value != spec.default for value in taken)


@each_game
def test_matches_under_random_knobs_keep_their_invariants(name):
    assert len({soak(name, seed)[0].result.clause for seed in range(0, 130, 5)}) > 1


@each_game
def test_a_thorough_match_under_random_knobs(name, monkeypatch):
    monkeypatch.setattr(soaking, "THOROUGH", 1)
    assert soak(name, 7)[0]._journal


@pytest.mark.parametrize(
    "seed",
    [339, 878, 30374],
    ids=["both fall and amber decides", "both fall in the collapse", "1,000 failures in Hades"],
)
def test_garden_reaches_no_position_that_it_calls_impossible(seed):
    state, _ = soak("garden", seed)
    match = state.game.start(position=to_position(state))
    assert match.state == state and match.svg("all")


def test_the_soak_notices_a_lost_piece(monkeypatch):
    def lose_a_card(original, state, move):
        original(state, move)
        del state.deck[:1]

    leaky = bk.load("garden").override("tile.place", effect=lose_a_card)
    monkeypatch.setattr(soaking, "random_game", lambda name, seed: leaky)
    with pytest.raises(AssertionError, match="a piece was lost"):
        soak("garden", 0)


CONDITIONS = [
    (name, clause)
    for name in OURS
    for clause in dict.fromkeys(
        rule.clause for rule in in_force(bk.load(name)).rules.functions if rule.role == "allows"
    )
]
GIVING_UP = ("done", "stop", "leave", "halt", "pass")


@pytest.mark.parametrize(("name", "clause"), CONDITIONS)
def test_turns_end_though_a_clause_allows_all_and_nobody_ever_stops(name, clause):
    house = bk.load(name).override(clause, allows=lambda original, state, move: True)
    state, rng = deal(house, 1), chance_for(1)
    for _ in range(12):
        turn = state.turn
        for _ in range(400):
            if state.result or state.turn != turn:
                break
            moves = state.moves()
            state.apply(rng.choice([m for m in moves if m.verb not in GIVING_UP] or moves))
        else:
            pytest.fail(f"Turn {turn} does not end.")
