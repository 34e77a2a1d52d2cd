"""Clues, and every way in which a match ends."""

import pytest

from tests.games.mansion.houses import CLUES, FAIL, GAME, house, keepers_turn, play, window

BELL = GAME.tweak(story="bell")
CARRIER = {"space": "e1", "items": ["pendulum"]}


def ending(match):
    return match.result and (match.result.winners, match.result.clause)


def test_a_clue_points_to_the_next_and_gives_what_lies_with_it():
    match = house("a5", clues=["letter"], hideouts={"drawing": "cellar", "diary": "tower"})
    assert "diary" not in match.view(1)["leads"]
    play(match, "explore")
    assert match.view(1)["leads"]["diary"] == "tower"
    assert "winder" in match.state.investigator(1).items
    assert match.view(1)["read_out"] == [["clue", "drawing"], ["lead", "tower"]]
    assert match.view(1)["objective"] == "?"


def test_the_last_clue_reveals_the_objective():
    match = house({"space": "c5", "items": ["tiny_key"]}, clues=CLUES[:3], objective="last_second")
    assert play(match, "explore").view(1)["objective"] == "last_second"
    assert [monster.kind for monster in match.state.monsters] == ["warden"]


def test_a_late_event_reveals_it_too_and_only_once():
    late = {"events_resolved": 3, "time": 1, "objective": "last_second"}
    assert play(keepers_turn(**late), "done").view(1)["objective"] == "last_second"
    assert play(keepers_turn(**late, revealed=True), "done").state.monsters == []


def test_the_team_wins_with_its_eliminated():
    match = play(house(CARRIER, {"health": 0}, clues=CLUES), "move f1")
    assert ending(match) == ((1, 2), "win.investigators")


def test_the_condition_alone_does_not_win_without_every_clue():
    assert ending(play(house(CARRIER, clues=CLUES[1:]), "move f1")) is None


def test_the_clues_alone_do_not_win():
    assert ending(play(house("e1", clues=CLUES), "move f1")) is None


def test_gathering_needs_every_living_investigator():
    match = play(house("e4", "e4", clues=CLUES, objective="spare_parts"), "move e5", "done")
    assert ending(match) is None
    assert ending(play(match, "move e5")) == ((1, 2), "win.investigators")


def test_slaying_wins():
    quarry = [{"kind": "warden", "space": "e6", "wounds": 12}]
    match = GAME.start(position={"clues": CLUES, "objective": "last_second", "monsters": quarry})
    match.rig("test", 1)
    assert ending(play(match, "attack 1 hands", "roll")) == ((1, 2), "win.investigators")


@pytest.mark.parametrize(
    ("objective", "result"), [("last_second", ((0,), "win.keeper")), ("ticking", None)]
)
def test_omens_win_only_the_objective_that_needs_them(objective, result):
    match = keepers_turn(monsters=["swarm g1"], threat=2, omens=10, objective=objective)
    assert ending(play(match, "chant")) == result


def test_the_keeper_wins_at_once_in_the_middle_of_a_turn_and_shows_the_objective():
    match = window({"sanity": 1}, {"sanity": 0}, hand=["whispers"], rolls=[FAIL])
    assert ending(play(match, "mythos whispers", "roll")) == ((0,), "win.keeper")
    assert match.view(1)["objective"] == "ticking"


def test_eliminating_everyone_wins_any_objective():
    match = keepers_turn(
        {"health": 1}, {"health": 0}, monsters=["swarm e6"], objective="last_second"
    )
    assert ending(play(match, "done")) == ((0,), "win.keeper")


def test_one_step_that_does_it_for_both_goes_to_the_keeper():
    match = GAME.example("win.immediate")
    assert ending(play(match, "done")) == ((0,), "win.keeper")
    assert "tie" in [event.key for event in match.log]


def test_the_last_event_is_not_reshuffled_and_everybody_loses():
    match = play(keepers_turn(events_resolved=4, time=1), "done")
    assert ending(match) == ((), "end.last_event")
    assert match.log[-2].clause == "event.no_reshuffle"


@pytest.mark.parametrize(("space", "winners"), [("d1", (1, 2)), ("d3", (0,))])
def test_an_objective_may_leave_it_to_the_last_event(space, winners):
    clues = ["tide_table", "hymnal", "confession"]
    vigil = {"game": BELL, "objective": "vigil", "clues": clues, "events_resolved": 4, "time": 1}
    match = keepers_turn({"space": space, "items": ["clapper"]}, **vigil)
    assert ending(match) is None
    assert ending(play(match, "done")) == (winners, "end.objective_at_last_event")
