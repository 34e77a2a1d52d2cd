from tests.games.elemental.duels import discards, duel, hand, legal, mana, play, refused_by

THREE = {"water": "pure", "fire": "warded", "air": "sealed"}


def test_after_one_action_the_turn_goes_round_the_table():
    match, movers = duel(hand=["ward"], others=[{"air": "pure"}]), []
    for _ in range(4):
        movers.append(match.to_move)
        match.play("discard ward")
    assert movers == [0, 1, 2, 0]


def test_after_playing_a_card_a_mage_draws_back_up_from_the_top():
    match = play(duel(hand=["theft", "fire"]), "discard theft")
    assert hand(match, 0) == ["fire", "air", "ward"]


def test_rivals_see_that_a_card_is_drawn_but_not_which():
    match = play(duel(hand=["theft", "fire", "fire"]), "discard theft")
    assert "Mage 1 draws air." in map(str, match.log_for(0))
    assert "Mage 1 draws a card." in map(str, match.log_for(1))


def test_an_empty_grimoire_is_renewed_from_the_discards():
    match = duel(hand=["theft", "fire", "fire"], grimoire=[], discard=["air", "ward"])
    state = play(match, "discard theft").state
    assert sorted([*state.grimoire, state.mages[0].hand[-1]]) == ["air", "theft", "ward"]
    assert state.discard == []


def test_the_grimoire_is_not_renewed_until_a_card_is_needed():
    match = play(duel(hand=["theft", "fire", "fire"], grimoire=["air"]), "discard theft")
    assert (match.state.grimoire, discards(match)) == ([], ["theft"])


def test_with_no_discards_either_a_mage_draws_what_there_is():
    assert hand(play(duel(hand=["fire"], grimoire=["air"]), "learn fire"), 0) == ["air"]


def test_a_mage_with_no_other_move_passes_and_draws():
    match = duel(hand=[])
    assert legal(match) == ["pass"]
    assert len(hand(play(match, "pass"), 0)) == 3


def test_a_mage_who_can_do_anything_else_may_not_pass():
    assert refused_by(duel(hand=["water"]), "pass") == "turn.pass"
    assert refused_by(duel(mine={"water": "impure"}), "pass") == "turn.pass"


def test_any_card_may_be_discarded_and_equal_cards_are_one_move():
    match = duel(hand=["ward", "binding", "ward"])
    assert legal(match, "discard") == ["discard ward", "discard binding"]
    assert discards(play(match, "discard ward")) == ["ward"]


def test_an_element_is_learnt_pure():
    assert mana(play(duel(hand=["fire"]), "learn fire"), 0) == {"water": "pure", "fire": "pure"}


def test_an_element_is_not_learnt_twice_even_if_impure():
    match = duel(hand=["water"], mine={"water": "impure"})
    assert refused_by(match, "learn water") == "action.learn"


def test_meditation_lifts_one_spell_and_draws_nothing():
    match = play(duel(hand=["ward"], mine={"water": "impure", "air": "impure"}), "meditate air")
    assert mana(match, 0) == {"water": "impure", "air": "pure"}
    assert (discards(match), hand(match, 0), match.to_move) == (["spell"], ["ward"], 1)


def test_only_impure_mana_is_meditated_on():
    assert refused_by(duel(hand=["ward"]), "meditate water") == "action.meditate"


def test_meditation_is_a_choice():
    assert "learn fire" in legal(duel(hand=["fire"], mine={"water": "impure"}))


def test_forced_meditation_leaves_only_meditation_and_reflection():
    match = duel(hand=["fire", "reflection"], mine={"water": "impure"}, forced_meditation=True)
    assert legal(match) == ["reflection", "meditate water"]
    assert refused_by(match, "learn fire") == "action.meditate"


def test_four_pure_elements_win_and_warded_ones_count():
    result = play(duel(hand=["earth"], mine=THREE), "learn earth").result
    assert (result.winners, result.clause) == ((0,), "win.archmage")


def test_four_elements_do_not_win_while_one_is_impure():
    match = play(duel(hand=["earth"], mine={**THREE, "water": "impure"}), "learn earth")
    assert match.result is None
    assert play(match, "discard ward", "meditate water").result.winners == (0,)


def test_fewer_elements_can_be_made_to_win():
    assert play(duel(hand=["fire"], elements_to_win=2), "learn fire").result.winners == (0,)


def test_when_the_last_turn_is_over_nobody_wins():
    match = play(duel(hand=["ward"], max_turns=2), "discard ward")
    assert match.result is None
    result = play(match, "discard ward").result
    assert (result.winners, result.clause) == ((), "end.limit")


def test_a_mage_can_still_win_on_the_last_turn():
    assert play(duel(hand=["earth"], mine=THREE, max_turns=1), "learn earth").result.winners == (0,)
