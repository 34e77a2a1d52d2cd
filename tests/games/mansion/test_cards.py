"""Every card of the box is played, and does what it says."""

import re

import pytest

from boardkit.engine.internal import in_force
from boardkit.games.mansion.cards import ATTRIBUTES, BOX
from boardkit.games.mansion.sheet import attribute_of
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
    window,
)


def figures(match):
    state, one = match.state, nurse(match)
    return {
        **{key: getattr(one, key) for key in ("health", "sanity", "stun", "skill")},
        **{key: attribute_of(state, one, key) for key in ATTRIBUTES},
        **{key: getattr(state, key) for key in ("threat", "time", "steps")},
        "items": len(one.items),
        "monsters": len(state.monsters),
    }


def changes(before, match):
    return {key: now - before[key] for key, now in figures(match).items() if now != before[key]}


def change_by(match, *moves):
    before = figures(match)
    return changes(before, play(match, *moves))


MYTHOS = {
    "whispers": ("will", {"threat": -1, "sanity": -1}),
    "loose_board": ("agility", {"threat": -1, "health": -2}),
    "long_hall": (None, {"threat": -1, "steps": -1}),
    "cold_hand": ("strength", {"threat": -1, "items": -1}),
    "doubt": (None, {"threat": -1, "skill": -1}),
    "plaster": ("agility", {"threat": -1, "health": -1, "stun": 1}),
    "portrait": ("lore", {"threat": -2, "sanity": -2}),
    "wings": (None, {"threat": -2, "monsters": 1}),
    "lights_out": (None, {"threat": -2, "sanity": -2}),
    "lunge": (None, {"threat": -2, "health": -2}),
    "lost_hour": (None, {"threat": -4, "time": 1}),
    "open_window": (None, {"threat": -2, "health": -4}),
}


def exposed_to(card, roll):
    victim = {"space": "c3", "items": ["axe"], "insane": card == "open_window"}
    return window(victim, hand=[card], monsters=["hound f4"], rolls=[roll])


@pytest.mark.parametrize("card", BOX.mythos)
def test_a_mythos_card(card):
    attribute, harm = MYTHOS[card]
    moves = [f"mythos {card}", *["roll"] * bool(attribute)]
    match = exposed_to(card, FAIL)
    assert change_by(match, *moves) == harm
    assert match.state.mythos_discard == [card]
    if attribute:
        assert match.state.last_roll.attribute == attribute
        assert change_by(exposed_to(card, PASS), *moves) == {"threat": harm["threat"]}


@pytest.mark.parametrize("card", ["lights_out", "lunge", "open_window"])
def test_a_mythos_card_needs_its_plight(card):
    assert refused_by(window("e6", "e5", hand=[card]), f"mythos {card}") == "mythos.window"


TRAUMA = {
    "sprain": ("health", {"agility": -1}),
    "cracked_rib": ("health", {"strength": -1}),
    "concussion": ("health", {"intellect": -1, "stun": 1}),
    "deep_cut": ("health", {"health": -1}),
    "tremor": ("sanity", {"will": -1}),
    "blank": ("sanity", {"lore": -2}),
    "panic": ("sanity", {"luck": -1, "stun": 1}),
    "despair": ("sanity", {"health": -3}),
}


def after_losing(loss, card, sanity):
    cause = {"health": "loose_board", "sanity": "whispers"}[loss]
    match = window({"sanity": sanity}, hand=[cause], trauma_hand=[card], rolls=[FAIL])
    return play(match, f"mythos {cause}", "roll")


@pytest.mark.parametrize("card", BOX.trauma)
def test_a_trauma_card(card):
    loss, harm = TRAUMA[card]
    assert change_by(after_losing(loss, card, sanity=1), f"trauma {card}") == harm


def test_the_worst_trauma_needs_an_insane_victim():
    assert refused_by(after_losing("sanity", "despair", 5), "trauma despair") == "trauma.play"


WEAPONS = {
    "knife": ("agility", 2, False),
    "cane": ("strength", 2, False),
    "poker": ("strength", 3, False),
    "axe": ("strength", 4, False),
    "pistol": ("agility", 2, True),
    "shotgun": ("agility", 4, True),
    "ember": ("lore", 3, True),
}
USES = {
    "lullaby": ("lore", {"sanity": 2}),
    "hush": ("lore", {"threat": -3}),
    "bandage": (None, {"health": 4, "items": -1}),
    "brandy": (None, {"sanity": 3, "items": -1}),
    "coffee": (None, {"steps": 2, "skill": 1, "items": -1}),
}
BONUSES = {
    "cane": {"will": 1},
    "coin": {"luck": 1},
    "locket": {"will": 2},
    "lens": {"intellect": 2},
    "crowbar": {"strength": 1},
}


