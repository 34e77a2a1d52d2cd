"""What reports, comparisons and sweeps have in common: rows, failures, and how they show."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from boardkit.engine import Match

from .cautions import cautions as cautions
from .cautions import played_in, stopped_early, what_failures_do
from .plan import COLUMNS, Plan, inert
from .playout import Outcomes, replay
from .quantities import Quantity, quantities
from .quantities import matches as matches
from .rows import MARK, number_of, rules_mark
from .writeup import Shown, Tabulation, Writeup


class Results(Shown):
    """seed: the seed that gives these results again."""

    def __init__(self, plan: Plan, outcomes: list[Outcomes]) -> None:
        self.seed = plan.seed
        self._plan, self._outcomes = plan, outcomes
        self._played = played_in(outcomes)

    def _keys(self, variant: int) -> Mapping[str, Any]:
        """The columns that tell this variant's rows from the others'."""
        return {}

    def _matches(self, variant: int) -> pd.DataFrame:
        rows, measures = self._outcomes[variant].rows, self._plan.measures
        index = pd.Index(list(rows), dtype="int64", name="match")
        frame = pd.DataFrame(list(rows.values()), index, [*COLUMNS, *measures])
        for name in measures:
            if frame[name].dtype == object:
                yes_or_no = {type(value) for value in frame[name].dropna()} == {bool}
                frame[name] = frame[name].astype("boolean" if yes_or_no else float)
        if (scores := self._outcomes[variant].scores) and "scores" not in measures:
            frame.insert(COLUMNS.index("winners") + 1, "scores", [scores.get(n) for n in rows])
        return frame

    def _stacked(self, frames: list[pd.DataFrame]) -> pd.DataFrame:
        for variant, frame in enumerate(frames):
            frame.index += variant * self._played
            for place, (name, value) in enumerate(self._keys(variant).items()):
                frame.insert(place, name, [value] * len(frame))
        stacked = pd.concat([frame for frame in frames if len(frame)] or frames[:1])
        stacked.attrs[MARK] = " ".join(self._marks)
        return stacked

    @cached_property
    def _marks(self) -> list[str]:
        return [rules_mark(variant.game) for variant in self._plan.variants]

    def _finished(self) -> pd.DataFrame:
        return self._stacked([self._matches(n) for n in range(len(self._outcomes))])

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each match that was finished."""
        return self._finished()

    @cached_property
    def failures(self) -> pd.DataFrame:
        """A row for each match that raised an error: its seed, its bots and the error."""
        return self._failed()

    def _failed(self) -> pd.DataFrame:
        plan, frames = self._plan, []
        for variant, outcomes in zip(plan.variants, self._outcomes, strict=True):
            failed = outcomes.failures
            rows = [
                (plan.seed_of(n), variant.seating(n), inert(error)) for n, error in failed.items()
            ]
            index = pd.Index(list(failed), dtype="int64", name="match")
            frames.append(pd.DataFrame(rows, index, ["seed", "bots", "error"]))
        return self._stacked(frames)

    def match(self, row: Any) -> Match:
        """That row of `frame` or `failures`, played again move for move. Give it or its number."""
        variant, number = divmod(number_of(row, *self._known_rows), self._played)
        return replay(self._plan, self._plan.variants[variant], number, self._outcomes[variant])

    @cached_property
    def _known_rows(self) -> tuple[pd.DataFrame, dict[int, str]]:
        frames = [self._finished().drop(columns=list(self._plan.measures)), self._failed()]
        rows = pd.concat([frame.astype(object) for frame in frames if len(frame)])
        return rows, {n: self._marks[n // self._played] for n in rows.index}

    @cached_property
    def _quantities(self) -> list[dict[str, Quantity]]:
        """For each variant. Made from fresh frames, since a reader may change `frame`."""
        frames = [self._matches(n) for n in range(len(self._outcomes))]
        endings = sorted({clause for frame in frames for clause in frame["clause"].unique()})
        return [
            quantities(self._plan, variant, frame, self._played, endings, outcomes)
            for variant, frame, outcomes in zip(
                self._plan.variants, frames, self._outcomes, strict=True
            )
        ]

    @property
    def _failure_count(self) -> int:
        return sum(len(outcomes.failures) for outcomes in self._outcomes)

    @property
    def _no_verdict(self) -> str:
        """The answer of a run in which matches failed: the rest need not be a fair sample."""
        failed = self._failure_count
        begun = failed + sum(len(outcomes.rows) for outcomes in self._outcomes)
        return f"No verdict: {matches(failed)} failed, out of {begun:,}." * bool(failed)

    @property
    def _has_plot(self) -> bool:
        return all(outcomes.rows for outcomes in self._outcomes)

    @property
    def _banner(self) -> str:
        """A plot is often shown without its words, so it carries the main cautions itself."""
        return f"{stopped_early(self._plan, self._outcomes)} {self._no_verdict}".strip()

    def _written(self, answer: str, table: Tabulation, what: str, notes: list[str]) -> Writeup:
        """`what` was played. Failed matches take the place of the answer."""
        plan, seatings = self._plan, self._plan.variants[0].seatings
        players = f"{' against '.join(plan.bots)}, " + (
            "taking the seats in turn" if len(seatings) > 1 else "in fixed seats"
        )
        players = players if len(plan.bots) > 1 else f"{seatings[0][0]} in every seat"
        setting = f"{what}, with {players}; seed {self.seed}. Brackets hold 95% intervals."
        wary = cautions(plan, self._outcomes)
        if treatment := what_failures_do(plan, self._outcomes):
            wary.append(" ".join(treatment))
        return Writeup(self._no_verdict or answer, [table], wary, [*filter(None, notes), setting])
