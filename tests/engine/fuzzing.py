"""Spoilt input for each of our parsers. It must be refused with our own error, or else work.

test_fuzz.py tries a little of each; tests/benchmarks/fuzz.py tries much more.
"""

import copy
import json
import signal
from collections import Counter
from contextlib import contextmanager
from functools import cache
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import tomli_w
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.history.position import open_position
from boardkit.engine.inputs.files import write_text
from boardkit.engine.internal import in_force, text_of_match
from boardkit.engine.play.opening import parse_record, parse_rule_set
from boardkit.engine.storage.rule_set_file import _without_none, rule_set_text
from boardkit.games.mansion.floorplan import read_map
from tests.engine.samples import DECK, GAMES, STORY, play_on, positions, record, tables

ODD = [None, True, 0, 1, -1, 2, 9, 10**9, 10**60, 0.5, float("nan"), "", " ", "?", "{0}", "<b>&"]
ODD += [[], {}, [[]], [None], {"": {}}, "é\x00\u202e", "a" * 500]
SLIPS = [*"{}[]\",:=.'\\#\n\t -+0e", "\xa0", "“", "\ufeff", "\x00", "null", '"""']
LOADED = {name: bk.load(name) for name in GAMES}
games = st.sampled_from(GAMES)


def _places(data):
    """Each value in the data, as its holder and its key."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from _places(data[key])


def spoilt(rng, data, others=()):
    """The data with up to three slips: a value lost, doubled, odd, or taken from elsewhere."""
    data = copy.deepcopy(data)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        places = list(_places(data))
        if not places:
            break
        holder, key = rng.choice(places)
        pool = list(_places(rng.choice(others))) if others else places
        alike = [h[k] for h, k in pool if (k == key) or type(h[k]) is type(holder[key])] or ODD
        namesakes = [h[k] for h, k in pool if k == key] or alike
        slip = rng.randrange(8)
        if slip == 0:
            del holder[key]
        elif slip == 1 and isinstance(holder, list):
            holder.insert(key, copy.deepcopy(holder[key]))
        elif slip == 1:
            holder[str(rng.choice(rng.choice(pool)[1:] * 3 + (key.upper(), "")))] = holder.pop(key)
        else:
            holder[key] = copy.deepcopy(rng.choice([ODD, alike, namesakes][slip % 3]))
    return data


def mistyped(rng, text):
    """One time in five, the text with a slip of the keyboard or cut short."""
    if rng.randrange(5):
        return text
    at = rng.randrange(len(text) + 1)
    return text[:at] + rng.choice([*SLIPS, ""]) + text[at + rng.choice([0, 1, 1, 9, len(text)]) :]


def as_toml(rng, data):
    def storable(value):
        if isinstance(value, list):
            return [storable(item) for item in value if item is not None]
        return {k: storable(v) for k, v in value.items()} if isinstance(value, dict) else value

    return mistyped(rng, tomli_w.dumps(storable(_without_none(data))))


@contextmanager
def as_file(text):
    with TemporaryDirectory() as folder:
        write_text(f"{folder}/typed.toml", text, bk.BoardkitError, ".toml")
        yield f"{folder}/typed.toml"


def works(match, rng, steps=12):
    """What was accepted can be shown, played, saved and opened, or is refused later on."""
    try:
        for _ in range(2):
            ElementTree.fromstring(match.svg(rng.choice([None, "all", 0, 1])))
            repr((match, match.log, match.played(0), match.branches, match.view(1)))
            play_on(match, steps, rng.randrange(100))
        assert parse_record(text_of_match(match), "It") == match
    except bk.BoardkitError as fault:
        if "cannot go on from here" in str(fault):
            raise
        raise AssertionError("It was accepted, but does not work.") from fault


def plays(game, rng, steps):
    assert parse_rule_set(rule_set_text(in_force(game)), "It") == game
    repr(game.rulebook)
    works(game.start(rng.randrange(100)), rng, steps)


@cache
def _match_at(name, place):
    return LOADED[name].start(position=positions(name)[place])


def notation(rng, name, text):
    match = _match_at(name, rng.randrange(len(positions(name))))
    words = str(rng.choice(match.moves() or ["pass"])).split()
    words += str(rng.choice(LOADED[name].all_moves())).split()[: rng.choice([0, 0, 9])]
    typed = " ".join(rng.choice([word, word, word.upper(), f"{word}\t", text]) for word in words)
    before, refusal = match.position(), match.why_not(typed)
    try:
        match.play(typed)
    except bk.IllegalMove:
        assert refusal.text("it") and match.position() == before
        raise
    match.undo()
    assert refusal is None


def position(rng, name, text):
    typed = spoilt(rng, rng.choice(positions(name)), positions(name))
    for key in rng.choices(list(typed), k=rng.choice([0, 0, 4])) if typed else ():
        typed[key] = rng.choice(positions(name)).get(key)
    for key in list(typed) if rng.randrange(2) else ():  # People leave most keys out.
        if not rng.randrange(3):
            del typed[key]
    with as_file(mistyped(rng, json.dumps(typed))) as path:
        works(LOADED[name].start(position=open_position(path)), rng)


def saved_match(rng, name, text):
    saved = dict(record(name))
    part = rng.choice(["steps", "steps", "steps", "knobs", None])
    saved = saved | spoilt(rng, {part: saved[part]}) if part else spoilt(rng, saved)
    match = parse_record(mistyped(rng, json.dumps(saved)), "It")
    for branch in range(len(match.branches)):
        match.switch(branch)
        match.goto(rng.randrange(match.last_step + 1))
        works(match, rng, 2)


def rule_set(rng, name, text):
    game = LOADED[name]
    knobs = {knob: value for knob, value in in_force(game).values.items() if not rng.randrange(4)}
    texts = {rng.choice(list(game.rulebook)).id: text}
    typed = spoilt(rng, {"format": 1, "game": name, "knobs": knobs, "texts": texts})
    plays(parse_rule_set(as_toml(rng, typed), "It"), rng, 15)


def deck(rng, name, text):
    with as_file(as_toml(rng, spoilt(rng, tables(DECK)))) as path:
        plays(bk.load("garden", cards=path), rng, 30)


def story(rng, name, text):
    with as_file(as_toml(rng, spoilt(rng, tables(STORY)))) as path:
        plays(bk.load("mansion", story=path), rng, 30)


def floor_plan(rng, name, text):
    told = tables(STORY)
    drawn = list(told["map"])
    for _ in range(rng.randrange(1, 4)):
        at = rng.randrange(len(drawn))
        drawn[at : at + rng.choice([0, 1, 1, 1, 1, 16])] = rng.choice([*"BNC.   +#|-\n\t", text])
    rooms = {room["letter"]: id for id, room in told["rooms"].items()}
    plan = read_map("".join(drawn), rooms)
    for one, around in plan.borders.items():
        assert all(plan.borders[other][one] == border for other, border in around.items())
    plays(bk.load("mansion", story=told | {"map": "".join(drawn)}), rng, 10)


TARGETS = [notation, position, saved_match, rule_set, deck, story, floor_plan]


@contextmanager
def patience(seconds):
    """Turn a hang into a failure. It counts CPU time, so a busy machine does not set it off."""

    def hung(*_):
        raise KeyboardInterrupt(f"Still at work after {seconds} seconds.")

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGVTALRM, hung)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def fuzz(target, inputs, start=0):
    """Try that many inputs. Returns how many were accepted and how many refused."""
    tally = Counter()

    @seed(start)
    @settings(max_examples=inputs, database=None, deadline=None)
    @given(st.randoms(use_true_random=True), games, st.text(max_size=8))
    def attempt(rng, name, text):
        try:
            with patience(30):
                target(rng, name, text)
        except bk.BoardkitError:
            tally["refused"] += 1
        else:
            tally["accepted"] += 1

    attempt()
    return tally
