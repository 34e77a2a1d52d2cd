"""What cards do, at the edges: larger amounts, nothing left, and too much."""

import pytest

from boardkit.games.mansion.cards import Effect
from boardkit.games.mansion.chapters.effects import affect
from boardkit.games.mansion.sheet import attribute_of
from tests.games.mansion.houses import (
    GAME,
    house,
    keepers_turn,
    nurse,
    play,
    told,
    window,
)


def cursed(does, *investigators, game=GAME, **position):
    """The keeper has played a free card that does this, at the start of the Nurse's turn."""
    game = game.invent("curse", text="A curse.", cost=0, does=does)
    return play(window(*investigators, hand=["curse"], game=game, **position), "mythos curse")


@pytest.mark.parametrize("track", ["stun", "skill"])
@pytest.mark.parametrize(("change", "after"), [(3, 6), (-2, 1), (-5, 0)])
def test_tokens_are_gained_and_lost_but_never_owed(track, change, after):
    assert getattr(nurse(cursed({track: change}, {track: 3})), track) == after


@pytest.mark.parametrize("track", ["threat", "omens"])
@pytest.mark.parametrize(("change", "total"), [(3, 6), (-2, 1), (-5, 0)])
def test_the_keeper_s_tracks_stop_at_nothing_and_the_log_has_the_real_change(track, change, total):
    match = cursed({track: change}, **{track: 3})
    assert told(match, track) == [{"gained": change > 0, "amount": abs(total - 3), "total": total}]


def test_a_track_that_does_not_change_is_not_in_the_log():
    assert told(cursed({"omens": -1}), "omens") == []


@pytest.mark.parametrize(("change", "steps", "extra"), [(3, 5, 3), (-1, 1, 0), (-5, 0, 0)])
def test_steps_that_a_card_gives_are_extra_and_open_no_window(change, steps, extra):
    state = cursed({"steps": change}).state
    assert (state.steps, state.extra_steps) == (steps, extra)


def test_running_twice_adds_up():
    game = GAME.tweak(action_steps=4, run_steps=3)
    state = play(house(game=game), "run", "run").state
    assert (state.steps, state.extra_steps, state.actions) == (8, 6, 2)


def test_steps_are_used_one_at_a_time_and_the_extra_ones_last():
    match, left = play(house("e6", game=GAME.tweak(run_steps=3, action_steps=2)), "run"), []
    for space in ["e5", "f5", "f6", "e6", "e5"]:
        state = play(match, f"move {space}").state
        left.append((state.steps, state.extra_steps))
    assert left == [(4, 3), (3, 3), (2, 2), (1, 1), (0, 0)]


def test_a_card_drops_the_newest_item():
    match = cursed({"drop": True}, {"items": ["axe", "lens", "coin"]})
    assert (nurse(match).items, match.state.dropped) == (["axe", "lens"], {"hall": ["coin"]})
    assert cursed({"drop": True}).state.dropped == {}


@pytest.mark.parametrize(("loss", "most"), [("health", 11), ("sanity", 9)])
def test_the_log_has_what_was_really_regained(loss, most):
    assert [e["amount"] for e in told(cursed({loss: 9}, {loss: 3}), "regains")] == [most - 3]
    assert [e["amount"] for e in told(cursed({loss: 1}, {loss: 3}), "regains")] == [1]
    assert told(cursed({loss: 1}), "regains") == told(cursed({loss: 1}), "loses") == []


def test_the_insane_still_heal_and_go_insane_only_once():
    assert nurse(cursed({"health": 2}, {"health": 3, "sanity": 0})).health == 5
    assert told(cursed({"sanity": -2}, {"sanity": 0}), "insane") == []
    assert not nurse(cursed({"sanity": -2}, {"sanity": 3})).insane


def test_a_blow_takes_no_more_health_than_there_is_and_elimination_ends_a_stun():
    fallen = nurse(cursed({"health": -9}, {"health": 2, "stun": 2}))
    assert (fallen.health, fallen.eliminated, fallen.stun) == (0, True, 0)


@pytest.mark.parametrize(("monsters", "after"), [(1, 2), (2, 2), (3, 3)])
def test_a_card_summons_only_below_the_limit_but_the_story_always_does(monsters, after):
    scene = {"game": GAME.tweak(monster_limit=2), "monsters": ["swarm a1"] * monsters}
    assert len(cursed({"summon": "hound", "at": "h1"}, **scene).state.monsters) == after
    event = play(keepers_turn(events_resolved=2, time=1, **scene), "done")
    assert len(event.state.monsters) == monsters + 1


def test_a_monster_that_a_card_summons_appears_in_its_victim_s_space():
    match = cursed({"summon": "hound"}, "c3", "a1")
    assert [(one.number, one.space) for one in match.state.monsters] == [(1, "c3")]


def test_attributes_add_traits_items_and_trauma_and_are_at_least_one():
    state = house({"items": ["locket", "cane"], "traumas": ["tremor", "panic", "blank"]}).state
    one = state.investigator(1)
    assert [attribute_of(state, one, name) for name in ("will", "luck", "lore")] == [9, 1, 3]
    one.traumas += ["panic"] * 3
    assert attribute_of(state, one, "luck") == 1


def test_a_card_gives_steps_only_to_the_investigator_whose_turn_it_is():
    for match in (house(), keepers_turn()):
        state = match.state
        steps = state.steps
        for one in state.investigators:
            affect(state, one, Effect(steps=1))
        assert state.steps - steps == (state.phase == "investigators")


def test_a_step_that_a_house_rule_allows_is_not_owed():
    free = GAME.override("turn.steps", allows=lambda original, state, move: True)
    state = house("e6", game=free).state
    for space in ["e5", "f5", "f6"]:
        state.apply(f"move {space}")
    assert state.steps == 0


@pytest.mark.parametrize(("start", "to"), [("e4", "e5"), ("e5", "e4")])
def test_entering_a_monsters_room_is_horrid_in_either_direction(start, to):
    lair = {"e5": "f6", "e4": "c3"}[to]
    assert play(house(start, monsters=[f"hound {lair}"]), f"move {to}").state.asked[-1] == "horror"