def test_no_item_is_left_out():
    assert {*WEAPONS, *USES, *BONUSES} == set(BOX.items)


@pytest.mark.parametrize("item", WEAPONS)
def test_a_weapon(item):
    match = house(
        {"space": "c3", "items": [item]}, monsters=["warden c3", "hound f4"], rolls=[PASS]
    )
    ranged = not refused_by(match, f"attack 2 {item}")
    state = play(match, f"attack 1 {item}", "roll").state
    assert (state.last_roll.attribute, state.monster(1).wounds, ranged) == WEAPONS[item]


@pytest.mark.parametrize("item", USES)
def test_an_item_with_a_use(item):
    def holding(roll):
        return house({"health": 2, "sanity": 2, "items": [item]}, threat=5, rolls=[roll])

    attribute, good = USES[item]
    assert change_by(holding(PASS), f"use {item}", *["roll"] * bool(attribute)) == good
    if attribute:
        assert asked(play(holding(FAIL), f"use {item}"))[2] == attribute
        assert change_by(holding(FAIL), f"use {item}", "roll") == {}


@pytest.mark.parametrize("item", BONUSES)
def test_an_item_with_a_bonus(item):
    assert change_by(house(piles={"hall": [item]}), "explore") == {**BONUSES[item], "items": 1}


@pytest.mark.parametrize("character", BOX.characters)
@pytest.mark.parametrize("choice", [0, 1])
def test_a_character_gets_every_attribute_from_its_traits(character, choice):
    sheet = BOX.characters[character]
    traits = [sheet.body[choice], sheet.mind[choice]]
    match = play(GAME.tweak(investigators=1).start(1), "continue", f"role {character}", "continue")
    play(match, *(f"trait {trait}" for trait in traits))
    assert nurse(match).items == [BOX.traits[t].item for t in traits if BOX.traits[t].item]
    assert min(figures(match)[attribute] for attribute in ATTRIBUTES) >= 2


@pytest.mark.parametrize(
    ("kind", "damage", "horror"),
    [("swarm", 1, 1), ("hound", 2, 1), ("mourner", 1, 3), ("waxwork", 2, 2), ("warden", 2, 3)],
)
def test_a_monster(kind, damage, horror):
    match = keepers_turn("e4", "a1", monsters=[f"{kind} e5"], threat=1, rolls=[FAIL])
    lost = change_by(match, "rouse 1", "prowl 1 e4", "roll", "done", "done")
    assert (lost["health"], lost["sanity"]) == (-damage, -horror)


EVENTS = {
    "clock": [
        {"threat": 2},
        {"sanity": -1, "stun": 1},
        {"monsters": 1},
        {"stun": 1, "monsters": 1},
    ],
    "bell": [{"threat": 2}, {"stun": 1}, {"monsters": 1}, {}],
}


@pytest.mark.parametrize("story", EVENTS)
@pytest.mark.parametrize("resolved", range(4))
def test_an_event(story, resolved):
    game = GAME.tweak(story=story)
    time = game.knobs.chosen_story.events[resolved].time - 1
    match = keepers_turn(game=game, events_resolved=resolved, time=time, rolls=[FAIL, FAIL])
    before = {**figures(match), "time": 0}
    match.play("done")
    while asked(match)[0] == "test":
        match.play("roll")
    assert changes(before, match) == EVENTS[story][resolved]
    assert match.state.revealed == (resolved == 3)


@pytest.mark.parametrize("lang", ["en", "es", "it"])
def test_the_numbers_in_a_cards_text_are_the_ones_that_it_plays_with(lang):
    def numbers(value):
        if isinstance(value, dict):
            return [number for part in value.values() for number in numbers(part)]
        return [abs(value)] if type(value) is int else []

    for kind, cards in [("item", BOX.items), ("card", BOX.mythos), ("card", BOX.trauma)]:
        for name, card in cards.items():
            text = in_force(GAME).texts.say(f"{kind}.text.{name}", lang)
            tables = card.model_dump(
                exclude_defaults=True, exclude={"cost": True, "effect": {"stun"}}
            )
            assert sorted(map(int, re.findall(r"\d+", text))) == sorted(numbers(tables)), text
