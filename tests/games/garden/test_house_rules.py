"""Each rule is written once, so other rules, the bot and the board follow a house rule for it."""

from itertools import product

import pytest

import boardkit as bk
from boardkit.engine.internal import svg_of
from boardkit.lab.bots import chance_for, choose
from boardkit.lab.search import prospects
from tests.games.garden.mazes import AVENUE, GAME, asked, fight, maze, play

OPEN_GROUND = {"rest": "cross"}


def anywhere(original, state, move):
    return True


def onto_any_tile(original, state, go):
    return state.beside(state.hero.at, go.direction) in state.tiles


def pick(match):
    return str(choose(bk.bot("greedy"), match.state, chance_for(0)))


def test_prospects_rise_when_a_house_rule_frees_a_square_on_the_way():
    """The straight way is by d3, beside the rival. Only the standard rule forbids it."""

    def chance(game):
        tiles = {square: tile for square, tile in AVENUE.items() if square != "d3"}
        return prospects(maze(game=game, rival={"at": "c3"}, tiles=tiles).state, 0)

    assert chance(GAME.override("tile.not_adjacent", allows=anywhere)) > chance(GAME)


def test_the_bot_goes_round_a_square_on_which_a_house_rule_forbids_building():
    def not_on_d3(original, state, move):
        return move.square != "d3" and original(state, move)

    def step(game):
        tiles = {"d3": "empty", "e3": "empty", "c2": "s", "e4": "sw", **OPEN_GROUND}
        return pick(maze(game=game, me={"at": "d2", "seal": "spent"}, tiles=tiles, amber={}))

    assert step(GAME) == "stop"
    assert step(GAME.override("tile.not_adjacent", allows=not_on_d3)) == "go east"


def test_a_house_rule_for_placing_may_look_at_the_tile_even_while_the_bot_walks():
    def dead_ends_go_anywhere(original, state, move):
        return state.drawn.startswith("dead_end") or original(state, move)

    game = GAME.override("tile.not_adjacent", allows=dead_ends_go_anywhere)
    assert pick(maze(game=game, amber={})) == "go north"


def test_the_bot_plans_through_a_hedge_that_a_house_rule_lets_it_cross():
    def step(game):
        return pick(maze(game=game, tiles={"d2": "sew", **OPEN_GROUND}, me={"at": "d2"}, amber={}))

    assert step(GAME) in ("go east", "go west")
    assert step(GAME.override("move.hedge", allows=onto_any_tile)) == "go north"


def test_the_bot_turns_off_before_a_one_way_street():
    def never_north_from_d2(original, state, go):
        return (state.hero.at, go.direction) != ("d2", "north") and original(state, go)

    def step(game):
        return pick(maze(game=game, tiles={"d2": "ns", **OPEN_GROUND}, amber={}))

    assert step(GAME) == "go north"
    assert step(GAME.override("move.hedge", allows=never_north_from_d2)) in ("go east", "go west")


def test_the_bot_cuts_a_hedge_when_a_house_rule_gives_it_the_means():
    def step(game):
        tiles = {f"{file}2": "ew" for file in "bcdefg"} | {"c1": "ns", "e1": "ns", "g7": "empty"}
        return pick(maze(game=game, tiles=tiles | OPEN_GROUND, me={"seal": "spent"}, amber={}))

    assert step(GAME) == "stop"
    assert step(GAME.override("passage.life", allows=anywhere)) == "passage north life"


def test_a_walled_in_character_is_led_if_a_house_rule_lets_it_fly():
    def end_of_turn(game):
        tiles, minotaur = AVENUE | {"d6": "ew"}, {"minotaur": {"at": "d6"}}
        return play(maze(game=game, tiles=tiles, characters=minotaur), "stop")

    def flies(original, state, lead):
        return state.beside(state.characters[state.asked[2]].at, lead.direction) in state.tiles

    assert asked(end_of_turn(GAME)) == ("place", 1)
    flying = end_of_turn(GAME.override("character.move", allows=flies))
    assert (asked(flying), pick(flying)) == (("lead", 0), "lead north")


@pytest.mark.parametrize(("own", "reply"), list(product(range(4), (0, 2))))
def test_the_odds_count_the_dice_that_a_split_rolls(own, reply):
    game = GAME.invent("ox", kind="character", combat=2, attack=1, defence=1, life=9)
    match = fight("ox", game=game, me={"items": ["shield"]})
    clash = play(match, f"split {own}", f"split {reply}").state.clash
    chances = game.odds.wounds(len(clash.hero_throw.attack), len(clash.foe_throw.defence))
    mean = sum(wounds * chance for wounds, chance in enumerate(chances))
    assert game.odds.wound_table("ox", ["shield"]).dealt[own][reply] == pytest.approx(mean)


def test_the_board_s_odds_follow_a_house_rule_for_wounds():
    """The harpy has 2 attack dice and no defence. A die is a star one time in three."""
    double = GAME.override("combat.wound", effect=lambda original, *stars: 2 * original(*stars))
    svg = svg_of(bk.Scene(fight("harpy", game=double), 0, "en", live=True))
    assert "0 in defence. On average it deals 2.0 wounds and takes 1.3" in svg
