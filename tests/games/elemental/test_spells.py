import pytest

from tests.games.elemental.duels import discards, duel, legal, mana, play, refused_by

ALL_BUT_ONE_PURE = {"water": "pure", "fire": "pure", "air": "pure", "earth": "impure"}


def water_on_fire(fire):
    return play(duel(hand=["spell"], theirs={"fire": fire}), "cast water 1 fire")


def test_a_spell_is_called_out():
    assert "“Water, on Mage 2's fire”" in str(water_on_fire("pure").log[0])


def test_a_spell_is_not_cast_on_ones_own_mana():
    match = duel(hand=["spell"], mine={"water": "pure", "fire": "pure"})
    assert refused_by(match, "cast water 0 fire") == "spell.cast"


def test_a_typed_spell_must_match_its_source():
    match = duel(
        hand=["fire_spell"],
        mine={"water": "pure", "fire": "pure"},
        theirs={"fire": "pure", "air": "impure"},
        typed_spells=True,
    )
    assert refused_by(match, "cast water 1 fire") == "spell.cast"
    assert discards(play(match, "cast fire 1 air")) == ["air", "fire_spell", "fire_spell"]


@pytest.mark.parametrize("water", ["pure", "warded", "sealed"])
def test_a_spell_comes_from_pure_mana_with_or_without_wards(water):
    assert legal(duel(hand=["spell"], mine={"water": water}), "cast") == ["cast water 1 fire"]


@pytest.mark.parametrize("mine", [{"water": "impure"}, {"air": "pure"}])
def test_no_spell_comes_from_impure_or_missing_mana(mine):
    assert refused_by(duel(hand=["spell"], mine=mine), "cast water 1 fire") == "spell.source"


@pytest.mark.parametrize(
    ("source", "prey"), [("water", "fire"), ("fire", "air"), ("air", "earth"), ("earth", "water")]
)
def test_a_spell_affects_only_the_element_that_its_source_beats(source, prey):
    match = duel(hand=["spell"], mine={source: "pure"}, theirs=ALL_BUT_ONE_PURE)
    assert legal(match, "cast") == [f"cast {source} 1 {prey}"]
    assert refused_by(match, f"cast {source} 1 {source}") == "spell.strength"


def test_the_cycle_can_be_turned_round():
    match = duel(hand=["spell"], theirs=ALL_BUT_ONE_PURE, cycle=["earth", "air", "fire", "water"])
    assert legal(match, "cast") == ["cast water 1 earth"]
    assert "it only beats earth" in str(match.why_not("cast water 1 fire"))


def test_a_spell_makes_pure_mana_impure_and_stays_on_it():
    match = water_on_fire("pure")
    assert (mana(match, 1), discards(match)) == ({"fire": "impure"}, [])


def test_a_second_spell_destroys_the_mana():
    match = water_on_fire("impure")
    assert (mana(match, 1), discards(match)) == ({}, ["fire", "spell", "spell"])


def test_a_ward_stops_one_spell():
    match = water_on_fire("warded")
    assert (mana(match, 1), discards(match)) == ({"fire": "pure"}, ["spell", "ward"])


def test_no_spell_touches_sealed_mana():
    match = duel(hand=["spell"], theirs={"fire": "sealed"})
    assert refused_by(match, "cast water 1 fire") == "spell.on_sealed"


def test_a_ward_is_laid_on_pure_mana():
    match = play(duel(hand=["ward"]), "ward water")
    assert (mana(match, 0), discards(match)) == ({"water": "warded"}, [])


@pytest.mark.parametrize("water", ["impure", "sealed"])
def test_no_ward_is_laid_on_impure_or_sealed_mana(water):
    assert refused_by(duel(hand=["ward"], mine={"water": water}), "ward water") == "ward.place"


def test_a_second_ward_seals():
    match = play(duel(hand=["ward"], mine={"water": "warded"}), "ward water")
    assert mana(match, 0) == {"water": "sealed"}
