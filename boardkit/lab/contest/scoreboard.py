"""What the matches come to: each side's wins and scores, and each bot's duels with the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import nan
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..plan import Side
from .ratings import Encounter, Ratings
from .refereeing import Played


class Outcome(NamedTuple):
    """For one side of one match. Either is NaN where the match does not say."""

    won: float
    score: float


class Scoreboard:
    """wins, scores: each bot's mean. cross: the row's share against the column, or its score."""

    def __init__(self, names: list[str], sides: tuple[Side, ...], played: Sequence[Played]) -> None:
        self._sides, self._numbers = sides, {name: n for n, name in enumerate(names)}
        counted = [match for match in played if not match.has_failed]
        given = [scores for match in counted if (scores := self._scores(match))]
        self.has_scores = bool(given)
        self._worst = min(map(min, given), default=nan)
        self._best = max(map(max, given), default=nan)
        self._widest = max((max(scores) - min(scores) for scores in given), default=0) or 1

        self.matches = Counter(name for match in counted for name in set(match.pairing.lineup))
        own: list[list[Outcome]] = [[] for _ in names]
        against: dict[tuple[int, int], list[float]] = {}
        duels = []
        for match in counted:
            bots = [self._numbers[name] for name in match.pairing.lineup]
            outcomes = self._outcomes(match)
            for bot, outcome in zip(bots, outcomes, strict=True):
                own[bot].append(outcome)
            for one, other, share in self._duels(match, outcomes):
                duels.append(Encounter(match.pairing.deal, bots[one], bots[other], share))
                for side, rival, part in [(one, other, share), (other, one, 1 - share)]:
                    value = outcomes[side].score if self.has_scores else part
                    against.setdefault((bots[side], bots[rival]), []).append(value)

        self.ratings = Ratings(len(names), duels)
        self.wins = [_mean([outcome.won for outcome in outcomes]) for outcomes in own]
        self.scores = [_mean([outcome.score for outcome in outcomes]) for outcomes in own]
        self.cross = np.full((len(names), len(names)), nan)
        for pair, values in against.items():
            self.cross[pair] = _mean(values)

    def _scores(self, match: Played) -> list[float]:
        scores = match.result.scores if match.result else None
        return [fmean(scores[seat] for seat in side) for side in self._sides] if scores else []

    def _outcomes(self, match: Played) -> list[Outcome]:
        """A forfeit is as bad as any match went, so that it never pays. A lone rival wins it."""
        if match.forfeiter is not None:
            rival = Outcome(1, self._best) if len(self._sides) == 2 else Outcome(nan, nan)
            lost = Outcome(0, self._worst)
            return [lost if n == match.forfeiter else rival for n in range(len(self._sides))]
        winners = set(match.result.winners if match.result else ())
        scores = self._scores(match) or [nan] * len(self._sides)
        return [
            Outcome(not winners.isdisjoint(side), score)
            for side, score in zip(self._sides, scores, strict=True)
        ]

    def _duels(self, match: Played, outcomes: list[Outcome]) -> Iterator[tuple[int, int, float]]:
        """Two sides, and the first's share. That rises evenly with its lead in score, so many
        small wins do not make up for a few large losses."""
        lineup = match.pairing.lineup
        for one, other in combinations(range(len(lineup)), 2):
            if lineup[one] == lineup[other] or match.forfeiter not in (None, one, other):
                continue
            if match.forfeiter is not None:
                lead = 1.0 if match.forfeiter == other else -1.0
            elif np.isnan(outcomes[one].score):
                lead = outcomes[one].won - outcomes[other].won
            else:
                lead = (outcomes[one].score - outcomes[other].score) / self._widest
            yield one, other, (1 + lead) / 2


def _mean(values: list[float]) -> float:
    known = [value for value in values if not np.isnan(value)]
    return fmean(known) if known else nan
