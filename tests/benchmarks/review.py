"""What a review costs: `python -m tests.benchmarks.review`.

The search bot plays seat 0 of Elemental against greedy, and then that seat's match is reviewed in
this process. Both are timed in CPU seconds.
"""

import sys
import time

import boardkit as bk
from boardkit.lab.bots import chance_for, choose

MATCHES, MOST = 10, 2


def timed(work, *args, **options):
    began = time.process_time()
    return work(*args, **options), time.process_time() - began


def main():
    game, review, searching, reviewing = bk.load("elemental"), bk.review, 0, 0
    for seed in range(MATCHES):
        match, rng = game.start(seed), chance_for(seed)
        while not match.result:
            player = bk.bot("greedy" if match.to_move else "search")
            move, seconds = timed(choose, player, match.state, rng)
            searching += 0 if match.to_move else seconds
            match.play(move)
        reviewing += timed(review, match, seat=0, jobs=1, progress=False)[1]
    print(
        f"A match of Elemental: {searching / MATCHES:.2f} s to search, {reviewing / MATCHES:.2f} s "
        f"to review: {reviewing / searching:.2f} times as long (target at most {MOST})"
    )
    return reviewing <= MOST * searching


if __name__ == "__main__":
    sys.exit(not main())
