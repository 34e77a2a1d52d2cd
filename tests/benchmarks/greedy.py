"""The lab with greedy bots, beside the release: `python -m tests.benchmarks.greedy [matches]`.

The release is taken from git. Each version runs in a process of its own, and they take turns at
the same seeds, so that both meet the same load. Times are CPU times of `bk.simulate`.

It also shows that greedy is no weaker than the release's: where both versions make the very same
moves in a match, either could take any seat of it with the same result.
"""

import hashlib
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

RELEASE = "378dc50"
ROOT = Path(__file__).parents[2]
SPEED_UP = 2
ROUNDS = 10
HOUSE = "elemental, with a house condition"
TIMED = {"elemental": 1000, HOUSE: 1000, "garden": 100, "mansion": 100}
"""How many matches of each are timed."""


def water_hits_anything(original, state, cast):
    return cast.source == "water" or original(state, cast)


def serve():
    """In each version's process: answer a line of JSON with a line of JSON."""
    import boardkit as bk

    assert Path(bk.__file__).is_relative_to(os.environ["PYTHONPATH"])
    games = {name: bk.load(name.partition(",")[0]) for name in TIMED}
    games[HOUSE] = games[HOUSE].override("spell.strength", allows=water_hits_anything)
    greedy, heard = bk.bot("greedy"), []

    def overheard(seat, rng):
        heard.append(move := greedy(seat, rng))
        return move

    for line in sys.stdin:
        name, matches, seed, listen = json.loads(line)
        heard.clear()
        began = time.process_time()
        bot = overheard if listen else "greedy"
        report = bk.simulate(games[name], bot, matches, seed=seed, jobs=1, progress=False)
        seconds = time.process_time() - began
        played = report.frame[["seed", "turns", "decisions"]].to_numpy().tolist()
        assert len(played) == matches
        digest = hashlib.sha256(repr((played, heard)).encode()).hexdigest()
        decisions = sum(row[2] for row in played)
        print(json.dumps({"seconds": seconds, "moves": decisions, "digest": digest}), flush=True)


def started(folder):
    return subprocess.Popen(
        [sys.executable, __file__, "serve"],
        env=os.environ | {"PYTHONPATH": str(folder), "PYTHONSAFEPATH": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def ask(version, *question):
    print(json.dumps(question), file=version.stdin, flush=True)
    return json.loads(version.stdout.readline())


def in_turns(versions, name, matches, listen):
    """Each version's seconds and moves, and whether they played alike."""
    for version in versions:
        ask(version, name, 2, 0, listen)  # Imports are not timed.
    sizes = [len(range(n, matches, ROUNDS)) for n in range(min(ROUNDS, matches))]
    rounds = [
        [ask(version, name, size, seed, listen) for version in versions]
        for seed, size in enumerate(sizes, 1)
    ]
    seconds = [sum(answers[n]["seconds"] for answers in rounds) for n in (0, 1)]
    alike = all(old["digest"] == new["digest"] for old, new in rounds)
    return seconds, sum(new["moves"] for _, new in rounds), alike


def compare(versions, matches):
    met = True
    print(f"Matches a second with greedy bots, beside the release {RELEASE}")
    for name, timed in TIMED.items():
        (old, new), moves, _ = in_turns(versions, name, timed, listen=False)
        print(
            f"  {name:34}{timed / new:6.1f} against {timed / old:5.1f}: {old / new:.2f} times "
            f"(target {SPEED_UP}), {moves / new:,.0f} decisions a second",
            flush=True,
        )
        met &= old / new >= SPEED_UP
    for name in ("elemental", "garden", "mansion") if matches else ():
        _, moves, alike = in_turns(versions, name, matches, listen=True)
        verdict = "every move is the release's" if alike else "GREEDY PLAYS OTHERWISE"
        print(f"  {name}, {matches:,} matches, {moves:,} moves: {verdict}", flush=True)
        met &= alike
    return met


def main(matches=1000):
    archive = subprocess.check_output(["git", "archive", RELEASE, "boardkit"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder)
        with started(folder) as release, started(ROOT) as today:
            return compare([release, today], matches)


if __name__ == "__main__":
    if sys.argv[1:] == ["serve"]:
        serve()
    else:
        sys.exit(not main(*map(int, sys.argv[1:])))
