"""Invented Mythos cards."""

import pytest

import boardkit as bk
from boardkit.games.mansion import lose
from tests.games.mansion.houses import (
    GAME,
    greedy,
    nurse,
    play,
    played_out,
    refused_by,
    window,
)


def vertigo(state, move):
    lose(state, state.victim, "sanity", len(state.victim.items))


def test_an_invented_card_has_its_own_clause_and_move_and_bots_play_it():
    game = GAME.invent("vertigo", text="Lose 1 sanity for each item held.", cost=1, effect=vertigo)
    match = play(window({"items": ["axe", "lens"]}, game=game, hand=["vertigo"]), "mythos vertigo")
    assert nurse(match).sanity == 7
    assert game.rulebook["card.vertigo"].text() == "Lose 1 sanity for each item held."
    assert "card.vertigo" in [event.clause for event in match.log]
    assert greedy(window(game=game, hand=["vertigo"])) == "mythos vertigo"
    assert "mythos vertigo" in map(str, game.all_moves())
    assert any("vertigo" in played_out(game.start(s).state, s).mythos_discard for s in range(9))


def test_an_invented_card_leaves_the_others_alone():
    game = GAME.invent("fog", text="No.", effect=vertigo, allows=lambda state, move: False)
    match = window({"items": ["axe"]}, game=game, hand=["fog", "doubt"])
    assert refused_by(match, "mythos fog") == "card.fog"
    assert nurse(play(match, "mythos doubt")).sanity == 9


def test_a_card_can_be_invented_with_no_code():
    game = GAME.invent("fog", text="Be stunned.", cost=2, does={"stun": 1})
    match = game.example("card.fog")
    assert nurse(play(match, match.suggested)).stun == 1


@pytest.mark.parametrize(
    ("name", "card", "message"),
    [
        ("doubt", {}, 'there is a card "doubt" already'),
        ("fog", {"does": {"summon": "dragon"}}, 'summon cannot be "dragon"'),
        ("fog", {"does": {"sanety": -1}}, 'Did you mean "sanity"'),
        ("Thick Fog", {}, "Thick Fog"),
    ],
)
def test_a_faulty_invention_is_refused(name, card, message):
    with pytest.raises(bk.KnobError, match=message):
        GAME.invent(name, text="Fog.", **card)
