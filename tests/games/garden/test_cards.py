"""Each standard card and trial, played. The numbers are written out, not read from the content."""

from collections import Counter

import pytest

from boardkit.games.garden.cards import STANDARD
from tests.games.garden.mazes import (
    AVENUE,
    asked,
    clash,
    draw,
    finish_turn,
    hero,
    legal,
    maze,
    play,
    refused_by,
    roll,
    told,
)

ME = {"life": 3, "amber": [2]}


def sheet(match):
    """What effects can change, as one table."""
    me = hero(match)
    return {
        "at": me.at,
        "life": me.life,
        "ambers": len(me.amber),
        "items": len(me.items),
        "rival": hero(match, 1).life,
    }


def changed(**changes):
    return {"at": "d2", "life": 3, "ambers": 1, "items": 0, "rival": 4, **changes}


EVENTS = {
    "windfall": changed(ambers=2),
    "nectar": changed(life=4),
    "thorns": changed(life=2),
    "magpie": changed(ambers=0),
    "thunderbolt": changed(rival=3),
    **dict.fromkeys(["zephyr", "earthquake", "wildfire", "gardener"], changed()),
}
ITEMS = {  # COM, ATT, DEF, MOV and trial dice
    "spear": (3, 1, 0, 3, 0),
    "labrys": (3, 2, 0, 3, 0),
    "sword": (4, 0, 0, 3, 0),
    "shield": (3, 0, 1, 3, 0),
    "aegis": (3, 0, 2, 3, 0),
    "sandals": (3, 0, 0, 4, 0),
    "lyre": (3, 0, 0, 3, 2),
    "thread": (3, 0, 0, 4, 1),
}
CHARACTERS = {  # COM, ATT, DEF, VIT, and the hero's sheet after winning
    "talos": (0, 0, 3, 2, changed(ambers=2, items=1)),
    "argus": (0, 0, 2, 2, changed(ambers=2)),
    "harpy": (0, 2, 0, 1, changed()),
    "medusa": (0, 4, 0, 1, changed(ambers=2)),
    "minotaur": (4, 0, 0, 3, changed(ambers=3)),
    "centaur": (3, 0, 0, 2, changed(items=1)),
    "satyr": (2, 0, 0, 1, changed()),
    "cyclops": (3, 0, 0, 3, changed(ambers=2, items=1)),
    "chimera": (4, 0, 0, 2, changed(ambers=2)),
    "hydra": (3, 0, 0, 2, changed(life=4)),
}
TRIALS = {  # deity, dice, stars, and the hero's sheet after passing and after failing
    "riddle": ("athena", 4, 2, changed(ambers=2), changed()),
    "loom": ("athena", 3, 1, changed(items=1), changed()),
    "duel": ("ares", 4, 2, changed(ambers=3), changed(life=1)),
    "javelin": ("ares", 3, 1, changed(rival=3), changed(life=2)),
    "race": ("hermes", 3, 1, changed(), changed()),
    "wager": ("hermes", 5, 2, changed(ambers=2), changed(at="d1")),
    "harvest": ("demeter", 3, 2, changed(life=4, ambers=2), changed()),
    "spring": ("demeter", 3, 1, changed(life=4), changed()),
}


def test_every_card_and_trial_is_played_here():
    deities = {deity for deity, *_ in TRIALS.values()}
    assert {*EVENTS, *ITEMS, *CHARACTERS, *deities, "well"} == set(STANDARD.cards)
    assert set(TRIALS) == set(STANDARD.trials)
    kinds = Counter(card.kind for card in STANDARD.cards.values())
    assert kinds == {"character": 10, "event": 9, "item": 8, "deity": 4, "well": 1}


def test_a_mystery_is_removed_and_gives_one_card():
    state = draw("spear").state
    assert (state.mysteries, state.card, state.card_seat, len(state.deck)) == ([], "spear", 0, 31)


def test_an_empty_deck_is_renewed_from_the_discards():
    match = play(maze(mysteries=["d2"], deck=[], discard=["spear"]), "go north")
    assert (hero(match).items, match.state.discard) == (["spear"], [])


def test_with_no_cards_at_all_the_hero_walks_on():
    match = play(maze(mysteries=["d2"], deck=[]), "go north")
    assert (asked(match), told(match)[-1]) == (("walk", 0), "There is no card left to draw.")


@pytest.mark.parametrize("name", EVENTS)
def test_an_event_happens_at_once_and_is_discarded(name):
    match = draw(name, me=ME)
    assert (sheet(match), match.state.discard) == (EVENTS[name], [name])


def test_nectar_heals_two():
    assert hero(draw("nectar", me={"life": 1})).life == 3


def test_zephyr_gives_three_steps_though_a_card_ends_the_movement():
    match = draw("zephyr")
    assert (asked(match), match.state.steps) == (("walk", 0), 3)


def test_an_earthquake_turns_the_hero_s_tile():
    assert draw("earthquake").state.tiles["d2"] == "ew"


