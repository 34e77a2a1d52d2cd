import re

import pytest

import boardkit as bk
from tests.games.garden.invariants import conserved
from tests.games.garden.mazes import GAME, asked, hero

HYDRA = {"hydra": {"at": "d1"}}


def start(**position):
    return GAME.start(1, position)


def test_an_empty_position_is_a_fresh_garden():
    state, dealt = start().state, GAME.start(1).state
    assert (state.heroes, state.tiles, state.asked) == (dealt.heroes, dealt.tiles, ("place", 0))
    assert (set(state.amber), conserved(state)) == (set(dealt.amber), conserved(dealt))
    assert sorted([state.drawn, *state.pile]) == sorted([dealt.drawn, *dealt.pile])


def test_what_is_typed_is_taken_out_of_the_piles():
    match = start(
        heroes=[{"items": ["spear"], "amber": [3, 3]}],
        characters={"hydra": {"at": "c3"}},
        temples={"e5": "ares"},
        well="a2",
    )
    assert conserved(match.state) == conserved(GAME.start(1).state)
    assert match.state.characters["hydra"].life == 2


@pytest.mark.parametrize("tile", ["es", "SE", "bend 90", " Bend  90"])
def test_a_tile_is_its_open_sides_or_a_shape_and_a_turn(tile):
    assert start(tiles={"d2": tile}).state.tiles["d2"] == "es"


def test_the_rest_of_the_garden_can_be_filled():
    state = start(tiles={"d2": "ew", "a7": "empty", "rest": "straight"}).state
    assert (state.empty_squares(), state.tiles["d2"], state.tiles["b1"]) == (["a7"], "ew", "ns")


def test_a_passage_may_be_named_from_either_end():
    assert start(tiles={"d2": "ew"}, passages=["d2-d1"]).state.passages == ["d1-d2"]


@pytest.mark.parametrize(
    ("position", "decision"),
    [
        ({"to_move": 1}, ("place", 1)),
        ({"drawn": "bend"}, ("place", 0)),
        ({"drawn": None}, ("walk", 0)),
        ({"steps": 1}, ("walk", 0)),
        ({"heroes": [{"at": "hades"}], "drawn": None}, ("challenge", 0)),
        ({"heroes": [{"at": "out"}]}, ("place", 1)),
        (
            {"characters": {"hydra": {"at": "d7"}}, "fight": {"seat": 1, "foe": "hydra"}},
            ("split", 1),
        ),
    ],
)
def test_the_keys_say_where_the_turn_starts(position, decision):
    assert asked(start(**position)) == decision


def test_a_hero_who_is_out_is_zeus():
    state = start(heroes=[{"at": "c3"}, {"at": "out"}], removed=[1]).state
    assert (state.zeus, state.next_row, "d1" in state.tiles) == (1, 2, False)


def test_two_heroes_who_are_out_are_judged():
    match = start(heroes=[{"at": "out", "amber": [1]}, {"at": "out", "amber": [2]}])
    assert (match.result.winners, hero(match).seal) == ((1,), "amber")


def test_a_typed_reserve_is_left_as_it_is():
    state = start(reserve=[3]).state
    assert (state.reserve, len(state.amber)) == ([3], 6)


def test_a_fight_can_start_with_one_split_already_chosen():
    match = start(characters=HYDRA, fight={"seat": 0, "foe": "hydra", "hero_split": 2})
    assert (asked(match), match.state.fight.hero_split) == (("split", 1), 2)


def test_a_house_rule_for_slots_holds_for_typed_positions_too():
    sack = GAME.override("item.slots", effect=lambda original, state, hero: True)
    items = ["spear", "lyre", "aegis", "sword"]
    assert hero(sack.start(1, {"heroes": [{"items": items}]})).items == items


