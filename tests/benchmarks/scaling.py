"""CPU time and peak memory at the usual size and at ten times that, and the time to refuse.

python -m tests.benchmarks.scaling
"""

import gc
import json
import time
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import tomli_w

import boardkit as bk
from boardkit.engine.internal import text_of_match
from boardkit.engine.play.opening import parse_record
from tests.engine.samples import DECK, STORY, play_on, tables

FOLDER = TemporaryDirectory()


def seconds(work, collecting):
    """The least CPU time of five runs, with Python's garbage collector on or off."""
    times = []
    for _ in range(5):
        gc.collect()
        if not collecting:
            gc.disable()
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
        gc.enable()
    return min(times)


def cost(work):
    """Seconds with the collector and without it, and the peak of memory in bytes."""
    times = seconds(work, collecting=True), seconds(work, collecting=False)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return *times, peak


def written(text):
    file = Path(FOLDER.name) / "file.toml"
    file.write_text(text, "utf-8")
    return file


def long_match(times):
    """Mages who only discard, so that the match goes on."""
    match = bk.load("elemental", max_turns=100_000).start(1)
    for _ in range(300 * times):
        match.play(next(move for move in match.moves() if move.verb == "discard"))
    return match


def branching_match(times):
    """Thirty branches of ten steps in Garden."""
    match, rng = play_on(bk.load("garden").start(1), 100), Random(1)
    for branch in range(30 * times):
        match.switch(0)
        match.goto(rng.randrange(90))
        play_on(match, 10, branch)
    return match


def saving(make, times):
    return partial(text_of_match, make(times))


def opening(make, times):
    return partial(parse_record, text_of_match(make(times)), "It")


def larger_deck(times):
    game = bk.load("elemental")
    return game.tweak(deck={card: count * times for card, count in game.knobs.deck.items()})


def dealing(times):
    return partial(larger_deck(times).start, 1)


def setting_out(times):
    game = larger_deck(times)
    return partial(game.start, position=game.start(1).position())


def reading_deck(times):
    """Twenty cards. Ten times that is the limit."""
    event = next(iter(tables(DECK)["event"].values()))
    file = written(tomli_w.dumps({"event": {f"e{n}": event for n in range(20 * times)}}))
    return partial(bk.load, "garden", cards=file)


def reading_story(times):
    """Ten rooms in a chain, each locked, with the next one's key and a clue. Ten times that
    fills the largest map."""
    rooms = 10 * times
    letters = [chr(0x4E00 + n) for n in range(rooms)]
    lines = []
    for row, first in enumerate(range(0, rooms, 12)):
        run = letters[first : first + 12]
        end = 0 if row % 2 else 22
        lines += ["+".join(run[::-1]).rjust(23) if row % 2 else "+".join(run), " " * end + "+"]
    story = tables(STORY) | {
        "map": "\n".join(lines[:-1]),
        "start": "a1",
        "adjacent": [],
        "figures": [],
        "keeper": {},
        "items": {f"k{n}": {"name": "Key"} for n in range(rooms)},
        "rooms": {
            f"r{n}": {"name": "Room", "letter": letter, "cards": [f"k{n}"]}
            | ({"lock": {"key": f"k{n - 1}"}} if n else {})
            for n, letter in enumerate(letters)
        },
        "clues": [{"id": f"c{n}", "name": "Clue", "rooms": {f"r{n}": ""}} for n in range(rooms)],
        "events": [{"name": "Dawn", "time": 9}],
        "objectives": {"out": {"name": "Out"}},
    }
    return partial(bk.load, "mansion", story=written(tomli_w.dumps(story)))


WORK = {
    "play 300 steps": lambda times: partial(long_match, times),
    "save 300 steps": partial(saving, long_match),
    "open 300 steps": partial(opening, long_match),
    "save 30 branches": partial(saving, branching_match),
    "open 30 branches": partial(opening, branching_match),
    "deal 68 cards": dealing,
    "set out a position of 68 cards": setting_out,
    "read a deck of 20 cards": reading_deck,
    "read a story of 10 rooms": reading_story,
}


def too_much():
    record = json.loads(text_of_match(long_match(1)))
    record["steps"] += record["steps"][1:] * 170
    yield "51,000 steps", bk.open_match, json.dumps(record)
    yield "a record of 60 MB", bk.open_match, " " * 60_000_000
    yield "JSON nested a million deep", bk.open_match, "[" * 1_000_000
    yield "a TOML key of 400,000 parts", bk.open_rules, "a" + ".a" * 400_000 + " = 1"
    story = tomli_w.dumps(tables(STORY) | {"map": ("B " * 400 + "\n\n") * 400})
    yield "a map of 400 by 400", lambda file: bk.load("mansion", story=file), story
    deck = "".join(f"[event.e{n}]\n" for n in range(50_000))
    yield "a deck of 50,000 cards", lambda file: bk.load("garden", cards=file), deck


def main():
    print(f"{'':32}{'usual':>20}{'ten times the size':>26}")
    for name, prepare in WORK.items():
        usual, large = (cost(prepare(times)) for times in (1, 10))
        slower, uncollected, higher = (b / a for a, b in zip(usual, large, strict=True))
        print(
            f"{name:32}{usual[0] * 1000:8.2f} ms {usual[2] / 1e6:5.2f} MB"
            f"{slower:8.1f} × time ({uncollected:4.1f} with no collector) {higher:5.1f} × memory"
        )
    for name, read, text in too_much():
        file, began = written(text), time.process_time()
        try:
            read(file)
        except bk.BoardkitError:
            print(f"refuse {name:30}{time.process_time() - began:6.2f} s")
        else:
            raise SystemExit(f"{name} was accepted.")


if __name__ == "__main__":
    main()
