import pytest

from tests.games.garden.mazes import (
    GAME,
    asked,
    finish_turn,
    hero,
    legal,
    maze,
    play,
    refused_by,
    roll,
)


def temple(deity="athena", **more):
    return play(maze(temples={"d2": deity}, **more), "go north")


def test_a_temple_offers_its_trials_to_whoever_enters():
    assert legal(temple()) == ["try riddle", "try loom", "offer", "leave"]
    assert refused_by(temple(), "try duel") == "temple.trial"
    other = play(maze(temples={"d6": "athena"}, to_move=1), "go south")
    assert asked(other) == ("temple", 1)


def test_one_attempt_for_each_entry():
    match = roll(temple(), "trial", "....", "try riddle")
    assert refused_by(match, "try riddle") == "temple.trial"
    assert "try riddle" in legal(play(match, "go north", "go south"))


def test_more_attempts_may_be_allowed():
    match = roll(temple(rules={"trial_attempts": 2}), "trial", "....", "try riddle")
    assert asked(match) == ("temple", 0)
    assert asked(roll(match, "trial", "....", "try riddle")) == ("walk", 0)


def test_each_reward_once_for_each_hero():
    match = play(roll(temple(), "trial", "**..", "try riddle"), "go north", "go south")
    assert legal(match, "try") == ["try loom"]
    assert refused_by(match, "try riddle") == "temple.trial"
    assert "try riddle" in legal(temple(rival={"passed": ["riddle"]}))


def test_an_offering_uses_up_the_seal_and_gives_one_reroll():
    match = play(temple(), "offer")
    assert (hero(match).seal, hero(match).altar) == ("offered", "athena")
    assert refused_by(match, "offer") == "seal.offering"
    assert legal(roll(match, "trial", "*...", "try riddle")) == ["reroll", "accept"]
    assert hero(roll(match, "trial", "*", "reroll")).passed == ["riddle"]


@pytest.mark.parametrize(("rerolls", "then"), [(1, "walk"), (2, "reroll")])
def test_the_rerolls_are_counted(rerolls, then):
    match = temple(me={"altar": "athena"}, rules={"rerolls": rerolls})
    roll(roll(match, "trial", "....", "try riddle"), "trial", "*", "reroll")
    assert asked(match) == (then, 0)


def test_the_dice_may_be_kept():
    match = play(roll(temple(me={"altar": "athena"}), "trial", "*...", "try riddle"), "accept")
    assert (hero(match).passed, asked(match)) == ([], ("walk", 0))


def test_no_reroll_without_an_offering_or_after_a_success():
    assert asked(roll(temple(), "trial", "*...", "try riddle")) == ("walk", 0)
    assert asked(roll(temple(me={"altar": "ares"}), "trial", "**..", "try riddle")) == ("walk", 0)


@pytest.mark.parametrize(
    ("everywhere", "altar", "helps"),
    [(True, "ares", True), (False, "ares", False), (False, "athena", True)],
)
def test_where_an_offering_helps(everywhere, altar, helps):
    rules = {"offering_everywhere": everywhere}
    match = roll(temple(me={"altar": altar}, rules=rules), "trial", "*...", "try riddle")
    assert (asked(match)[0] == "reroll") == helps
    below = roll(in_hades(altar=altar, rules=rules), "hades", "*..", "challenge")
    assert (asked(below)[0] == "reroll") == everywhere


# Hades' sheet is a temple's.


def in_hades(rules=None, well=None, **me):
    return maze(me={"at": "hades", **me}, drawn=None, rules=rules, well=well)


def freed(**more):
    return roll(in_hades(**more), "hades", "**.", "challenge")


def test_a_hero_in_hades_places_a_tile_and_then_challenges():
    match = maze(me={"at": "hades"}, drawn="cross")
    assert legal(play(match, "place a7 0")) == ["challenge"]
    assert refused_by(match, "go north") == "hades.challenge"


@pytest.mark.parametrize(("mercy", "dice"), [(1, 4), (2, 5), (0, 3)])
def test_each_failure_brings_another_die(mercy, dice):
    match = roll(in_hades(rules={"hades_mercy": mercy}), "hades", "*..", "challenge")
    assert (hero(match).at, match.to_move) == ("hades", 1)
    play(finish_turn(match), "place g1 0", "challenge")
    assert len(match.state.attempt.dice) == dice


def test_the_challenge_follows_its_knobs():
    match = roll(in_hades(rules={"hades_dice": 1, "hades_stars": 1}), "hades", "*", "challenge")
    assert (match.state.attempt.dice, asked(match)) == ((6,), ("return", 0))


def test_a_reroll_can_free_a_hero():
    match = roll(roll(in_hades(altar="ares"), "hades", "*..", "challenge"), "hades", "*", "reroll")
    assert asked(match) == ("return", 0)


def test_a_hero_returns_with_full_life_no_items_and_one_amber_fewer():
    match = play(freed(items=["spear"], amber=[1, 3], failures=0), "return entrance")
    me = hero(match)
    assert (me.at, me.life, me.items, match.state.discard) == ("d1", 4, [], ["spear"])
    assert (len(me.amber), sorted(me.amber + me.lost), match.to_move) == (1, [1, 3], 1)
    assert [match.view(seat)["heroes"][0]["lost"] for seat in (0, 1)] == [me.lost, ["?"]]


def test_hades_takes_the_amber_at_random():
    position = freed(amber=[1, 2, 3]).position()
    matches = [play(GAME.start(seed, position), "return entrance") for seed in range(20)]
    assert {hero(match).lost[0] for match in matches} == {1, 2, 3}


@pytest.mark.parametrize(("toll", "left"), [(0, 2), (2, 0), (5, 0)])
def test_hades_takes_no_more_than_there_is(toll, left):
    match = play(freed(amber=[1, 3], rules={"hades_toll": toll}), "return entrance")
    assert len(hero(match).amber) == left


def test_the_well_is_a_second_way_back():
    assert refused_by(freed(), "return well") == "hades.return"
    assert legal(freed(well="d4")) == ["return entrance", "return well"]
    assert hero(play(freed(well="d4"), "return well")).at == "d4"


def test_the_well_may_be_the_only_way_back():
    assert legal(freed(well="d4", rules={"choose_return": False})) == ["return well"]
    assert legal(freed(rules={"choose_return": False})) == ["return entrance"]


def test_a_hero_may_be_allowed_to_move_on():
    match = play(freed(rules={"move_after_hades": True}), "return entrance")
    assert (asked(match), match.state.steps) == (("walk", 0), 3)


def test_a_second_offering_by_house_rule_ends_the_visit():
    house = GAME.override("seal.offering", allows=lambda original, state, move: True)
    match = play(maze(temples={"d2": "athena"}, game=house), "go north", "offer")
    assert asked(match) == ("temple", 0)
    assert asked(play(match, "offer")) == ("walk", 0)
