"""Seeded matches of every registered game, for the suites that all games must pass."""

from importlib import import_module

import boardkit as bk
import tests.fists  # noqa: F401 (registers the tiny game)
from boardkit.engine.rules.registry import OURS
from boardkit.lab.bots import chance_for, choose

INVARIANTS = {name: import_module(f"tests.games.{name}.invariants") for name in OURS}
SETUPS = [(name, knobs) for name in INVARIANTS for knobs in INVARIANTS[name].SETUPS] + [
    ("fists", {})
]


def label(value):
    return ",".join(f"{k}={v}"[:24] for k, v in value.items()) if isinstance(value, dict) else None


def next_move(state, rng, skill):
    """Greedy's move with probability `skill`, else any. Mixed play reaches the most situations."""
    return choose(bk.bot("greedy" if rng.random() < skill else "random"), state, rng)


def states(game, seed, skill=0.0):
    """The bare state at each decision of one match, and at its end. It is the same object."""
    state, rng = game.start(seed).state, chance_for(seed)
    yield state
    while not state.result:
        state.apply(next_move(state, rng, skill))
        yield state


def played(game, seed, steps, skill=0.5):
    """A match after up to so many moves."""
    match, rng = game.start(seed), chance_for(seed)
    while match.step < steps and not match.result:
        match.play(next_move(match.state, rng, skill))
    return match
