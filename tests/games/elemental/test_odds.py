from collections import Counter
from itertools import permutations

import pytest

import boardkit as bk
from boardkit.games.elemental.chapters.drawing import take_cards

pytestmark = pytest.mark.slow

GAME = bk.load("elemental")
MATCH = GAME.start(
    position={
        "mages": [{"hand": ["air"]}, {"hand": ["ward", "fire"]}],
        "grimoire": ["spell", "spell", "ward"],
        "discard": ["theft", "ward", "theft"],
    }
)


@pytest.mark.parametrize("draws", [1, 2, 3, 4, 5, 9])
def test_draw_odds_agree_with_every_order_of_the_cards(draws):
    orders = [
        [*unseen[:3], *discards][:draws]
        for unseen in permutations(["ward", "fire", "spell", "spell", "ward"])
        for discards in permutations(["theft", "ward", "theft"])
    ]
    exact = {
        card: sum(card in drawn for drawn in orders) / len(orders) for card in GAME.knobs.cards
    }
    assert GAME.odds.draw(MATCH.view(0), draws) == pytest.approx(exact)


def test_draw_odds_agree_with_drawing_from_samples():
    drawn = Counter(c for n in range(2000) for c in set(take_cards(MATCH.state.sample(0, n), 4)))
    for card, chance in GAME.odds.draw(MATCH.view(0), 4).items():
        assert drawn[card] / 2000 == pytest.approx(chance, abs=0.035)


def test_the_board_shows_the_viewers_odds():
    assert "The next card: Spell 40%, Ward 40%, Fire 20%." in MATCH.svg(0)
    assert "The next card: Spell 100%." in MATCH.svg("all")
