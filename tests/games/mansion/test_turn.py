"""The round, the turn, moving, locks and puzzles."""

from itertools import permutations

import pytest

from boardkit.games.mansion import puzzles
from tests.games.mansion.houses import (
    GAME,
    asked,
    house,
    keepers_turn,
    legal,
    nurse,
    play,
    refused_by,
    told,
)


def test_the_team_agrees_its_order_anew_and_then_the_keeper_plays():
    match = play(keepers_turn("a3", "e4", "e6", game=GAME.tweak(investigators=3)), "done")
    play(match, "next 3", "done")
    assert refused_by(match, "next 3") == "round.order"
    play(match, "next 1", "done")
    assert asked(match) == ("turn", 2)
    play(match, "done")
    assert asked(match) == ("spend", 0)
    assert legal(play(match, "done")) == ["next 1", "next 2", "next 3"]


def test_the_lowest_living_seat_enters_the_order():
    game = GAME.tweak(investigators=3)
    match = play(keepers_turn({"health": 0}, game=game), "done")
    assert (match.to_move, legal(match)) == (2, ["next 2", "next 3"])


@pytest.mark.parametrize("order", sorted(set(permutations(["move", "move", "explore"]))))
def test_two_moves_and_an_action_come_in_any_order(order):
    match, spaces = house("e6", piles={"hall": ["nothing"]}), iter(["f6", "f5"])
    for step in order:
        assert match.to_move == 1
        match.play(f"move {next(spaces)}" if step == "move" else step)
    assert match.to_move == 2


def test_there_is_no_third_move_and_no_second_action():
    assert refused_by(play(house("e6"), "move f6", "move f5"), "move e5") == "turn.steps"
    assert refused_by(play(house("e6"), "explore"), "run") == "turn.steps"


def test_steps_may_be_left_unused():
    assert play(house("e6"), "done").to_move == 2


def test_a_step_goes_to_an_adjacent_space():
    match, around = house("e5"), {"d4", "e4", "f4", "f5", "d6", "e6", "f6"}
    assert {move.split()[1] for move in legal(match, "move")} == around
    assert refused_by(match, "move e3") == "move.adjacent"


@pytest.mark.parametrize(("start", "end"), [("c3", "d4"), ("f5", "e4"), ("b4", "c5")])
def test_a_diagonal_crosses_a_line_a_door_or_a_declared_corner(start, end):
    assert nurse(play(house(start), f"move {end}")).space == end
    assert refused_by(house(start, game=GAME.tweak(diagonals=False)), f"move {end}") == (
        "move.diagonal"
    )


@pytest.mark.parametrize(
    ("start", "end", "why"),
    [("f5", "f4", "A wall"), ("f5", "g4", "A wall"), ("h3", "h2", "A sealed door")],
)
def test_nobody_walks_through_a_wall_or_a_sealed_door(start, end, why):
    refusal = house(start).why_not(f"move {end}")
    assert (refusal.clause, refusal.text()) == ("move.wall", f"{why} blocks the way to {end}.")
    match = play(keepers_turn(monsters=[f"hound {start}"], threat=1), "rouse 1")
    assert refused_by(match, f"prowl 1 {end}") == "move.wall"


def test_a_house_rule_can_reach_further():
    def leap(original, state, figure):
        return [*original(state, figure), "c3"]

    match = house("e6", game=GAME.override("move.adjacent", effect=leap))
    assert nurse(play(match, "move c3")).space == "c3"


def test_a_lock_takes_its_key():
    match = play(house({"space": "d3", "items": ["winder"]}), "move d2")
    assert (nurse(match).space, nurse(match).items) == ("d2", [])
    assert "library" not in match.state.locks


def test_a_failed_lock_costs_the_step_and_stays_face_up():
    match = play(house("d3"), "move d2")
    assert (nurse(match).space, match.state.steps) == ("d3", 1)
    assert refused_by(match, "move c2") == "lock.fail"
    play(match, "done", "done", "done", "next 1")
    assert match.state.locks["library"] == "face_up"
    assert refused_by(match, "move d2") is None


@pytest.mark.parametrize(
    ("start", "end", "room"), [("h5", "h4", "workshop"), ("c6", "b6", "cellar")]
)
def test_a_puzzle_is_played_over_several_attempts_and_keeps_its_progress(start, end, room):
    match = play(house(start, game=GAME.tweak(investigators=1)), f"move {end}")
    presses = puzzles.solution(match.state.puzzles[room])
    assert len(presses) == match.state.story.rooms[room].lock.depth
    for number, cell in enumerate(presses):
        if number and number % 3 == 0:
            assert nurse(match).space == start
            play(match, "done", "done", f"move {end}")
        match.play(f"press {cell}")
    assert (nurse(match).space, match.state.puzzles) == (end, {})


def test_an_attempt_has_as_many_moves_as_intellect():
    match = play(house({"space": "h5", "items": ["lens"]}), "move h4")
    assert asked(match) == ("puzzle", 1, "workshop", 5)


def test_only_a_tile_beside_the_gap_can_be_pressed():
    match = play(house("c6", puzzles={"cellar": [1, 2, 3, 0, 4, 5]}), "move b6")
    assert legal(match) == ["press 1", "press 5", "done"]
    assert refused_by(match, "press 3") == "puzzle.solve"


def test_giving_up_a_puzzle_fails_the_lock():
    assert told(play(house("h5"), "move h4", "done"), "stays_out")
