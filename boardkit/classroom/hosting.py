"""A room on a thread of its own, so that the class plays on while a cell is running."""

import asyncio
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from boardkit.engine import BoardkitError

from .server import RoomServer

T = TypeVar("T")
_OPEN: dict[Path, "RoomThread"] = {}


class RoomThread:
    """There is one for each open file, however often it is asked for."""

    def __init__(self, path: Path) -> None:
        self._path, self._loop = path, asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="class", daemon=True)
        self._thread.start()
        try:
            self.server = self.call(lambda: RoomServer(path))
        except BaseException:
            self._end()
            raise
        _OPEN[path] = self

    @classmethod
    def on(cls, path: Path, port: int | None, *, lan: bool, option: str) -> "RoomThread":
        if path in _OPEN and not path.exists():  # The teacher has deleted it, to start afresh.
            _OPEN[path].close()
        is_new = path not in _OPEN
        host = cls(path) if is_new else _OPEN[path]
        try:
            host.call(lambda: host.server.listen(port, lan=lan, option=option))
            if is_new:
                host.call(host.server.room.go_on)
        except BaseException:
            if is_new:
                host.close()
            raise
        return host

    @property
    def is_open(self) -> bool:
        return self._thread.is_alive()

    def call(self, work: Callable[[], T]) -> T:
        """Do it on the room's thread, and wait. A closed room can still be read."""

        async def on_its_loop() -> T:
            return work()

        if not self.is_open:
            return work()
        return asyncio.run_coroutine_threadsafe(on_its_loop(), self._loop).result()

    def change(self, work: Callable[[], T]) -> T:
        if not self.is_open:
            raise BoardkitError("This room is closed. bk.Classroom(file) opens it again.")
        return self.call(work)

    def close(self) -> None:
        if _OPEN.get(self._path) is self:
            del _OPEN[self._path]
            try:
                asyncio.run_coroutine_threadsafe(self.server.close(), self._loop).result()
            finally:
                self._end()

    def _end(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
