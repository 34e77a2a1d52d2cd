"""One match of each game as text: every move, how many were legal, and the log that follows.

`python -m tests.transcripts` prints all three. With `--write` it stores them, after a change of
rules, texts or bots that was meant; read the difference before you commit it.
"""

import sys
from pathlib import Path

import boardkit as bk
from boardkit.lab.bots import chance_for, choose

MATCHES = {
    "elemental": ({"players": 3}, ["greedy", "random", "greedy"], 1),
    "garden": ({}, ["greedy", "greedy"], 3),
    "mansion": ({}, ["greedy", "greedy", "greedy"], 7),
}
"""Knobs, bots, and a seed whose match is short and shows many clauses."""


def stored(name):
    return Path(__file__).parent / "games" / name / "transcript.txt"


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


if __name__ == "__main__":
    for name in MATCHES:
        if "--write" in sys.argv:
            stored(name).write_text(transcript(name), encoding="utf-8", newline="\n")
        else:
            sys.stdout.buffer.write(transcript(name).encode())
