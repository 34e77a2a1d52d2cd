import pytest

import boardkit as bk
from boardkit.games.garden.bot.routes import Routes
from boardkit.lab.bots import chance_for, choose
from boardkit.lab.search import prospects
from tests.benchmarks.garden_playable import play as play_out
from tests.games.garden.mazes import AVENUE, GAME, asked, draw, fight, hero, maze, play
from tests.house_rules.proposed import house

pytestmark = pytest.mark.slow


def pick(match):
    return str(choose(bk.bot("greedy"), match.state, chance_for(0)))


def turn(match):
    seat = match.to_move
    while match.to_move == seat:
        match.play(pick(match))
    return match


def test_it_builds_its_own_way_and_walks_it():
    match = turn(maze(drawn="straight", tiles={"d3": "ns", "d4": "ns"}, amber={}))
    assert (match.played()[0], hero(match).at) == ("place d2 0", "d4")


def test_it_keeps_a_useless_tile_off_its_way():
    assert not pick(maze(drawn="dead_end", tiles={}, amber={})).startswith("place d")


def test_it_goes_round_a_square_that_the_other_hero_forbids():
    """The straight way is by d3, beside a rival who never moves."""
    match = maze(me={"at": "d2"}, rival={"at": "c3"}, drawn="cross", tiles={"d2": "nesw"}, amber={})
    assert turn(match).played()[:2] == ["place e2 0", "go east"]


def test_it_makes_a_detour_for_amber_but_not_a_long_one_in_the_collapse():
    assert pick(maze(me={"at": "d3"}, amber={"c3": 1})) == "go west"
    tiles = AVENUE | {"b3": "e"}
    assert pick(maze(me={"at": "d3"}, amber={"b3": 1}, tiles=tiles)) == "go west"
    assert (
        pick(maze(me={"at": "d3"}, rival={"at": "out"}, amber={"b3": 1}, tiles=tiles)) == "go north"
    )


def test_it_cuts_a_hedge_only_when_that_pays():
    walled = {"rest": "cross"} | {f"{file}2": "ew" for file in "bcdefg"} | {"c1": "ns", "e1": "ns"}
    assert pick(maze(tiles=walled, amber={}, me={"life": 2})) == "passage north seal"
    assert pick(maze(tiles=walled, amber={}, me={"seal": "spent"})) == "passage north life"
    assert pick(maze(tiles={"d2": "new", "rest": "cross"}, amber={})) in ("go east", "go west")


def test_it_leaves_when_nothing_is_worth_fetching():
    assert pick(maze(me={"at": "d7"}, amber={"a2": 3})) == "exit"


def test_it_attacks_what_cannot_hit_back_with_everything():
    match = draw("argus")
    assert pick(match) == "attack"
    assert pick(play(match, "attack")) == "split 3"


def test_it_defends_when_near_death():
    assert pick(fight("cyclops", me={"life": 1})) in ("split 0", "split 1")


def test_it_shuns_a_trial_that_could_kill_it():
    assert pick(draw("ares")) == "try duel"
    assert pick(draw("ares", me={"life": 1})) == "leave"


def test_it_leads_a_character_at_the_other_hero():
    match = turn(maze(me={"at": "a2"}, steps=1, characters={"minotaur": {"at": "d5"}}))
    assert asked(match) == ("split", 1)


def test_it_uses_what_a_house_rule_permits():
    ghosts = GAME.override("move.hedge", allows=lambda original, state, move: True)
    assert pick(maze(game=ghosts, tiles=AVENUE | {"d2": "ew"}, amber={})) == "go north"
    assert play_out(ghosts, ["greedy", "greedy"], 1)[0].result.winners


@pytest.mark.parametrize("size", range(5, 12))
def test_every_size_plays_to_the_end(size):
    game = GAME.tweak(size=size)
    assert play_out(game, ["greedy", "greedy"], size)[0].result.winners
    assert play_out(game, ["random", "random"], size)[0].result


def test_it_beats_random_from_either_seat():
    for seed in range(6):
        bots = ["random", "greedy"] if seed % 2 else ["greedy", "random"]
        assert play_out(GAME, bots, seed)[0].result.winners == (seed % 2,)


def test_prospects_rise_with_amber_and_fall_in_hades():
    even, rich, dead = [maze(me=me).state for me in ({}, {"amber": [3, 3]}, {"at": "hades"})]
    assert prospects(dead, 0) < prospects(even, 0) < prospects(rich, 0) < 1
    assert prospects(rich, 0) + prospects(rich, 1) == pytest.approx(1)


def test_it_builds_over_a_tile_in_its_way_when_a_house_rule_lets_it():
    walled = AVENUE | {"d2": "ew", "c1": "ns", "e1": "ns"}
    match = maze(game=house("garden", "build_over"), drawn="straight", tiles=walled, amber={})
    assert turn(match).played()[:2] == ["place d2 0", "go north"]


@pytest.mark.parametrize("seed", range(3))
def test_what_it_remembers_of_the_last_garden_changes_no_route(seed):
    """A house rule that changes nothing makes it ask the rules about every step anew."""
    asking = GAME.override("move.hedge", allows=lambda original, state, move: original(state, move))
    one, other = GAME.start(seed).state, asking.start(seed).state
    step = 0
    while not one.result:
        for seat in (0, 1):
            quick, slow = (Routes(state, state.heroes[seat]) for state in (one, other))
            assert quick.from_hero() == slow.from_hero()
        move = choose(bk.bot("greedy"), one, chance_for(seed, step))
        assert move == choose(bk.bot("greedy"), other, chance_for(seed, step))
        one.apply(move)
        other.apply(move)
        step += 1
