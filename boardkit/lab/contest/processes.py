"""A bot's process, seen from outside: giving it orders, timing it and ending it.

It is a fresh Python, not a copy of this one and not a second run of the caller's script, so it
holds only what it is sent.
"""

import json
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from boardkit.engine import BoardkitError

from .entrants import Entrant

HAS_PROCESSES = sys.platform != "emscripten"
if HAS_PROCESSES:  # A browser has no psutil either.
    import psutil

INSIDE = "BOARDKIT_IN_TOURNAMENT"
"""Set in the environment of a bot's process."""
LOAD_SECONDS = 20.0
LOOK_EVERY = 0.05
GRACE, BUSIEST = 2.0, 50
"""A bot that sleeps uses no processor. It is late once it has waited `GRACE` seconds longer than
it would on a machine that gave it one part in `BUSIEST`."""
STOP_SECONDS = 1.0


class Forfeit(Exception):
    """cause: "error", "illegal move", "time" or "exit"."""

    def __init__(self, cause: str, why: str) -> None:
        super().__init__(why)
        self.cause = cause


class BotProcess:
    def __init__(self, entrant: Entrant, packed_game: bytes) -> None:
        self._greeting: tuple[Any, ...] | None = ("game", packed_game, entrant)
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self.is_alive = True
        settings = {
            INSIDE: "1",
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "PYTHONHASHSEED": "0",
            "MPLBACKEND": "agg",
            # Idle threads of numerical libraries spin, which would count against the bot.
            **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
        }
        self._process = psutil.Popen(
            [sys.executable, "-P", "-c", f"from {__package__}.inside import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | settings,
            # In a group of its own, it does not take the user's interrupt for its own fault.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def load(self, seconds: float) -> None:
        """Load the bot afresh."""
        if self._greeting:
            greeting, self._greeting = self._greeting, None
            try:
                self._ask(greeting, 6 * LOAD_SECONDS)
            except Forfeit as fault:
                raise BoardkitError(f"A bot's process could not load the game. {fault}") from None
        self._ask(("load",), max(seconds, LOAD_SECONDS))

    def move(self, parcel: bytes, legal: list[str], seed: int, seconds: float) -> str:
        answer = self._ask(("move", parcel, legal, seed), seconds)
        if "illegal" in answer:
            raise Forfeit("illegal move", answer["illegal"])
        if answer["seconds"] > seconds and not answer["excused"]:
            raise Forfeit("time", f"It took more than {seconds:g} s.")
        return str(answer["move"])

    def end(self) -> None:
        """End the process, and any that it started."""
        self.is_alive = False
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        with self._process.stdout as lines:
            for line in lines:
                self._answers.put(line)
        self._answers.put(b"")

    def _send(self, order: tuple[Any, ...]) -> None:
        with suppress(OSError, ValueError):  # It has died, which its silence will show.
            self._process.stdin.write(pickle.dumps(order))
            self._process.stdin.flush()

    def _ask(self, order: tuple[Any, ...], seconds: float) -> dict[str, Any]:
        self._send(order)
        answer = self._wait(seconds, GRACE)
        if answer is None:
            answer = self._stop(seconds)
        while "learning" in answer:
            answer = self._wait(LOAD_SECONDS, GRACE)
            if answer is None:
                self.end()
                raise Forfeit("time", f"It took more than {seconds:g} s.")
        if "raised" in answer:
            cause = "exit" if answer["raised"] == "SystemExit" else "error"
            raise Forfeit(cause, f"In {answer['at']}: " * bool(answer["at"]) + answer["words"])
        return answer

    def _read(self, line: bytes) -> dict[str, Any]:
        if not line.endswith(b"\n"):
            with suppress(psutil.TimeoutExpired):
                self._process.wait(STOP_SECONDS)
            self.end()
            raise Forfeit("exit", f"Its process ended, with code {int(self._process.wait())}.")
        return dict(json.loads(line))

    def _wait(self, seconds: float, grace: float) -> dict[str, Any] | None:
        """The answer, or None once the time is up. Looks are counted, and not the clock's
        seconds, so a machine that stands still costs the bot nothing."""
        looks, before = 0, None
        while True:
            with suppress(Empty):
                return self._read(self._answers.get(timeout=LOOK_EVERY))
            looks, now = looks + 1, self._processor_time()
            before = now if before is None else before
            used = max(0, now - before)
            if used > seconds or looks * LOOK_EVERY > seconds + grace + BUSIEST * used:
                return None

    def _stop(self, seconds: float) -> dict[str, Any]:
        """Interrupt the bot, and say where it was. If it will not be interrupted, end it. Only
        one that is learning the game is let off."""
        self._send(("stop",))
        answer: dict[str, Any] = {}
        with suppress(Forfeit):
            answer = self._wait(STOP_SECONDS, grace=0) or {}
        if "learning" in answer or answer.get("excused"):
            return answer
        if answer.get("raised") != "KeyboardInterrupt":
            self.end()
        place = f", and was stopped in {answer['at']}" if answer.get("at") else ""
        raise Forfeit("time", f"It took more than {seconds:g} s{place}.")

    def _family(self) -> list[Any]:
        with suppress(psutil.Error):
            return [*self._process.children(recursive=True), self._process]
        return []

    def _processor_time(self) -> float:
        total = 0.0
        for process in self._family():
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total
