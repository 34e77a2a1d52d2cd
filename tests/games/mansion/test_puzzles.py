import pytest

from boardkit.games.mansion import puzzles


def test_a_lamp_switches_with_those_beside_it():
    assert puzzles.pressed([0] * 9, 5) == (0, 1, 0, 1, 1, 1, 0, 1, 0)
    assert puzzles.pressed([0] * 9, 3) == (0, 1, 1, 0, 0, 1, 0, 0, 0)


def test_only_a_tile_beside_the_gap_slides():
    assert puzzles.presses([1, 2, 3, 0, 4, 5]) == [1, 5]


@pytest.mark.parametrize(("kind", "solvable"), [("lamps", 2**9), ("tiles", 720 // 2)])
def test_every_layout_that_can_be_dealt_is_solved_in_its_depth(kind, solvable):
    assert len(puzzles.depths(kind)) == solvable
    for cells, depth in puzzles.depths(kind).items():
        presses = puzzles.solution(cells)
        for cell in presses:
            cells = puzzles.pressed(cells, cell)
        assert (cells, len(presses)) == (puzzles.SOLVED[kind], depth)
