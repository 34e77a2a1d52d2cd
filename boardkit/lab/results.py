"""What reports, comparisons and sweeps have in common: rows, failures, and how they show."""

from collections.abc import Mapping
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

import pandas as pd

from boardkit.engine import BoardkitError, Match
from boardkit.engine.inputs.values import brief, whole

from .plan import COLUMNS, Plan, inert
from .playout import Outcomes, replay
from .quantities import Quantity, quantities

if TYPE_CHECKING:
    from .plots import Plot


class Results:
    """seed: the seed that gives these results again."""

    def __init__(self, plan: Plan, outcomes: list[Outcomes]) -> None:
        self.seed = plan.seed
        self._plan, self._outcomes = plan, outcomes
        self._played = len(outcomes[0].rows) + len(outcomes[0].failures)

    def _keys(self, variant: int) -> Mapping[str, Any]:
        """The columns that tell this variant's rows from the others'."""
        return {}

    def _sentences(self) -> list[str]:
        raise NotImplementedError

    def plot(self) -> "Plot":
        raise NotImplementedError

    def _matches(self, variant: int) -> pd.DataFrame:
        rows, measures = self._outcomes[variant].rows, self._plan.measures
        index = pd.Index(list(rows), dtype="int64", name="match")
        frame = pd.DataFrame(list(rows.values()), index, [*COLUMNS, *measures])
        for name in measures:
            if frame[name].dtype == object:
                yes_or_no = {type(value) for value in frame[name].dropna()} == {bool}
                frame[name] = frame[name].astype("boolean" if yes_or_no else float)
        return frame

    def _stacked(self, frames: list[pd.DataFrame]) -> pd.DataFrame:
        for variant, frame in enumerate(frames):
            frame.index += variant * self._played
            for place, (name, value) in enumerate(self._keys(variant).items()):
                frame.insert(place, name, [value] * len(frame))
        return pd.concat([frame for frame in frames if len(frame)] or frames[:1])

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each match that was finished."""
        return self._stacked([self._matches(n) for n in range(len(self._outcomes))])

    @cached_property
    def failures(self) -> pd.DataFrame:
        """A row for each match that raised an error: its seed, its bots and the error."""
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
        if isinstance(row, pd.DataFrame) and len(row) == 1:
            row = row.iloc[0]
        number = whole(row.name if isinstance(row, pd.Series) else row, "A row's number")
        rows = self._played * len(self._outcomes)
        if not 0 <= number < rows:
            raise BoardkitError(f"There is no row {brief(number)}: they go from 0 to {rows - 1}.")
        variant, number = divmod(number, self._played)
        return replay(self._plan, self._plan.variants[variant], number, self._outcomes[variant])

    @cached_property
    def _quantities(self) -> list[dict[str, Quantity]]:
        """For each variant. Made from fresh frames, since a reader may change `frame`."""
        frames = [self._matches(n) for n in range(len(self._outcomes))]
        endings = sorted({clause for frame in frames for clause in frame["clause"].unique()})
        return [
            quantities(self._plan, variant, frame, self._played, endings)
            for variant, frame in zip(self._plan.variants, frames, strict=True)
        ]

    def _opening(self, what: str) -> list[str]:
        """What was played, and anything that should make a reader wary."""
        plan = self._plan
        seatings = plan.variants[0].seatings
        players = f"{' against '.join(plan.bots)}, " + (
            "taking the seats in turn" if len(seatings) > 1 else "in fixed seats"
        )
        players = players if len(plan.bots) > 1 else f"{seatings[0][0]} in every seat"
        said = [f"{what}, with {players}; seed {self.seed}. Brackets hold 95% intervals."]
        if self._played < plan.games:
            said.append(f"Stopped early, after {self._played:,} of {plan.games:,}.")
        if len(failures := self.failures):
            row, first = failures.index[0], failures.iloc[0]
            said.append(
                f"{matches(len(failures))} failed. Failures are left out, which may bias every "
                f"figure. The first is row {row}, with seed {first['seed']}: {first['error']}"
            )
        return said

    def __repr__(self) -> str:
        return "\n".join(self._sentences())

    def _ipython_display_(self) -> None:
        from IPython.display import display

        show: Any = display
        first, *rest = map(escape, self._sentences())
        html = f"<p>{first}</p><ul>{''.join(f'<li>{line}</li>' for line in rest)}</ul>"
        show({"text/plain": repr(self), "text/html": html}, raw=True)
        if all(outcomes.rows for outcomes in self._outcomes):
            show(self.plot())


def matches(count: int) -> str:
    return "1 match" if count == 1 else f"{count:,} matches"
