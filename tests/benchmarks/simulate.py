"""How `bk.simulate` scales, with random bots at Elemental: `python -m tests.benchmarks.simulate`.

Each figure comes from a fresh process, so starting the workers is paid for. Give a number such as
0.1 to play that share of the matches. It needs two idle cores, and Linux or macOS.
"""

import json
import resource
import subprocess
import sys
import time

import boardkit as bk

SPEED_UP = 1.6
MORE_MEMORY_MB = 100


def measure(games, jobs):
    """Seconds on the clock and this process's peak memory, with the report's tables built."""
    simulate, game = bk.simulate, bk.load("elemental")
    began = time.perf_counter()
    report = simulate(game, "random", games, seed=1, jobs=jobs, progress=False)
    tables = report.frame, report.summary, report.clauses
    seconds = time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    assert len(tables[0]) == games
    return {"seconds": seconds, "mb": megabytes, "moves": int(report.frame.decisions.sum())}


def afresh(games, jobs):
    code = f"from {__spec__.name} import *; print(json.dumps(measure({games}, {jobs})))"
    return json.loads(subprocess.check_output([sys.executable, "-c", code]))


def main(share=1.0):
    some, few, many = (round(share * games) for games in (20_000, 10_000, 100_000))
    one, two = afresh(some, 1), afresh(some, 2)
    assert one["moves"] == two["moves"]
    ratio = one["seconds"] / two["seconds"]
    print(
        f"{some:,} matches: {one['seconds']:.1f} s with jobs=1, {two['seconds']:.1f} s with "
        f"jobs=2: {ratio:.2f} times as fast (target {SPEED_UP})",
        flush=True,
    )
    # The caller holds every row. A worker holds one batch, however long the run.
    small, large = afresh(few, 2), afresh(many, 2)
    more = large["mb"] - small["mb"]
    print(
        f"Peak memory: {small['mb']:.0f} MB for {few:,} matches, {large['mb']:.0f} MB for "
        f"{many:,}: {more:.0f} MB more (target at most {MORE_MEMORY_MB})"
    )
    return ratio >= SPEED_UP and more <= MORE_MEMORY_MB


if __name__ == "__main__":
    sys.exit(not main(*map(float, sys.argv[1:])))
