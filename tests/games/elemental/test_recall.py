"""The remembered moves are the rules' own."""

from random import Random

import pytest

import boardkit as bk
from boardkit.games.elemental import recall
from boardkit.games.elemental.cards import ELEMENTS
from tests.games.elemental.duels import duel, legal

CONDITIONS = ("pure", "warded", "sealed", "impure")


def disagreements(game, tries):
    """Over random tables. Each differs from the last in little, so that a stale note shows."""
    rng, state, cards = Random(1), game.start(1).state, list(game.knobs.cards)
    for _ in range(tries):
        state.to_move = rng.randrange(game.seats)
        state.asked = ("act", state.to_move)
        state.mage.hand = rng.choices(cards, k=rng.randrange(4))
        state.discard = rng.sample(ELEMENTS, rng.randrange(5))
        held = rng.sample(ELEMENTS, rng.randrange(5))
        rng.choice(state.mages).mana = {element: rng.choice(CONDITIONS) for element in held}
        if state.moves() != game._referee.moves(state):
            yield repr(state)


@pytest.mark.parametrize(
    "knobs",
    [{}, {"players": 3}, {"players": 6}, {"typed_spells": True}, {"forced_meditation": True}],
    ids=str,
)
def test_notes_give_the_moves_that_the_conditions_give(knobs):
    assert next(disagreements(bk.load("elemental", **knobs), 10_000), None) is None


@pytest.mark.parametrize("card", [card for card, facts in recall.LOOKS_AT.items() if any(facts)])
def test_a_fact_that_is_left_out_is_noticed(card, monkeypatch):
    monkeypatch.setitem(recall.LOOKS_AT, card, (0, 0, 0))
    monkeypatch.setattr(recall, "_notes_for", lambda knobs: recall.Notes())
    assert next(disagreements(bk.load("elemental", max_turns=77), 10_000), None)


def test_a_house_condition_is_asked_every_time():
    def only_on_odd_turns(original, state, move):
        return state.turn % 2 == 1

    house = bk.load("elemental").override("action.learn", allows=only_on_odd_turns)
    for turn, learns in [(1, ["learn air"]), (2, []), (3, ["learn air"])]:
        assert legal(duel(hand=["air"], game=house, turn=turn), "learn") == learns


def test_a_house_effect_in_a_step_can_win_at_once():
    def draws_the_last_element(original, state, seat):
        original(state, seat)
        state.mages[seat].mana["air"] = "pure"

    house = bk.load("elemental").override("turn.draw", effect=draws_the_last_element)
    match = duel(hand=["ward"], mine=dict.fromkeys(["water", "fire", "earth"], "pure"), game=house)
    match.play("discard ward")
    assert match.result.winners == (0,)


def test_notes_stop_growing_at_their_limit(monkeypatch):
    notes = recall.Notes()
    monkeypatch.setattr(recall, "MAX_NOTES", 5)
    monkeypatch.setattr(recall, "_notes_for", lambda knobs: notes)
    assert not list(disagreements(bk.load("elemental", max_turns=78), 500))
    kept = [*notes.hands.values(), *(noted for _, _, noted in notes.pages.values())]
    assert max(map(len, kept)) == 5
