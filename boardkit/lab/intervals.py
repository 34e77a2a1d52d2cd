"""Confidence intervals. Each takes one value per match, since only matches are independent.

`among` is how many comparisons are looked at together. The interval widens so that the chance
of any of them misleading stays at 5% (Bonferroni).
"""

from math import ceil, floor, log10, nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

Values = NDArray[np.float64]
RISK = 0.05
POWER = 0.8


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


UNKNOWN = Interval(nan, nan, nan)


def _level(among: int) -> float:
    return 1 - RISK / 2 / max(among, 1)


def wilson(share: float, trials: float) -> Interval:
    if not trials:
        return UNKNOWN
    z = float(ndtri(_level(1)))
    middle = (share * trials + z * z / 2) / (trials + z * z)
    reach = z * sqrt(share * (1 - share) * trials + z * z / 4) / (trials + z * z)
    return Interval(share, middle - reach if share > 0 else 0, middle + reach if share < 1 else 1)


def rate(values: Values) -> Interval:
    """Wilson's interval. Values between 0 and 1 vary less, and so count as more trials."""
    if not len(values):
        return UNKNOWN
    share, spread = float(values.mean()), float(values.var())
    return wilson(share, len(values) * (share * (1 - share) / spread if spread > 1e-12 else 1))


def mean(values: Values, among: int = 1) -> Interval:
    """Student's t interval."""
    if len(values) < 2:
        return Interval(float(values[0]), nan, nan) if len(values) else UNKNOWN
    middle, error = float(values.mean()), float(values.std(ddof=1)) / sqrt(len(values))
    reach = float(stdtrit(len(values) - 1, _level(among))) * error
    return Interval(middle, middle - reach, middle + reach)


def rate_gap(gaps: Values, among: int = 1) -> Interval:
    """The difference of two rates in the same matches: Tango's score interval, which is
    Wilson's for pairs. A few matches, or none that differ, never look like certainty."""
    if not len(gaps):
        return UNKNOWN
    z, pairs, net = float(ndtri(_level(among))), len(gaps), float(gaps.sum())
    changed = max(float(gaps @ gaps), abs(net))
    fell = (changed - net) / 2

    def plausible(gap: float) -> bool:
        slope = (2 * pairs - net) * gap - changed
        falls = (sqrt(max(0, slope**2 + 8 * pairs * fell * gap * (1 - gap))) - slope) / (4 * pairs)
        return (net - pairs * gap) ** 2 <= z * z * pairs * (2 * falls + gap * (1 - gap))

    def edge(inside: float, outside: float) -> float:
        for _ in range(40):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if plausible(middle) else (inside, middle)
        return inside

    return Interval(net / pairs, edge(net / pairs, -1), edge(net / pairs, 1))


def matches_needed(gaps: Values, is_rate: bool, among: int = 1) -> int | None:
    """About how many matches would show a gap of the size seen, four times in five."""
    if len(gaps) < 2 or abs(gaps.mean()) < 1e-12:
        return None
    spread = sqrt(gaps @ gaps / len(gaps)) if is_rate else gaps.std(ddof=1)
    exact = float((ndtri(_level(among)) + ndtri(POWER)) * spread / gaps.mean()) ** 2
    exact = max(exact, len(gaps) + 1)
    unit: int = 10 ** max(0, floor(log10(exact)) - 1)
    return ceil(exact / unit) * unit
