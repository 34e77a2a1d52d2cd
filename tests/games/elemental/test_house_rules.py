import pytest

import boardkit as bk
from boardkit.engine.internal import in_force
from boardkit.lab.bots import chance_for, choose
from tests.games.elemental.duels import discards, duel, legal, mana, play, refused_by
from tests.games.elemental.house_rules import DEADLY, GAME, INVENTED, NO_SAFE_SEALS
from tests.games.elemental.invariants import conserved


def choices(bot, match):
    return {str(choose(bk.bot(bot), match.state, chance_for(seed))) for seed in range(30)}


def test_a_house_rule_permits_a_spell_on_sealed_mana():
    usual, house = (
        duel(hand=["spell"], theirs={"fire": "sealed"}, game=game) for game in (GAME, NO_SAFE_SEALS)
    )
    cast = "cast water 1 fire"
    assert (legal(usual, "cast"), legal(house, "cast")) == ([], [cast])
    assert (refused_by(usual, cast), refused_by(house, cast)) == ("spell.on_sealed", None)
    assert cast not in choices("random", usual) | choices("greedy", usual)
    assert cast in choices("random", house)
    assert choices("greedy", house) == {cast}
    assert mana(play(house, cast), 1) == {"fire": "warded"}


def test_a_house_rule_changes_what_a_spell_does():
    usual, house = (duel(hand=["spell", "air"], game=game) for game in (GAME, DEADLY))
    assert (choices("greedy", usual), choices("greedy", house)) == (
        {"learn air"},
        {"cast water 1 fire"},
    )
    house.play("cast water 1 fire")
    assert (mana(house, 1), discards(house)) == ({}, ["fire", "spell"])


def test_after_a_changed_effect_moves_and_refusals_follow_it():
    for game, clause in [(GAME, None), (DEADLY, "spell.cast")]:
        match = play(duel(hand=["spell"] * 2, game=game), "cast water 1 fire", "discard ward")
        assert refused_by(match, "cast water 1 fire") == clause
        assert bool(legal(match, "cast")) == (clause is None)


def test_a_house_rule_can_send_the_turn_the_other_way():
    def anticlockwise(original, state, seat):
        return (seat - 1) % len(state.mages)

    game = GAME.override("turn.action", effect=anticlockwise)
    assert play(duel(hand=["air"], others=[{}], game=game), "learn air").to_move == 2


@pytest.mark.parametrize("typed_spells", [False, True])
def test_with_every_condition_lifted_play_goes_on_and_no_card_is_lost(typed_spells):
    game = GAME.tweak(players=3, typed_spells=typed_spells, max_turns=150, hand_size=5)
    for clause in {rule.clause for rule in in_force(game).rules.functions if rule.role == "allows"}:
        game = game.override(clause, allows=lambda original, state, move: True)
    for seed in range(15):
        state, rng = game.start(seed).state, chance_for(seed)
        cards = conserved(state)
        while not state.result:
            state.apply(rng.choice(state.moves()))
            assert conserved(state) == cards


def test_an_invented_ritual_has_its_cards_clause_and_move():
    assert conserved(INVENTED.start(seed=1).state)["flood"] == 2
    assert INVENTED.rulebook["ritual.flood"].text() == "Every rival loses their fire."
    match = play(duel(hand=["flood"], game=INVENTED), "flood")
    assert (mana(match, 1), discards(match)) == ({}, ["fire", "flood"])
    assert "ritual.flood" in [event.clause for event in match.log]


def test_an_invented_ritual_can_have_a_target_and_a_condition():
    match = duel(hand=["shatter"], theirs={"fire": "pure", "air": "warded"}, game=INVENTED)
    assert legal(match, "shatter") == ["shatter 1 air"]
    assert refused_by(match, "shatter 1 fire") == "ritual.shatter"
    assert "Mage 2 has no earth" in str(match.why_not("shatter 1 earth"))


def test_greedy_plays_an_invented_ritual_where_it_helps():
    assert choices("greedy", duel(hand=["flood", "spell"], game=INVENTED)) == {"flood"}
    match = duel(hand=["shatter"], mine={"air": "warded"}, theirs={"air": "warded"}, game=INVENTED)
    assert choices("greedy", match) == {"shatter 1 air"}


@pytest.mark.parametrize(
    ("card", "says"),
    [
        ({"name": "theft"}, "already uses the word"),
        ({"name": "flood"}, "already a ritual"),
        ({"name": "Big Wave"}, "one short word"),
        ({"name": "gust", "copies": 0}, "copies"),
        ({"name": "gust", "target": "mages"}, "mage"),
        ({"name": "gust", "effect": lambda state: None}, r"takes \(state, ritual\)"),
    ],
)
def test_a_faulty_invention_is_refused(card, says):
    with pytest.raises(bk.BoardkitError, match=says):
        INVENTED.invent(text="Anything.", **card)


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
