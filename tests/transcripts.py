"""One match of each game as text: every move, how many were legal, and the log that follows.
Many more are kept as digests, which say that a match has changed but not how. An index lists the
functions that each clause shows as its source.

`python -m tests.transcripts` prints the three matches. With `--write` it stores all that, after a
change of rules, texts or bots that was meant; read the difference before you commit it.
"""

import json
import re
import sys
from hashlib import blake2b
from importlib import import_module
from pathlib import Path

import boardkit as bk
from boardkit.engine.position import to_position
from boardkit.lab.bots import chance_for, choose

MATCHES = {
    "elemental": ({"players": 3}, ["greedy", "random", "greedy"], 1),
    "garden": ({}, ["greedy", "greedy"], 3),
    "mansion": ({}, ["greedy", "greedy", "greedy"], 7),
}
"""Knobs, bots, and a seed whose match is short and shows many clauses."""
DIGESTED = 12


def stored(name, kind="transcript"):
    return Path(__file__).parent / "games" / name / f"{kind}.txt"


def transcript(name):
    knobs, bots, seed = MATCHES[name]
    match, rng = bk.load(name, **knobs).start(seed), chance_for(seed)
    blocks = [[f"{match.game!r}, seed {seed}, played by {', '.join(bots)}"]]
    while not match.result:
        seat, legal = match.to_move, len(match.moves())
        move = choose(bk.bot(bots[seat]), match.state, rng)
        match.play(move)
        blocks.append([f"{match.step}. Seat {seat}: {move} (of {legal})"])
    for event in match.log:
        blocks[event.step].append(f"    {event} [{event.clause}]")
    blocks.append([f"Winners: {list(match.result.winners)} [{match.result.clause}]"])
    return "".join(f"{line}\n" for block in blocks for line in block)


def digests(name):
    """A line for each set-up and seed: of its rulings, its events and its last position."""
    for place, knobs in enumerate(import_module(f"tests.games.{name}.invariants").SETUPS):
        game = bk.load(name, **knobs)
        for seed in range(DIGESTED):
            state, rng, seen = game._deal(seed, logged=True), chance_for(seed), []
            while not state.result and len(seen) < 300:
                offered = game._referee.candidates(state)
                against = [game._referee.forbidding(state, move) for move in offered[:30]]
                seen.append([len(offered), *(rule and rule.clause for rule in against)])
                state.apply(
                    choose(bk.bot("greedy" if rng.random() < 0.8 else "random"), state, rng)
                )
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
            for kind in (digests, index):
                lines = "".join(f"{line}\n" for line in kind(name))
                stored(name, kind.__name__).write_text(lines, encoding="utf-8", newline="\n")
        else:
            sys.stdout.buffer.write(transcript(name).encode())
