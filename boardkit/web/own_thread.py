"""A thread for one visitor, so that whatever is slow for them holds up nobody else."""

import asyncio
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from boardkit.table.scheduler import Done, Scheduler, T, outcome_of


class OwnThread(Scheduler):
    """Everything that touches the visitor's Screen runs here, in order. `loop` keeps the time."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop, self._has_ended = loop, False
        self._work: SimpleQueue[Callable[[], None]] = SimpleQueue()
        threading.Thread(target=self._run, name="visitor", daemon=True).start()

    @property
    def backlog(self) -> int:
        return self._work.qsize()

    def do(self, work: Callable[[], None]) -> None:
        if not self._has_ended:
            self._work.put(work)

    def end_with(self, work: Callable[[], None]) -> None:
        """Whatever is still waiting is dropped."""
        self._last, self._has_ended = work, True
        self._work.put(work)

    def later(self, seconds: float, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._loop.call_later, seconds, self.do, work)

    def slowly(self, work: Callable[[], T], done: Done[T]) -> None:
        def on_another_thread() -> None:
            outcome = outcome_of(work)
            self.do(lambda: done(outcome))

        threading.Thread(target=on_another_thread, daemon=True).start()

    def _run(self) -> None:
        for work in iter(self._work.get, None):
            if self._has_ended:
                break
            try:
                work()
            except Exception:  # A fault in one message must not leave the visitor unheard.
                traceback.print_exc()
        self._last()
