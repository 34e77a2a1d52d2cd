"""Each refusal cites its clause and says what is wrong. Mage 2 moves, between two rivals."""

import pytest

import boardkit as bk
from tests.games.elemental.duels import play

MANA = [
    {"fire": "pure", "water": "sealed"},
    {"water": "pure", "fire": "impure", "earth": "sealed"},
    {"fire": "warded"},
]


def refusal(card, move, after=(), discard=(), **knobs):
    mages = [{"hand": [card], "mana": mana} for mana in MANA]
    position = {"mages": mages, "to_move": 1, "discard": list(discard), "grimoire": ["air"] * 4}
    found = play(bk.load("elemental", players=3, **knobs).start(1, position), *after).why_not(move)
    return found.clause, found.text()


@pytest.mark.parametrize(
    ("card", "move", "clause", "words"),
    [
        ("ward", "pass", "turn.pass", "only when you can do nothing else"),
        ("ward", "learn air", "turn.action", "You hold no air card"),
        ("ward", "discard theft", "turn.action", "You hold no theft card"),
        ("ward", "cast water 0 fire", "turn.action", "You hold no spell card"),
        ("ward", "theft 0 fire", "turn.action", "You hold no theft card"),
        ("ward", "shed ward", "turn.action", "not one of the choices now"),
        ("ward", "keep ward", "turn.action", "not one of the choices now"),
        ("ward", "reflect fire 0", "turn.action", "not one of the choices now"),
        ("ward", "done", "turn.action", "not one of the choices now"),
        ("fire", "learn fire", "action.learn", "already hold fire"),
        ("ward", "meditate water", "action.meditate", "Your water has no spell on it"),
        ("ward", "meditate air", "action.meditate", "Mage 2 has no air"),
        ("spell", "cast water 1 fire", "spell.cast", "another mage's mana"),
        ("spell", "cast water 2 air", "spell.cast", "Mage 3 has no air"),
        ("spell", "cast air 0 fire", "spell.source", "no pure air"),
        ("spell", "cast fire 0 fire", "spell.source", "no pure fire"),
        ("spell", "cast earth 0 fire", "spell.strength", "cannot affect fire: it only beats water"),
        ("spell", "cast earth 0 water", "spell.on_sealed", "Mage 1's water is sealed"),
        ("ward", "ward earth", "ward.place", "earth is already sealed"),
        ("ward", "ward fire", "ward.place", "fire is impure"),
        ("ward", "ward air", "ward.place", "Mage 2 has no air"),
        ("unsealing", "unsealing 1", "ritual.target", "another mage with sealed mana"),
        ("unsealing", "unsealing 2", "ritual.target", "another mage with sealed mana"),
        ("theft", "theft 1 water", "ritual.target", "Theft needs another mage"),
        ("theft", "theft 2 air", "ritual.target", "Mage 3 has no air"),
        ("theft", "theft 0 water", "ritual.theft", "cannot steal water"),
        ("antimagic", "antimagic 1 earth", "ritual.target", "Antimagic needs another mage"),
        ("antimagic", "antimagic 0 water", "ritual.antimagic", "your water is not"),
        ("antimagic", "antimagic 0 air", "ritual.antimagic", "Mage 2 has no air"),
        ("sealing", "sealing fire", "ritual.sealing", "fire is impure: it cannot be sealed"),
        ("sealing", "sealing earth", "ritual.sealing", "Your earth is already sealed"),
        ("sealing", "sealing air", "ritual.sealing", "Mage 2 has no air"),
        ("transmutation", "transmutation air", "ritual.transmutation", "Mage 2 has no air"),
        ("transmutation", "transmutation fire air", "ritual.transmutation", "no air in the disc"),
    ],
)
def test_a_refusal_says_what_is_wrong(card, move, clause, words):
    cited, text = refusal(card, move)
    assert cited == clause and words in text


@pytest.mark.parametrize(
    ("move", "words"), [("fire water", "hold water"), ("fire", "you must take one")]
)
def test_transmutation_must_take_a_new_element(move, words):
    assert words in refusal("transmutation", f"transmutation {move}", discard=["water", "air"])[1]


@pytest.mark.parametrize("seat", [0, 2])
def test_a_typed_spell_of_another_element_is_named_whoever_the_rival(seat):
    found = refusal("air_spell", f"cast water {seat} fire", typed_spells=True)
    assert found == ("spell.cast", "You hold no spell of water.")


def test_forced_meditation_says_so():
    assert "you must meditate" in refusal("air", "learn air", forced_meditation=True)[1]


@pytest.mark.parametrize("ritual", ["binding", "clairvoyance"])
def test_in_the_middle_of_a_ritual_no_card_or_mana_is_blamed(ritual):
    found = refusal(ritual, "learn earth", after=[ritual])
    assert found == (f"ritual.{ritual}", "“learn earth” is not one of the choices now.")
