"""Who meets whom, on which deals, and in which seats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil
from typing import NamedTuple

from boardkit.engine.core.luck import Chance, number


class Pairing(NamedTuple):
    """One match to be played. `lineup` has a bot for each side."""

    deal: int
    seed: int
    lineup: tuple[str, ...]


def rounds_of(names: Sequence[str], sides: int, games: int, seed: int) -> list[list[Pairing]]:
    """Each round plays every deal once, with the bots one side further on than in the last.
    Every two bots meet in at least `games` matches."""
    rng = Chance(number("schedule", seed))
    # Two bots at four sides are back in the same places after two rounds.
    rounds = len(names) if sides % len(names) == 0 else sides
    tables = list(_tables(sorted(names), sides, ceil(games / rounds), rng))
    rng.shuffle(tables)  # A tournament that is stopped early has then been fair to all.
    return [
        [
            Pairing(deal, number("tournament", seed, deal), (*table[shift:], *table[:shift]))
            for deal, table in enumerate(tables)
        ]
        for shift in range(rounds)
    ]


def _tables(names: list[str], sides: int, deals: int, rng: Chance) -> Iterator[list[str]]:
    """The bots of each deal. With more than two sides, all possible tables would be far too many,
    so each is filled with those who have met least."""
    if len(names) <= sides:
        for deal in range(deals):
            if deal % len(names) == 0:
                rng.shuffle(names)
            yield [names[(deal + side) % len(names)] for side in range(sides)]
        return
    met: Counter[frozenset[str]] = Counter()
    pairs = list(combinations(names, 2))
    for wanted in range(1, deals + 1):
        rng.shuffle(pairs)
        for pair in pairs:
            if met[frozenset(pair)] >= wanted:
                continue
            table = list(pair)
            while len(table) < sides:
                others = [name for name in names if name not in table]
                rng.shuffle(others)
                table.append(min(others, key=lambda n: sum(met[frozenset((n, t))] for t in table)))
            met.update(map(frozenset, combinations(table, 2)))
            rng.shuffle(table)
            yield table