def test_a_position_can_be_edited_in_mid_match():
    match = GAME.start(1)
    position = match.position()
    position["heroes"][1]["life"] = 1
    match.edit(position | {"to_move": 1})
    assert (hero(match, 1).life, asked(match)) == (1, ("place", 1))


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"heroes": [{}, {}, {}]}, "Garden has two"),
        ({"heroes": [{"at": "d2"}]}, 'heroes[0].at: there is no tile on d2. Add one: "tiles"'),
        ({"heroes": [{"at": "h9"}]}, 'not a square from a1 to g7, or "hades" or "out"'),
        ({"heroes": [{"lives": 2}]}, 'Did you mean "life"'),
        ({"heroes": [{"life": 5}]}, "life is at most 4"),
        ({"heroes": [{"life": -1}]}, "must be at least 0"),
        ({"heroes": [{"life": 0}]}, '"at" is "hades"'),
        ({"heroes": [{"items": ["speer"]}]}, 'Did you mean "spear"'),
        ({"heroes": [{"items": ["spear", "lyre", "aegis", "sword"]}]}, "4 items for 3 slots"),
        ({"heroes": [{"items": ["spear"]}] * 2}, 'uses 1 more of the card "spear" than'),
        ({"heroes": [{"amber": [7]}]}, "1 more of the amber worth 7 than"),
        ({"heroes": [{"amber": [-1]}], "reserve": []}, "less than 0"),
        ({"heroes": [{"seal": "amber"}]}, "only when the hero is out"),
        ({"heroes": [{"passed": ["exam"]}]}, 'there is no trial "exam"'),
        ({"tiles": {"d2": "nn"}}, 'tiles.d2: "nn" is not a tile'),
        ({"tiles": {"d2": "bend 45"}}, '"bend 45" is not a tile'),
        ({"tiles": {"z": "ns"}}, '"z" is not a square'),
        ({"tiles": {"c3": "ns"}}, "c3 has a fixed tile"),
        ({"passages": ["d1-d7"]}, "must join two tiles side by side"),
        ({"passages": ["d1-d2"]}, "must join two tiles side by side"),
        ({"mysteries": ["d2"]}, "mysteries: there is no tile on d2"),
        ({"mysteries": ["c3"], "well": "c3"}, "only one ?, temple or Well"),
        ({"temples": {"c3": "zeus"}}, 'there is no deity "zeus"'),
        ({"characters": {"minotaurus": {"at": "c3"}}}, 'Did you mean "minotaur"'),
        ({"characters": {"hydra": {"at": "c3", "life": 3}}}, "life must be from 1 to 2"),
        ({"characters": HYDRA, "deck": ["hydra"]}, "only one place"),
        ({"fight": {"seat": 0, "foe": "hydra"}}, 'List it under "characters"'),
        ({"fight": {"seat": 2, "foe": "hydra"}, "characters": HYDRA}, "there is no seat 2"),
        ({"fight": {"seat": 1, "foe": "hydra"}, "characters": HYDRA}, "on the same tile"),
        ({"drawn": "curve"}, 'there is no tile "curve"'),
        ({"drawn": "bend", "tiles": {"rest": "cross"}}, "no empty square"),
        ({"found": "spear"}, '"found" needs the step "drop"'),
        ({"removed": [7], "heroes": [{}, {"at": "c3"}]}, "only when a hero has left"),
        ({"removed": [3], "heroes": [{"at": "out"}]}, "rows fall in the order [7, 6, 5,"),
        ({"removed": [7], "heroes": [{"at": "out"}]}, "d7 is on a row that has been removed"),
        ({"next_row": 2, "heroes": [{"at": "out"}]}, "next_row must be 7"),
        ({"zeus": 0}, 'must be "out"'),
        ({"agenda": [["split", 0], ["end_turn", 0]]}, 'which needs "fight"'),
        ({"agenda": [["walk", 0]]}, "the agenda must end with"),
        ({"agenda": [["challenge", 0], ["end_turn", 0]]}, "is not in Hades"),
        ({"agenda": [["lead", 0, "hydra", 1], ["end_turn", 0]]}, 'not among the "characters"'),
        ({"agenda": [["temple", 0, "d1", 1], ["end_turn", 0]]}, "is not in a temple"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, words):
    with pytest.raises(bk.PositionError, match=re.escape(words)):
        start(**position)
