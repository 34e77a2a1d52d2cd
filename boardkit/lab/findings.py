"""What a run has found so far, for a page that words it in its own way."""

from typing import NamedTuple

import pandas as pd

from .comparison import Comparison
from .intervals import Interval
from .plan import Plan, Variant
from .quantities import Gap, Quantity
from .report import Report
from .running import Run


class Difference(NamedTuple):
    """One row of a comparison. It is named after `quantity`, as `variant` calls that."""

    gap: Gap
    interval: Interval
    quantity: Quantity
    variant: Variant


class Findings(NamedTuple):
    """A run of one game has `quantities`, and a run of two has `differences`."""

    plan: Plan
    played: int
    failures: pd.DataFrame
    quantities: list[Quantity]
    differences: list[Difference]


def findings_of(run: Run) -> Findings | None:
    """None until a match has been played."""
    if not run.played:
        return None
    if len(run.plan.variants) == 1:
        report = Report(run.plan, run.outcomes())
        quantities = [each for each in report._quantities[0].values() if not each.is_void]
        return Findings(run.plan, report._played, report.failures, quantities, [])
    both = Comparison(run.plan, run.outcomes())
    rows = [Difference(gap, both._interval(gap), *both._naming(gap)) for gap in both._telling]
    return Findings(run.plan, both._played, both.failures, [], rows)
