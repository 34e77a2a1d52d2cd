"""Elemental's figures: how long random matches last, and how well the greedy bot plays.

python -m tests.benchmarks.elemental_playable [MATCHES]
"""

import sys
from collections import Counter
from statistics import median

import boardkit as bk
from boardkit.engine.history.steps import deal
from boardkit.games.elemental.bot import chance_of_winning
from boardkit.lab.bots import chance_for, choose


def play(game, bots, seed, watch=None):
    """The result of a match without a log, and how many decisions it took."""
    state, rng, decisions = deal(game, seed), chance_for(seed), 0
    while not state.result:
        if watch:
            watch(state)
        state.apply(choose(bots[state.to_move], state, rng))
        decisions += 1
    return state.result, decisions


def greedy_wins(players, matches):
    """The share that one greedy bot wins against random ones, taking each seat in turn."""
    game, wins = bk.load("elemental", players=players), 0
    for seed in range(matches):
        seat = seed % players
        bots = [bk.bot("greedy" if other == seat else "random") for other in range(players)]
        wins += seat in play(game, bots, seed)[0].winners
    return wins / matches


def forecasts(matches):
    """In duels of greedy bots: each estimate of seat 0's chance, and whether it then won."""
    game = bk.load("elemental")
    for seed in range(matches):
        said = []
        result, _ = play(
            game,
            [bk.bot("greedy")] * 2,
            seed,
            lambda s, said=said: said.append(chance_of_winning(s, 0)),
        )
        yield from ((estimate, 0 in result.winners) for estimate in said)


def main(matches):
    print(f"Random play, seeds 0 to {matches - 1}")
    for players in (2, 3, 4, 6):
        game, bots = bk.load("elemental", players=players), [bk.bot("random")] * players
        results, decisions = zip(*(play(game, bots, seed) for seed in range(matches)), strict=True)
        middle, endings = median(decisions), dict(Counter(result.clause for result in results))
        print(f"  {players} mages: median {middle:g} decisions; {endings}")
    print("One greedy bot against random ones, seats rotated")
    for players in (2, 4):
        share = greedy_wins(players, matches)
        margin = 1.96 * (share * (1 - share) / matches) ** 0.5
        print(f"  {players} mages: wins {share:.1%} ± {margin:.1%}")
    print("Estimated chance of winning, against the outcome")
    pairs = list(forecasts(matches))
    for fifth in range(5):
        band = [pair for pair in pairs if min(4, int(pair[0] * 5)) == fifth]
        if band:
            said, won = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(f"  said {said:.0%}, won {won:.0%} of {len(band)} positions")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
