"""`compare`: two versions of a game on the same seeds, and what differs."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from math import nan
from typing import TYPE_CHECKING, Any

import pandas as pd

from boardkit.engine import BoardkitError, Game
from boardkit.engine.internal import in_force

from .intervals import Interval, wilson
from .plan import SECONDS, Bots, Measures, Variant, check_game, make_plan
from .progress import carry_out
from .quantities import SCORES, Gap, Quantity, cell, figures, label, rounded
from .report import Report
from .results import Results, matches
from .verdicts import weight
from .writeup import Cell, Tabulation, Writeup

if TYPE_CHECKING:
    from .plots import Plot


def compare(
    game: Game,
    other: Game,
    bots: Bots = "greedy",
    games: int = 1000,
    seed: int | None = None,
    jobs: int = -1,
    *,
    rotate: bool = True,
    measures: Measures = (),
    progress: bool = True,
    seconds: float | None = SECONDS,
) -> "Comparison":
    """Play `games` seeds under both sets of rules. Each difference is `other` minus `game`.

    The other arguments are those of `bk.simulate`.
    """
    if check_game(game).name != check_game(other).name:
        raise BoardkitError(
            f"compare takes two versions of one game, not {in_force(game).title} and "
            f"{in_force(other).title}. Use bk.simulate on each."
        )
    plan = make_plan([game, other], bots, games, seed, rotate, measures, seconds)
    return Comparison(plan, carry_out(plan, jobs, progress))


class Comparison(Results):
    """What `bk.compare` returns: `summary`, the reports `before` and `after`, `frame`,
    `failures`, `match` and `plot`."""

    def _keys(self, variant: int) -> Mapping[str, Any]:
        return {"rules": ("before", "after")[variant]}

    @cached_property
    def before(self) -> Report:
        """The report on the first game."""
        return Report(replace(self._plan, variants=self._plan.variants[:1]), self._outcomes[:1])

    @cached_property
    def after(self) -> Report:
        """The report on the second game."""
        return Report(replace(self._plan, variants=self._plan.variants[1:]), self._outcomes[1:])

    @cached_property
    def _gaps(self) -> dict[str, Gap]:
        before, after = self._quantities
        gaps = {name: Gap(before[name], after[name]) for name in before if name in after}
        among = len(_distinct([gap for gap in gaps.values() if gap.values.any()]))
        return {name: replace(gap, among=among) for name, gap in gaps.items()}

    @cached_property
    def _telling(self) -> list[Gap]:
        """Not a draw that never came, a game's only ending, or an ending that is a side's win."""
        gaps = [gap for gap in self._gaps.values() if len(gap.values)]
        endings = [gap for gap in gaps if gap.before.kind == "ending"]
        wins = [gap for gap in gaps if gap.before.kind in ("seat", "nobody")]

        def is_news(gap: Gap) -> bool:
            if gap.before.kind != "ending":
                return not (gap.before.is_void and gap.after.is_void)
            return len(endings) > 1 and not any(
                gap.repeats(win) and _means(gap) == _means(win) for win in wins
            )

        return list(filter(is_news, gaps))

    def _interval(self, gap: Gap) -> Interval:
        first, second = self._plan.variants
        is_seeded = not any(outcomes.unseeded for outcomes in self._outcomes)
        if first.game == second.game and is_seeded and not gap.values.any():
            return Interval(0.0, 0.0, 0.0)  # No further match could differ either.
        return gap.interval()

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each measure: `before`, `after`, and their `difference` with its 95% interval.

        `shown` allows for the number of rows. Where it is False, `needed` is about how many
        matches would show a difference of the size seen.
        """
        rows = [
            (*_means(gap), *self._interval(gap), gap.shown, gap.needed)
            for gap in self._gaps.values()
        ]
        columns = ["before", "after", "difference", "low", "high", "shown", "needed"]
        frame = pd.DataFrame(rows, pd.Index(list(self._gaps), name="measure"), columns)
        return frame.astype({"needed": "Int64"})

    def _naming(self, gap: Gap) -> tuple[Quantity, Variant]:
        """A seat that has a team in either game is called by that team."""
        grew = gap.before.kind == "seat" and len(gap.after.subject) > len(gap.before.subject)
        return gap.after if grew else gap.before, self._plan.variants[grew]

    def _label(self, gap: Gap) -> str:
        return label(*self._naming(gap))

    def plot(self) -> "Plot":
        """Each measure under both rules, beside its difference: a matplotlib figure."""
        from .plots import comparison_plot

        rows = [(self._label(gap), gap, self._interval(gap)) for gap in self._telling]
        return comparison_plot(rows).under(self._banner)

    def _writeup(self) -> Writeup:
        first, second = (variant.game for variant in self._plan.variants)
        pairs = len(self._gaps["turns"].values)
        differing = _distinct([gap for gap in self._telling if gap.values.any()])
        notes = []
        if not differing:
            answer = "No difference shown: each seed gave the same figures under both rules."
            if pairs and first != second and not self._failure_count:
                bound = figures(wilson(0, pairs), True)[2]
                notes = [f"If the change alters them, it does so in under {bound}% of matches."]
        elif shown := [gap for gap in differing if gap.shown]:
            answer = self._answer(sorted(shown, key=lambda gap: weight(gap.before)))
        else:
            gap = min(differing, key=lambda gap: weight(gap.before))
            answer = (
                f"No difference shown: “{self._label(gap)}” goes {self._course(gap)}, "
                "which luck could explain."
            )
        if any(self._interval(g).excludes_zero and not (g.shown or g.doubtful) for g in differing):
            notes.append(
                f"An interval that misses zero is not enough: among {differing[0].among} "
                "measures, luck could do that."
            )
        head = ["Measure", "Before", "After", "Difference", "Shown?"]
        what = f"Before: {repr(first)[1:-1]}. After: {repr(second)[1:-1]}. {matches(pairs)} of each"
        return self._written(
            answer, Tabulation(head, list(map(self._row, self._telling))), what, notes
        )

    def _answer(self, shown: list[Gap]) -> str:
        gap, others = shown[0], len(shown) - 1
        way = "raises" if self._interval(gap).value > 0 else "lowers"
        more = f", and moves {others} other measure{'s' * (others > 1)}" * bool(others)
        if not any(each.before.kind in ("seat", "bot", "nobody", *SCORES) for each in shown):
            more += ", but no difference is shown in who wins"
        return f"The change {way} “{self._label(gap)}” {self._course(gap)}{more}."

    def _course(self, gap: Gap) -> str:
        before, after = (rounded(mean, self._interval(gap), gap.is_rate) for mean in _means(gap))
        return f"from {before} to {after}"

    def _row(self, gap: Gap) -> list[str | Cell]:
        interval = self._interval(gap)
        before, after = (
            figures(interval._replace(value=mean), gap.is_rate)[0] + "%" * gap.is_rate
            for mean in _means(gap)
        )
        verdict = Cell("yes", strong=True) if gap.shown else Cell("no")
        if gap.doubtful:
            verdict = Cell("no verdict")
        elif gap.needed:
            verdict = Cell("no", f"would take about {matches(gap.needed)}")
        difference = cell(interval, gap.is_rate, signed=True, strong=gap.shown)
        return [self._label(gap), before, after, difference, verdict]


def _means(gap: Gap) -> list[float]:
    """Before and after, over the matches that have both."""
    sides = (gap.before.values[gap.paired], gap.after.values[gap.paired])
    return [float(values.mean()) if len(values) else nan for values in sides]


def _distinct(gaps: list[Gap]) -> list[Gap]:
    """Without the rows that only restate an earlier one. A reader's own measure always stays."""
    return [
        gap
        for n, gap in enumerate(gaps)
        if gap.before.kind == "own" or not any(map(gap.repeats, gaps[:n]))
    ]
