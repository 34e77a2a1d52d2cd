"""Watching over play, so that a loop or a dead process can be pinned on a bot and a seed."""

import ctypes
import faulthandler
import os
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self

RULES, MEASURES = -1, -2
"""In the place of a seat, when no bot is thinking."""
GRACE = 5
"""Seconds after which a worker that no error could stop is ended."""


class Place(NamedTuple):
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
    """

    def __init__(self, seconds: float | None = None, *, expendable: bool = False) -> None:
        self.match, self._at = (0, 0), (0, RULES)
        self._seconds, self._expendable = seconds, expendable
        self._done, self._player = threading.Event(), threading.get_ident()
        self.complain: Callable[[], object] = int
        self._thread: threading.Thread | None = None

    def mark(self, step: int, seat: int) -> None:
        self._at = step, seat

    @property
    def place(self) -> Place:
        return Place(*self.match, *self._at)

    def __enter__(self) -> Self:
        if self._seconds and sys.platform != "emscripten":
            self._thread = threading.Thread(target=self._watch, args=[self._seconds], daemon=True)
            self._thread.start()
        return self

    def __exit__(self, *fault: object) -> None:
        self._done.set()
        if self._thread:
            self._thread.join()

    def _watch(self, seconds: float) -> None:
        # Counting ticks, not reading a clock, forgives a laptop that has been asleep.
        tick, seen, waited = min(seconds / 5, 0.25), None, 0.0
        with ExitStack() as stack:
            if self._expendable:
                nowhere = stack.enter_context(Path(os.devnull).open("w"))
                stack.callback(faulthandler.cancel_dump_traceback_later)
            while True:
                if self._at is not seen:
                    seen, waited = self._at, 0
                if self._expendable and waited < seconds:
                    # Unlike this thread, its timer runs while one call holds the interpreter.
                    faulthandler.dump_traceback_later(
                        seconds - waited + GRACE, exit=True, file=nowhere
                    )
                if self._done.wait(tick):
                    return
                waited += tick
                if waited >= seconds and self._at is seen:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(self._player), ctypes.py_object(Overdue)
                    )
                    if waited >= seconds + min(seconds, GRACE) and not self._expendable:
                        self.complain()
                        self.complain = int


class Trail(Watch):
    """A watch that keeps its place in a file, where it outlives the process."""

    def __init__(self, seconds: float | None, file: Path) -> None:
        super().__init__(seconds, expendable=True)
        self._file = file.open("wb", buffering=0)

    def mark(self, step: int, seat: int) -> None:
        super().mark(step, seat)
        self._file.seek(0)
        self._file.write(" ".join(map(str, self.place)).ljust(80).encode())

    def __exit__(self, *fault: object) -> None:
        super().__exit__(*fault)
        self._file.close()


def last_place(file: Path) -> Place | None:
    """Where a `Trail` was last, if play had begun."""
    numbers = file.read_bytes().split() if file.exists() else []
    return Place(*map(int, numbers)) if numbers else None
