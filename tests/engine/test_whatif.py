import pytest

import boardkit as bk
from tests.duel import GAME, duel
from tests.shared.playing import played

MOVES = ("learn air", "learn earth", "cast water 1 fire", "discard theft")


def test_a_refused_move_is_the_first_difference():
    found = duel(*MOVES).what_if(GAME.tweak(forced_meditation=True))
    assert (found.step, found.clause, found.match.step) == (4, "action.meditate", 3)
    assert "must meditate" in str(found.refusal)


def test_a_changed_effect_is_the_first_difference_and_the_replay_goes_on():
    def destroys(original, state, mage, element, spell):
        state.destroy(mage, element)

    match = duel(*MOVES)
    found = match.what_if(GAME.override("spell.on_pure", effect=destroys))
    assert (found.step, found.clause, found.match.step) == (3, "spell.on_pure", 4)
    assert match == duel(*MOVES)


def test_of_two_changes_the_one_that_acted_is_blamed():
    found = duel(*MOVES).what_if(GAME.tweak(hand_size=4, clairvoyance_cards=1), start=2)
    assert (found.step, found.clause) == (3, "turn.draw")


def test_a_rule_that_only_permits_more_shows_as_another_choice():
    house = GAME.override("action.learn", allows=lambda original, state, move: True)
    found = duel("discard air", "discard theft", "discard ward").what_if(GAME.tweak(max_turns=99))
    assert (found.step, found.choice) == (None, None)
    house = house.override("turn.pass", allows=lambda original, state, move: True)
    found = duel(*MOVES).what_if(house)
    assert (found.step, found.choice) == (None, 0)


def test_a_set_up_knob_restarts_the_match():
    match, three = played(GAME, 4, 6), GAME.tweak(players=3)
    with pytest.raises(bk.KnobError, match="players acts at set-up, so it restarts"):
        match.what_if(three, start=2)
    assert (match.what_if(three).step, match.what_if(three).clause) == (0, "setup.element")


def test_rigs_and_edits_are_replayed():
    match = duel()
    match.rig("grimoire", "water")
    match.edit(match.position() | {"discard": ["ward"]})
    match.play("learn air")
    assert match.what_if(GAME).match.position() == match.position()


def test_a_what_if_saves_and_reopens_without_a_notice(tmp_path):
    replay = duel(*MOVES).what_if(GAME.tweak(hand_size=4), start=2).match
    replay.save(tmp_path / "m.json")
    assert bk.open_match(tmp_path / "m.json").notices == []


@pytest.mark.parametrize("arguments", [({"hand_size": 4},), (GAME, 9), (GAME, "2")])
def test_senseless_arguments_are_refused(arguments):
    with pytest.raises(bk.BoardkitError):
        duel(*MOVES).what_if(*arguments)


def test_a_knob_that_changes_nothing_is_not_blamed():
    garden = bk.load("garden")
    match = played(garden, 3, 60, skill=1)
    alone = match.what_if(garden.tweak(die_faces=8))
    both = match.what_if(garden.tweak(die_faces=8, heroes_fight=True))
    assert alone.clause and (both.step, both.clause) == (alone.step, alone.clause)


def test_a_match_that_changed_rules_on_the_way_is_compared_from_there():
    replay = duel(*MOVES).what_if(GAME.tweak(hand_size=4), start=2).match
    assert replay.what_if(replay.game).step is None


def test_a_branch_from_before_the_change_of_rules_is_compared_from_its_fork():
    replay = duel(*MOVES).what_if(GAME.tweak(hand_size=4), start=3).match
    replay.goto(1)
    replay.play("discard earth")
    found = replay.what_if(GAME)
    assert (found.step, found.clause) == (2, "turn.draw")
