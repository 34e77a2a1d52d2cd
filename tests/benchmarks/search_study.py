"""How strong is search? `python -m tests.benchmarks.search_study FILE [GAME[:ITERATIONS]...]`

It plays 100 matches of each game against greedy, at its default effort unless given iterations.
Each seed is played once from each side. In Mansion a side is the keeper or the whole team. The
study is long, so each result goes into FILE as it comes: a second run picks up from there.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import boardkit as bk
from boardkit.lab.bots import chance_for, choose
from boardkit.lab.intervals import wilson

MATCHES = 100


def play(name, iterations, number):
    seed, seat = divmod(number, 2)
    state, rng, thought = bk.load(name).start(seed).state, chance_for(seed), []
    ours, search = state.side(seat), bk.bot("search", iterations=iterations)
    while not state.result:
        searching, start = state.to_move in ours and len(state.moves()) > 1, time.process_time()
        move = choose(search if searching else bk.bot("greedy"), state, rng)
        thought += [round(time.process_time() - start, 3)] * searching
        state.apply(move)
    winners = set(state.result.winners)
    return {
        "won": seat in winners,
        "lost": bool(winners) and seat not in winners,
        "thought": thought,
    }


def report(study, results):
    """Returns whether search was shown to be the worse."""
    won, lost = (sum(result[key] for result in results) for key in ("won", "lost"))
    share = wilson(won / (won + lost), won + lost)
    thought = sorted(seconds for result in results for seconds in result["thought"])
    print(
        f"{study} against greedy: won {won}, lost {lost}, of {len(results)}. "
        f"Of decided matches {won / (won + lost):.1%} ({share.low:.1%} to {share.high:.1%}). "
        f"Seconds a move: mean {statistics.fmean(thought):.2f}, "
        f"95th percentile {thought[len(thought) * 95 // 100]:.2f}",
        flush=True,
    )
    return share.high < 0.5


def main(file, *studies):
    path, is_worse = Path(file), False
    path.touch()
    done = dict(json.loads(line) for line in path.read_text().splitlines())
    for study in studies or bk.games():
        name, _, iterations = study.partition(":")
        keys = [f"{study} {number}" for number in range(MATCHES)]
        for number, key in enumerate(keys):
            if key not in done:
                done[key] = play(name, int(iterations) if iterations else None, number)
                with path.open("a") as results:
                    print(json.dumps([key, done[key]]), file=results)
        is_worse |= report(study, [done[key] for key in keys])
    return not is_worse


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
