import pytest

from boardkit.engine.errors import ContentError
from boardkit.games.mansion.floorplan import read_map

ROOMS = {"A": "attic", "B": "bath", "C": "cellar"}
HOUSE = """
A A+B

A A B
#   +
C C C
"""


@pytest.mark.parametrize(
    ("one", "other", "border"),
    [
        ("a1", "b1", "line"),
        ("a1", "b2", "line"),
        ("b1", "c1", "door"),
        ("b2", "c1", "door"),
        ("b2", "c2", "wall"),
        ("a2", "a3", "sealed"),
        ("b2", "a3", "sealed"),
        ("b2", "c3", "wall"),
    ],
)
def test_a_border_is_the_same_from_both_sides(one, other, border):
    plan = read_map(HOUSE, ROOMS)
    assert plan.borders[one][other] == plan.borders[other][one] == border


def test_a_diagonal_never_cuts_through_a_third_room():
    assert read_map("A+B\n  +\n. C", ROOMS).borders["a1"]["b2"] == "wall"


def test_a_wall_can_stand_inside_a_room():
    assert read_map("A|A", ROOMS).exits["a1"] == []


def test_a_map_can_declare_a_corner_adjacent():
    assert "c3" in read_map(HOUSE, ROOMS, [("b2", "c3")]).exits["b2"]


def test_an_indented_map_reads_the_same():
    assert read_map(HOUSE.replace("\n", "\n    "), ROOMS) == read_map(HOUSE, ROOMS)


def test_distances_keep_out_of_shut_rooms():
    plan = read_map(HOUSE, ROOMS)
    assert plan.distances(["a1"])["a3"] == 4
    assert "a3" not in plan.distances(["a1"], shut=["bath"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A X", "line 1, character 3: 'X' stands where a space goes"),
        ("AA", "line 1, character 2: 'A' stands where a border goes"),
        ("A A\nB B", "line 2, character 1: 'B' stands where a border goes"),
        ("A A\n +\nB B", "line 2, character 2: '+' stands at a corner"),
        ("A+.", "leads nowhere"),
        ("A " * 13, "Cut it to 12 by 9"),
    ],
)
def test_a_misdrawn_map_is_refused_with_its_line(text, message):
    with pytest.raises(ContentError) as fault:
        read_map(text, ROOMS)
    assert message in str(fault.value)
