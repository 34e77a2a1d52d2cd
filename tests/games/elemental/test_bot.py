import pytest

import boardkit as bk
from boardkit.games.elemental.bot import chance_of_winning
from boardkit.lab.bots import chance_for, choose
from tests.benchmarks.elemental_playable import greedy_wins
from tests.games.elemental.duels import duel, play

pytestmark = pytest.mark.slow

THREE = {"water": "pure", "fire": "pure", "air": "pure"}


def choices(match):
    return {str(choose(bk.bot("greedy"), match.state, chance_for(seed))) for seed in range(10)}


def test_greedy_beats_random_nine_times_in_ten():
    assert greedy_wins(players=2, matches=200) >= 0.9


@pytest.mark.parametrize(
    ("position", "move"),
    [
        ({"hand": ["spell", "earth", "ward"], "mine": THREE}, "learn earth"),
        ({"hand": ["theft", "ward"], "mine": THREE, "theirs": {"earth": "pure"}}, "theft 1 earth"),
        ({"hand": ["spell"], "mine": {**THREE, "earth": "impure"}}, "meditate earth"),
        ({"hand": ["spell"], "others": [THREE]}, "cast water 2 fire"),
        ({"hand": ["water", "theft"], "theirs": {}}, "discard water"),
        ({"hand": ["antimagic"], "mine": {"air": "warded"}, "theirs": THREE}, "antimagic 1 air"),
        ({"hand": ["reflection"], "mine": {"fire": "impure"}}, "reflection"),
    ],
)
def test_greedy_finds_the_plain_best_move(position, move):
    assert choices(duel(**position)) == {move}


def test_greedy_keeps_the_element_that_it_lacks():
    assert choices(play(duel(hand=["clairvoyance"]), "clairvoyance")) == {"keep air"}


def test_greedy_sheds_what_it_cannot_use_and_then_stops():
    match = play(duel(hand=["binding", "water", "air"]), "binding")
    assert choices(match) == {"shed water"}
    assert choices(play(match, "shed water")) == {"done"}


def test_the_chances_of_winning_add_up_to_one_and_favour_the_leader():
    state = duel(hand=["ward"], others=[THREE]).state
    chances = [chance_of_winning(state, seat) for seat in range(3)]
    assert sum(chances) == pytest.approx(1)
    assert max(chances) == chances[2]
