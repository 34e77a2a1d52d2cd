"""Rulings at the edges: the second seat, larger amounts, nothing left, and too much."""

from collections import Counter
from dataclasses import FrozenInstanceError, fields

import pytest

from boardkit.games.garden.chapters.setup import tile_mix
from boardkit.games.garden.geometry import TILES
from tests.games.garden.mazes import (
    GAME,
    asked,
    clash,
    draw,
    fight,
    finish_turn,
    hero,
    legal,
    maze,
    play,
    refused_by,
    roll,
    told,
)


def allowing(clause):
    return GAME.override(clause, allows=lambda original, state, move: True)


# Temples and Hades.


def test_more_stars_than_needed_pass_too():
    match = play(maze(temples={"d2": "athena"}), "go north")
    assert hero(roll(match, "trial", "****", "try riddle")).passed == ["riddle"]


def test_attempts_and_rerolls_are_used_up_one_at_a_time():
    rules = {"trial_attempts": 4, "rerolls": 3}
    match = play(maze(me={"altar": "ares"}, temples={"d2": "athena"}, rules=rules), "go north")
    match.rig("trial", *[1] * 28)
    while asked(match)[0] != "walk":
        match.play(legal(match)[0])
    assert Counter(match.played()[2:]) == {"try riddle": 4, "reroll": 12}


def test_nobody_is_offered_a_reroll_with_no_blank_to_reroll():
    rules = {"hades_dice": 1, "hades_stars": 2}
    match = maze(me={"at": "hades", "altar": "ares"}, drawn=None, rules=rules)
    assert asked(roll(match, "hades", "*", "challenge")) == ("place", 1)


@pytest.mark.parametrize("altar", ["ares", "hermes"])
def test_an_offering_at_another_temple_may_be_of_no_help(altar):
    rules = {"offering_everywhere": False}
    match = play(maze(me={"altar": altar}, temples={"d2": "athena"}, rules=rules), "go north")
    assert asked(roll(match, "trial", "....", "try riddle")) == ("walk", 0)


def test_mercy_is_counted_for_every_failure_and_forgotten_on_returning():
    match = maze(me={"at": "hades", "failures": 3}, drawn=None, rules={"hades_mercy": 2})
    assert hero(roll(match, "hades", "." * 9, "challenge")).failures == 4
    assert len(match.state.attempt.dice) == 9
    match.undo()
    match.undo()
    assert hero(play(roll(match, "hades", "**", "challenge"), "return entrance")).failures == 0


@pytest.mark.parametrize(("faces", "stars"), [(6, 2), (12, 5), (3, 3), (7, 1)])
def test_stars_are_counted_on_any_die(faces, stars):
    state = GAME.tweak(die_faces=faces, star_faces=stars).start(1).state
    assert state.stars(range(1, faces + 1)) == stars
    assert set(state.roll("trial", 200)) == set(range(1, faces + 1))


# Steps, passages and the way out.


@pytest.mark.parametrize(("steps", "cost"), [(2, 2), (5, 2), (5, 3)])
def test_a_passage_takes_its_steps_even_if_they_are_the_last(steps, cost):
    match = maze(tiles={"d2": "ew"}, steps=steps, rules={"passage_steps": cost, "hero_move": 5})
    assert play(match, "passage north seal").state.steps == steps - cost


@pytest.mark.parametrize(("life", "allowed"), [(2, False), (3, True), (4, True)])
def test_the_last_life_is_whatever_would_leave_none(life, allowed):
    rules = {"last_life": False, "passage_life": 2}
    match = maze(me={"life": life}, tiles={"d2": "ew", "rest": "cross"}, rules=rules)
    assert (refused_by(match, "passage north life") is None) == allowed


def test_what_a_house_rule_lets_a_hero_overspend_stops_at_nothing():
    rules, tiles = {"passage_steps": 3, "passage_life": 3}, {"d2": "ew"}
    short = maze(game=allowing("passage.cut"), tiles=tiles, steps=1, rules=rules)
    assert asked(play(short, "passage north seal")) == ("place", 1)
    weak = maze(game=allowing("passage.life"), me={"life": 1}, tiles=tiles, rules=rules)
    assert "Hero 1 pays the last VIT." in told(play(weak, "passage north life"))


