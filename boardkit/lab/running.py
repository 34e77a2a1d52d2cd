"""A run: a plan's matches, handed out in batches to workers and gathered in order."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from joblib.externals.loky import ProcessPoolExecutor

from boardkit.engine import BoardkitError

from .plan import HOPELESS, Plan
from .playout import Batch, Outcomes, play_batch
from .watching import Trail, Watch, last_place
from .workers import as_worker, count_workers, has_own_process, in_workers, packed

BATCH_SECONDS = 0.25
"""Long enough to be worth sending; short enough for a lively bar and a prompt stop."""
LOSSES = 3
"""When the workers have been lost this often with no match to blame, the run stops."""
KILLED = "ended or froze its process. Look for os._exit, a crash, a wait or a lack of memory."


class Run:
    """Another thread may read `played` and `outcomes()`, and set `stopping`."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stopping = False
        self._batches: list[Batch] = []
        self._size, self._handed_out, self._gave_up = 1, 0, ""

    @property
    def played(self) -> int:
        """How many matches of each variant are in."""
        return self._batches[-1].numbers.stop if self._batches else 0

    def outcomes(self) -> list[Outcomes]:
        totals = [Outcomes() for _ in self.plan.variants]
        for batch in self._batches.copy():
            for total, part in zip(totals, batch.outcomes, strict=True):
                total.add(part)
        totals[0].halt = totals[0].halt or self._gave_up
        return totals

    def play(self, jobs: int, tell: Callable[[int], object] = int) -> None:
        """Play the plan, and `tell` how many matches each batch has brought."""
        with closing(self._results(jobs)) as results:
            for batch in results:
                self._batches.append(batch)
                count = len(batch.numbers)
                fitting = int(count * BATCH_SECONDS / max(batch.seconds, 1e-6))
                self._size = max(1, min(fitting, 4 * count))
                if batch.numbers.start < HOPELESS and self._hopeless():
                    self.stopping = True
                tell(count * len(batch.outcomes))
                if any(outcomes.halt for outcomes in batch.outcomes):
                    break
        if problem := self._hopeless():
            raise BoardkitError(problem)

    def _ranges(self) -> Iterator[range]:
        start = self.played
        while start < self.plan.games and not self.stopping:
            self._handed_out = stop = min(start + self._size, self.plan.games)
            yield range(start, stop)
            start = stop

    def _results(self, jobs: int) -> Generator[Batch, None, None]:
        if count_workers(jobs) == 1:
            yield from (play_batch(self.plan, matches) for matches in self._ranges())
            return
        for _ in range(LOSSES):
            try:
                yield from in_workers(_work, self.plan, self._ranges(), jobs)
                return
            except Exception as fault:
                # Dask's error goes by name, since Dask may not be installed.
                if not isinstance(fault, BrokenExecutor) and type(fault).__name__ != "KilledWorker":
                    raise
            yield from self._one_by_one()
        if self.played < self.plan.games:
            self._gave_up = (
                f"The workers died {LOSSES} times, and no match was to blame. "
                "Memory may be short: try fewer jobs."
            )

    def _one_by_one(self) -> Iterator[Batch]:
        """When a worker dies the others go with it, and nobody says which it was. So one process
        plays the lost matches again, leaving a trail."""
        parcel = packed(self.plan)
        with TemporaryDirectory() as folder:
            trail, process = Path(folder, "trail"), ProcessPoolExecutor(1)
            try:
                for match in range(self.played, self._handed_out):
                    if self.stopping:
                        return
                    matches = range(match, match + 1)
                    yield process.submit(as_worker, _work, parcel, matches, trail).result()
            except BrokenExecutor:
                if (place := last_place(trail)) and place.match == match:
                    outcomes = [Outcomes() for _ in self.plan.variants]
                    outcomes[place.variant].halt_at(self.plan, place, KILLED)
                    yield Batch(matches, outcomes, 0)
            finally:
                process.shutdown(kill_workers=True)

    def _hopeless(self) -> str | None:
        """What went wrong, if the first matches of some variant have all failed."""
        if not self._batches:
            return self._gave_up or None
        halted = any(outcomes.halt for outcomes in self._batches[-1].outcomes)
        first = range(min(HOPELESS, self.played if halted else self.plan.games))
        early = [batch for batch in self._batches[:HOPELESS] if batch.numbers.start in first]
        for n, variant in enumerate(self.plan.variants):
            failures = {k: v for batch in early for k, v in batch.outcomes[n].failures.items()}
            if all(match in failures for match in first):
                return (
                    f"No match of {variant.game!r} could be finished. The first, with seed "
                    f"{self.plan.seed_of(0)} and bots {list(variant.seating(0))}: {failures[0]}"
                )
        return None


def _work(plan: Plan, matches: range, trail: Path | None = None) -> Batch:
    if trail:
        return play_batch(plan, matches, Trail(plan.seconds, trail))
    return play_batch(plan, matches, Watch(plan.seconds, expendable=has_own_process()))
