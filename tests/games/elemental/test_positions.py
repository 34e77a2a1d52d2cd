import pytest

import boardkit as bk
from tests.games.elemental.duels import discards, duel, play
from tests.games.elemental.invariants import conserved

GAME = bk.load("elemental")
MAGES = [
    {"hand": ["spell", "ward", "air"], "mana": {"water": "warded", "fire": "impure"}},
    {"hand": ["theft", "earth", "spell"], "mana": {"fire": "pure"}},
]


def test_the_rest_of_the_deck_is_shuffled_into_a_missing_grimoire():
    assert conserved(GAME.start(position={"mages": MAGES}).state) == GAME.knobs.deck


def test_with_a_grimoire_the_cards_listed_are_all_that_there_are():
    match = GAME.start(position={"mages": MAGES, "grimoire": ["ward", "air"], "discard": ["ward"]})
    assert conserved(match.state).total() == 14
    match.play("discard air")
    assert match.position()["mages"][0]["hand"] == ["spell", "ward", "ward"]
    assert match.position()["discard"] == ["ward", "air"]


def test_an_unnamed_typed_spell_stays_the_same_card_when_its_mana_changes():
    match = duel(
        hand=["transmutation"], mine={"fire": "impure"}, discard=["air"], typed_spells=True
    )
    play(match, "transmutation fire air", "discard earth", "meditate air")
    assert "water_spell" in discards(match)


@pytest.mark.parametrize(
    ("position", "says"),
    [
        ({"mages": MAGES[:1]}, '"mages" lists 1, but the game has 2 players'),
        ({"mages": [*MAGES, {}]}, r"tweak\(players=3\)"),
        ({"mages": [{"hand": ["thef"]}, {}]}, 'Did you mean "theft"'),
        ({"mages": [{"mana": {"water": "seeled"}}, {}]}, "sealed"),
        ({"mages": [{"mana": {"wood": "pure"}}, {}]}, "wood"),
        ({"mages": [{"hand": ["binding"] * 2}, {}]}, 'uses 2 "binding" cards, but the deck has 1'),
        ({"mages": [{"spells": {"air": "fire_spell"}}, {}]}, "not a typed spell on impure mana"),
        ({"mages": MAGES, "grimore": []}, 'Did you mean "grimoire"'),
        ({"mages": MAGES, "to_move": 2}, "no seat 2"),
        ({"mages": MAGES, "seen": ["air"]}, "only while a mage chooses"),
        ({"mages": MAGES, "agenda": [["reflect", 0, "water"]]}, "not impure"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, says):
    with pytest.raises(bk.PositionError, match=says):
        GAME.start(position=position)


@pytest.mark.parametrize(
    ("move", "clause", "says"),
    [
        ("lern air", "turn.action", "Did you mean “learn air”"),
        ("learn earth", "turn.action", "You hold no earth card"),
        ("cast water 1 air", "spell.cast", "Mage 2 has no air"),
        ("ward earth", "ward.place", "Mage 1 has no earth"),
        ("keep air", "turn.action", "not one of the choices now"),
    ],
)
def test_a_bad_move_names_its_cause_and_changes_nothing(move, clause, says):
    match = GAME.start(position={"mages": MAGES})
    before = match.position()
    with pytest.raises(bk.IllegalMove, match=says) as refusal:
        match.play(move)
    assert (refusal.value.clause, match.position(), match.step) == (clause, before, 0)
