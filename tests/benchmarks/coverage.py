"""How often the lab's intervals hold the truth, and how often luck is shown as a difference.

    python -m tests.benchmarks.coverage

The values are drawn from known distributions, so no match is played. Student's t stands beside.
"""

import numpy as np
from scipy.special import stdtrit

from boardkit.lab import intervals

RUNS = 4000
SIZES = (2, 5, 15, 60, 300)
MEASURES = {
    "0 or 1, mean 0.02": (0.02, lambda rng, size: rng.random(size) < 0.02),
    "0 or 1, mean 0.5": (0.5, lambda rng, size: rng.random(size) < 0.5),
    "a rare count, mean 0.1": (0.1, lambda rng, size: rng.poisson(0.1, size)),
    "turns, with a long tail": (22, lambda rng, size: 7 + rng.geometric(1 / 15, size)),
    "chips: ±1 or ±2": (0, lambda rng, size: rng.choice([-2, -1, 1, 2], size)),
}


def student(values):
    reach = stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / len(values) ** 0.5
    return intervals.Interval(values.mean(), values.mean() - reach, values.mean() + reach)


def runs_of(measure, matches, runs=RUNS, seed=1):
    return MEASURES[measure][1](np.random.default_rng(seed), (runs, matches)).astype(float)


def held(measure, matches, method=intervals.mean, runs=RUNS):
    """An interval whose ends are unknown claims nothing, and so is never wrong."""
    truth, found = MEASURES[measure][0], map(method, runs_of(measure, matches, runs))
    return np.mean([not (low > truth or high < truth) for _, low, high in found])


def false_alarms(measure, matches, difference, runs=RUNS):
    both = zip(runs_of(measure, matches, runs), runs_of(measure, matches, runs, 2), strict=True)
    return np.mean([difference(before, after).excludes_zero for before, after in both])


def is_rate(*groups):
    return all(set(group) <= {0, 1} for group in groups)


def paired(before, after):
    return (intervals.rate_gap if is_rate(before, after) else intervals.mean_gap)(after - before)


def independent(before, after):
    return intervals.apart(before, after, is_rate(before, after))


def main():
    tables = {
        "Holds the truth": held,
        "Holds the truth, Student's t": lambda m, n: held(m, n, student),
        "False difference, paired": lambda m, n: false_alarms(m, n, paired),
        "False difference, Student's t": lambda m, n: false_alarms(
            m, n, lambda before, after: student(after - before)
        ),
        "False difference, two groups": lambda m, n: false_alarms(m, n, independent),
    }
    for title, share in tables.items():
        print(f"\n{title:32}" + "".join(f"{matches:8}" for matches in SIZES))
        for measure in MEASURES:
            print(f"{measure:32}" + "".join(f"{share(measure, n):8.1%}" for n in SIZES), flush=True)


if __name__ == "__main__":
    main()
