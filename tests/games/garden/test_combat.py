import pytest

from tests.games.garden.mazes import (
    GAME,
    asked,
    clash,
    fight,
    hero,
    legal,
    maze,
    play,
    refused_by,
    told,
)


def foe_life(match, name="cyclops"):
    return match.state.characters[name].life


def test_contact_starts_a_fight_and_the_opponent_plays_the_character():
    match = play(maze(characters={"chimera": {"at": "d2"}}), "go north")
    assert (asked(match), len(legal(match, "split"))) == (("split", 0), 4)
    assert refused_by(match, "ignore") == "combat.ignore"
    assert refused_by(match, "split 4") == "combat.split"
    match.play("split 1")
    assert (asked(match), len(legal(match, "split"))) == (("split", 1), 5)


def test_a_character_with_def_only_may_be_ignored_or_attacked():
    match = play(maze(characters={"talos": {"at": "d2"}}), "go north")
    assert legal(match) == ["attack", "ignore"]
    assert asked(play(match, "ignore")) == ("walk", 0)
    match.undo()
    assert asked(play(match, "attack")) == ("split", 0)


def test_a_split_is_secret_until_both_are_in():
    match = play(fight("cyclops"), "split 2")
    assert [match.view(seat)["fight"]["hero_split"] for seat in (0, 1, None)] == [2, "?", "?"]
    assert (match.played(1), told(match, 1)) == (["split ?"], ["Hero 1 splits the dice in secret."])
    assert {match.state.sample(1, seed).fight.hero_split for seed in range(40)} == {0, 1, 2, 3}
    shown = play(match, "split 3").view(None)["clash"]
    assert (shown["hero_throw"]["split"], shown["foe_throw"]["split"]) == (2, 3)


def test_att_dice_only_attack_and_def_dice_only_defend():
    shown = play(fight("medusa", me={"items": ["labrys", "shield"]}), "split 0").state.clash
    sizes = [(len(t.attack), len(t.defence)) for t in (shown.hero_throw, shown.foe_throw)]
    assert sizes == [(2, 4), (4, 0)]


@pytest.mark.parametrize(("stars", "life"), [(1, 2), (2, 1), (3, 0)])
def test_the_stars_are_the_highest_faces(stars, life):
    match = fight("cyclops", rules={"star_faces": stars})
    match.rig("combat", 4, 5, 6, 1, 1, 1)
    assert 3 - play(match, "split 3", "split 3").state.clash.foe_throw.wounds == life


def test_each_attack_star_that_is_not_met_costs_one_life():
    match = clash(fight("cyclops"), [2, 2], "** . *. *")
    assert (hero(match).life, foe_life(match)) == (3, 2)
    assert told(match)[1:] == [
        "Hero 1 attacks with 2 stars on 2 dice and defends with 0 on 1; "
        "Cyclops attacks with 1 on 2 and defends with 1 on 1.",
        "Hero 1 loses 1 VIT, and Cyclops 1.",
    ]


def test_spare_defence_stars_heal_nothing():
    match = clash(fight("cyclops", me={"life": 2}), [0, 1], "*** * **")
    assert (hero(match).life, foe_life(match)) == (2, 3)


@pytest.mark.parametrize(("one_wound", "life"), [(False, 1), (True, 3)])
def test_wounds_may_be_limited_to_one_a_round(one_wound, life):
    match = fight("cyclops", rules={"one_wound": one_wound})
    assert hero(clash(match, [3, 3], "... ***")).life == life


def test_both_sides_can_fall_together_and_then_there_is_no_reward():
    match = clash(fight("chimera", me={"life": 1}), [3, 4], "**. *...")
    assert (hero(match).at, hero(match).amber) == ("hades", [])
    assert (match.state.characters, match.state.discard) == ({}, ["chimera"])


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_fight_stops_after_its_rounds_and_the_character_keeps_its_wounds(rounds):
    match = clash(fight("cyclops", rules={"combat_rounds": rounds}), [1, 3], "* .. ...")
    for _ in range(rounds - 1):
        clash(match, [0, 0], "... ...")
    assert (match.state.fight, foe_life(match), asked(match)) == (None, 2, ("place", 1))


def test_a_new_fight_needs_a_new_entry():
    match = maze(me={"at": "d2"}, characters={"cyclops": {"at": "d2"}})
    assert asked(play(match, "go north")) == ("walk", 0)
    assert asked(play(match, "go south")) == ("split", 0)


def test_two_characters_on_a_tile_are_fought_one_after_the_other():
    match = maze(characters={"harpy": {"at": "d2"}, "medusa": {"at": "d2"}})
    assert clash(play(match, "go north"), [3], "*.. ..").state.fight.foe == "medusa"


def test_a_hero_with_no_life_goes_to_hades_and_the_character_stays():
    match = clash(fight("medusa"), [3], "... ****")
    assert (hero(match).at, hero(match).life, foe_life(match, "medusa")) == ("hades", 0, 1)


def test_a_house_rule_can_change_the_wounds():
    double = GAME.override("combat.wound", effect=lambda original, *stars: 2 * original(*stars))
    assert hero(clash(fight("cyclops", game=double), [3, 3], "... *..")).life == 2
