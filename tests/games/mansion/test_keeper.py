"""The keeper's five steps, hands and windows."""

import pytest

from tests.games.mansion.houses import (
    GAME,
    asked,
    house,
    keepers_turn,
    legal,
    nurse,
    play,
    refused_by,
    states,
    told,
    window,
)

FULL = {
    "mythos": ["whispers", "doubt", "portrait", "lunge"],
    "trauma": ["sprain", "tremor", "panic", "blank"],
}


def test_the_five_steps_come_in_order():
    match = house({"space": "c3", "items": ["axe"]}, "c3", monsters=["hound c3"], time=2)
    play(match, "done", "done", "give axe 1 2", "done", "draw mythos", "done", "strike 2")
    steps = ["gives", "threat", "draws_mythos", "strikes", "time", "event"]
    assert list(dict.fromkeys(event.key for event in match.log if event.key in steps)) == steps


def test_trading_needs_one_space_and_moves_each_item_once():
    game = GAME.tweak(investigators=3)
    team = {"space": "c3", "items": ["axe"]}, {"space": "c3", "items": ["lens"]}, "d3"
    match = play(house(*team, game=game, waiting=[]), "done")
    assert refused_by(match, "give axe 1 3") == "keeper.trade"
    assert legal(play(match, "give axe 1 2")) == ["give lens 2 1", "done"]


@pytest.mark.parametrize("team", [1, 4])
def test_the_keeper_gains_one_threat_per_investigator(team):
    assert play(house(game=GAME.tweak(investigators=team), waiting=[]), "done").state.threat == team


def test_every_keeper_action_costs_threat():
    assert legal(keepers_turn(monsters=["swarm g1"], threat=0)) == ["done"]
    match = play(keepers_turn(threat=4), "summon hound a6")
    assert (match.state.threat, match.state.monster(1).space) == (1, "a6")
    assert match.why_not("summon swarm a1").text() == "That costs 2 threat, and you have less."


def test_the_story_sets_the_price_of_rousing_and_of_drawing():
    story = GAME.knobs.chosen_story.model_dump(mode="json", exclude_defaults=True)
    story["keeper"] |= {"rouse": 2, "draw": 3}
    for move, left in [("rouse 1", 7), ("draw mythos", 6)]:
        match = keepers_turn(game=GAME.tweak(story=story), monsters=["swarm g1"], threat=9)
        assert play(match, move).state.threat == left


def test_summoning_stops_at_the_limit():
    match = keepers_turn(monsters=["swarm a1"] * 5, threat=9)
    assert refused_by(match, "summon swarm a1") == "keeper.actions"


def test_a_monster_moves_once_a_turn_up_to_its_speed_and_ignores_locks():
    match = keepers_turn(monsters=["waxwork d4"], threat=2)
    play(match, "rouse 1", "prowl 1 d3", "prowl 1 d2")
    assert (match.state.monster(1).space, asked(match)) == ("d2", ("spend", 0))
    assert refused_by(match, "rouse 1") == "keeper.actions"


def test_chanting_needs_a_monster_alone_in_the_room_once_a_turn():
    assert "chant" not in legal(keepers_turn(monsters=["swarm a1"], threat=9))
    assert "chant" not in legal(keepers_turn("h2", monsters=["swarm g1"], threat=9))
    match = play(keepers_turn(monsters=["swarm g1"], threat=9), "chant")
    assert (match.state.omens, refused_by(match, "chant")) == (1, "keeper.actions")


def test_a_monster_strikes_only_in_its_own_space():
    match = play(keepers_turn("c3", "d3", monsters=["hound c3", "hound e3"]), "done")
    assert [one.health for one in match.state.investigators] == [9, 13]


@pytest.mark.parametrize(("time", "after"), [(1, (0, 2)), (2, (1, 0))])
def test_the_top_event_resolves_when_it_has_enough_time(time, after):
    state = play(keepers_turn(time=time), "done").state
    assert (state.events_resolved, state.time) == after


