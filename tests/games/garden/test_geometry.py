"""Squares, sides and the plan of each size of garden."""

import pytest

from boardkit.games.garden.geometry import coordinates, grid, hedge_between, square_at, turned
from tests.games.garden.mazes import GAME


def test_squares_are_named_as_in_chess():
    places = {"a1": (0, 0), "c2": (2, 1), "b10": (1, 9), "k11": (10, 10)}
    assert {square: coordinates(square) for square in places} == places
    assert [square_at(*place) for place in places.values()] == list(places)


def test_a_hedge_is_named_from_the_west_or_the_south():
    assert [hedge_between("d4", "c4"), hedge_between("a10", "a9")] == ["c4-d4", "a9-a10"]


def test_turns_add_up_past_a_full_circle():
    assert [turned("n", 90 * n) for n in range(10)] == list("neswneswne")


def test_what_lies_beside_and_around_a_square():
    garden = grid(5, 0)
    assert garden.neighbours["b3"] == {"north": "b4", "east": "c3", "south": "b2", "west": "a3"}
    assert garden.around["c4"] == {"b3", "c3", "d3", "b4", "d4", "b5", "c5", "d5"}
    assert (garden.adjacent["e1"], garden.around["e1"]) == ({"d1", "e2"}, {"d1", "d2", "e2"})


def test_rows_fall_from_the_far_side_of_zeus_s_own_entrance():
    assert [list(grid(5, 0).rows_from(zeus)) for zeus in (0, 1)] == [
        [5, 4, 3, 2, 1],
        [1, 2, 3, 4, 5],
    ]


@pytest.mark.parametrize(
    ("size", "entrances", "western_fountains"),
    [
        (5, "c1 c5", "a2 b3 a4 b1 b5 a1"),
        (6, "d1 c6", "a2 b3 a4 b6 b1 a1"),
        (7, "d1 d7", "a2 c3 a5 c7 a7 b1"),
        (8, "e1 d8", "a2 c3 a6 c8 a4 a8"),
        (9, "e1 e9", "a2 d4 a6 c9 c1 d7"),
        (10, "f1 e10", "a2 d4 a7 d10 a10 b5"),
        (11, "f1 f11", "a3 d4 a8 d11 c1 e7"),
    ],
)
def test_each_size_keeps_its_plan_since_saved_matches_rely_on_it(
    size, entrances, western_fountains
):
    garden = GAME.tweak(size=size, fountains=12).knobs.grid
    assert (" ".join(garden.entrances), " ".join(garden.fountains[::2])) == (
        entrances,
        western_fountains,
    )
