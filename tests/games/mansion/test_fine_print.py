"""Rulings at the edges: later seats, larger amounts, nothing left, and too much."""

import pytest

from boardkit.games.mansion import puzzles
from boardkit.games.mansion.chapters.ending import keeper_goal_is_met
from boardkit.games.mansion.story import KeeperGoal
from tests.games.mansion.houses import (
    CLUES,
    FAIL,
    GAME,
    PASS,
    asked,
    house,
    keepers_turn,
    legal,
    nurse,
    play,
    refused_by,
    told,
    window,
)

FOUR = GAME.tweak(investigators=4)


# Tests, stun and attacks.


@pytest.mark.parametrize(
    ("stun", "skill", "odds"), [(0, False, 0.7), (0, True, 0.9), (2, False, 0.5)]
)
def test_the_chance_of_a_test(stun, skill, odds):
    assert GAME.odds.test(house({"stun": stun}), 1, "agility", skill=skill) == odds


def test_the_highest_face_fails_however_small_the_die():
    game = GAME.tweak(die_sides=4)
    assert game.odds.test(house(game=game), 1, "agility") == 0.75


def test_skill_points_go_one_at_a_time():
    match = play(house({"space": "c3", "skill": 5}, monsters=["hound c3"]), "run", "roll skill")
    assert nurse(match).skill == 4


def test_a_house_rule_that_waives_the_skill_point_leaves_no_debt():
    free = GAME.override("test.attribute", allows=lambda original, state, move: True)
    match = house({"space": "c3", "skill": 0}, game=free, monsters=["hound c3"])
    assert nurse(play(match, "run", "roll skill")).skill == 0


def test_the_keeper_is_one_side_and_the_whole_team_the_other():
    state = house("a1", "a1").state
    assert [list(state.side(seat)) for seat in range(3)] == [[0], [1, 2], [1, 2]]


@pytest.mark.parametrize(("tokens", "counted"), [(1, []), (2, [1]), (3, [1])])
def test_the_log_explains_only_a_stack_of_stun_tokens(tokens, counted):
    match = play(house({"space": "c3", "stun": tokens}, monsters=["hound c3"]), "run", "roll")
    assert [event["counted"] for event in told(match, "stun_counted")] == counted


def test_a_stun_counts_outside_one_s_own_turn():
    for stunned in (1, 2):
        state = house(*[{"stun": 1}] * 2, to_move=3 - stunned, began_stunned=False).state
        assert GAME.odds.test(state, stunned, "will") == 0.5


def test_a_stun_never_adds_steps_and_goes_one_token_at_a_time():
    match = house({"stun": 5}, game=GAME.tweak(stunned_steps=4))
    assert (match.state.steps, nurse(play(match, "done")).stun) == (2, 4)


@pytest.mark.parametrize(("team", "health"), [(1, 7), (3, 19), (4, 25)])
def test_a_warden_s_health_grows_with_the_team(team, health):
    game = GAME.tweak(investigators=team, bare_hands_damage=3)
    match = house("c3", game=game, monsters=["warden c3"], rolls=[PASS])
    (hit,) = told(play(match, "attack 1 hands", "roll"), "hits")
    assert hit["left"] == health - 3


def test_more_damage_than_health_slays_and_the_others_stay_evaded():
    monsters, game = ["hound c3", "swarm c3", "hound c3"], GAME.tweak(action_steps=2)
    armed = {"space": "c3", "items": ["axe"]}
    match = house(armed, game=game, monsters=monsters, evaded=[1, 2, 3], rolls=[PASS])
    state = play(match, "attack 2 axe", "roll").state
    assert (state.slain, state.evaded, told(match, "hits")[0]["left"]) == (["swarm"], [1, 3], 0)


def test_one_obstacle_gives_way_and_the_others_stay():
    scene = {"obstacles": ["kitchen", "study", "tower"], "puzzles": {"study": [1, 2, 3, 4, 0, 5]}}
    match = play(house("a1", **scene), "explore", "press 6")
    assert match.state.obstacles == ["kitchen", "tower"]


def test_an_attempt_at_a_puzzle_counts_down_to_its_last_move():
    match = play(house({"space": "h5", "items": ["lens"]}), "move h4", *["press 1"] * 5)
    assert [event["left"] for event in told(match, "presses")] == [4, 3, 2, 1, 0]
    assert asked(match) == ("turn", 1)