@pytest.mark.parametrize("deck", FULL)
def test_a_fifth_card_forces_a_discard_of_the_keepers_choice_at_once(deck):
    match = play(keepers_turn(threat=2, **{f"{deck}_hand": FULL[deck]}), f"draw {deck}")
    assert len(legal(match)) == len(legal(match, "discard")) == 5
    hand, _, discards = play(match, f"discard {FULL[deck][1]}").state.cards(deck)
    assert (len(hand), discards, asked(match)) == (4, [FULL[deck][1]], ("spend", 0))


def test_an_empty_deck_is_rebuilt_from_its_discards():
    match = keepers_turn(threat=3, trauma_deck=[], trauma_discard=["sprain", "panic"])
    state = play(match, "draw trauma", "draw trauma").state
    assert (sorted(state.trauma_hand), state.trauma_discard) == (["panic", "sprain"], [])
    assert refused_by(match, "draw trauma") == "keeper.actions"


def windows_in(*moves):
    match, moments = window("e6", hand=["doubt"], piles={"hall": ["nothing"]}), []
    for move in moves:
        if asked(match)[0] == "mythos":
            moments.append(asked(match)[2])
            match.play("pass")
        match.play(move)
    return [*moments, *([asked(match)[2]] if match.state.active == 1 else [])]


def test_a_window_opens_at_the_start_and_after_each_step():
    assert windows_in("move e5", "explore", "move f5") == ["start", "move", "action", "move"]


def test_running_opens_no_extra_window():
    assert windows_in("run", "move e5", "move f5", "move f6") == ["start", "action", "move", "move"]


@pytest.mark.parametrize(("cards", "then"), [(1, "turn"), (2, "mythos")])
def test_a_window_takes_one_card(cards, then):
    match = window(hand=["doubt", "long_hall"], game=GAME.tweak(mythos_per_window=cards))
    assert asked(play(match, "mythos doubt"))[0] == then


def test_being_asked_does_not_give_the_hand_away():
    match = window(hand=["lost_hour"], threat=1)
    assert (legal(match), refused_by(match, "mythos lost_hour")) == (["pass"], "mythos.window")


def test_the_keeper_is_not_asked_when_all_can_see_that_no_card_can_be_played():
    assert window(hand=["doubt"], threat=0).to_move == window(hand=[]).to_move == 1


def test_no_mythos_card_in_the_keepers_own_turn():
    match = keepers_turn(monsters=["hound c3"], mythos_hand=["doubt"], threat=5)
    assert refused_by(match, "mythos doubt") == "mythos.not_own_turn"
    assert refused_by(play(match, "rouse 1"), "mythos doubt") == "mythos.not_own_turn"


def test_a_trauma_card_follows_a_loss_of_its_own_kind():
    match = keepers_turn("c3", monsters=["hound c3"], trauma_hand=["sprain", "tremor", "deep_cut"])
    play(match, "done")
    assert refused_by(match, "trauma tremor") == "trauma.play"
    play(match, "trauma sprain")
    assert (nurse(match).traumas, len(told(match, "trauma")), match.to_move) == (["sprain"], 1, 1)


def anything(original, state, move):
    return True


FREE = GAME.override("keeper.actions", allows=anything).override("turn.steps", allows=anything)
FREE = FREE.override("keeper.trade", allows=anything)


@pytest.mark.parametrize(
    ("first", "again", "then"),
    [
        ([], ["move d3", "move c3"], ("turn", 2)),
        ([], ["run"], ("turn", 2)),
        (["done", "done"], ["give axe 1 2", "give axe 2 1"], ("spend", 0)),
        (["done", "done", "done"], ["summon swarm a1"], ("order", 1)),
    ],
)
def test_a_house_rule_that_makes_a_move_free_cannot_make_a_turn_endless(first, again, then):
    match = play(house({"space": "c3", "items": ["axe"]}, "c3", game=FREE), *first)
    state = match.state
    *before, last = (again * 100)[:100]
    for move in before:
        state.apply(move)
    assert state.asked == asked(match)
    state.apply(last)
    assert state.asked == then


@pytest.mark.parametrize("seed", range(3))
def test_greedy_never_needs_that_limit_when_the_keeper_may_do_anything(seed):
    free = GAME.override("keeper.actions", allows=anything)
    assert all(state.taken < 50 for state in states(free.start(seed).state, seed))
