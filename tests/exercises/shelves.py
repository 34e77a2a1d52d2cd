"""Each game's stock, set up once for all the tests."""

from functools import cache

from boardkit import exercises
from boardkit.engine.rules.registry import OURS

stock = cache(exercises.stock)


def names(kind):
    entries = [(game, *pair) for game in OURS for pair in stock(game)._entries.items()]
    return [(game, name) for game, name, entry in entries if entry.kind == kind]
