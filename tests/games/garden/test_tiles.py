import pytest

from tests.games.garden.mazes import GAME, asked, legal, maze, play, refused_by, told


@pytest.mark.parametrize(
    ("tile", "turns"),
    [
        ("straight", {0: "ns", 90: "ew"}),
        ("bend", {0: "ne", 90: "es", 180: "sw", 270: "nw"}),
        ("tee", {0: "nes", 90: "esw", 180: "nsw", 270: "new"}),
        ("cross", {0: "nesw"}),
        ("dead_end", {0: "n", 90: "e", 180: "s", 270: "w"}),
    ],
)
def test_a_tile_turns_clockwise_and_turns_that_look_alike_are_one_move(tile, turns):
    match = maze(drawn=tile)
    assert [m for m in legal(match) if "a7" in m] == [f"place a7 {turn}" for turn in turns]
    for turn, openings in turns.items():
        assert play(maze(drawn=tile), f"place a7 {turn}").state.tiles["a7"] == openings


def test_a_turn_that_looks_alike_names_the_move_to_play():
    assert "“place a7 90”" in str(maze(drawn="straight").why_not("place a7 270"))


def test_a_turn_starts_with_a_tile_and_has_only_one():
    match = GAME.start(1)
    assert refused_by(match, "stop") == "tile.place"
    match.play("place a7 0")
    assert asked(match) == ("walk", 0)
    assert refused_by(match, "place a6 0") == "tile.place"


def test_a_tile_needs_an_empty_square():
    assert str(maze(drawn="cross").why_not("place d3 0")).startswith("There is already a tile")


def test_tiles_may_be_fixed_as_drawn():
    match = maze(drawn="bend", rules={"turn_tiles": False})
    assert refused_by(match, "place a7 90") == "tile.place"
    assert refused_by(match, "place a7 0") is None


def test_a_full_garden_skips_the_tile():
    assert asked(maze(pile=[], tiles={"rest": "cross"})) == ("walk", 0)


def forbidden(match):
    squares = match.state.empty_squares()
    return {s for s in squares if refused_by(match, f"place {s} 0") == "tile.not_adjacent"}


def test_no_tile_goes_next_to_the_other_hero():
    assert forbidden(maze(drawn="cross", rival={"at": "d4"})) == {"c4", "e4"}


def test_corners_may_count_as_next_to():
    match = maze(drawn="cross", rival={"at": "d4"}, rules={"corners_count": True})
    assert forbidden(match) == {"c4", "e4", "c5", "e3"}


@pytest.mark.parametrize("away", ["hades", "out"])
def test_a_hero_who_is_away_forbids_nothing(away):
    assert forbidden(maze(drawn="cross", rival={"at": away})) == set()


def test_next_to_the_other_hero_is_the_last_resort():
    tiles = {"c7": "empty", "e7": "empty", "rest": "cross"}
    assert legal(maze(drawn="cross", tiles=tiles | {"a1": "empty"})) == ["place a1 0"]
    match = maze(drawn="cross", tiles=tiles)
    assert legal(match) == ["place c7 0", "place e7 0"]
    assert told(play(match, "place c7 0"))[0].startswith("The only empty squares")


def test_an_amber_symbol_gets_an_amber_face_down():
    match = play(maze(drawn="bend_amber", amber={}, reserve=[3, 1]), "place a7 0")
    assert (match.state.amber, match.state.reserve) == ({"a7": 3}, [1])
    assert match.view(0)["amber"] == {"a7": "?"}


def test_a_mystery_symbol_gets_its_marker():
    assert play(maze(drawn="bend_mystery"), "place a7 0").state.mysteries == ["a7"]
    assert play(maze(drawn="bend"), "place a7 0").state.mysteries == []


def test_the_next_tile_can_be_rigged():
    match = play(GAME.start(1), "place a7 0")
    match.rig("pile", "dead_end_amber")
    assert play(match, "stop").state.drawn == "dead_end_amber"


def test_a_tile_that_a_house_rule_leaves_no_place_for_is_skipped():
    nowhere = GAME.override("tile.not_adjacent", allows=lambda original, state, move: False)
    assert asked(nowhere.start(1)) == ("walk", 0)