@pytest.mark.parametrize(
    ("cell", "can"), [(-1, False), (0, False), (1, True), (9, True), (10, False)]
)
def test_only_a_cell_of_the_puzzle_can_be_pressed(cell, can):
    assert puzzles.can_press([0] * 9, cell) == can


def test_a_lock_does_not_hold_someone_who_is_inside():
    assert nurse(play(house("d2", locks={"library": "face_down"}), "move d1")).space == "d1"


# The keeper's turn.


@pytest.mark.parametrize(("each", "team", "gained"), [(3, 2, 6), (2, 3, 6), (0, 4, 0)])
def test_threat_is_so_much_for_each_investigator_living_or_not(each, team, gained):
    game = GAME.tweak(threat_per_investigator=each, investigators=team)
    match = house({}, {"health": 0}, game=game, waiting=[], threat=1)
    assert play(match, "done").state.threat == 1 + gained


def test_time_left_over_goes_to_the_next_event():
    state = play(keepers_turn(time=5, game=GAME.tweak(time_per_round=5)), "done").state
    assert (state.events_resolved, state.time) == (1, 7)


def test_a_monster_takes_each_step_of_its_speed():
    match, left = play(keepers_turn(monsters=["hound c3"], threat=1), "rouse 1"), []
    for space in ("d3", "e3", "f3"):
        left.append(asked(match)[-1])
        match.play(f"prowl 1 {space}")
    assert (left, asked(match)) == ([3, 2, 1], ("spend", 0))


def test_the_keeper_chooses_among_all_who_share_the_monster_s_space():
    match = play(keepers_turn("c3", "a1", "c3", "c3", game=FOUR, monsters=["hound c3"]), "done")
    assert legal(match) == ["strike 1", "strike 3", "strike 4"]
    assert [one.health for one in play(match, "strike 3").state.investigators] == [11, 13, 9, 10]


def test_the_lowest_living_seat_enters_a_trade_of_any_number():
    holder = {"space": "c3", "items": ["axe", "axe"]}
    match = play(house({"health": 0}, holder, "c3", "c3", game=FOUR, waiting=[]), "done")
    assert asked(match) == ("trade", 2)
    assert legal(play(match, "give axe 2 4")) == ["give axe 2 3", "give axe 2 4", "done"]


@pytest.mark.parametrize("giver", [0, 1])
def test_no_trade_reaches_another_space_in_either_direction(giver):
    team = [{"space": space, "items": ["axe"]} for space in ("a1", "h6")]
    match = play(house(*team, "a1", "h6", game=FOUR, waiting=[]), "done")
    assert refused_by(match, f"give axe {1 + giver} {2 - giver}") == "keeper.trade"


@pytest.mark.parametrize("seat", [2, 3, 4])
def test_a_mythos_card_falls_on_whose_turn_it_is(seat):
    match = house(game=FOUR, to_move=seat, mythos_hand=["doubt"], threat=5)
    state = play(match, "run", "mythos doubt").state
    assert [one.seat for one in state.investigators if one.skill == 2] == [seat]


def test_a_window_counts_its_cards_and_each_is_paid_for():
    hand = ["doubt", "long_hall", "lost_hour", "whispers"]
    match = window(hand=hand, threat=11, game=GAME.tweak(mythos_per_window=3))
    state = play(match, *(f"mythos {card}" for card in hand[:3])).state
    assert (state.asked, state.threat) == (("turn", 1), 5)


@pytest.mark.parametrize(("deck", "held"), [("mythos", 3), ("trauma", 1)])
def test_each_hand_has_its_own_limit(deck, held):
    game = GAME.tweak(mythos_limit=3, trauma_limit=1)
    match = play(keepers_turn(game=game, threat=9), *[f"draw {deck}"] * held)
    assert asked(match) == ("spend", 0)
    assert asked(play(match, f"draw {deck}")) == ("discard", 0, deck)


def test_discards_stay_where_they_are_while_the_deck_lasts():
    match = keepers_turn(threat=1, trauma_deck=["blank"], trauma_discard=["sprain"])
    state = play(match, "draw trauma").state
    assert (state.trauma_hand, state.trauma_discard) == (["blank"], ["sprain"])


