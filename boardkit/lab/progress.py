"""Running a plan in the foreground: a progress bar, and an interrupt that keeps what is done."""

import io
import sys
import warnings
from typing import Any

from tqdm import tqdm

from .cautions import problems
from .plan import Plan
from .playout import Outcomes
from .running import Run

BAR = "{percentage:3.0f}%|{bar:30}| {n:,} of {total:,} matches, {remaining} to go"
COUNT = "{n:,} matches so far"


class _CellLine(io.TextIOBase):
    """A line under a notebook's cell. Unlike a widget, it leaves nothing in the saved file."""

    encoding = "utf-8"

    def __init__(self, display: Any) -> None:
        self._handle = display({"text/plain": ""}, raw=True, display_id=True)

    def write(self, text: str) -> int:
        if text:
            self._handle.update({"text/plain": text.strip()}, raw=True)
        return len(text)


def _bar(total: int | None, wanted: bool, unit: str = "matches") -> Any:
    form = (BAR if total else COUNT).replace("matches", unit)
    ipython = sys.modules.get("IPython")
    if wanted and ipython and hasattr(ipython.get_ipython(), "kernel"):
        line = _CellLine(sys.modules["IPython.core.display_functions"].display)
        return tqdm(total=total, bar_format=form, leave=False, file=line, mininterval=0.3)
    return tqdm(total=total, bar_format=form, leave=False, disable=None if wanted else True)


def carry_out(plan: Plan, jobs: int, progress: bool) -> list[Outcomes]:
    """What came of each variant. After an interrupt, of the matches that had finished."""
    run = Run(plan)
    with _bar(plan.games * len(plan.variants), progress) as bar:
        try:
            run.play(jobs, bar.update)
        except KeyboardInterrupt:
            run.stopping = True
            if not run.played:
                raise
    outcomes = run.outcomes()
    for problem in problems(plan, outcomes):
        warnings.warn(problem, stacklevel=3)
    return outcomes
