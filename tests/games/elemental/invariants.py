"""What the property suite needs to know about Elemental."""

from collections import Counter

from boardkit.games.elemental.positions import all_cards

SETUPS = [
    *({"players": players} for players in range(2, 7)),
    {"players": 3, "typed_spells": True, "forced_meditation": True, "first": 2},
    {"players": 5, "hand_size": 12, "clairvoyance_cards": 8, "max_turns": 150},
    {"hand_size": 1, "elements_to_win": 3, "cycle": ["earth", "air", "fire", "water"]},
]


def conserved(state):
    return Counter(all_cards(state))
