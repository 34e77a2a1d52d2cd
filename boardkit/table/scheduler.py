"""Timers and slow work. A carrier gives its matches the scheduler that suits it."""

import asyncio
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")
Done = Callable[[Future[T]], None]
HAS_THREADS = sys.platform != "emscripten"
"""Python in a browser cannot start one."""


def running_loop() -> asyncio.AbstractEventLoop | None:
    """None in a script, where nothing can be left for later."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def outcome_of(work: Callable[[], T]) -> Future[T]:
    outcome: Future[T] = Future()
    try:
        outcome.set_result(work())
    except Exception as fault:
        outcome.set_exception(fault)
    return outcome


class Scheduler:
    """The plainest scheduler: it waits for nothing, and needs no thread and no event loop."""

    def __init__(self) -> None:
        self._queue: deque[Callable[[], None]] = deque()

    def later(self, seconds: float, work: Callable[[], None]) -> None:
        """Do `work` after a pause. Here it waits only for the work that asked for it to end."""
        self._queue.append(work)
        if len(self._queue) > 1:
            return
        try:
            while self._queue:
                self._queue[0]()
                self._queue.popleft()
        finally:
            self._queue.clear()

    def slowly(self, work: Callable[[], T], done: Done[T]) -> None:
        """Do slow `work`, which touches no match, and then give its outcome to `done`."""
        done(outcome_of(work))


class LoopScheduler(Scheduler):
    """Pauses on the running event loop, so that people can follow. It starts no thread, and slow
    work holds the loop up. Where no loop is running, it waits for nothing."""

    def later(self, seconds: float, work: Callable[[], None]) -> None:
        if loop := running_loop():
            loop.call_later(seconds, work)
        else:
            super().later(seconds, work)


class ThreadScheduler(LoopScheduler):
    """Also does slow work on a thread, so that the page stays alive. `done` runs on the loop."""

    def slowly(self, work: Callable[[], T], done: Done[T]) -> None:
        if not HAS_THREADS or not (loop := running_loop()):
            return super().slowly(work, done)
        context = copy_context()

        def on_its_thread() -> None:
            outcome = outcome_of(work)
            with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
                loop.call_soon_threadsafe(done, outcome, context=context)

        # A daemon, so that a long run never keeps Python from ending.
        return threading.Thread(target=on_its_thread, daemon=True).start()
