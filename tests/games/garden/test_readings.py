"""Where the original can be read two ways, the default is one and a knob gives the other."""

import pytest

import boardkit as bk
from boardkit.lab.bots import chance_for, choose
from tests.games.garden.mazes import AVENUE, GAME, asked, draw, hero, maze, play, refused_by

OTHER_READINGS = {
    "mysteries_stay": ("card.draw", True),
    "event_and_fight": ("card.character", False),
    "leader_is_safe": ("character.move", False),
    "through_both_hedges": ("passage.cut", False),
}


def test_a_mystery_that_stays_gives_a_card_at_each_contact():
    for stays, cards in [(False, ["spear"]), (True, ["spear", "shield"])]:
        match = maze(mysteries=["d2"], rules={"mysteries_stay": stays, "cards_stop": False})
        match.rig("deck", "spear", "shield")
        play(match, "go north", "go south", "go north")
        assert hero(match).items == cards
        assert match.state.mysteries == ["d2"] * stays


@pytest.mark.parametrize(
    ("both", "card", "amber", "fights"),
    [(True, "satyr", [], True), (False, "satyr", [], False), (False, "hydra", [2], True)],
)
def test_a_character_brings_its_event_and_a_fight_or_one_of_them(both, card, amber, fights):
    match = draw(card, me={"amber": [2]}, rules={"event_and_fight": both})
    assert (hero(match).amber, bool(match.state.fight)) == (amber, fights)
    assert match.state.characters[card].at == "d2"


def test_a_led_character_fights_its_leader_only_if_the_leader_is_not_safe():
    def led_home(safe):
        foes, rules = {"minotaur": {"at": "d3"}}, {"leader_is_safe": safe}
        return play(maze(me={"at": "d2"}, characters=foes, rules=rules), "stop", "lead south")

    assert (asked(led_home(True)), led_home(True).state.fight) == (("lead", 0), None)
    fight = led_home(False).state.fight
    assert (fight.seat, fight.foe) == (0, "minotaur")


@pytest.mark.parametrize(
    ("own", "other", "refused"), [("ns", "ew", False), ("nes", "ns", False), ("ns", "ns", True)]
)
def test_a_passage_through_one_hedge_cannot_go_through_two(own, other, refused):
    setting = {"me": {"at": "d2"}, "tiles": AVENUE | {"d2": own, "e2": other}}
    assert refused_by(maze(**setting), "passage east seal") is None
    narrow = maze(**setting, rules={"through_both_hedges": False})
    assert refused_by(narrow, "passage east seal") == ("passage.cut" if refused else None)
    assert not refused or "Two hedges" in narrow.why_not("passage east seal").text()


@pytest.mark.parametrize("knob", OTHER_READINGS)
def test_each_reading_is_marked_as_ours_and_the_other_can_be_played_out(knob):
    clause, value = OTHER_READINGS[knob]
    other = GAME.tweak(**{knob: value})
    assert "our reading" in GAME.rulebook[clause].note
    assert other.rulebook[clause].text() != GAME.rulebook[clause].text()
    for seed in range(3):
        match, rng = other.start(seed), chance_for(seed)
        while not match.result:
            match.play(choose(bk.bot("greedy"), match.state, rng))
        assert match.result.clause != "end.limit"


def test_a_temple_takes_the_place_of_a_mystery_that_stays():
    match = maze(mysteries=["d2"], rules={"mysteries_stay": True})
    match.rig("deck", "athena")
    play(match, "go north")
    assert (match.state.mysteries, match.state.temples) == ([], {"d2": "athena"})