def test_wildfire_opens_every_hedge_to_a_neighbouring_tile():
    match = draw("wildfire", tiles=AVENUE | {"c2": "ns", "e2": "nesw"})
    assert sorted(match.state.passages) == ["c2-d2", "d2-e2"]


def test_the_gardener_gives_another_tile():
    match = draw("gardener")
    assert asked(match) == ("place", 0)
    assert asked(play(match, "place a7 0")) == ("place", 1)


def test_thorns_and_thunderbolts_can_kill():
    assert hero(draw("thorns", me={"life": 1})).at == "hades"
    assert hero(draw("thunderbolt", rival={"life": 1}), 1).at == "hades"


def test_a_thunderbolt_spares_a_hero_who_is_out():
    match = draw("thunderbolt", rival={"at": "out", "life": 1}, to_move=0)
    assert (hero(match, 1).at, hero(match, 1).life) == ("out", 1)


def test_the_magpie_finds_nothing_on_a_poor_hero():
    assert "Hero 1 has no amber to lose." in told(draw("magpie"), 1)


@pytest.mark.parametrize("name", ITEMS)
def test_an_item_adds_to_its_bearer_s_numbers(name):
    combat, attack, defence, move, trial_dice = ITEMS[name]
    match = draw(name, temples={"d3": "athena"}, characters={"harpy": {"at": "d4"}})
    assert hero(match).items == [name]
    assert play(finish_turn(match), "place g1 0").state.steps == move
    roll(play(match, "go north"), "trial", "......", "try riddle")
    assert len(match.state.attempt.dice) == 4 + trial_dice
    throw = play(match, "go north", f"split {combat}").state.clash.hero_throw
    assert (len(throw.attack), len(throw.defence)) == (combat + attack, defence)


FULL = {"items": ["spear", "shield", "lyre"]}


@pytest.mark.parametrize("dropped", ["shield", "sword"])
def test_with_no_free_slot_the_hero_chooses_what_to_give_up(dropped):
    match = draw("sword", me=FULL)
    assert legal(match) == ["drop spear", "drop shield", "drop lyre", "drop sword"]
    assert len(hero(match).items) == 3
    match.play(f"drop {dropped}")
    assert set(hero(match).items) == {*FULL["items"], "sword"} - {dropped}
    assert (match.state.discard, match.state.found) == ([dropped], None)


def test_the_new_item_may_have_to_stay_behind():
    match = draw("sword", me=FULL, rules={"swap_items": False})
    assert (legal(match), refused_by(match, "drop spear")) == (["drop sword"], "item.slots")


@pytest.mark.parametrize("name", CHARACTERS)
def test_a_character_appears_fights_and_leaves_its_reward(name):
    combat, attack, defence, life, after = CHARACTERS[name]
    match = draw(name, me=ME)
    assert (match.state.characters[name].at, match.state.characters[name].life) == ("d2", life)
    if not (combat or attack):
        match.play("attack")
    clash(match, [3, combat] if combat else [3], "*" * life + "." * 7)
    throw = match.state.clash.foe_throw
    assert (len(throw.attack), len(throw.defence)) == (combat + attack, defence)
    assert (sheet(match), match.state.characters, match.state.discard) == (after, {}, [name])


def test_the_satyr_steals_before_the_fight():
    match = draw("satyr", me=ME)
    assert (hero(match).amber, hero(match).lost, asked(match)) == ([], [2], ("split", 0))


@pytest.mark.parametrize(("name", "steps"), [("minotaur", 2), ("centaur", 3)])
def test_two_characters_move(name, steps):
    match = play(maze(characters={name: {"at": "d3"}}), "stop")
    assert match.state.asked == ("lead", 0, name, steps)


@pytest.mark.parametrize("name", TRIALS)
def test_a_trial_is_passed_with_its_stars_and_failed_with_one_fewer(name):
    deity, dice, stars, passed, failed = TRIALS[name]
    for rolled, after in [(stars, passed), (stars - 1, failed)]:
        match = draw(deity, me=ME)
        assert match.state.temples == {"d2": deity}
        roll(match, "trial", "*" * rolled + "." * (dice - rolled), f"try {name}")
        assert (len(match.state.attempt.dice), sheet(match)) == (dice, after)
        assert hero(match).passed == [name] * (rolled == stars)


def test_the_race_adds_three_steps():
    match = play(maze(temples={"d2": "hermes"}), "go north")
    assert roll(match, "trial", "*..", "try race").state.steps == 5


def test_the_loom_gives_the_first_item_in_the_deck_if_there_is_one():
    for deck, items in [(["thorns", "lyre", "spear"], ["lyre"]), (["thorns"], [])]:
        match = play(maze(temples={"d2": "athena"}, deck=deck), "go north")
        assert hero(roll(match, "trial", "*..", "try loom")).items == items


def test_the_well_opens_on_the_hero_s_tile():
    assert draw("well").state.well == "d2"
