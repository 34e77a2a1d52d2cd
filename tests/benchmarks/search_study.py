"""How strong is the search bot? `python -m tests.benchmarks.search_study FILE [GAME...]`

It plays at its default effort, and each seed is played once from each side. In Mansion a side is
the keeper or the whole team. The study takes about two hours of one core, so each result goes into
FILE as it comes: a second run picks up where the first stopped.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import boardkit as bk
from boardkit.lab.bots import chance_for, choose
from boardkit.lab.intervals import wilson

STUDIES = [
    ("elemental", "greedy", 400),
    ("elemental", "random", 100),
    ("garden", "greedy", 100),
    ("garden", "random", 40),
    ("mansion", "greedy", 100),
]


def play(name, rival, number):
    seed, seat = divmod(number, 2)
    state, rng, thought = bk.load(name).start(seed).state, chance_for(seed), []
    ours = state.side(seat)
    while not state.result:
        searching, start = state.to_move in ours and len(state.moves()) > 1, time.process_time()
        move = choose(bk.bot("search" if searching else rival), state, rng)
        thought += [round(time.process_time() - start, 3)] * searching
        state.apply(move)
    winners = set(state.result.winners)
    return {
        "won": seat in winners,
        "lost": bool(winners) and seat not in winners,
        "thought": thought,
    }


def report(name, rival, results):
    won, lost = (sum(result[key] for result in results) for key in ("won", "lost"))
    share = wilson(won / (won + lost), won + lost)
    thought = sorted(seconds for result in results for seconds in result["thought"])
    print(
        f"{name} against {rival}: won {won}, lost {lost}, of {len(results)}. "
        f"Of decided matches {won / (won + lost):.1%} ({share.low:.1%} to {share.high:.1%}). "
        f"Seconds a move: mean {statistics.fmean(thought):.2f}, "
        f"95th percentile {thought[len(thought) * 95 // 100]:.2f}"
    )


def main(file, *games):
    path = Path(file)
    path.touch()
    done = dict(json.loads(line) for line in path.read_text().splitlines())
    for name, rival, matches in STUDIES:
        if games and name not in games:
            continue
        keys = [f"{name} {rival} {number}" for number in range(matches)]
        for number, key in enumerate(keys):
            if key not in done:
                done[key] = play(name, rival, number)
                with path.open("a") as results:
                    print(json.dumps([key, done[key]]), file=results)
        report(name, rival, [done[key] for key in keys])


if __name__ == "__main__":
    main(*sys.argv[1:])
