"""One clean file of each kind, as data, for the tests that spoil them."""

import json
import tomllib
from functools import cache
from pathlib import Path
from random import Random

import boardkit as bk
from boardkit.engine.internal import in_force, text_of_match

GAMES = ("elemental", "garden", "mansion")
CONTENT = Path(bk.__file__).parent / "games"
DECK = CONTENT / "garden/cards.toml"
STORY = CONTENT / "mansion/stories/bell.toml"


def play_on(match, steps, seed=0):
    """The match after that many random moves, or at its end."""
    rng = Random(seed)
    for _ in range(steps):
        if not match.result:
            moves = match.moves()
            match.play(moves[int(rng.random() * len(moves))])
    return match


@cache
def positions(name):
    """Positions from all stages of some matches."""
    found = []
    for seed in range(3):
        match = bk.load(name).start(seed)
        while not match.result and match.step < 400:
            found.append(play_on(match, 7, seed + match.step).position())
    return found


@cache
def record(name):
    """A short record from the middle of a match, with a branch, a rig, an edit and a note."""
    match = play_on(bk.load(name).start(position=positions(name)[4]), 4)
    match.annotate("¿Qué pasó, José?")
    match.goto(2)
    match.edit(match.position())
    pile = in_force(match.game).rules.piles[0]
    match.rig(pile, match.position()[pile][-1])
    return json.loads(text_of_match(play_on(match, 2, seed=1)))


def tables(path):
    return tomllib.loads(path.read_text("utf-8"))
