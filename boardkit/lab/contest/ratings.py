"""Ratings on the Elo scale, from who did better than whom: the Bradley-Terry model."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from scipy.special import expit, stdtrit

from ..intervals import RISK, Interval

AVERAGE = 1000
POINTS = 400 / log(10)
"""A lead of 400 points means odds of ten to one."""
DOUBT = 1.0
"""Each bot is credited with this many even matches against an average one. That keeps a rating
finite, and its interval wide, when the bot has won or lost every match."""


class Encounter(NamedTuple):
    """Two bots, by number, in one match. `share` is 1 if the first won and 0 if the second did."""

    deal: int
    first: int
    second: int
    share: float


class Ratings:
    """The intervals take each deal as one piece of evidence, since its matches share their luck
    (a sandwich estimate)."""

    def __init__(self, bots: int, duels: Sequence[Encounter]) -> None:
        table = np.array(duels, float).reshape(-1, 4).T
        (deal, first, second), share = table[:3].astype(int), table[3]
        strength = np.zeros(bots)
        for _ in range(100):  # Newton's method.
            expected, against_average = expit(strength[first] - strength[second]), expit(strength)
            surprise = share - expected
            slope = DOUBT * (0.5 - against_average)
            slope += np.bincount(first, surprise, bots) - np.bincount(second, surprise, bots)
            weights = np.zeros((bots, bots))
            np.add.at(weights, (first, second), expected * (1 - expected))
            weights += weights.T
            own = weights.sum(1) + DOUBT * against_average * (1 - against_average)
            inverse = np.linalg.inv(np.diag(own) - weights)
            step = inverse @ slope
            strength += step / max(1, np.abs(step).max())
            if np.abs(step).max() < 1e-10:
                break

        by_deal = np.zeros((deal.max(initial=0) + 1, bots))
        np.add.at(by_deal, (deal, first), surprise)
        np.add.at(by_deal, (deal, second), -surprise)
        took_part = np.zeros(by_deal.shape, bool)
        took_part[deal, first] = took_part[deal, second] = True
        self._deals = took_part.sum(0)
        doubt = DOUBT * (against_average**2 + (1 - against_average) ** 2)
        self._spread = inverse @ (by_deal.T @ by_deal + np.diag(doubt)) @ inverse
        self._strength = strength

    def of(self, bot: int) -> Interval:
        weights = np.eye(len(self._strength))[bot] - 1 / len(self._strength)
        value, low, high = self._interval(weights, self._deals[bot], 1)
        return Interval(AVERAGE + value, AVERAGE + low, AVERAGE + high)

    def lead(self, bot: int, other: int, among: int) -> Interval:
        """How far one is ahead of the other. It is one of `among` leads that are looked at."""
        each = np.eye(len(self._strength))
        return self._interval(each[bot] - each[other], self._deals[[bot, other]].min(), among)

    def _interval(self, weights: np.ndarray, deals: int, among: int) -> Interval:
        value = POINTS * float(weights @ self._strength)
        error = POINTS * float(np.sqrt(weights @ self._spread @ weights))
        reach = error * float(stdtrit(max(deals - 1, 1), 1 - RISK / 2 / among))
        return Interval(value, value - reach, value + reach)
