"""Exploring, other actions, attacks, evading and attribute tests."""

import pytest

import boardkit as bk
from tests.games.mansion.houses import (
    FAIL,
    GAME,
    PASS,
    asked,
    house,
    legal,
    nurse,
    play,
    refused_by,
    told,
)


@pytest.mark.parametrize("space", ["c3", "f3", "d4"])
def test_exploring_from_any_space_turns_up_every_card(space):
    match = play(house(space, piles={"gallery": ["axe", "nothing", "lens"]}), "explore")
    assert (nurse(match).items, match.state.piles["gallery"]) == (["axe", "lens"], [])


def test_an_empty_room_cannot_be_explored():
    assert refused_by(house("c3", piles={"gallery": []}), "explore") == "action.explore"


def test_an_obstacle_stops_exploring_until_it_is_met():
    game, pile = GAME.tweak(action_steps=2), ["axe", "obstacle", "lens"]
    match = house("g1", game=game, piles={"tower": pile}, rolls=[FAIL, PASS])
    play(match, "explore", "roll")
    assert (nurse(match).items, match.state.obstacles) == (["axe"], ["tower"])
    play(match, "explore", "roll")
    assert (nurse(match).items, match.state.obstacles) == (["axe", "lens"], [])


@pytest.mark.parametrize(("items", "clues"), [([], []), (["tiny_key"], ["plate"])])
def test_an_obstacle_can_ask_for_a_key(items, clues):
    assert play(house({"space": "c5", "items": items}), "explore").state.clues == clues


def test_an_obstacle_can_be_a_puzzle():
    match = play(house("a1", puzzles={"study": [1, 2, 3, 4, 0, 5]}), "explore", "press 6")
    assert match.state.clues == ["diary"]


def test_running_gives_a_third_step():
    assert nurse(play(house("e6"), "run", "move e5", "move e4", "move e3")).space == "e3"


def test_a_dropped_item_is_found_by_exploring():
    match = house({"space": "e6", "items": ["axe"]}, "f5", piles={"hall": []})
    play(match, "drop axe", "done", "explore")
    assert [one.items for one in match.state.investigators] == [[], ["axe"]]


def test_only_a_held_item_with_a_use_can_be_used():
    match = house({"items": ["axe"]})
    assert refused_by(match, "use axe") == refused_by(match, "use brandy") == "action.other"


def armed(**position):
    holder = {"space": "c3", "items": ["knife", "pistol"]}
    return house(holder, monsters=["hound c3", "hound f4", "hound b3"], **position)


def test_melee_reaches_the_space_and_the_rest_the_room():
    assert legal(armed(), "attack") == [
        *("attack 1 knife", "attack 1 pistol", "attack 1 hands", "attack 2 pistol")
    ]
    assert refused_by(armed(), "attack 3 pistol") == "action.attack"


def test_a_knob_takes_the_original_literally():
    assert len(legal(armed(game=GAME.tweak(attack_anywhere=True)), "attack")) == 9


def test_wounds_add_up_until_the_monster_is_slain():
    match = armed(game=GAME.tweak(action_steps=3), rolls=[FAIL, PASS, PASS])
    assert play(match, "attack 1 knife", "roll").state.monster(1).wounds == 0
    assert play(match, "attack 1 knife", "roll").state.monster(1).wounds == 2
    state = play(match, "attack 1 hands", "roll").state
    assert ([monster.number for monster in state.monsters], state.slain) == ([2, 3], ["hound"])


@pytest.mark.parametrize("move", ["move d3", "explore", "run", "drop knife"])
def test_all_but_an_attack_needs_an_evade_test(move):
    assert asked(play(armed(), move)) == ("test", 1, "agility", "evade")


def test_an_attack_needs_no_evade_test():
    assert asked(play(armed(), "attack 2 pistol")) == ("test", 1, "agility", "attack")


def test_a_monster_elsewhere_in_the_room_need_not_be_evaded():
    assert nurse(play(house("c3", monsters=["hound d3"]), "move c4")).space == "c4"