@pytest.mark.parametrize(("cause", "card"), [("whispers", "sprain"), ("loose_board", "tremor")])
def test_no_trauma_window_opens_when_no_unseen_card_fits_the_loss(cause, card):
    match = window(hand=[cause], trauma_hand=[card], trauma_deck=[], rolls=[FAIL])
    assert asked(play(match, f"mythos {cause}", "roll")) == ("turn", 1)


def test_eliminating_one_investigator_leaves_the_turns_of_the_others():
    team = {}, {"space": "c3", "health": 1}, {}, {}
    match = house(*team, game=FOUR, to_move=2, monsters=["hound c3"], rolls=[FAIL])
    assert legal(play(match, "run", "roll")) == ["next 1", "next 3", "next 4"]


def test_a_new_turn_forgets_the_last():
    past = {"evaded": [1], "barred": ["library"], "horrified": [2], "chanted": True, "taken": 9}
    state = play(house(monsters=["hound a1"], extra_steps=1, **past), "done").state
    assert not any(getattr(state, key) for key in [*past, "extra_steps"])
    assert (state.turn, state.round, state.steps, state.actions) == (2, 1, 2, 1)


# The end.

SANE, INSANE, GONE = {}, {"sanity": 0}, {"health": 0}


@pytest.mark.parametrize(
    ("goal", "team", "omens", "met"),
    [
        ({}, [INSANE, GONE, INSANE], 9, False),
        ({"omens": 3}, [SANE], 2, False),
        ({"omens": 3}, [SANE], 3, True),
        ({"omens": 3}, [SANE], 4, True),
        ({"insane": 50}, [SANE, INSANE, SANE], 0, False),
        ({"insane": 50}, [SANE, INSANE, GONE, SANE], 0, True),
        ({"insane": 50}, [SANE, INSANE, INSANE], 0, True),
        ({"insane": 51}, [SANE, INSANE], 0, False),
        ({"insane": 100}, [INSANE, INSANE, GONE, SANE], 0, False),
        ({"eliminated": 50}, [INSANE, INSANE], 0, False),
        ({"eliminated": 50}, [SANE, GONE, SANE], 0, False),
        ({"eliminated": 50}, [SANE, GONE, GONE, SANE], 0, True),
        ({"eliminated": 50}, [SANE, GONE, GONE], 0, True),
        ({"eliminated": 51}, [SANE, GONE], 0, False),
        ({"eliminated": 100}, [SANE, GONE, GONE], 0, False),
        ({"omens": 3, "insane": 50}, [SANE, INSANE], 2, False),
        ({"omens": 3, "insane": 50}, [SANE, SANE], 3, False),
        ({"omens": 3, "insane": 50}, [SANE, INSANE], 3, True),
    ],
)
def test_a_keeper_s_goal_needs_every_part_and_a_share_is_rounded_up(goal, team, omens, met):
    game = GAME.tweak(investigators=len(team))
    state = house(*team, game=game, omens=omens, objective="last_second").state
    assert keeper_goal_is_met(state, KeeperGoal(**goal)) == met


def test_the_log_tells_a_wiped_out_team_from_a_lost_objective():
    for other, wiped_out in [(GONE, True), ("a1", False)]:
        scene = {
            "monsters": ["swarm e6"],
            "objective": "last_second" if wiped_out else "spare_parts",
        }
        match = play(keepers_turn({"health": 1}, other, **scene), "done")
        assert [event["wiped_out"] for event in told(match, "keeper_wins")] == [wiped_out]
        assert told(match, "tie") == []


def test_clues_may_be_found_in_any_order_and_each_points_to_the_next():
    hideouts = {"letter": "parlour", "drawing": "cellar", "diary": "tower"}
    match = play(house("g1", hideouts=hideouts, piles={"tower": ["diary"]}), "explore")
    assert (match.state.clues, match.state.revealed) == (["diary"], False)
    assert match.state.leads == {"letter": "parlour", "diary": "tower", CLUES[3]: "kitchen"}


@pytest.mark.parametrize(("in_room", "evaded"), [(False, []), (True, [1])])
def test_a_monster_across_the_room_is_evaded_only_under_the_knob(in_room, evaded):
    game = GAME.tweak(evade_in_room=in_room)
    match = play(house("e4", game=game, monsters=["hound c3", "swarm e5"]), "run")
    assert [event["number"] for event in told(match, "must_evade")] == evaded
    assert asked(match)[0] == ("test" if in_room else "turn")
