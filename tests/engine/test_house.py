"""A student's house rules, and a student's mistakes."""

import pytest

import boardkit as bk
from tests.duel import GAME, duel

CAST = "cast water 1 fire"


def test_house_rules_stack_and_survive_a_tweak():
    def no_fire(original, state, cast):
        return cast.target != "fire" and original(state, cast)

    anything = GAME.override("spell.strength", allows=lambda original, state, cast: True)
    house = anything.override("spell.strength", allows=no_fire, text="Fire is safe.").tweak(
        hand_size=4
    )
    match = duel(game=house)
    assert (
        str(match.why_not(CAST)) == f"A house rule forbids “{CAST}”. Fire is safe. (spell.strength)"
    )
    assert match.why_not("cast water 1 air").clause == "spell.on_sealed"
    assert duel().why_not(CAST) is None


def test_the_rulebook_and_source_mark_house_rules():
    def never(original, state, cast):
        return False

    house = GAME.tweak(hand_size=5).override("spell.strength", allows=never, text="No <b>{magic}.")
    printed = " ".join(repr(house.rulebook).split())
    assert "[House rule] No <b>{magic}. (spell.strength)" in printed
    assert "[House rule: hand_size = 5] Deal 5 cards" in printed
    assert "House rule" not in repr(GAME.rulebook)
    assert "No &lt;b&gt;{magic}." in house.rulebook._repr_html_()
    assert "def source_beats_target" in house.source("spell.strength")
    assert "def never" in house.source("spell.strength")


def test_a_house_effect_is_cited_in_the_log():
    def quiet(original, state, mage, element, spell):
        state.destroy(mage, element)

    def loud(original, state, mage, element, spell):
        state.tell("It {fizzles}.")

    for effect, line in [(quiet, "A house rule applies. Boom."), (loud, "It {fizzles}.")]:
        match = duel(CAST, game=GAME.override("spell.on_pure", effect=effect, text="Boom."))
        assert [str(e) for e in match.log if e.clause == "spell.on_pure"] == [line]


def divides(original, state, *args):
    return 1 / 0


def recurses(original, state, *args):
    recurses(original, state, *args)


def returns_state(original, state, *args):
    return state


def loops(original, state, seat):
    state.then(("draw", seat))


def misspells_step(original, state, seat):
    state.then(("drow", seat))


def forgets_step(original, state, seat):
    state.agenda.clear()


def misspells_value(original, state, mage, element, spell):
    mage.mana[element] = "burnt"


def strands(original, state, seat):
    state.then(("keep", seat))


def removes_the_mages(original, state, seat):
    state.mages.clear()


@pytest.mark.parametrize(
    ("clause", "effect", "words"),
    [
        ("spell.on_pure", divides, r"at line \d+, `return 1 / 0`: ZeroDivisionError"),
        ("spell.on_pure", recurses, "calls itself without end"),
        ("spell.on_pure", returns_state, "return nothing"),
        ("turn.draw", loops, "endless loop"),
        ("turn.draw", misspells_step, 'Did you mean "draw"'),
        ("turn.draw", forgets_step, "Nothing is left to do"),
        ("spell.on_pure", misspells_value, '"burnt" is not known'),
        ("turn.draw", strands, "no legal move"),
        ("turn.draw", removes_the_mages, "could not go on"),
    ],
)
def test_a_faulty_effect_is_named_and_the_match_stays(clause, effect, words):
    house = GAME.override(clause, effect=effect)
    match = duel(game=house)
    with pytest.raises(bk.RuleError, match=words) as error:
        match.play(CAST)
    assert effect.__name__ in str(error.value) and len(str(error.value)) < 260
    assert match == duel(game=house)


def test_a_condition_must_answer_yes_or_no():
    def forgets_return(original, state, cast):
        original(state, cast)

    with pytest.raises(bk.RuleError, match=r"forgets_return.*returned None.*True or False"):
        duel(game=GAME.override("spell.strength", allows=forgets_return))


def test_a_condition_that_changes_the_state_is_refused():
    def meddles(original, state, cast):
        state.discard.append("ward")
        return original(state, cast)

    with pytest.raises(bk.RuleError, match=r"may only look at it.*meddles"):
        duel(game=GAME.override("spell.strength", allows=meddles))


@pytest.mark.parametrize(
    ("clause", "change", "words"),
    [
        ("spell.strength", {}, "Say what changes"),
        (
            "spell.strength",
            {"allows": lambda state, cast: True},
            r"takes \(original, state, cast\)",
        ),
        ("spell.strength", {"allows": True}, "must be a function"),
        ("spell.strength", {"effect": divides}, "Use allows= instead"),
        ("spell.on_pure", {"allows": divides}, "Use effect= instead"),
        ("spell.on_pure", {"text": 5}, "must be text"),
    ],
)
def test_an_override_that_could_not_work_is_refused_at_once(clause, change, words):
    with pytest.raises(bk.RuleError, match=words):
        GAME.override(clause, **change)


def test_a_clause_is_in_its_rulebook_and_equal_to_itself():
    book = bk.load("elemental").rulebook
    assert all(clause in book and clause == book[clause.id] for clause in book)
    assert book["turn.pass"] != book["turn.draw"]


def test_source_shows_the_helpers_that_a_clause_calls_but_no_other_clause():
    source = bk.load("elemental").source("spell.cast")
    assert "def hit(" in source and "def taint(" not in source
