"""Watching over play, so that a loop or a dead process can be pinned on a bot and a seed."""

import ctypes
import faulthandler
import os
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from math import inf
from pathlib import Path
from typing import NamedTuple, Self

RULES, MEASURES = -1, -2
"""In the place of a seat, when no bot is thinking."""
TICK = 0.1
IGNORED = 3
"""When this many errors in a row have had no effect, none will."""
GRACE = 5
"""Seconds after which a worker that no error could stop is ended."""
BUSIEST = 20
"""A busy machine is taken to give this process at least one part in so many of its time."""


class Whereabouts(NamedTuple):
    """Where play is: before move `step` of a match of a variant, with that seat's bot at work."""

    variant: int
    match: int
    step: int
    seat: int


class Overdue(BaseException):
    """Raised inside whatever is taking too long. A bot's `except Exception` lets it through."""


class Watch:
    """While it is entered, play must `mark` its progress at least every `seconds`.

    It uses a thread, since Windows has no alarm signal and Dask plays outside the main thread.
    An `expendable` process is ended if it is stuck where Python cannot raise an error. Any other
    calls `complain`, once.

    Whoever catches `Overdue` must `close` the watch, since that error can land in `__exit__` too.
    """

    def __init__(self, seconds: float | None = None, *, expendable: bool = False) -> None:
        self.match, self._at = (0, 0), (0, RULES)
        self.complain: Callable[[], object] = int
        self._seconds, self._expendable = seconds or inf, expendable
        self._player, self._seen, self._waited = threading.get_ident(), self._at, 0.0
        self._errors, self._began = 0, time.process_time()

    def mark(self, step: int, seat: int) -> None:
        self._at = step, seat

    @property
    def place(self) -> Whereabouts:
        return Whereabouts(*self.match, *self._at)

    def __enter__(self) -> Self:
        global _watcher
        if self._seconds < inf and sys.platform != "emscripten":
            with _LOCK:
                _WATCHES.add(self)
                self._arm()
                if not (_watcher and _watcher.is_alive()):
                    _watcher = threading.Thread(target=_keep_watch, daemon=True)
                    _watcher.start()
        return self

    def __exit__(self, *fault: object) -> None:
        self.close()

    def close(self) -> None:
        with _LOCK:
            _WATCHES.discard(self)
            if self._expendable:
                faulthandler.cancel_dump_traceback_later()

    def _arm(self) -> None:
        """Unlike a thread of ours, this timer runs while one call holds the interpreter."""
        if self._expendable:
            left = max(0, self._seconds - self._taken) + GRACE
            faulthandler.dump_traceback_later(left, exit=True, file=_nowhere())

    def _tick(self) -> None:
        # Counting ticks, not reading a clock, forgives a laptop that has been asleep.
        if self._at is not self._seen:
            self._seen, self._waited, self._errors = self._at, 0, 0
            self._began = time.process_time()
            self._arm()
            return
        self._waited += TICK
        if self._taken >= self._seconds + self._errors * min(self._seconds, 1):
            self._errors += 1
            self._interrupt()
            if self._errors == IGNORED and not self._expendable:
                self.complain()
        elif not self._errors:
            self._arm()

    @property
    def _taken(self) -> float:
        """Seconds spent at work or asleep, but not in waiting for a busy processor."""
        used = time.process_time() - self._began
        return min(self._waited, max(used, self._waited - BUSIEST * used))

    def _interrupt(self) -> None:
        thread, error = ctypes.c_ulong(self._player), ctypes.py_object(Overdue)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


_WATCHES: set[Watch] = set()
_LOCK = threading.Lock()
_watcher: threading.Thread | None = None


def _keep_watch() -> None:
    """One thread serves batch after batch, and ends when there is nothing to watch."""
    global _watcher
    while True:
        time.sleep(TICK)
        with _LOCK:
            if not _WATCHES:
                _watcher = None
                return
            for watch in _WATCHES:
                watch._tick()


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)


class Trail(Watch):
    """A watch that keeps its place in a file, where it outlives the process."""

    def __init__(self, seconds: float | None, file: Path) -> None:
        super().__init__(seconds, expendable=True)
        self._file = file.open("wb", buffering=0)

    def mark(self, step: int, seat: int) -> None:
        super().mark(step, seat)
        self._file.seek(0)
        self._file.write(" ".join(map(str, self.place)).ljust(80).encode())

    def close(self) -> None:
        super().close()
        self._file.close()


def last_place(file: Path) -> Whereabouts | None:
    """Where a `Trail` was last, if play had begun."""
    numbers = file.read_bytes().split() if file.exists() else []
    return Whereabouts(*map(int, numbers)) if numbers else None
