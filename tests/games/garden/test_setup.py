from collections import Counter

import pytest

import boardkit as bk
from boardkit.engine.internal import in_force
from boardkit.games.garden.geometry import TILES, coordinates, room_for_fountains, square_at
from tests.games.garden.mazes import GAME, draw, hero, told


def test_the_garden_starts_with_two_entrances_and_six_fountains():
    fountains = dict.fromkeys(["a2", "c3", "a5", "g6", "e5", "g3"], "nesw")
    assert GAME.start(1).state.tiles == {"d1": "new", "d7": "esw", **fountains}


@pytest.mark.parametrize("size", range(5, 12))
def test_a_half_turn_leaves_any_garden_as_it_was(size):
    for fountains in (0, 2, 6, 10, min(40, room_for_fountains(size))):
        grid = GAME.tweak(size=size, fountains=fountains).knobs.grid

        def opposite(square):
            return square_at(*(size - 1 - n for n in coordinates(square)))

        assert len(set(grid.fountains)) == fountains
        assert set(map(opposite, grid.fountains)) == set(grid.fountains)
        assert opposite(grid.entrances[0]) == grid.entrances[1]
        assert not {s[0] for s in grid.fountains} & {s[0] for s in grid.entrances}


def test_heroes_start_opposite_each_other_with_a_seal():
    state = GAME.start(1).state
    assert [(h.at, h.life, h.seal) for h in state.heroes] == [("d1", 4, "held"), ("d7", 4, "held")]
    assert state.values(state.heroes[0]) == (3, 0, 0, 3, 0)
    assert (state.to_move, GAME.tweak(first=1).start(1).to_move) == (0, 1)


def test_nobody_knows_the_amber_on_the_fountains():
    match = GAME.start(1)
    assert Counter([*match.state.amber.values(), *match.state.reserve]) == {1: 6, 2: 6, 3: 6}
    for seat in (0, 1):
        assert match.view(seat)["amber"] == dict.fromkeys(GAME.knobs.grid.fountains, "?")
        assert {*match.view(seat)["deck"], *match.view(seat)["pile"]} == {"?"}


def test_an_empty_reserve_gives_nothing():
    match = draw("windfall", reserve=[])
    assert hero(match).amber == []
    assert "The reserve has no amber left." in told(match)


def test_too_few_ambers_leave_fountains_dry():
    assert len(GAME.tweak(ambers={"1": 0, "2": 0, "3": 4}).start(1).state.amber) == 4


def test_the_standard_tiles():
    state = GAME.start(1).state
    tiles = [TILES[name] for name in [state.drawn, *state.pile]]
    shapes = {"straight": 8, "bend": 10, "tee": 12, "cross": 6, "dead_end": 5}
    assert Counter(tile.shape for tile in tiles) == shapes
    assert Counter(tile.symbol for tile in tiles) == {"mystery": 20, "amber": 6, None: 15}


@pytest.mark.parametrize("size", range(5, 12))
def test_there_is_one_tile_for_each_square(size):
    state = GAME.tweak(size=size).start(1).state
    assert len(state.pile) + 1 == len(state.empty_squares()) == size * size - 8


@pytest.mark.parametrize(
    ("knobs", "words"),
    [
        ({"size": 5, "fountains": 22}, "has 20 squares for fountains, not 22. Lower fountains"),
        ({"fountains": 5}, "Use 4 or 6"),
        ({"size": 4}, "size: must be at least 5"),
        ({"star_faces": 7}, "Lower star_faces"),
        ({"hades_stars": 4, "hades_mercy": 0}, "nobody could leave Hades"),
        ({"exit_steps": 3, "hero_move": 2}, "Lower exit_steps"),
        ({"tiles": {"bends": 3}}, 'Did you mean "bend"'),
        ({"tiles": {"bend": -1}}, "tiles.bend: must be at least 0"),
        ({"tiles": dict.fromkeys(TILES, 0)}, "cannot be built of no tiles"),
        ({"ambers": {"gold": 2}}, "value goes from 0 to 9"),
        ({"cards": 3}, 'must be "standard" or the name of a file'),
    ],
)
def test_knobs_that_cannot_make_a_garden_are_refused_on_loading(knobs, words):
    with pytest.raises(bk.KnobError, match=words):
        bk.load("garden", **knobs)


@pytest.mark.parametrize(
    "knob", [k for k, v in in_force(GAME).values.items() if isinstance(v, int)]
)
def test_the_rulebook_follows_each_knob(knob):
    value = in_force(GAME).values[knob]
    other = not value if isinstance(value, bool) else value + (2 if knob == "fountains" else 1)
    game = GAME.tweak(**{knob: other})
    clauses = [clause.id for clause in game.rulebook if knob in clause.knobs]
    assert clauses
    for id in clauses:
        for lang in ("en", "es", "it"):
            assert game.rulebook[id].text(lang) != GAME.rulebook[id].text(lang)
