"""Whatever is in hand and whatever is clicked next: a move, a change of pick, or a true reason."""

import re

import pytest

import boardkit as bk
from boardkit.engine.play.clicking import answer
from tests.boards import every_click, live
from tests.games.elemental.duels import duel, play
from tests.games.elemental.house_rules import GAME, INVENTED, anything_goes

pytestmark = pytest.mark.slow

LAYOUTS = pytest.mark.parametrize("layout", ["wide", "tall"])
MINE = {"water": "warded", "fire": "impure", "earth": "sealed"}
THEIRS = {"water": "sealed", "fire": "pure", "air": "impure"}
WILD = GAME.override("spell.strength", allows=anything_goes)

# Mage 1's warded, impure, missing and sealed mana, and mat; Mage 2's sealed, pure and impure mana,
# and mat; the piles. Each row below has an outcome for each, in this order.
PLACES = ["mana:0:water", "mana:0:fire", "mana:0:air", "mana:0:earth", "mage:0"]
PLACES += ["mana:1:water", "mana:1:fire", "mana:1:air", "mage:1", "discards", "grimoire"]
PICK, LABEL, PUT_DOWN = "(pick)", "(label)", "(put down)"
LEARN, WARD, CAST, TARGET = "action.learn", "ward.place", "spell.cast", "ritual.target"
ANTIMAGIC, SEALING, SWAP = "ritual.antimagic", "ritual.sealing", "ritual.transmutation"
ACTION, THEFT, SOURCE = "turn.action", "ritual.theft", "spell.source"

# fmt: off
NO_CARD = [ACTION, "action.meditate", LEARN, ACTION, LABEL,
           ACTION, ACTION, ACTION, LABEL, "action.discard", LABEL]
WITH_CARD = {
    "air": [LEARN, LEARN, "learn air", LEARN, LEARN, *[LEARN] * 4, "discard air", LEARN],
    "water": [*[LEARN] * 9, "discard water", LEARN],
    "ward": ["ward water", *[WARD] * 8, "discard ward", WARD],
    "spell": [*[CAST] * 5, "spell.on_sealed", "cast water 1 fire", SOURCE, CAST,
              "discard spell", CAST],
    "theft": [TARGET, TARGET, THEFT, TARGET, THEFT, THEFT, THEFT, "theft 1 air", THEFT,
              "discard theft", THEFT],
    "unsealing": [*[TARGET] * 5, *["unsealing 1"] * 4, "discard unsealing", "ritual.unsealing"],
    "antimagic": [*[TARGET] * 5, *[PICK] * 4, "discard antimagic", ANTIMAGIC],
    "sealing": ["sealing water", *[SEALING] * 8, "discard sealing", SEALING],
    "transmutation": [PICK, PICK, SWAP, PICK, *[SWAP] * 5, "discard transmutation", SWAP],
    **{card: [*[f"ritual.{card}"] * 9, f"discard {card}", f"ritual.{card}"]
       for card in ("binding", "clairvoyance", "reflection", "flood")},
    "shatter": ["shatter 0 water", *["ritual.shatter"] * 8, "discard shatter", "ritual.shatter"],
    "plunder": [*["plunder 0"] * 5, *["plunder 1"] * 4, "discard plunder", "ritual.plunder"],
}
AFTER_A_TARGET = {
    "antimagic": lambda _: ["antimagic 1 water", ANTIMAGIC, ANTIMAGIC, "antimagic 1 earth",
                            *[ANTIMAGIC] * 7],
    "transmutation": lambda old: [SWAP, SWAP, f"transmutation {old} air", *[SWAP] * 8],
}
# fmt: on
CARDS = ["hand:0:0", "hand:0:1"]


def table(card, game=INVENTED, **more):
    discard = ["air", "ward", "ward"]
    return duel(hand=[card, "fire"], mine=MINE, theirs=THEIRS, discard=discard, game=game, **more)


def outcome(picked, given):
    if given.moves:
        return str(given.moves[0])
    if given.refusal:
        assert given.picked == picked
        for lang in ("en", "es", "it"):
            assert not re.search(
                r"[_{}]|“[a-z]|None|\b[a-z]+ \d(?! ×)|choices now", given.refusal.text(lang)
            )
        return given.refusal.clause
    return LABEL if given.picked == picked else PICK if given.picked else PUT_DOWN


def outcomes(match, layout):
    found = {}
    for picked, name, given in every_click(live(match, layout=layout)):
        found.setdefault(picked, {})[name] = outcome(picked, given)
    return found


def row(places, more):
    return dict(zip(PLACES, places, strict=True)) | more


def test_every_card_and_every_kind_of_decision_has_its_outcomes_here():
    assert set(WITH_CARD) == set(INVENTED.knobs.cards) - {"fire", "earth"}
    assert set(GAME._referee.offers) == {"act", *IN_A_RITUAL}


