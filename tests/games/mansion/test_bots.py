"""The greedy bots, the sampler that they think with, and invented cards."""

from collections import Counter
from itertools import islice

import pytest

import boardkit as bk
from boardkit.engine.history.position import to_position
from boardkit.games.mansion import lose
from boardkit.games.mansion.bots.prospects import prospects
from boardkit.lab.bots import chance_for, choose
from tests.games.mansion.houses import (
    CLUES,
    GAME,
    house,
    keepers_turn,
    nurse,
    play,
    played_out,
    refused_by,
    states,
    window,
)

OBJECTIVES = [("clock", 1), ("clock", 2), ("clock", 3), ("bell", 1), ("bell", 2), ("bell", 3)]


def greedy(match):
    return str(choose(bk.bot("greedy"), match.state, chance_for(0)))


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


def vertigo(state, move):
    lose(state, state.victim, "sanity", len(state.victim.items))


def test_an_invented_card_has_its_own_clause_and_move_and_bots_play_it():
    game = GAME.invent("vertigo", text="Lose 1 sanity for each item held.", cost=1, effect=vertigo)
    match = play(window({"items": ["axe", "lens"]}, game=game, hand=["vertigo"]), "mythos vertigo")
    assert nurse(match).sanity == 7
    assert game.rulebook["card.vertigo"].text() == "Lose 1 sanity for each item held."
    assert "card.vertigo" in [event.clause for event in match.log]
    assert greedy(window(game=game, hand=["vertigo"])) == "mythos vertigo"
    assert "mythos vertigo" in map(str, game.all_moves())
    assert any("vertigo" in played_out(game.start(s).state, s).mythos_discard for s in range(9))


def test_an_invented_card_leaves_the_others_alone():
    game = GAME.invent("fog", text="No.", effect=vertigo, allows=lambda state, move: False)
    match = window({"items": ["axe"]}, game=game, hand=["fog", "doubt"])
    assert refused_by(match, "mythos fog") == "card.fog"
    assert nurse(play(match, "mythos doubt")).sanity == 9


def test_a_card_can_be_invented_with_no_code():
    game = GAME.invent("fog", text="Be stunned.", cost=2, does={"stun": 1})
    match = game.example("card.fog")
    assert nurse(play(match, match.suggested)).stun == 1


@pytest.mark.parametrize(
    ("name", "card", "message"),
    [
        ("doubt", {}, 'there is a card "doubt" already'),
        ("fog", {"does": {"summon": "dragon"}}, 'summon cannot be "dragon"'),
        ("fog", {"does": {"sanety": -1}}, 'Did you mean "sanity"'),
        ("Thick Fog", {}, "Thick Fog"),
    ],
)
def test_a_faulty_invention_is_refused(name, card, message):
    with pytest.raises(bk.KnobError, match=message):
        GAME.invent(name, text="Fog.", **card)
