"""Handing work to other processes: joblib's, or those of a Dask cluster."""

import signal
import threading
import warnings
from collections.abc import Callable, Generator, Iterable
from functools import lru_cache
from multiprocessing import parent_process
from typing import Any, TypeVar

import cloudpickle
import joblib

from boardkit.engine import BoardkitError
from boardkit.engine.inputs.values import whole

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")


def count_workers(jobs: int) -> int:
    """A user's `jobs`, checked. 1 means this process."""
    if (jobs := whole(jobs, "jobs")) == 0:
        raise BoardkitError("jobs is how many workers play: 1 or more, or -1 for every core.")
    jobs = min(jobs, max(2, joblib.cpu_count()))
    return 1 if jobs == 1 or joblib.effective_n_jobs(jobs) == 1 else jobs


def in_workers(
    work: Callable[[S, T], R], shared: S, items: Iterable[T], jobs: int
) -> Generator[R, None, None]:
    """`work(shared, item)` for each item, in order. A worker builds `shared` only once."""
    if (jobs := count_workers(jobs)) == 1:
        yield from (work(shared, item) for item in items)
        return
    parcel = packed(shared)
    workers = joblib.Parallel(jobs, return_as="generator", batch_size=1)
    results = workers(joblib.delayed(as_worker)(work, parcel, item) for item in items)
    try:
        for result in results:  # noqa: UP028 (`yield from` would close it, with a warning)
            yield result
    finally:
        with warnings.catch_warnings(action="ignore"):
            results.close()


def packed(shared: object) -> bytes:
    try:
        parcel: bytes = cloudpickle.dumps(shared)
    except Exception as fault:
        raise BoardkitError(_cannot_travel(fault)) from fault
    return parcel


def as_worker(work: Callable[..., R], parcel: bytes, *args: Any) -> R:
    if has_own_process():
        # An interrupt goes to the whole process group. Only the caller should act on it.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    return work(_unpacked(parcel), *args)


def has_own_process() -> bool:
    """In a worker: is it joblib's? Dask's share theirs."""
    return bool(parent_process()) and threading.current_thread() is threading.main_thread()


@lru_cache(maxsize=1)
def _unpacked(parcel: bytes) -> Any:
    try:
        return cloudpickle.loads(parcel)
    except Exception as fault:
        raise BoardkitError(_cannot_travel(fault)) from fault


def _cannot_travel(fault: Exception) -> str:
    return (
        f"A house rule, bot or measure cannot be sent to the workers ({fault}). Keep widgets, "
        "open files and the like out of it, or play in this process with jobs=1."
    )
