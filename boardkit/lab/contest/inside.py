"""The program that runs in a bot's process. It is sent pickles, and answers in lines of JSON.

("game", packed game, entrant)      once
("load",)                           before each match, so that the bot begins it afresh
("move", parcel, moves, seed)       at each of its decisions
("stop",)                           when its time is up
"""

import _thread
import gc
import json
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from boardkit.engine import BoardkitError, Game, Move, Seat
from boardkit.engine.core.luck import Chance, number
from boardkit.engine.history.steps import deal
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import in_force
from boardkit.engine.rules.referee import spelling

from ..bots import Bot
from ..learning import learnt
from ..stakes import stakes_of
from .entrants import Entrant
from .parcels import unpack

LIBRARIES = (Path(__file__).parents[2], Path(os.__file__).parent)
LONGEST_MESSAGE = 300


class Player:
    """`game`, `load` and `move` carry out the orders of those names."""

    rules: Game
    entrant: Entrant
    bot: Bot
    _lessons = 0

    @property
    def is_learning(self) -> bool:
        """A built-in bot gets to know a game at its first move, which is not held against it, or
        against a bot that asks it for advice."""
        return _lessons() > self._lessons

    def game(self, packed: bytes, entrant: Entrant) -> dict[str, Any]:
        self.rules, self.entrant = pickle.loads(packed), entrant
        with suppress(Exception):  # The first view is slow, and that is no fault of the bot's.
            deal(self.rules, 0).sample(0, 0).view(0)
        gc.freeze()
        return {}

    def load(self) -> dict[str, Any]:
        _seed_globals(0)
        self._lessons = _lessons()
        self.bot = self.entrant.load()
        return {}

    def move(self, parcel: bytes, legal: list[str], seed: int) -> dict[str, Any]:
        seat = Seat(unpack(parcel, self.rules))
        if list(map(str, seat.moves)) != legal:  # What is legal hangs on a secret.
            known = in_force(self.rules).moves_by_notation
            seat.moves = [known[spelling(move)] for move in legal]
        _seed_globals(number("global", seed))
        rng, self._lessons, began = Chance(seed), _lessons(), time.process_time()
        move = self.bot(seat, rng)
        seconds = time.process_time() - began
        if not isinstance(move, Move | str):
            return {"illegal": f"It returned {brief(move)}, not one of seat.moves."}
        return {
            "move": str(move)[:LONGEST_MESSAGE],
            "seconds": seconds,
            "excused": self.is_learning,
        }


def _lessons() -> int:
    return learnt.cache_info().misses + stakes_of.cache_info().misses


def _seed_globals(seed: int) -> None:
    """A bot that passes over `rng` still plays the same match each time."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed % 2**32)


def _where(fault: BaseException) -> str:
    """The innermost line of the bot's own code."""
    if isinstance(fault, SyntaxError) and fault.filename:
        return f"{Path(fault.filename).name}, line {fault.lineno}"
    for frame in reversed(traceback.extract_tb(fault.__traceback__)):
        file = Path(frame.filename)
        is_library = "site-packages" in file.parts or any(map(file.is_relative_to, LIBRARIES))
        if not (is_library or frame.filename.startswith("<frozen")):
            return f"{file.name if frame.name == '<module>' else frame.name}, line {frame.lineno}"
    return ""


def _told(fault: BaseException) -> dict[str, Any]:
    words = fault.msg if isinstance(fault, SyntaxError) else str(fault)
    if not isinstance(fault, BoardkitError):
        words = type(fault).__name__ + f": {words}" * bool(words)
    return {"raised": type(fault).__name__, "words": words[:LONGEST_MESSAGE], "at": _where(fault)}


def _listen(stream: IO[bytes], orders: SimpleQueue[Any], stop: Callable[[], None]) -> None:
    """A thread of its own hears "stop" while the bot thinks, and notices if the caller is gone."""
    try:
        while True:
            if (order := pickle.load(stream)) == ("stop",):
                stop()
            else:
                orders.put(order)
    finally:
        os._exit(0)


def main() -> None:
    incoming, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):  # A bot's print() and input() must not touch the messages.
        os.dup2(nowhere, standard)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    orders: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
    player = Player()

    def send(answer: dict[str, Any]) -> None:
        answers.write(json.dumps(answer).encode() + b"\n")
        answers.flush()

    def stop() -> None:
        if player.is_learning:
            send({"learning": True})
        else:
            _thread.interrupt_main()

    threading.Thread(target=_listen, args=(incoming, orders, stop), daemon=True).start()
    while True:
        order, *details = orders.get()
        try:
            answer = getattr(player, order)(*details)
        except BaseException as fault:
            answer = _told(fault)
        send(answer)
