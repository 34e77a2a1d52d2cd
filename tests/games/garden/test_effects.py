"""What cards do and how fights go, at the edges: larger amounts, nothing left, and too much."""

import pytest

from tests.games.garden.mazes import (
    AVENUE,
    GAME,
    asked,
    clash,
    draw,
    fight,
    hero,
    legal,
    maze,
    play,
    roll,
    told,
)


def event(does, game=GAME, **more):
    return draw("omen", game=game.invent("omen", does=does), **more)


# Effects.


@pytest.mark.parametrize(("life", "amount", "healed"), [(4, 2, 0), (3, 9, 1), (1, 2, 2), (2, 5, 2)])
def test_healing_stops_at_the_starting_life(life, amount, healed):
    assert hero(event({"heal": amount}, me={"life": life})).life == life + healed


def test_healing_follows_the_knob_for_life():
    assert hero(event({"heal": 9}, me={"life": 3}, rules={"hero_life": 8})).life == 8


def test_a_wound_takes_no_more_life_than_there_is():
    assert "Hero 1 loses 2 VIT." in told(event({"wound": 5}, me={"life": 2}))


def test_a_hero_whom_a_character_s_card_fells_does_not_fight_it():
    game = GAME.invent("imp", kind="character", attack=1, does={"wound": 9})
    match = draw("imp", game=game)
    assert (hero(match).at, match.state.fight, asked(match)) == ("hades", None, ("place", 1))


@pytest.mark.parametrize(("quarters", "openings"), [(1, "esw"), (2, "nsw"), (3, "new"), (5, "esw")])
def test_a_tile_is_turned_by_quarters(quarters, openings):
    match = event({"turn_tile": quarters}, tiles=AVENUE | {"d2": "nes"})
    assert match.state.tiles["d2"] == openings
    assert f"The tile on d2 turns {90 * quarters}° clockwise." in told(match)


def test_an_entrance_is_never_turned():
    game = GAME.invent("omen", does={"turn_tile": 1})
    match = maze(me={"at": "d2"}, mysteries=["d1"], game=game)
    match.rig("deck", "omen")
    assert play(match, "go south").state.tiles["d1"] == "new"


def test_passages_open_north_first_and_then_clockwise():
    match = event({"passages": 2}, tiles={"d2": "s", "d3": "n", "c2": "n", "e2": "n"})
    assert match.state.passages == ["d2-d3", "d2-e2"]


def test_a_card_can_give_several_items_and_several_tiles():
    assert len(hero(event({"item": 2})).items) == 2
    match = event({"tile": 2})
    assert asked(play(match, "place a7 0")) == ("place", 0)
    assert asked(play(match, "place b7 0")) == ("place", 1)


def test_several_ambers_are_gained_from_the_top_and_lost_at_once():
    match = event({"amber": 2}, amber={}, reserve=[3, 1, 2])
    assert (hero(match).amber, match.state.reserve) == ([3, 1], [2])
    assert "The reserve has no amber left." not in told(event({"amber": 2}, reserve=[3, 1]))
    robbed = hero(event({"lose_amber": 2}, me={"amber": [1, 2, 3]}))
    assert (len(robbed.amber), sorted(robbed.amber + robbed.lost)) == (1, [1, 2, 3])


def test_steps_won_in_the_other_player_s_turn_are_lost():
    game = GAME.invent("hare", kind="character", attack=1, move=1, reward={"steps": 3})
    match = play(maze(game=game, characters={"hare": {"at": "d6"}}), "stop", "lead north")
    assert (clash(match, [3], "*.. .").state.steps, asked(match)) == (0, ("place", 1))


def test_nobody_is_sent_home_to_an_entrance_that_has_fallen():
    ruins = {"rival": {"at": "out"}, "removed": [1], "respite": 2}
    match = play(maze(me={"at": "d3"}, temples={"d4": "hermes"}, **ruins), "go north")
    assert hero(roll(match, "trial", ".....", "try wager")).at == "d4"


def test_a_hero_who_is_sent_away_meets_nothing_more_on_the_tile():
    game = GAME.invent("imp", kind="character", attack=1, reward={"home": 1})
    things = {"amber": {"d2": 3}, "characters": {"imp": {"at": "d2"}}}
    for feature in ({"mysteries": ["d2"]}, {"temples": {"d2": "ares"}}):
        match = clash(play(maze(game=game, **things, **feature), "go north"), [3], "*.. .")
        assert (hero(match).at, hero(match).amber, match.state.card) == ("d1", [], None)
        assert asked(match) == ("place", 1)