@LAYOUTS
@pytest.mark.parametrize("card", WITH_CARD)
def test_every_pair_of_clicks_in_a_turn(card, layout):
    found = outcomes(table(card), layout)
    always = {"meditate fire": "meditate fire", "hand:0:1": PICK}
    assert found.pop(()) == row(NO_CARD, always | {"hand:0:0": PICK})
    always["hand:0:0"] = PUT_DOWN
    if card in ("binding", "clairvoyance", "reflection", "flood"):
        always["perform:0"] = card
    assert found.pop(("hand:0:0",)) == row(WITH_CARD[card], always)
    del found["hand:0:1",]
    assert len(found) == WITH_CARD[card].count(PICK)
    for (_, target), third in found.items():
        assert third == row(AFTER_A_TARGET[card](target.split(":")[-1]), always)


def refusing(clause):
    return [LABEL if place.startswith(("mage", "grimoire")) else clause for place in PLACES]


IN_A_RITUAL = {
    "shed": ("binding", {"hand:0:0": "shed fire", "done": "done"}),
    "keep": ("clairvoyance", {f"keep {card}": f"keep {card}" for card in ("air", "ward", "spell")}),
    "reflect": ("reflection", {"hand:0:0": "ritual.reflection", "mana:1:fire": "reflect fire 1"}),
}


@LAYOUTS
@pytest.mark.parametrize("step", IN_A_RITUAL)
def test_every_click_in_the_middle_of_a_ritual(step, layout):
    card, own = IN_A_RITUAL[step]
    if (step, layout) == ("keep", "wide"):
        own = own | {"hand:0:0": "ritual.clairvoyance"}
    match = play(table(card), card)
    assert match.state.asked[0] == step
    assert outcomes(match, layout) == {(): row(refusing(f"ritual.{card}"), own)}


@LAYOUTS
def test_with_meditation_due_a_card_cannot_be_picked_up_and_says_why(layout):
    own = dict.fromkeys(CARDS, "action.meditate") | {"meditate fire": "meditate fire"}
    assert outcomes(table("ward", forced_meditation=True), layout) == {(): row(NO_CARD, own)}


@LAYOUTS
def test_a_mage_with_nothing_to_do_passes(layout):
    found = outcomes(duel(), layout)[()]
    assert (found["pass"], found["discards"]) == ("pass", "action.discard")


@LAYOUTS
def test_every_click_while_a_house_rule_leaves_a_choice_of_source(layout):
    found = outcomes(table("spell", WILD), layout)["hand:0:0", "mana:1:air"]
    places = ["cast water 1 air", SOURCE, SOURCE, "cast earth 1 air", *[SOURCE] * 7]
    others = {"hand:0:0": PUT_DOWN, "hand:0:1": PICK, "meditate fire": "meditate fire"}
    assert found == row(places, others)


def reason(match, *clicks):
    refusal = answer(live(match), clicks[:-1], clicks[-1]).refusal
    return refusal.clause, refusal.text()


def test_an_element_on_another_elements_place_is_told_where_it_goes():
    match = bk.load("elemental").start(636610)
    earth = f"hand:0:{match.state.mages[0].hand.index('earth')}"
    words = "Earth goes on its own empty place on your mat."
    assert reason(match, earth, "mana:0:water") == (LEARN, words)


@pytest.mark.parametrize(
    ("card", "mine", "target", "clause", "words"),
    [
        ("ward", MINE, "mana:1:air", WARD, "The ward card is played on one of your own mana."),
        ("ward", MINE, "mana:0:fire", WARD, "Your fire is impure"),
        ("water", MINE, "mana:0:air", LEARN, "You already hold water."),
        ("spell", {"water": "pure"}, "mana:1:air", "spell.strength", "Water cannot affect air"),
        ("spell", MINE, "mana:1:air", SOURCE, "no pure fire"),
        ("spell", {"water": "impure"}, "mana:1:air", SOURCE, "no pure fire"),
        ("spell", MINE, "mana:1:water", "spell.on_sealed", "Mage 2's water is sealed"),
        ("spell", MINE, "mana:0:water", CAST, "on another mage's mana"),
        ("air_spell", MINE, "mana:1:fire", SOURCE, "no pure air"),
        ("water_spell", MINE, "mana:1:air", "spell.strength", "Water cannot affect air"),
        ("antimagic", {"water": "pure"}, "mage:1", ANTIMAGIC, "your water is not"),
        ("antimagic", {}, "mage:1", ANTIMAGIC, "you have none"),
        ("reflection", {"water": "pure"}, "mana:1:water", TARGET, "no impure mana"),
        ("binding", MINE, "mage:1", "ritual.binding", "pick Perform"),
    ],
)
def test_the_reason_is_about_the_card_in_hand(card, mine, target, clause, words):
    match = duel(hand=[card], mine=mine, theirs=THEIRS, typed_spells="_" in card)
    cited, text = reason(match, "hand:0:0", target)
    assert cited == clause and words in text


def test_a_spell_is_not_reflected_onto_sealed_mana():
    match = duel(hand=["reflection"], mine=MINE, others=[{"fire": "sealed"}])
    assert reason(play(match, "reflection"), "mana:2:fire")[0] == "spell.on_sealed"


def test_with_no_card_in_hand_the_reason_also_says_what_is_there():
    assert "Mage 2's water is sealed." in reason(table("ward"), "mana:1:water")[1]
    assert "1 × air and 2 × ward" in reason(table("ward"), "discards")[1]
