"""Confidence intervals. Each takes one value per match, since only matches are independent.

`among` is how many comparisons are looked at together. The interval widens so that the chance
of any of them misleading stays at 5% (Bonferroni).
"""

from itertools import combinations
from math import ceil, comb, floor, hypot, log10, nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaincinv, ndtri, stdtrit

Values = NDArray[np.float64]
RISK = 0.05
POWER = 0.8
FEW = 5
"""Fewer matches than this, all with one value, say nothing about how much it varies."""
SKEW = 2
"""Student's t takes no account of a long tail, such as a match's length has, and with five matches
is right only 89 times in 100. It is stretched by this many parts in the number of matches."""
COUNTABLE = 14
"""Up to two to this power of ways in which luck could have fallen are counted one by one."""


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


def wilson(share: float, trials: float, among: int = 1) -> Interval:
    """Wilson's interval. For a count of one, two or three its near end is too near, so there it
    takes Poisson's bound, as Brown, Cai and DasGupta advise."""
    if not trials:
        return UNKNOWN
    z = float(ndtri(_level(among)))

    def low(share: float) -> float:
        count = share * trials
        reach = z * sqrt(count * (1 - share) + z * z / 4)
        end = (count + z * z / 2 - reach) / (trials + z * z)
        if 0.5 < count < (3.5 if trials > 50 else 2.5):
            end = min(end, float(gammaincinv(count, RISK / max(among, 1))) / trials)
        return end if share > 0 else 0

    return Interval(share, low(share), 1 - low(1 - share))


def rate(values: Values, among: int = 1) -> Interval:
    """Wilson's interval. Values between 0 and 1 vary less, and so count as more trials."""
    if not len(values):
        return UNKNOWN
    share, spread = float(values.mean()), float(values.var())
    trials = len(values) * (share * (1 - share) / spread if spread > 1e-12 else 1)
    return wilson(share, trials, among)


def mean(
    values: Values, among: int = 1, *, signed: bool = False, may_be_a_rate: bool = True
) -> Interval:
    """Student's t interval, widened for the extreme values of which a run may have met too few.

    signed: whatever was seen above zero could as well have come below it, as with a difference.
    """
    if not len(values):
        return UNKNOWN
    middle, least, most = float(values.mean()), float(values.min()), float(values.max())
    if may_be_a_rate and not signed and ((values == 0) | (values == 1)).all():
        return rate(values, among)
    if len(values) < (FEW if least == most else 2):
        return Interval(middle, nan, nan)
    if signed:
        most = sqrt(float(values @ values) / max(int(np.count_nonzero(values)), 1)) or 1
        least = -most
    elif least == most:
        least, most = middle - abs(middle), middle + abs(middle)
    error = float(values.std(ddof=1)) / sqrt(len(values))
    student = float(stdtrit(len(values) - 1, _level(among))) * error
    if not signed:
        student *= 1 + SKEW / len(values)
    low = middle - max(student, _reach(values, middle - least, among))
    high = middle + max(student, _reach(values, most - middle, among))
    is_count = not signed and least >= 0 and len(values) >= 2 * FEW
    return Interval(middle, max(low, 0) if is_count else low, high)


def _reach(values: Values, distance: float, among: int) -> float:
    """Wilson's reasoning, for any numbers: how far the true mean may lie towards a value at that
    distance, given that more matches with that value would also add to the spread."""
    if distance <= 0:
        return 0
    z2, spread = float(ndtri(_level(among))) ** 2, float(values.var()) / distance**2
    size, slope = len(values) + z2, z2 * (1 - spread)
    return distance * (slope + sqrt(slope**2 + 4 * size * z2 * spread)) / (2 * size)


def mean_gap(gaps: Values, among: int = 1) -> Interval:
    """The difference of two means in the same matches."""
    return _unless_luck(mean(gaps, among, signed=True), _by_flipping(gaps), among)


def apart(before: Values, after: Values, is_rate: bool, among: int = 1) -> Interval:
    """The difference between two groups of matches that have nothing to do with each other.

    It joins the groups' own intervals, as Newcombe does for rates.
    """
    if not (len(before) and len(after)):
        return UNKNOWN
    first, second = ((rate if is_rate else mean)(group, among) for group in (before, after))
    gap = second.value - first.value
    down = hypot(second.value - second.low, first.high - first.value)
    up = hypot(second.high - second.value, first.value - first.low)
    return _unless_luck(Interval(gap, gap - down, gap + up), _by_dealing(before, after), among)


def _unless_luck(interval: Interval, chance: float, among: int) -> Interval:
    """With few matches, an exact count of what luck could do has the last word."""
    if not interval.excludes_zero or chance <= RISK / max(among, 1):
        return interval
    return Interval(interval.value, min(interval.low, 0), max(interval.high, 0))


def _by_flipping(gaps: Values) -> float:
    """The chance of so large a total if each gap's sign were a coin's toss. 0 for many gaps."""
    sizes, totals = gaps[gaps != 0], np.zeros(1)
    if len(sizes) > COUNTABLE:
        return 0
    for size in sizes:
        totals = np.concatenate([totals + size, totals - size])
    return float(np.mean(np.abs(totals) >= abs(gaps.sum()) * (1 - 1e-9)))


def _by_dealing(before: Values, after: Values) -> float:
    """The chance of so large a gap if the matches were dealt into the groups at random. 0 for
    many matches."""
    both = np.concatenate([before, after])
    size = min(len(before), len(after))
    if comb(len(both), size) > 2**COUNTABLE:
        return 0
    both -= both.mean()
    totals = both[np.array(list(combinations(range(len(both)), size)))].sum(axis=1)
    return float(np.mean(np.abs(totals) >= abs(both[: len(before)].sum()) * (1 - 1e-9)))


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

    found = Interval(net / pairs, edge(net / pairs, -1), edge(net / pairs, 1))
    return _unless_luck(found, _by_flipping(gaps), among)


def matches_needed(gaps: Values, is_rate: bool, among: int = 1) -> int | None:
    """About how many matches would show a gap of the size seen, four times in five."""
    if len(gaps) < 2 or abs(gaps.mean()) < 1e-12:
        return None
    spread = sqrt(gaps @ gaps / len(gaps)) if is_rate else gaps.std(ddof=1)
    exact = float((ndtri(_level(among)) + ndtri(POWER)) * spread / gaps.mean()) ** 2
    exact = max(exact, len(gaps) + 1)
    unit: int = 10 ** max(0, floor(log10(exact)) - 1)
    return ceil(exact / unit) * unit
