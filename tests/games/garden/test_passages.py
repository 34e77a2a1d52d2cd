import pytest

from tests.games.garden.mazes import finish_turn, hero, legal, maze, play, refused_by

HEDGED = {"d2": "ew", "d3": "ew"}
COMPLETE = {**HEDGED, "rest": "cross"}


def test_a_passage_goes_through_both_hedges_and_costs_no_step():
    match = play(maze(me={"at": "d2"}, tiles=HEDGED), "passage north seal")
    assert (match.state.passages, match.state.steps) == (["d2-d3"], 3)
    assert hero(play(match, "go north", "go south")).at == "d2"


@pytest.mark.parametrize("lasts", [True, False])
def test_a_passage_is_for_good_and_for_everyone(lasts):
    match = maze(me={"at": "d2"}, rival={"at": "d3"}, tiles=HEDGED, rules={"passages_last": lasts})
    play(match, "passage north seal", "stop", "place a7 0")
    assert ("go south" in legal(match)) == lasts


def test_a_passage_needs_a_hedge_between_two_tiles():
    match = maze()
    assert "open already" in str(match.why_not("passage north seal"))
    assert "no tile on e1" in str(match.why_not("passage east seal"))
    assert refused_by(match, "passage south seal") == "passage.cut"


def test_a_passage_may_cost_steps():
    match = maze(tiles=HEDGED, rules={"passage_steps": 2})
    assert play(match, "passage north seal").state.steps == 1
    short = maze(tiles=HEDGED, steps=1, rules={"passage_steps": 2})
    assert refused_by(short, "passage north seal") == "passage.cut"


def test_the_seal_cuts_one_passage():
    match = play(maze(tiles=HEDGED), "passage north seal", "go north")
    assert (hero(match).seal, hero(match).life) == ("spent", 4)
    assert refused_by(match, "passage north seal") == "seal.passage"


def test_a_seal_has_only_one_of_its_uses():
    offered = maze(me={"altar": "ares"}, tiles=HEDGED)
    assert refused_by(offered, "passage north seal") == "seal.passage"
    spent = play(maze(me={"seal": "spent"}, temples={"d2": "ares"}), "go north")
    assert refused_by(spent, "offer") == "seal.offering"


@pytest.mark.parametrize(
    ("seal", "rules", "worth"),
    [
        ("held", {}, 1),
        ("spent", {}, 0),
        ("offered", {}, 0),
        ("held", {"seal_value": 4}, 4),
        ("spent", {"seal_single_use": False}, 1),
    ],
)
def test_a_seal_that_is_carried_out_becomes_amber(seal, rules, worth):
    state = play(maze(me={"at": "d7", "seal": seal}, reserve=[], rules=rules), "exit").state
    assert state.worth(state.heroes[0]) == worth


def test_life_buys_a_passage_only_in_a_complete_maze():
    assert (
        refused_by(maze(tiles=COMPLETE | {"a7": "empty"}), "passage north life") == "passage.life"
    )
    match = play(maze(tiles=COMPLETE), "passage north life")
    assert (hero(match).life, hero(match).seal, match.state.passages) == (3, "held", ["d1-d2"])


def test_removed_squares_are_not_empty():
    match = maze(me={"at": "d2"}, rival={"at": "out"}, tiles=COMPLETE, removed=[1])
    assert refused_by(match, "passage north life") is None


def test_a_dearer_passage_needs_the_life_to_pay_for_it():
    rules = {"passage_life": 3}
    assert hero(play(maze(tiles=COMPLETE, rules=rules), "passage north life")).life == 1
    weak = maze(me={"life": 2}, tiles=COMPLETE, rules=rules)
    assert refused_by(weak, "passage north life") == "passage.life"


def test_the_last_life_cuts_the_passage_and_then_the_hero_falls():
    match = play(maze(me={"life": 1}, tiles=COMPLETE), "passage north life")
    assert (match.state.passages, hero(match).at, match.to_move) == (["d1-d2"], "hades", 1)
    assert legal(finish_turn(match)) == ["challenge"]


def test_paying_the_last_life_may_be_forbidden():
    match = maze(me={"life": 1}, tiles=COMPLETE, rules={"last_life": False})
    assert refused_by(match, "passage north life") == "passage.last_life"
    assert refused_by(match, "passage north seal") is None
