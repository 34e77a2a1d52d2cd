"""What the property suite needs to know about Garden."""

from collections import Counter

from boardkit.games.garden.geometry import STEPS, coordinates
from boardkit.games.garden.impossible import amber_in_play, cards_in_play
from boardkit.games.garden.moves import Exit

OTHER_READINGS = {
    "turn_tiles": False,
    "corners_count": True,
    "contact_in_passing": False,
    "amber_anywhere": False,
    "swap_items": False,
    "one_wound": True,
    "choose_return": False,
    "move_after_hades": True,
    "passage_steps": 1,
    "passages_last": False,
    "seal_single_use": False,
    "exit_steps": 0,
    "head_start": 0,
    "zeus_builds": True,
    "well_saves": False,
    "caught_loses": False,
    "shared_tie": True,
}
SETUPS = [
    {},
    {"size": 5, "heroes_fight": True, "slots": 1, "cards_stop": False, "fights_stop": False},
    {"size": 6, "max_turns": 200, **OTHER_READINGS},
    {"size": 11, "first": 1, "fountains": 20, "max_turns": 200},
]


def conserved(state):
    return Counter(cards_in_play(state)), Counter(amber_in_play(state))


SKILLED = 0.05
"""Greedy plays in this share of the soak's matches. It costs fifteen times as much as `hurry`."""


def hurry(state, moves, rng):
    """Often a move towards the way out. By chance alone, few heroes would ever get there."""
    if state.asked[0] != "walk" or rng.random() < 0.25:
        return None
    if Exit() in moves:
        return Exit()
    (x, y), (to_x, to_y) = coordinates(state.hero.at), coordinates(state.way_out(state.hero))
    nearer = [way for way, (dx, dy) in STEPS.items() if dx * (to_x - x) + dy * (to_y - y) > 0]
    onward = [move for move in moves if getattr(move, "direction", None) in nearer]
    return onward[0] if onward else None
