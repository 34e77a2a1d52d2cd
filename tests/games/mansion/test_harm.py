"""Stun, horror, and the limits of health and sanity."""

import pytest

from tests.games.mansion.houses import (
    FAIL,
    GAME,
    PASS,
    asked,
    house,
    keepers_turn,
    nurse,
    play,
    refused_by,
    told,
    window,
)

ALONE = GAME.tweak(investigators=1)


def needed_to_hit(match):
    return play(match, "attack 1 hands", "roll").state.last_roll.needed


def test_a_stunned_investigator_has_one_movement_step():
    match = play(house("e6", {"space": "e6", "stun": 1}), "done", "move e5")
    assert refused_by(match, "move e6") == "turn.steps"


@pytest.mark.parametrize(("tokens", "needed"), [(0, 4), (1, 2), (2, 2)])
def test_stun_is_minus_two_however_many_tokens(tokens, needed):
    assert needed_to_hit(house({"space": "c3", "stun": tokens}, monsters=["hound c3"])) == needed


def test_one_token_goes_after_each_turn_that_began_stunned():
    match = play(house({"stun": 2}, game=ALONE), "done")
    assert nurse(match).stun == 1
    assert nurse(play(match, "done", "done")).stun == 0


def test_a_stun_in_ones_own_turn_starts_with_the_next():
    match = window("c3", hand=["plaster"], monsters=["warden c3"], rolls=[FAIL])
    play(match, "mythos plaster", "roll")
    assert (nurse(match).stun, match.state.steps, needed_to_hit(match)) == (1, 2, 4)
    play(match, "done", "done", "done", "next 1")
    assert (nurse(match).stun, match.state.steps, needed_to_hit(match)) == (1, 1, 2)


def test_stun_does_not_shorten_a_puzzle():
    assert asked(play(house({"space": "h5", "stun": 1}), "move h4"))[-1] == 3


def test_entering_a_room_with_monsters_is_one_test_against_the_worst():
    match = house("e5", monsters=["swarm c3", "mourner c4"], rolls=[FAIL])
    play(match, "move e4", "roll", "move e3")
    assert (nurse(match).sanity, len(told(match, "horror"))) == (6, 1)


@pytest.mark.parametrize(("once", "tests"), [(False, 2), (True, 1)])
def test_horror_comes_even_twice_in_a_turn(once, tests):
    game = GAME.tweak(horror_once_per_turn=once)
    match = house("e5", game=game, monsters=["swarm c3"], rolls=[PASS])
    play(match, "run", "move e4", "roll", "move e5", "move e4")
    assert len(told(match, "horror")) == tests


def test_a_monster_that_enters_frightens_everyone_in_the_room():
    match = keepers_turn("e6", "f6", monsters=["hound e4"], threat=1, rolls=[FAIL, PASS])
    play(match, "rouse 1", "prowl 1 e5", "roll", "roll")
    assert [one.sanity for one in match.state.investigators] == [8, 7]


def test_a_monster_that_comes_back_in_the_same_turn_does_not():
    match = keepers_turn("e6", game=ALONE, monsters=["hound e4"], threat=1)
    play(match, "rouse 1", "prowl 1 e5", "roll", "prowl 1 e4", "prowl 1 e5")
    assert len(told(match, "horror")) == 1


def test_a_monster_that_comes_back_in_a_later_turn_does():
    match = keepers_turn("e6", game=ALONE, monsters=["hound e5"], threat=1)
    play(match, "rouse 1", "prowl 1 e4", "done", "done", "done", "rouse 1", "prowl 1 e5")
    assert asked(match) == ("test", 1, "will", "horror")


def test_at_no_health_an_investigator_is_eliminated_and_drops_everything():
    dying = {"space": "c3", "health": 2, "items": ["axe", "winder"], "traumas": ["sprain"]}
    match = play(keepers_turn(dying, monsters=["hound c3"]), "done")
    assert (nurse(match).eliminated, nurse(match).space, nurse(match).items) == (True, None, [])
    assert match.state.dropped == {"gallery": ["axe", "winder"]}
    assert (match.state.trauma_discard, asked(match)) == (["sprain"], ("turn", 2))


def test_at_no_sanity_an_investigator_is_insane_for_good():
    match = window({"sanity": 1, "items": ["brandy"]}, hand=["whispers"], rolls=[FAIL])
    play(match, "mythos whispers", "roll", "use brandy")
    assert (nurse(match).insane, nurse(match).sanity, match.to_move) == (True, 0, 1)


def test_healing_stops_at_the_printed_figure():
    assert nurse(play(house({"health": 10, "items": ["bandage"]}), "use bandage")).health == 11
