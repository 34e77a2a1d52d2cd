"""One match of each game as text: every move, how many were legal, and the log that follows.
Many more are kept as digests, which say that a match has changed but not how. An index lists the
functions that each clause shows as its source.

No bot plays here. A transcript is replayed from its own moves, and a digest from its line of
choices.txt, which gives each move's place among the legal moves in alphabetical order.

`python -m tests.transcripts` prints the three matches. With `--write` it stores the wording and
the index anew; read the difference before you commit it. Only a corrected rule may change a digest.
"""

import json
import re
import sys
from hashlib import blake2b
from importlib import import_module
from pathlib import Path

import boardkit as bk
from boardkit.engine.history.position import to_position
from boardkit.engine.history.steps import deal
from boardkit.engine.internal import in_force

MATCHES = {"elemental": ({"players": 3}, 1), "garden": ({}, 3), "mansion": ({}, 7)}
"""Knobs, and a seed whose match is short and shows many clauses."""


def stored(name, kind="transcript"):
    return Path(__file__).parent / "games" / name / f"{kind}.txt"


def transcript(name):
    knobs, seed = MATCHES[name]
    match, kept = bk.load(name, **knobs).start(seed), stored(name).read_text("utf-8")
    players = re.search("played by .*", kept)[0]
    blocks = [[f"{match.game!r}, seed {seed}, {players}"]]
    for move in re.findall(r"^\d+\. Seat \d+: (.*) \(of \d+\)$", kept, re.MULTILINE):
        seat, legal = match.to_move, len(match.moves())
        match.play(move)
        blocks.append([f"{match.step}. Seat {seat}: {move} (of {legal})"])
    for event in match.log:
        blocks[event.step].append(f"    {event} [{event.clause}]")
    blocks.append([f"Winners: {list(match.result.winners)} [{match.result.clause}]"])
    return "".join(f"{line}\n" for block in blocks for line in block)


def digests(name):
    """A line for each set-up and seed: of its rulings, its events and its last position."""
    setups = import_module(f"tests.games.{name}.invariants").SETUPS
    games = [bk.load(name, **knobs) for knobs in setups]
    for line in stored(name, "choices").read_text("utf-8").splitlines():
        place, seed, *choices = map(int, re.findall(r"\d+", line))
        game, seen = games[place], []
        state = deal(game, seed, logged=True)
        for choice in choices:
            offered = in_force(game).referee.candidates(state)
            against = [in_force(game).referee.forbidding(state, move) for move in offered[:30]]
            seen.append([len(offered), *(rule and rule.clause for rule in against)])
            state.apply(sorted(state.moves(), key=str)[choice])
        told = [(event.key, event.args) for event in state._journal]
        text = json.dumps([seen, told, to_position(state)], sort_keys=True)
        digest = blake2b(text.encode(), digest_size=6).hexdigest()
        yield f"set-up {place}, seed {seed}: {digest}"


def index(name):
    game = bk.load(name)
    for clause in game.rulebook:
        functions = re.findall(r"^def (\w+)", game.source(clause), re.MULTILINE)
        yield f"{clause.id}: {', '.join(functions)}"


if __name__ == "__main__":
    for name in MATCHES:
        if "--write" in sys.argv:
            stored(name).write_text(transcript(name), encoding="utf-8", newline="\n")
            lines = "".join(f"{line}\n" for line in index(name))
            stored(name, "index").write_text(lines, encoding="utf-8", newline="\n")
        else:
            sys.stdout.buffer.write(transcript(name).encode())
