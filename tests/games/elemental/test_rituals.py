import pytest

import boardkit as bk
from tests.games.elemental.duels import discards, duel, hand, legal, mana, play, refused_by


@pytest.mark.parametrize(
    ("move", "theirs"),
    [
        ("antimagic 1 water", {}),
        ("antimagic 0 water", {"fire": "pure"}),
        ("unsealing 1", {"fire": "warded"}),
        ("unsealing 0", {"fire": "sealed"}),
        ("theft 0 water", {"fire": "pure"}),
        ("reflection", {"water": "impure"}),
    ],
)
def test_a_ritual_needs_a_target_that_it_would_affect(move, theirs):
    match = duel(hand=move.split()[:1], mine={"water": "sealed"}, theirs=theirs)
    assert refused_by(match, move) == "ritual.target"


def test_a_ritual_is_discarded_before_it_takes_effect():
    match = play(duel(hand=["clairvoyance"], grimoire=[]), "clairvoyance")
    assert legal(match) == ["keep clairvoyance"]


def test_binding_empties_every_other_hand():
    match = play(duel(hand=["binding", "fire", "water"], others=[{}]), "binding")
    assert [hand(match, seat) for seat in range(3)] == [["fire", "water"], [], []]
    assert legal(match) == ["shed fire", "shed water", "done"]


def test_the_binder_sheds_refills_and_takes_another_turn():
    match = play(duel(hand=["binding", "fire", "water"]), "binding", "shed water", "done")
    assert (match.to_move, hand(match, 0), hand(match, 1)) == (0, ["fire", "air", "ward"], [])


def test_after_the_extra_turn_the_binder_draws_first_and_then_the_others():
    match = duel(hand=["binding", "fire", "water"], others=[{}])
    play(match, "binding", "done", "learn fire")
    assert [hand(match, seat) for seat in range(3)] == [
        ["water", "air", "ward"],
        ["spell", "earth", "fire"],
        ["water", "ward", "spell"],
    ]
    assert match.to_move == 1


def test_a_second_binding_keeps_the_others_waiting():
    match = play(duel(hand=["binding", "binding", "fire"]), "binding", "done", "binding", "done")
    assert (match.to_move, hand(match, 1)) == (0, [])
    assert len(hand(play(match, "learn fire"), 1)) == 3


def test_antimagic_trades_one_warded_mana_for_all_of_a_rivals():
    match = duel(
        hand=["antimagic"],
        mine={"water": "warded", "air": "pure"},
        theirs={"fire": "sealed", "earth": "impure"},
    )
    match.play("antimagic 1 water")
    assert (mana(match, 0), mana(match, 1)) == ({"air": "pure"}, {})
    assert discards(match) == ["antimagic", "earth", "fire", "spell", *["ward"] * 3, "water"]


@pytest.mark.parametrize("water", ["pure", "impure"])
def test_antimagic_needs_a_sacrifice_with_a_ward(water):
    match = duel(hand=["antimagic"], mine={"water": water})
    assert refused_by(match, "antimagic 1 water") == "ritual.antimagic"


def test_unsealing_breaks_every_seal_of_one_mage_and_leaves_single_wards():
    theirs = {"fire": "sealed", "air": "warded", "earth": "sealed"}
    match = play(duel(hand=["unsealing"], theirs=theirs, others=[{"air": "sealed"}]), "unsealing 1")
    assert mana(match, 1) == {"fire": "pure", "air": "warded", "earth": "pure"}
    assert (mana(match, 2), discards(match).count("ward")) == ({"air": "sealed"}, 4)


@pytest.mark.parametrize("fire", ["pure", "warded", "sealed", "impure"])
def test_theft_takes_a_mana_with_whatever_is_on_it(fire):
    match = play(duel(hand=["theft"], theirs={"fire": fire}), "theft 1 fire")
    assert (mana(match, 0), mana(match, 1)) == ({"water": "pure", "fire": fire}, {})


def test_a_thief_cannot_take_an_element_that_they_hold():
    match = duel(hand=["theft"], theirs={"water": "sealed"})
    assert refused_by(match, "theft 1 water") == "ritual.theft"


def test_clairvoyance_keeps_one_of_three_as_the_turns_draw():
    match = play(duel(hand=["clairvoyance", "fire"]), "clairvoyance")
    assert legal(match) == ["keep air", "keep ward", "keep spell"]
    match.play("keep ward")
    assert (hand(match, 0), discards(match)) == (["fire", "ward"], ["air", "clairvoyance", "spell"])


