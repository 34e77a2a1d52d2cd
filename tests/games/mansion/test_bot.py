"""The greedy bot, and the sampler that it thinks with."""

from collections import Counter
from itertools import islice

import pytest

import boardkit as bk
from boardkit.engine.history.position import to_position
from boardkit.games.mansion.bot.prospects import prospects
from boardkit.lab.bots import chance_for, choose
from tests.games.mansion.houses import (
    CLUES,
    GAME,
    greedy,
    house,
    keepers_turn,
    played_out,
    states,
)

pytestmark = pytest.mark.slow

OBJECTIVES = [("clock", 1), ("clock", 2), ("clock", 3), ("bell", 1), ("bell", 2), ("bell", 3)]


@pytest.mark.parametrize(("story", "objective"), OBJECTIVES)
def test_each_side_wins_each_objective_from_a_normal_start(story, objective):
    game, wanted = GAME.tweak(story=story, objective=objective), {(0,), (1, 2)}
    for seed in range(60):
        end = played_out(game.start(seed).state, seed)
        by_the_objective = end.living or end.story.objectives[end.objective].keeper.insane
        wanted -= {end.result.winners} if by_the_objective else set()
        if not wanted:
            break
    assert not wanted


def test_the_greedy_investigator_follows_the_lead():
    assert greedy(house("f6", hideouts={"letter": "parlour"}, piles={"hall": []}))[:6] == "move g"
    assert greedy(house("g6", hideouts={"letter": "parlour"})) == "explore"


def test_the_greedy_investigator_finds_the_way_without_diagonals():
    game = GAME.tweak(diagonals=False)
    assert greedy(house("f5", game=game, piles={"hall": []})) == "move f6"


def test_the_greedy_keeper_plays_for_its_objective():
    scene = {"monsters": ["swarm g1"], "threat": 2}
    assert greedy(keepers_turn(objective="last_second", **scene)) == "chant"
    assert greedy(keepers_turn(objective="ticking", **scene)) != "chant"


def only_strength_passes(original, state, move):
    original(state, move)
    state.passed = state.asked[2] == "strength"


def toss_a_coin(original, state, move):
    original(state, move)
    state.passed = state.luck.roll("coin", 2) == 1


def armed(game):
    nurse = {"space": "c3", "items": ["pistol"]}
    return house(nurse, game=game, monsters=["hound c3"], steps=0, piles={"gallery": []})


def test_the_greedy_investigator_picks_a_weapon_by_the_odds_of_the_rules_in_force():
    game = GAME.override("test.attribute", effect=only_strength_passes)
    assert greedy(armed(GAME)) == "attack 1 pistol"
    assert greedy(armed(game)) == "attack 1 hands"


def test_the_greedy_investigator_fights_on_when_the_odds_cannot_be_known():
    assert greedy(armed(GAME.override("test.attribute", effect=toss_a_coin))) == "attack 1 pistol"


def test_finding_clues_raises_the_teams_prospects_and_lowers_the_keepers():
    early, late = house().state, house(clues=CLUES[:3]).state
    assert 0 < prospects(early, 1) < prospects(late, 1) < 1
    assert prospects(early, 0) > prospects(late, 0)


@pytest.mark.parametrize(("story", "team"), [("clock", 1), ("clock", 4), ("bell", 2), ("bell", 3)])
def test_a_sample_is_a_valid_position_that_agrees_with_the_clues_and_plays_on(story, team):
    game = GAME.tweak(story=story, investigators=team)
    for seed, state in enumerate(islice(states(game.start(5).state, 5), 0, None, 13)):
        for seat in (0, 1):
            sample = state.sample(seat, seed)
            assert sample.view(seat) == state.view(seat)
            assert game.start(position=to_position(sample)).state == sample
            assert state.leads.items() <= sample.hideouts.items()
            for room, pile in sample.piles.items():
                _, *printed = state.story.pile(room, "nothing", sample.hideouts)
                assert pile[::-1][: len(printed)] == printed[::-1][: len(pile)]
        assert played_out(sample, seed, keeper="random", team="random").result


def test_samples_cover_what_is_still_possible_and_nothing_else():
    match = house(clues=["letter"], piles={"study": []}, omens=11, objective="ticking")
    samples = [match.state.sample(1, seed) for seed in range(40)]
    assert {sample.objective for sample in samples} == {"ticking", "spare_parts"}
    assert {sample.hideouts["diary"] for sample in samples} == {"tower"}
    unexplored = Counter(house().state.sample(1, seed).hideouts["diary"] for seed in range(40))
    assert min(unexplored["study"], unexplored["tower"]) >= 10


def test_the_team_moves_alike_whatever_is_hidden_from_it():
    for state in islice(states(GAME.start(2).state, 2), 0, None, 3):
        if state.to_move:
            twins = state, state.sample(state.to_move, 77)
            one, other = (choose(bk.bot("greedy"), twin, chance_for(1)) for twin in twins)
            assert one == other
