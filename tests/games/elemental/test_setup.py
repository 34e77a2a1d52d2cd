from collections import Counter

import pytest

import boardkit as bk
from tests.games.elemental.duels import duel, hand, mana, play
from tests.games.elemental.invariants import conserved


def test_the_deck_has_68_cards():
    assert conserved(bk.load("elemental").start(seed=1).state) == {
        **dict.fromkeys(["water", "fire", "air", "earth"], 6),
        **dict.fromkeys(["spell", "ward"], 16),
        **dict.fromkeys(["binding", "antimagic", "sealing", "transmutation"], 1),
        **dict.fromkeys(["unsealing", "theft", "clairvoyance", "reflection"], 2),
    }


def test_a_partial_deck_changes_only_the_cards_that_it_names():
    cards = conserved(bk.load("elemental", deck={"theft": 5, "ward": 0}).start(seed=1).state)
    assert (cards["theft"], cards["ward"], cards["spell"]) == (5, 0, 16)


def test_typed_spells_are_four_of_each_element():
    cards = conserved(bk.load("elemental", typed_spells=True).start(seed=1).state)
    spells = {card: count for card, count in cards.items() if "spell" in card}
    assert spells == {"water_spell": 4, "fire_spell": 4, "air_spell": 4, "earth_spell": 4}


@pytest.mark.parametrize("players", range(2, 7))
def test_each_mage_starts_with_one_pure_element_and_the_first_four_differ(players):
    game, firsts = bk.load("elemental", players=players), Counter()
    for seed in range(30):
        tables = [mage.mana for mage in game.start(seed).state.mages]
        assert all(list(table.values()) == ["pure"] for table in tables)
        assert len({element for table in tables[:4] for element in table}) == min(players, 4)
        firsts.update(list(tables[0]))
    assert len(firsts) == 4


@pytest.mark.parametrize(("spread", "most"), [(False, 3), (True, 2)])
def test_three_of_six_mages_can_start_alike_unless_the_elements_are_spread(spread, most):
    game = bk.load("elemental", players=6, spread_elements=spread)
    deals = [game.start(seed).state.mages for seed in range(30)]
    alike = [Counter(element for mage in mages for element in mage.mana) for mages in deals]
    assert max(max(counts.values()) for counts in alike) == most
    assert all(len(counts) == 4 for counts in alike)


def test_spread_elements_are_equally_likely_however_many_the_deck_has():
    game = bk.load("elemental", deck={"water": 200}, spread_elements=True)
    firsts = Counter(element for seed in range(80) for element in mana(game.start(seed), 0))
    assert len(firsts) == 4 and firsts["water"] < 35


def test_each_mage_is_dealt_three_cards_and_the_rest_is_the_grimoire():
    state = bk.load("elemental", players=3).start(seed=1).state
    assert [len(mage.hand) for mage in state.mages] == [3, 3, 3]
    assert (len(state.grimoire), state.discard) == (68 - 3 - 9, [])


def test_a_mage_sees_their_own_hand_and_no_other():
    match = bk.load("elemental").start(seed=1)
    view = match.view(0)
    assert [mage["hand"] for mage in view["mages"]] == [hand(match, 0), ["?"] * 3]
    assert set(view["grimoire"]) == {"?"}


def test_any_mage_may_be_chosen_to_start():
    assert bk.load("elemental", players=4, first=2).start(seed=1).to_move == 2


def test_the_archmage_starts_the_rematch():
    match = duel(theirs=dict.fromkeys(["water", "fire", "air"], "pure"), to_move=1)
    rematch = play(match, "learn earth").rematch()
    assert match.result.winners == (1,)
    assert (rematch.to_move, rematch.step, rematch.result) == (1, 0, None)
    assert len(mana(rematch, 1)) == 1


def test_with_no_archmage_the_same_mage_starts_the_rematch():
    match = bk.load("elemental", first=1, max_turns=1).start(seed=1)
    match.play(match.moves()[0])
    assert (match.result.winners, match.rematch().to_move) == ((), 1)


@pytest.mark.parametrize(
    ("knobs", "says"),
    [
        ({"handsize": 4}, 'Did you mean "hand_size"'),
        ({"players": 7}, "players"),
        ({"players": 1}, "players"),
        ({"first": 2}, "first must be a seat from 0 to 1"),
        ({"players": 6, "hand_size": 12}, "needs 78 cards, but the deck has 68"),
        ({"deck": {"thief": 1}}, 'Did you mean "theft"'),
        ({"deck": {"ward": -1}}, "ward"),
        ({"deck": {"water": 0}, "players": 4}, "too few elements"),
        (
            {"deck": {"water": 1, "fire": 1, "air": 1}, "players": 6, "spread_elements": True},
            "at least twice",
        ),
        ({"cycle": ["water", "water", "air", "earth"]}, "once each"),
        ({"cycle": ["water", "fier", "air", "earth"]}, "fire"),
    ],
)
def test_knobs_that_make_no_game_are_refused(knobs, says):
    with pytest.raises(bk.KnobError, match=says):
        bk.load("elemental", **knobs)