def test_only_the_seer_sees_the_cards_and_knows_which_was_kept():
    match = play(duel(hand=["clairvoyance"], clairvoyance_cards=2), "clairvoyance")
    assert (match.view(0)["seen"], match.view(1)["seen"]) == (["air", "ward"], ["?", "?"])
    assert play(match, "keep air").played(seat=1) == ["clairvoyance", "keep ?"]


@pytest.mark.parametrize(("water", "left"), [("pure", []), ("warded", ["ward"])])
def test_sealing_takes_two_wards_from_the_discards(water, left):
    match = play(
        duel(hand=["sealing"], mine={"water": water}, discard=["ward"] * 2), "sealing water"
    )
    assert (mana(match, 0), discards(match)) == ({"water": "sealed"}, ["sealing", *left])


def test_sealing_comes_to_nothing_with_one_discarded_ward():
    match = play(
        duel(hand=["sealing"], mine={"water": "warded"}, discard=["ward"]), "sealing water"
    )
    assert (mana(match, 0), discards(match)) == ({"water": "warded"}, ["sealing", "ward"])


@pytest.mark.parametrize("water", ["impure", "sealed"])
def test_sealing_is_not_for_impure_or_sealed_mana(water):
    match = duel(hand=["sealing"], mine={"water": water}, discard=["ward"] * 2)
    assert refused_by(match, "sealing water") == "ritual.sealing"


@pytest.mark.parametrize("water", ["pure", "warded", "sealed", "impure"])
def test_transmutation_swaps_the_element_and_keeps_what_is_on_it(water):
    match = duel(hand=["transmutation"], mine={"water": water}, discard=["air", "water"])
    assert legal(match, "transmutation") == ["transmutation water air"]
    match.play("transmutation water air")
    assert (mana(match, 0), discards(match)) == ({"air": water}, ["transmutation", *["water"] * 2])


def test_transmutation_comes_to_nothing_with_no_new_element_to_take():
    match = duel(hand=["transmutation"], discard=["water"])
    assert refused_by(match, "transmutation water water") == "ritual.transmutation"
    assert mana(play(match, "transmutation water"), 0) == {"water": "pure"}


@pytest.mark.parametrize("fire", [{}, {"fire": "sealed"}], ids=["nobody has fire", "it is sealed"])
def test_the_originals_reflection_example(fire):
    example = bk.load("elemental").example("ritual.reflection")
    position = example.position()
    position["mages"][2]["mana"] |= fire
    match = play(example.game.start(position=position), "reflection")
    assert legal(match) == ["reflect air 1"]
    play(match, "reflect air 1", "reflect earth 2")
    assert mana(match, 0) == {"water": "pure", "fire": "impure", "air": "pure", "earth": "pure"}
    assert (mana(match, 1), mana(match, 2)) == ({"water": "pure"}, {"earth": "impure", **fire})
    assert (match.result, match.to_move) == (None, 1)


def test_the_reflector_chooses_among_unsealed_mana_and_must_choose():
    rivals = [{"water": "sealed"}, {"water": "warded"}]
    match = duel(
        hand=["reflection"], mine={"water": "impure"}, theirs={"water": "pure"}, others=rivals
    )
    assert legal(play(match, "reflection")) == ["reflect water 1", "reflect water 3"]
    assert refused_by(match, "reflect water 2") == "spell.on_sealed"
    assert mana(play(match, "reflect water 3"), 3) == {"water": "pure"}


def test_a_win_comes_in_the_middle_of_a_ritual():
    match = duel(
        hand=["reflection"],
        mine={"water": "pure", "fire": "impure", "air": "impure"},
        theirs={"fire": "pure", "air": "impure"},
        elements_to_win=2,
    )
    assert play(match, "reflection", "reflect fire 1").result.winners == (0,)
    assert mana(match, 1)["air"] == "impure"


def test_every_clause_has_an_example_that_shows_it():
    game = bk.load("elemental")
    for clause in game.rulebook:
        match = game.example(clause.id)
        refusal = match.suggested and refused_by(match, match.suggested)
        if match.suggested and not refusal:
            match.play(match.suggested)
        cited = [refusal] if refusal else [e.clause for e in match.log if e.step == match.step]
        assert clause.id in cited


def test_a_knob_lets_sealing_take_impure_mana_and_discard_its_spell():
    mine = {"water": "impure", "fire": "sealed"}
    position = {"hand": ["sealing"], "mine": mine, "discard": ["ward", "ward"]}
    assert refused_by(duel(**position), "sealing water") == "ritual.sealing"
    match = duel(**position, seal_impure=True)
    assert refused_by(match, "sealing fire") == "ritual.sealing"
    play(match, "sealing water")
    assert (mana(match, 0)["water"], discards(match)) == ("sealed", ["sealing", "spell"])
