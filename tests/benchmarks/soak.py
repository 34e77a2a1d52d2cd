"""Plays many matches over random valid knobs, with the checks that tests/soaking.py lists.

python -m tests.benchmarks.soak results.jsonl [garden mansion elemental] [--seeds FIRST END]

Each block of seeds adds a line to the file, and a block that is there already is not played again.
It exits with 1 if any match had a fault. `tests.soaking.soak(game, seed)` plays that one again.
"""

import argparse
import json
import sys
import traceback
from collections import Counter
from pathlib import Path
from time import process_time

from tests.soaking import ends, soak

MATCHES = {"mansion": 10_000, "garden": 100_000, "elemental": 100_000}
BLOCK = 500


def play_block(name, seeds):
    began, lengths, endings, faults = process_time(), [], Counter(), {}
    for seed in seeds:
        try:
            state, decisions = soak(name, seed)
        except Exception as fault:
            where = traceback.extract_tb(fault.__traceback__)[-1]
            faults[seed] = f"{Path(where.filename).name}:{where.lineno}: {fault!r}"[:300]
        else:
            lengths.append(decisions)
            endings[state.result.clause] += 1
    return {
        "game": name,
        "seeds": [seeds.start, seeds.stop],
        "decisions": sum(lengths),
        "longest": max(lengths, default=0),
        "seconds": round(process_time() - began, 2),
        "endings": endings,
        "faults": faults,
    }


def blocks_in(results, name):
    lines = results.read_text(encoding="utf-8").splitlines() if results.exists() else []
    return [block for block in map(json.loads, lines) if block["game"] == name]


def run(results, name, first, end):
    for start in range(first, end, BLOCK):
        done = [block["seeds"] for block in blocks_in(results, name)]
        seeds = range(start, min(start + BLOCK, end))
        for low, high in sorted(done):
            if low <= seeds.start < high:
                seeds = range(high, seeds.stop)
            elif seeds.start < low < seeds.stop:
                seeds = range(seeds.start, low)
        if seeds:
            block = play_block(name, seeds)
            with results.open("a", encoding="utf-8") as file:
                print(json.dumps(block), file=file)


def report(name, blocks):
    """Prints the totals, and returns the number of faults."""
    matches = sum(len(range(*block["seeds"])) for block in blocks)
    faults = {seed: fault for block in blocks for seed, fault in block["faults"].items()}
    endings = sum((Counter(block["endings"]) for block in blocks), Counter())
    print(
        f"{name}: {matches:,} matches over {len(ends(name))} ends of ranges, "
        f"{sum(block['decisions'] for block in blocks):,} decisions "
        f"(at most {max((block['longest'] for block in blocks), default=0):,} in a match), "
        f"{sum(block['seconds'] for block in blocks):,.0f} CPU seconds, {len(faults)} faults"
    )
    print("  endings:", ", ".join(f"{clause} {n:,}" for clause, n in endings.most_common()))
    for seed, fault in list(faults.items())[:20]:
        print(f"  seed {seed}: {fault}")
    return len(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("games", nargs="*", default=list(MATCHES))
    parser.add_argument("--seeds", nargs=2, type=int, metavar=("FIRST", "END"))
    given, faults = parser.parse_args(), 0
    for name in given.games:
        run(given.results, name, *(given.seeds or (0, MATCHES[name])))
        faults += report(name, blocks_in(given.results, name))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
