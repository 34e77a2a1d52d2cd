"""Groups of matches under one set of rules each, and what differs between two of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from boardkit.engine import Game, Match
from boardkit.engine.internal import history_of, in_force

from . import intervals
from .handed_in import Submission
from .intervals import Interval
from .plan import Variant, inert
from .playout import Outcomes, firings
from .quantities import HUMAN, Quantity, measured

FIELDS = ("source", "seed", "players", "winners", "turns", "decisions", "clause", "choices")


class Group:
    """The finished matches of one rule set. `endings` are those of every group of its game."""

    def __init__(self, name: str, entries: Sequence[Submission], endings: Iterable[str]) -> None:
        self.name = name
        self.matches = [entry.match for entry in entries if entry.match]
        self.game: Game = min((m.game for m in self.matches), key=lambda g: in_force(g).lacks_code)
        first = history_of(self.matches[0]).line[0].state
        sides = dict.fromkeys(tuple(first.side(seat)) for seat in range(self.game.seats))
        self.variant = Variant(self.game, tuple(sides), ())
        self.outcomes = Outcomes()
        for number, (entry, match) in enumerate(zip(entries, self.matches, strict=True)):
            self._count(number, entry.source, match)
        seatings = [row[2] for row in self.outcomes.rows.values()]
        self.players = sorted({name for seating in seatings for name in seating})
        found = measured(self.variant, self.frame(), seatings, self.players, endings, self.outcomes)
        self.quantities = {quantity.name: quantity for quantity in found}

    def _count(self, number: int, source: str, match: Match) -> None:
        history, result = history_of(match), match.result
        assert result
        players = history.players or (HUMAN,) * match.game.seats
        choices = None
        if not in_force(match.game).lacks_code:
            choices = sum(len(moment.state.copy().moves()) > 1 for moment in history.line[:-1])
        self.outcomes.rows[number] = (
            *(inert(source), match.seed, players, result.winners),
            *(history.now.state.turn, match.step, result.clause, choices),
        )
        fired = firings(match.game, (event for moment in history.line for event in moment.events))
        fired.setdefault(result.clause, 1)
        self.outcomes.count(fired)
        if result.scores is not None:
            self.outcomes.scores[number] = result.scores

    def frame(self) -> pd.DataFrame:
        rows, scores = self.outcomes.rows, self.outcomes.scores
        frame = pd.DataFrame(list(rows.values()), columns=FIELDS).astype({"choices": "Int64"})
        if scores:
            frame.insert(FIELDS.index("winners") + 1, "scores", [scores.get(n) for n in rows])
        return frame


@dataclass(frozen=True)
class Contrast:
    """`after` minus `before`, in matches that share no luck. `among` are judged together."""

    before: Quantity
    after: Quantity
    among: int = 1

    @property
    def is_rate(self) -> bool:
        return self.before.is_rate

    def interval(self, among: int = 1) -> Interval:
        return intervals.apart(self.before.known, self.after.known, self.is_rate, among)

    @cached_property
    def shown(self) -> bool:
        return self.interval(self.among).excludes_zero

    def repeats(self, other: "Contrast") -> bool:
        """Is it the same fact? With two seats and no draws, what one gains the other loses."""
        mine, theirs = (np.concatenate([c.before.values, c.after.values]) for c in (self, other))
        mirrored = 1 - theirs if other.is_rate else -theirs
        return np.array_equal(mine, theirs) or np.array_equal(mine, mirrored)

    @property
    def varies(self) -> bool:
        return len({*self.before.known, *self.after.known}) > 1


def contrasts(groups: Sequence[Group]) -> dict[tuple[Group, Group], list[Contrast]]:
    """Each group against the first of its game, on the measures that mean the same in both."""
    found = {}
    for group in groups:
        first = next(other for other in groups if other.game.name == group.game.name)
        if first is not group:
            found[first, group] = [
                Contrast(before, after)
                for name, before in first.quantities.items()
                if (after := group.quantities.get(name))
                and (len(before.known) and len(after.known))
                and (before.kind in ("turns", "choices", "ending") or _seated_alike(first, group))
            ]
    among = sum(len(distinct(each)) for each in found.values())
    return {pair: [replace(c, among=among) for c in each] for pair, each in found.items()}


def _seated_alike(first: Group, second: Group) -> bool:
    """Wins fall as sides are added, of course."""
    return len(first.variant.sides) == len(second.variant.sides)


def distinct(found: Sequence[Contrast]) -> list[Contrast]:
    """Without those that never vary, or only restate an earlier one."""
    return [c for n, c in enumerate(found) if c.varies and not any(map(c.repeats, found[:n]))]
