"""A run: a plan's matches, handed out in batches to workers and gathered in order."""

import signal
import threading
from collections.abc import Callable, Iterator
from functools import lru_cache
from multiprocessing import parent_process

import cloudpickle
import joblib

from boardkit.engine import BoardkitError
from boardkit.engine.inputs.values import whole

from .plan import HOPELESS, Plan
from .playout import Batch, Outcomes, play_batch

BATCH_SECONDS = 0.25
"""Long enough to be worth sending; short enough for a lively bar and a prompt stop."""


class Run:
    """Another thread may read `played` and `outcomes()`, and set `stopping`."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stopping = False
        self._batches: list[Batch] = []
        self._size = 1

    @property
    def played(self) -> int:
        """How many matches of each variant are in."""
        return self._batches[-1].numbers.stop if self._batches else 0

    def outcomes(self) -> list[Outcomes]:
        totals = [Outcomes() for _ in self.plan.variants]
        for batch in self._batches.copy():
            for total, part in zip(totals, batch.outcomes, strict=True):
                total.add(part)
        return totals

    def play(self, jobs: int, tell: Callable[[int], object] = int) -> None:
        """Play the plan, and `tell` how many matches each batch has brought."""
        for batch in self._results(jobs):
            self._batches.append(batch)
            count = len(batch.numbers)
            fitting = int(count * BATCH_SECONDS / max(batch.seconds, 1e-6))
            self._size = max(1, min(fitting, 4 * count))
            if batch.numbers.start < HOPELESS and self._hopeless():
                self.stopping = True
            tell(count * len(batch.outcomes))
        if problem := self._hopeless():
            raise BoardkitError(problem)

    def _ranges(self) -> Iterator[range]:
        start = 0
        while start < self.plan.games and not self.stopping:
            stop = min(start + self._size, self.plan.games)
            yield range(start, stop)
            start = stop

    def _results(self, jobs: int) -> Iterator[Batch]:
        if (jobs := whole(jobs, "jobs")) == 0:
            raise BoardkitError("jobs is how many workers play: 1 or more, or -1 for every core.")
        jobs = min(jobs, max(2, joblib.cpu_count()))
        if jobs == 1 or joblib.effective_n_jobs(jobs) == 1:
            return (play_batch(self.plan, matches) for matches in self._ranges())
        try:
            packed = cloudpickle.dumps(self.plan)
        except Exception as fault:
            raise BoardkitError(_cannot_travel(fault)) from fault
        workers = joblib.Parallel(jobs, return_as="generator", batch_size=1)
        results: Iterator[Batch] = workers(
            joblib.delayed(_work)(packed, matches) for matches in self._ranges()
        )
        return results

    def _hopeless(self) -> str | None:
        """What went wrong, if the first matches of some variant have all failed."""
        first = range(min(HOPELESS, self.plan.games))
        early = [batch for batch in self._batches[:HOPELESS] if batch.numbers.start in first]
        for n, variant in enumerate(self.plan.variants):
            failures = {k: v for batch in early for k, v in batch.outcomes[n].failures.items()}
            if all(match in failures for match in first):
                return (
                    f"No match of {variant.game!r} could be finished. The first, with seed "
                    f"{self.plan.seed_of(0)} and bots {list(variant.seating(0))}: {failures[0]}"
                )
        return None


def _cannot_travel(fault: Exception) -> str:
    return (
        f"A house rule, bot or measure cannot be sent to the workers ({fault}). Keep widgets, "
        "open files and the like out of it, or play in this process with jobs=1."
    )


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Plan:
    """A worker builds the games once, not for each batch."""
    try:
        plan: Plan = cloudpickle.loads(packed)
    except Exception as fault:
        raise BoardkitError(_cannot_travel(fault)) from fault
    return plan


def _work(packed: bytes, matches: range) -> Batch:
    # An interrupt goes to the whole process group. Only the caller should act on it.
    if parent_process() and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    return play_batch(_unpacked(packed), matches)
