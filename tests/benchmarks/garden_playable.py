"""Is Garden playable? Run: python -m tests.benchmarks.garden_playable [matches]

Match n has seed n. It exits with 1 if a figure misses its target.
"""

import sys
from collections import Counter
from statistics import median

import boardkit as bk
from boardkit.engine.history.steps import deal
from boardkit.lab.bots import chance_for, choose


def play(game, bots, seed):
    """The final state, the keys of the events that happened, and the number of decisions."""
    state, rng, decisions = deal(game, seed, logged=True), chance_for(seed), 0
    while not state.result:
        state.apply(choose(bk.bot(bots[state.to_move]), state, rng))
        decisions += 1
    return state, {event.key for event in state._journal}, decisions


def figures(game, matches):
    """Each figure's name, its value, and the range that it must be in."""
    played = [play(game, ["greedy", "greedy"], seed) for seed in range(matches)]
    results = [state.result for state, _, _ in played]
    endings = Counter(result.clause for result in results)

    def percent(hits):
        return 100 * sum(hits) / matches

    yield "% ending by amber, a tie or the collapse", 100 - percent([endings["end.limit"]]), 98, 100
    for seat in (0, 1):
        yield f"% won by seat {seat}", percent(seat in r.winners for r in results), 42, 58
    yield "% ending by zeus.caught", percent([endings["zeus.caught"]]), 3, 40
    yield "% with a fight", percent("fight_started" in keys for _, keys, _ in played), 70, 100
    yield "% with a visit to Hades", percent("fell" in keys for _, keys, _ in played), 5, 40
    yield "median turns", median(state.turn for state, _, _ in played), 15, 50
    wins = []
    for seed in range(matches):
        bots = ["random", "greedy"] if seed % 2 else ["greedy", "random"]
        wins.append(seed % 2 in play(game, bots, seed)[0].result.winners)
    yield "% won by greedy against random, seats alternating", percent(wins), 85, 100


def main(matches=1000):
    game, missed = bk.load("garden"), False
    for name, value, low, high in figures(game, matches):
        missed |= not low <= value <= high
        verdict = "ok" if low <= value <= high else "MISSED"
        print(f"{name:52}{value:7.1f}   target {low} to {high}: {verdict}", flush=True)
    lengths = [play(game, ["random", "random"], seed)[2] for seed in range(matches)]
    print(f"{'median decisions, random against random':52}{median(lengths):7.1f}")
    return missed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
