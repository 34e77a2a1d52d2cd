import pytest

from tests.games.garden.mazes import (
    AVENUE,
    GAME,
    asked,
    clash,
    finish_turn,
    hero,
    legal,
    maze,
    play,
    refused_by,
    roll,
)


def ending(match):
    return match.result and (match.result.clause, match.result.winners)


def escaped(rival=None, **more):
    """Seat 0 has just left by d7."""
    return play(maze(me={"at": "d7"}, rival=rival or {"at": "d2"}, **more), "exit")


def test_a_hero_leaves_only_by_the_opposite_entrance():
    assert str(maze().why_not("exit")) == "You can leave only from d7. (exit.first)"
    assert "exit" in legal(maze(rival={"at": "d1"}, to_move=1))


@pytest.mark.parametrize(("cost", "can"), [(1, False), (0, True)])
def test_leaving_costs_a_step(cost, can):
    match = play(maze(me={"at": "d6"}, steps=1, rules={"exit_steps": cost}), "go north")
    assert ("exit" in legal(match)) == can
    assert refused_by(match, "go south") == ("move.steps" if can else "tile.place")


def test_only_the_first_one_out_gets_an_extra_amber():
    match = escaped(reserve=[3, 2], amber={})
    assert (hero(match).at, hero(match).amber, match.state.zeus) == ("out", [3], 0)
    assert hero(play(match, "place a7 0", "go south", "exit"), 1).amber == []
    assert hero(escaped(reserve=[3, 2], amber={}, rules={"exit_amber": 2})).amber == [3, 2]


def test_the_other_hero_has_a_full_turn_and_then_a_row_falls_each_turn():
    match = escaped()
    assert (asked(match), match.state.removed, match.view(None)["next_row"]) == (
        ("place", 1),
        [],
        7,
    )
    assert (finish_turn(match).state.removed, asked(match)) == ([7], ("place", 1))
    assert (finish_turn(match).state.removed, match.state.next_row) == ([7, 6], 5)


def test_the_collapse_starts_where_zeus_left():
    match = play(maze(me={"at": "d6"}, rival={"at": "d1"}, to_move=1), "exit")
    assert finish_turn(match).state.removed == [1]


@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        ({"head_start": 0}, [1, 2, 3]),
        ({"head_start": 2}, [0, 0, 1]),
        ({"collapse_rows": 2}, [0, 2, 4]),
    ],
)
def test_the_pace_of_the_collapse(rules, rows):
    match = escaped(rules=rules)
    assert [
        len(match.state.removed),
        *(len(finish_turn(match).state.removed) for _ in "12"),
    ] == rows


def test_who_builds_during_the_collapse():
    assert asked(escaped(rules={"build_in_collapse": False})) == ("walk", 1)
    assert asked(finish_turn(escaped(rules={"zeus_builds": True}))) == ("place", 0)


@pytest.mark.parametrize("leads", [True, False])
def test_zeus_leads_the_characters(leads):
    match = maze(
        me={"at": "out"},
        rival={"at": "d2"},
        characters={"minotaur": {"at": "d3"}},
        rules={"zeus_leads": leads},
    )
    assert asked(play(match, "stop", "halt")) == (("lead", 0) if leads else ("place", 1))


def test_everything_on_a_row_goes_with_it():
    match = maze(
        me={"at": "out"},
        rival={"at": "d2"},
        tiles=AVENUE | dict.fromkeys(["a7", "b7", "c7", "e7", "c6"], "ew"),
        amber={"a7": 3, "c3": 1},
        mysteries=["b7"],
        temples={"c7": "ares"},
        well="e7",
        characters={"hydra": {"at": "d7"}},
        passages=["c6-c7", "c6-d6"],
    )
    state = play(match, "stop").state
    assert not [square for square in state.tiles if square.endswith("7")]
    assert (state.amber, state.buried, state.passages) == ({"c3": 1}, [3], ["c6-d6"])
    assert (state.mysteries, state.temples, state.well, state.characters) == ([], {}, None, {})
    assert sorted(state.discard) == ["ares", "hydra", "well"]


def test_a_removed_square_is_never_built_on_or_entered():
    match = maze(me={"at": "out"}, rival={"at": "d6"}, removed=[7], drawn="cross")
    assert refused_by(match, "place a7 0") == "zeus.collapse"
    match.play("place a1 0")
    assert refused_by(match, "go north") == "move.hedge"
    assert refused_by(match, "passage north seal") == "passage.cut"


def test_a_hero_on_a_removed_row_loses_whatever_the_amber():
    rich = {"at": "d7", "amber": [3, 3, 3]}
    assert ending(finish_turn(escaped(rich))) == ("zeus.caught", (0,))
    lenient = escaped(rich, rules={"caught_loses": False})
    assert ending(finish_turn(lenient)) == ("win.amber", (1,))


@pytest.mark.parametrize(
    ("well", "rules", "caught"),
    [(None, {}, True), ("d4", {}, False), ("d4", {"well_saves": False}, True)],
)
def test_a_hero_in_hades_is_caught_with_nowhere_to_return_to(well, rules, caught):
    match = play(escaped({"at": "hades"}, well=well, rules=rules), "place a1 0")
    roll(match, "hades", "...", "challenge")
    assert ending(match) == (("zeus.caught", (0,)) if caught else None)


def test_a_removed_entrance_is_no_way_back():
    match = maze(me={"at": "out"}, rival={"at": "hades"}, well="d4", removed=[7], drawn=None)
    assert legal(roll(match, "hades", "**.", "challenge")) == ["return well"]


def test_falling_during_the_collapse_ends_the_match_at_once():
    characters = {"medusa": {"at": "d3"}}
    match = maze(me={"at": "out"}, rival={"at": "d4"}, removed=[7], characters=characters)
    assert ending(clash(play(match, "go south"), [3], "... ****")) == ("zeus.caught", (0,))


def last_out(mine, theirs, **more):
    me = {"at": "out", "amber": mine, "seal": "spent"}
    rival = {"at": "d1", "amber": theirs, "seal": "spent"}
    return play(maze(me=me, rival=rival, **more), "exit")


def test_the_higher_total_wins_and_the_amber_is_shown():
    assert ending(last_out([1, 1, 1], [2])) == ("win.amber", (0,))
    match = last_out([1, 1], [3])
    assert ending(match) == ("win.amber", (1,))
    assert [hero["amber"] for hero in match.view(None)["heroes"]] == [[1, 1], [3]]


def test_on_a_tie_the_first_one_out_wins():
    assert ending(last_out([1, 2], [3])) == ("win.tie", (0,))
    assert ending(last_out([1, 2], [3], rules={"shared_tie": True})) == ("win.tie", (0, 1))


def test_nobody_wins_when_time_is_up():
    match = finish_turn(GAME.tweak(max_turns=2).start(1))
    assert ending(match) is None
    assert ending(finish_turn(match)) == ("end.limit", ())


def test_time_is_not_up_once_a_hero_is_out():
    assert ending(finish_turn(escaped(rules={"max_turns": 1}))) is None