def test_each_monster_is_evaded_once_a_turn_and_strikes_on_a_failure():
    match = house("c3", monsters=["hound c3", "swarm c3"], rolls=[FAIL, PASS])
    play(match, "run", "roll", "roll", "move d3")
    assert (nurse(match).health, nurse(match).space) == (9, "d3")


def test_a_fatal_evade_ends_the_turn():
    match = house({"space": "c3", "health": 1}, monsters=["hound c3"], rolls=[FAIL])
    assert asked(play(match, "move d3", "roll")) == ("turn", 2)


def passing_faces(investigator, roll="roll", game=GAME):
    def hits(face):
        match = house(
            {"space": "c3", **investigator}, game=game, monsters=["warden c3"], rolls=[face]
        )
        return play(match, "attack 1 hands", roll).state.last_roll.passed

    return [face for face in range(1, game.knobs.die_sides + 1) if hits(face)]


def test_a_roll_of_at_most_the_attribute_passes():
    assert passing_faces({}) == [1, 2, 3, 4]


def test_a_skill_point_adds_luck():
    assert passing_faces({}, "roll skill") == [1, 2, 3, 4, 5, 6]
    match = play(house({"space": "c3", "skill": 1}, monsters=["hound c3", "hound c3"]), "run")
    assert refused_by(play(match, "roll skill"), "roll skill") == "test.attribute"


def test_a_one_always_passes_and_a_ten_always_fails():
    assert passing_faces({"stun": 1}, game=GAME.tweak(stun_penalty=9)) == [1]
    assert passing_faces({"items": ["crowbar"] * 9}) == list(range(1, 10))


def roll_again_if_failed(original, state, move):
    original(state, move)
    if not state.passed:
        original(state, move)


@pytest.mark.parametrize("investigator", [{}, {"stun": 2}, {"items": ["crowbar"] * 9}])
@pytest.mark.parametrize("skill", [False, True])
@pytest.mark.parametrize("game", [GAME, GAME.tweak(die_sides=6, stun_penalty=1)], ids=repr)
def test_the_exact_odds_agree_with_rolling_every_face(investigator, skill, game):
    passing = passing_faces(investigator, "roll skill" if skill else "roll", game)
    match = house(investigator, game=game, rolls=[1])
    assert game.odds.test(match, 1, "strength", skill=skill) == len(passing) / game.knobs.die_sides


def test_the_exact_odds_agree_with_simulated_rolls():
    state = play(house({"space": "c3", "stun": 1}, monsters=["hound c3"]), "run").state
    samples = [state.sample(1, seed) for seed in range(1000)]
    for sample in samples:
        sample.apply("roll")
    odds = GAME.odds.test(state, 1, "agility")
    assert odds == 0.5
    assert sum(sample.last_roll.passed for sample in samples) / 1000 == pytest.approx(
        odds, abs=0.05
    )


def test_the_exact_odds_follow_a_house_rule():
    game = GAME.override("test.attribute", effect=roll_again_if_failed)
    assert game.odds.test(house(game=game), 1, "will") == pytest.approx(1 - 0.3**2)


@pytest.mark.parametrize(
    ("args", "message"),
    [((0, "will"), "Give an investigator's seat"), ((1, "wil"), 'Did you mean "will"')],
)
def test_odds_of_nothing_are_refused(args, message):
    with pytest.raises(bk.BoardkitError, match=message):
        GAME.odds.test(house(), *args)


def test_the_log_gives_the_roll_and_what_was_needed():
    (rolled,) = told(play(armed(rolls=[8]), "attack 1 knife", "roll"), "rolls")
    assert (rolled["face"], rolled["needed"], rolled["passed"]) == (8, 7, False)


def test_the_blow_after_a_failed_evade_cites_the_rule_on_evading():
    match = play(house("c3", monsters=["hound c3"], rolls=[FAIL]), "run", "roll")
    cited = {str(event): event.clause for event in match.log}
    assert cited["Hound 1 strikes Nurse."] == "evade.required"