def test_with_free_leaving_only_a_hero_at_the_exit_is_asked_again():
    for at, move in [("d1", "go north"), ("d5", "go east")]:
        assert play(maze(me={"at": at}, steps=1, rules={"exit_steps": 0}), move).to_move == 1


def test_a_maze_is_complete_with_its_last_tile_however_many_rows_have_fallen():
    for removed in ([], [1], [1, 2, 3]):
        rival, tiles = {"at": "out"}, {"a7": "empty", "rest": "cross"}
        match = maze(me={"at": "d4"}, rival=rival, removed=removed, tiles=tiles, drawn="cross")
        assert "The maze is complete." in told(play(match, "place a7 0"))


def test_the_head_start_counts_only_the_last_hero_s_turns():
    match = play(maze(me={"at": "d7"}, rival={"at": "d2"}, rules={"head_start": 3}), "exit")
    assert [match.state.respite, *(finish_turn(match).state.respite for _ in "123")] == [3, 2, 1, 0]


def test_the_second_hero_as_zeus_catches_the_first_and_wins_a_tie():
    caught = finish_turn(play(maze(rival={"at": "d1"}, to_move=1), "exit"))
    assert (caught.result.clause, caught.result.winners) == ("zeus.caught", (1,))
    tied = play(maze(me={"at": "d7", "amber": [2]}, rival={"at": "out", "amber": [2]}), "exit")
    assert tied.result.winners == (1,)
    assert told(tied)[-1] == "Both have amber worth 3: Hero 2 wins for leaving first."


def test_the_log_tells_who_was_out_first():
    match = play(maze(me={"at": "d7"}, rival={"at": "d1"}), "exit")
    assert told(match)[0] == "Hero 1 is the first out of the garden."
    assert told(play(match, "place a7 0", "exit"))[0] == "Hero 2 gets out too."


def test_time_is_up_in_any_turn_past_the_last():
    match = play(maze(turn=7, rules={"max_turns": 5}), "stop")
    assert match.result.clause == "end.limit"


@pytest.mark.parametrize(
    ("count", "tiles"),
    [(0, ""), (1, "c"), (2, "bc"), (5, "abbcc"), (7, "abbcccc"), (9, "aabbbcccc")],
)
def test_tiles_left_over_go_to_the_kinds_that_are_owed_most(count, tiles):
    assert "".join(sorted(tile_mix({"c": 3, "b": 2, "a": 1, "d": 0}, count))) == tiles


def test_what_copies_of_a_state_share_cannot_be_changed():
    rolled = clash(fight("cyclops"), [0, 0], "... ...").state.clash
    tried = play(draw("athena"), "try loom").state.attempt
    for shared in (rolled, rolled.hero_throw, tried, GAME.knobs.grid, TILES["bend"]):
        with pytest.raises(FrozenInstanceError):
            setattr(shared, fields(shared)[0].name, None)


def test_a_seal_that_is_carried_out_adds_to_the_amber():
    state = maze(me={"amber": [1, 2]}).state
    state.heroes[0].seal = "amber"
    assert state.worth(state.heroes[0]) == 4


def test_only_the_character_on_the_heros_own_tile_is_met():
    match = play(maze(characters={"medusa": {"at": "d5"}, "harpy": {"at": "c3"}}), "go north")
    assert match.state.fight is None and match.state.asked[0] == "walk"


def test_a_free_exit_is_offered_to_a_hero_with_no_steps_left():
    """The agenda is typed, so that the hero's square is not the very object that the plan has."""
    agenda = [["walk_on", 0], ["end_turn", 0]]
    match = maze(me={"at": "".join("d7")}, steps=0, agenda=agenda, rules={"exit_steps": 0})
    assert match.why_not("exit") is None
