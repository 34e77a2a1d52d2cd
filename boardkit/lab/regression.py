"""A small weighted least-squares fit in plain Python, since playing must not need numpy."""

from collections.abc import Mapping, Sequence
from operator import add, mul
from typing import Any

Row = Mapping[Any, float]
STEPS, RIDGE = 12, 0.1


def _dot(ours: Sequence[float], theirs: Sequence[float]) -> float:
    return float(sum(map(mul, ours, theirs)))


class Design:
    """Rows of named numbers, of which most are absent and so zero."""

    def __init__(self, rows: Sequence[Row]) -> None:
        places: dict[Any, int] = {}
        self._rows = [
            ([places.setdefault(name, len(places)) for name in row], list(row.values()))
            for row in rows
        ]
        self.names = list(places)
        self._columns: list[tuple[list[int], list[float]]] = [([], []) for _ in places]
        for number, row in enumerate(self._rows):
            for place, value in zip(*row, strict=True):
                self._columns[place][0].append(number)
                self._columns[place][1].append(value)

    def times(self, slopes: Sequence[float]) -> list[float]:
        slope = slopes.__getitem__
        return [sum(map(mul, map(slope, places), values)) for places, values in self._rows]

    def _summed(self, by_row: Sequence[float]) -> list[float]:
        each = by_row.__getitem__
        return [sum(map(mul, map(each, rows), values)) for rows, values in self._columns]

    def fit(self, targets: list[float], weights: list[float], doubts: list[float]) -> list[float]:
        """The slope for each of `names`, by conjugate gradients. Its doubt pulls a slope towards
        zero, by that share of the evidence for it."""
        evidence = [
            sum(weights[row] * value * value for row, value in zip(*column, strict=True))
            for column in self._columns
        ]
        ridge = [RIDGE + doubt * each for doubt, each in zip(doubts, evidence, strict=True)]
        scale = list(map(add, ridge, evidence))
        slopes, left = [0.0] * len(scale), self._summed(list(map(mul, weights, targets)))
        way, size = slopes, 1.0
        for _ in range(STEPS):
            scaled = [part / by for part, by in zip(left, scale, strict=True)]
            last, size = size, _dot(left, scaled)
            if size < 1e-12:
                break
            way = [new + size / last * old for new, old in zip(scaled, way, strict=True)]
            pushed = self._summed(list(map(mul, weights, self.times(way))))
            pushed = [p + pull * w for p, pull, w in zip(pushed, ridge, way, strict=True)]
            step = size / _dot(way, pushed)
            slopes = [slope + step * w for slope, w in zip(slopes, way, strict=True)]
            left = [part - step * p for part, p in zip(left, pushed, strict=True)]
        return slopes
