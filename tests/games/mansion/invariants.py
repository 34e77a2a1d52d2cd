"""What the property suite needs to know about Mansion."""

from boardkit.games.mansion.cards import BOX

SETUPS = [
    {"story": "clock", "investigators": 1},
    {"story": "bell", "investigators": 2},
    {"story": "clock", "investigators": 3, "threat_per_investigator": 3, "mythos_per_window": 2},
    {"story": "bell", "investigators": 4, "attack_anywhere": True, "time_per_round": 2},
]


SKILLED = 0.6
"""Greedy plays in this share of the soak's matches. By chance alone, few clues are found."""


def conserved(state):
    """Once set-up has dealt them, the keeper's cards and the clues are each in one place."""
    if not state.piles:
        return sorted([*state.knobs.all_mythos, *BOX.trauma, *state.story.clue_by_id])
    keepers = [card for part in (*state.cards("mythos"), *state.cards("trauma")) for card in part]
    suffered = [card for one in state.investigators for card in one.traumas]
    hidden = [c for pile in state.piles.values() for c in pile if c in state.story.clue_by_id]
    return sorted([*keepers, *suffered, *hidden, *state.clues])
