"""Do the review's chances come true? `python -m tests.benchmarks.calibration [GAME[:MATCHES]...]`

Greedy bots play matches on seeds that no judgement was fitted to. In each, a few steps are drawn at
random, and read as a seat that is drawn at random. Steps of one match are not independent, so a
band's interval counts matches, not steps.
"""

import sys
from statistics import fmean

import boardkit as bk
from boardkit.examples import pig
from boardkit.lab.bots import chance_for, choose, greedy
from boardkit.lab.intervals import wilson
from boardkit.lab.readings import Reader

FIRST_SEED, STEPS, BANDS = 7_000_000, 3, 5
STUDIES = ("elemental:600", "garden:200", "mansion:300", "pig:200")


def forecasts(game, seed):
    match, rng = game.start(seed), chance_for(seed)
    while not match.result:
        match.play(choose(greedy, match.state, rng))
    for _ in range(STEPS):
        reader = Reader(match, rng.randrange(game.seats), seed)
        reading = reader.read(rng.randrange(match.last_step), judging=False)
        yield seed, reading.chances[reader.side], reader.seat in match.result.winners


def curve(name, matches):
    """Prints each band. Returns whether every forecast lies within its band's interval."""
    game = pig.game if name == "pig" else bk.load(name)
    found = [f for seed in range(FIRST_SEED, FIRST_SEED + matches) for f in forecasts(game, seed)]
    brier, is_calibrated = fmean((chance - won) ** 2 for _, chance, won in found), True
    print(f"{name}, {matches} matches: Brier score {brier:.3f}")
    for band in range(BANDS):
        inside = [one for one in found if min(int(one[1] * BANDS), BANDS - 1) == band]
        if not inside:
            continue
        seeds, chances, wins = zip(*inside, strict=True)
        said, won = fmean(chances), wilson(fmean(wins), len(set(seeds)))
        holds = won.low <= said <= won.high
        is_calibrated &= holds
        print(
            f"  said {said:.0%}, won {won.value:.0%} ({won.low:.0%} to {won.high:.0%}), "
            f"{len(inside)} steps{'' if holds else ': outside'}",
            flush=True,
        )
    return is_calibrated


def main(*studies):
    asked = [study.partition(":") for study in studies or STUDIES]
    return all([curve(name, int(matches or 300)) for name, _, matches in asked])  # noqa: C419


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
