import pytest

from tests.games.garden.mazes import (
    asked,
    clash,
    draw,
    hero,
    legal,
    maze,
    play,
    refused_by,
    told,
)


def test_a_hero_moves_up_to_three_tiles():
    match = play(maze(drawn="cross"), "place a7 0", "go north", "go north")
    assert asked(match) == ("walk", 0)
    match.play("go north")
    assert (hero(match).at, asked(match)) == ("d4", ("place", 1))


@pytest.mark.parametrize(("moves", "square"), [([], "d1"), (["go north"], "d2")])
def test_a_hero_may_stop_early(moves, square):
    match = play(maze(), *moves, "stop")
    assert (hero(match).at, match.to_move, match.state.steps) == (square, 1, 0)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("go north", "A hedge bars the way to d3."),
        ("go south", "A hedge bars the way to d1."),
        ("go east", "There is no tile on e2."),
    ],
)
def test_both_tiles_must_be_open(move, reason):
    match = maze(me={"at": "d2"}, tiles={"d2": "ne", "d3": "ew"})
    assert str(match.why_not(move)) == f"{reason} (move.hedge)"


def test_an_opening_on_the_edge_leads_nowhere():
    assert refused_by(maze(me={"at": "a2"}), "go west") == "move.hedge"


def test_amber_is_taken_in_passing_and_only_its_owner_learns_the_value():
    match = play(maze(amber={"d2": 3}), "go north")
    assert (hero(match).amber, match.state.amber, match.state.steps) == ([3], {}, 2)
    assert [match.view(seat)["heroes"][0]["amber"] for seat in (0, 1)] == [[3], ["?"]]
    assert told(match, 0)[-1] == "Hero 1 takes the amber on d2, worth 3."
    assert told(match, 1)[-1] == "Hero 1 takes the amber on d2."


def test_amber_may_be_limited_to_fountains():
    match = maze(amber={"d2": 3, "c3": 1}, rules={"amber_anywhere": False})
    assert hero(play(match, "go north", "go north", "go west")).amber == [1]


def test_amber_may_end_the_movement():
    assert play(maze(amber={"d2": 3}, rules={"amber_stops": True}), "go north").to_move == 1


@pytest.mark.parametrize(("stops", "seat"), [(True, 1), (False, 0)])
def test_a_card_ends_the_movement(stops, seat):
    assert draw("spear", rules={"cards_stop": stops}).to_move == seat


@pytest.mark.parametrize(("stops", "seat"), [(True, 1), (False, 0)])
def test_a_fight_ends_the_movement(stops, seat):
    match = maze(characters={"harpy": {"at": "d2"}}, rules={"fights_stop": stops})
    assert clash(play(match, "go north"), [3], "*.. ..").to_move == seat


@pytest.mark.parametrize(("stops", "seat"), [(True, 1), (False, 0)])
def test_a_temple_does_not_end_the_movement(stops, seat):
    match = maze(temples={"d2": "athena"}, rules={"temples_stop": stops})
    assert play(match, "go north", "leave").to_move == seat


def test_contact_may_need_the_hero_to_stop():
    match = maze(amber={"d2": 3, "d3": 1}, rules={"contact_in_passing": False})
    assert hero(play(match, "go north", "go north")).amber == []
    assert hero(play(match, "stop")).amber == [1]


def test_a_character_guards_the_amber_on_its_tile():
    def after(dice):
        match = maze(me={"life": 1}, amber={"d2": 3}, characters={"harpy": {"at": "d2"}})
        return hero(clash(play(match, "go north"), [3], dice)).amber

    assert (after("*.. .."), after("... *.")) == ([3], [])


def test_heroes_share_a_tile_in_peace():
    assert asked(play(maze(rival={"at": "d2"}), "go north")) == ("walk", 0)


def test_heroes_may_be_made_to_fight():
    match = maze(rival={"at": "d2", "life": 2, "items": ["shield"]}, rules={"heroes_fight": True})
    assert "Hero 1 fights Hero 2." in told(play(match, "go north"))
    clash(match, [3, 3], "*** *.. *")
    assert (hero(match).life, hero(match, 1).at, match.state.fight) == (3, "hades", None)


def minotaur(at, **more):
    return play(maze(characters={"minotaur": {"at": at}}, **more), "stop")


def test_a_character_is_led_through_openings_up_to_its_mov():
    match = minotaur("d2", amber={"d3": 2}, mysteries=["d4"])
    assert legal(match) == ["lead north", "lead south", "halt"]
    assert refused_by(match, "lead east") == "character.move"
    state = play(match, "lead north", "lead north").state
    assert (state.characters["minotaur"].at, state.asked) == ("d4", ("place", 1))
    assert (state.amber, state.mysteries) == ({"d3": 2}, ["d4"])


def test_a_character_passes_the_hero_of_the_player_who_leads_it():
    assert asked(play(minotaur("d2"), "lead south")) == ("lead", 0)


def test_a_character_that_reaches_the_other_hero_stops_and_fights():
    match = play(minotaur("d6", rules={"combat_rounds": 1}), "lead north")
    assert (asked(match), match.state.fight.foe) == (("split", 1), "minotaur")
    assert asked(clash(match, [0, 0], "... ....")) == ("place", 1)


def test_nobody_is_asked_about_a_character_that_cannot_move():
    assert asked(play(maze(characters={"cyclops": {"at": "d4"}}), "stop")) == ("place", 1)
    assert asked(minotaur("a2")) == ("place", 1)