def test_the_numbers_of_several_items_add_up():
    state = maze(me={"items": ["sandals", "thread", "lyre"]}, rival={"items": ["sword"]}).state
    assert [state.values(one) for one in state.heroes] == [(3, 0, 0, 5, 3), (4, 0, 0, 3, 0)]


# Fights.


def test_the_first_player_plays_a_character_that_the_second_hero_meets():
    match = play(maze(characters={"chimera": {"at": "d6"}}, to_move=1), "go south")
    assert "Hero 2 fights Chimera, played by Hero 1." in told(match)
    assert (asked(match), len(legal(match))) == (("split", 1), 4)
    assert (asked(play(match, "split 1")), len(legal(match))) == (("split", 0), 5)
    clash(match, [4], "* .. ***.")
    assert (hero(match, 1).life, match.state.characters["chimera"].life) == (1, 1)


def test_the_second_hero_may_start_the_fight_between_the_two():
    match = maze(me={"at": "d6", "items": ["sword"]}, to_move=1, rules={"heroes_fight": True})
    play(match, "go south", "split 3")
    assert (asked(match), len(legal(match))) == (("split", 0), 5)
    clash(match, [4], "**. *...")
    assert [one.life for one in match.state.heroes] == [2, 3]


@pytest.mark.parametrize("rival", ["d1", "d3"])
def test_heroes_fight_only_on_one_tile(rival):
    match = play(maze(rival={"at": rival}, rules={"heroes_fight": True}), "go north")
    assert asked(match) == ("walk", 0)


@pytest.mark.parametrize(("seat", "at"), [(0, "d2"), (1, "d6")])
def test_a_character_s_split_is_known_only_to_who_plays_it(seat, at):
    heroes = {"me" if seat == 0 else "rival": {"at": at}}
    begun = {"seat": seat, "foe": "chimera", "foe_split": 2}
    match = maze(**heroes, characters={"chimera": {"at": at}}, fight=begun)
    assert [match.view(one)["fight"]["foe_split"] for one in (1 - seat, seat)] == [2, "?"]
    assert {match.state.sample(seat, n).fight.foe_split for n in range(40)} == {0, 1, 2, 3, 4}


def test_defence_dice_are_the_def_and_the_com_that_does_not_attack():
    shown = clash(fight("chimera", me={"items": ["aegis", "labrys"]}), [1, 3], "." * 11).state.clash
    sizes = [(len(t.attack), len(t.defence)) for t in (shown.hero_throw, shown.foe_throw)]
    assert sizes == [(3, 4), (3, 1)]


def test_three_attack_stars_against_two_defence_stars_are_one_wound():
    match = clash(fight("cyclops"), [3, 1], "*** . **")
    assert match.state.characters["cyclops"].life == 2


def test_rounds_are_counted_and_the_last_one_breaks_off_the_fight():
    match, rounds = fight("cyclops", me={"life": 1}, life=1, rules={"combat_rounds": 4}), []
    while match.state.fight:
        rounds.append(clash(match, [0, 0], "... ...").state.clash.round)
    assert rounds == [1, 2, 3, 4]
    assert told(match)[-1] == "Hero 1 and Cyclops break off the fight."


def test_a_fight_that_someone_loses_is_not_broken_off():
    lost = clash(fight("medusa"), [3], "... ****")
    won = clash(fight("medusa", me={"life": 1}), [3], "*.. ....")
    assert "break off" not in " ".join(told(lost) + told(won))
    assert len(hero(won).amber) == 1


def test_only_a_character_with_neither_com_nor_att_can_be_ignored():
    for numbers, first in [({"attack": 1}, "split"), ({"combat": 1}, "split"), ({}, "meet")]:
        game = GAME.invent("imp", kind="character", defence=1, **numbers)
        assert asked(draw("imp", game=game)) == (first, 0)


def test_a_character_is_led_for_each_step_of_its_mov():
    match, left = play(maze(characters={"centaur": {"at": "d2"}}), "stop"), []
    while asked(match)[0] == "lead":
        left.append(match.state.asked[3])
        match.play("lead north")
    assert left == [3, 2, 1]
