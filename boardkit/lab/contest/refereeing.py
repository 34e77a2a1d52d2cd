"""Playing a tournament's matches. The real state stays here, and the bots are asked for moves."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from sys import intern
from typing import Any

import cloudpickle

from boardkit.engine import BoardkitError, Game, Match, Result
from boardkit.engine.core.luck import number
from boardkit.engine.inputs.values import brief

from ..plan import HOPELESS, Side
from ..playout import explain
from .entrants import Entrant
from .parcels import pack
from .processes import BotProcess, Forfeit
from .schedule import Pairing

MAX_MOVES = 20_000
"""A longer match is cut off, and nobody wins it."""


@dataclass(slots=True)
class Played:
    """A match ends with a `result`, or by a forfeit, or because the rules failed, or is cut off.

    forfeiter: the side that forfeited. `cause` is then a `Forfeit`'s.
    why: the reason for a forfeit or a failure.
    """

    pairing: Pairing
    moves: list[str] = field(default_factory=list)
    result: Result | None = None
    forfeiter: int | None = None
    cause: str = ""
    why: str = ""

    @property
    def has_failed(self) -> bool:
        return bool(self.why) and self.forfeiter is None


class Arena:
    """The bots' processes and the threads that referee them. Leaving it ends them all."""

    def __init__(
        self,
        game: Game,
        sides: tuple[Side, ...],
        entrants: dict[str, Entrant],
        seconds: float,
        jobs: int,
    ) -> None:
        self.game, self.entrants, self.seconds = game, entrants, seconds
        self.side_of = {seat: n for n, side in enumerate(sides) for seat in side}
        self.played: list[Played] = []
        try:
            self._packed_game = cloudpickle.dumps(game)
        except Exception as fault:
            raise BoardkitError(
                f"The game cannot be sent to the bots' processes ({fault}). Keep widgets, open "
                "files and the like out of its rules."
            ) from fault
        self._threads = ThreadPoolExecutor(jobs)
        self._lock, self._is_closed = threading.Lock(), False
        self._running: set[BotProcess] = set()
        self._idle: defaultdict[str, list[BotProcess]] = defaultdict(list)

    def __enter__(self) -> "Arena":
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._end_processes()
        self._threads.shutdown()

    def broken(self) -> dict[str, str]:
        """Why each bot that cannot be loaded cannot."""

        def trouble(name: str) -> str:
            with self._process(name) as process:
                try:
                    process.load(self.seconds)
                except Forfeit as fault:
                    return str(fault)
            return ""

        found = zip(self.entrants, self._threads.map(trouble, self.entrants), strict=True)
        return {name: why for name, why in found if why}

    def play(self, rounds: Iterable[list[Pairing]], tell: Callable[[int], object]) -> None:
        """Add the matches to `played`, in order, and `tell` of each."""
        for pairings in rounds:
            for played in self._threads.map(self._match, pairings):
                self.played.append(played)
                tell(1)
                if len(self.played) == HOPELESS and all(p.has_failed for p in self.played):
                    return
            # The next round has the same deals. No process may remember them from another seat.
            self._end_processes()

    def _end_processes(self) -> None:
        with self._lock:
            running, self._running = self._running, set()
            self._idle.clear()
        for process in running:
            process.end()

    @contextmanager
    def _process(self, name: str) -> Iterator[BotProcess]:
        with self._lock:
            if self._is_closed:
                raise BoardkitError("The tournament was stopped.")
            idle = self._idle[name]
            process = idle.pop() if idle else BotProcess(self.entrants[name], self._packed_game)
            self._running.add(process)
        yield process
        with self._lock:
            if process.is_alive:
                idle.append(process)
            else:
                self._running.discard(process)

    def _match(self, pairing: Pairing) -> Played:
        played = Played(pairing)
        with ExitStack() as held:
            processes = [held.enter_context(self._process(name)) for name in pairing.lineup]
            try:
                match = self.game.start(pairing.seed)
                self._referee(match, processes, played)
            except Exception as fault:
                played.why = explain(fault)
        return played

    def _referee(self, match: Match, processes: list[BotProcess], played: Played) -> None:
        side = 0
        try:
            for side in range(len(processes)):
                processes[side].load(self.seconds)
            while match.to_move is not None and match.step < MAX_MOVES:
                side = self.side_of[match.to_move]
                move = self._choice(match, processes[side], played.pairing)
                match.play(move)
                played.moves.append(intern(str(move)))
        except Forfeit as fault:
            played.forfeiter, played.cause, played.why = side, fault.cause, str(fault)
        played.result = match.result

    def _choice(self, match: Match, process: BotProcess, pairing: Pairing) -> Any:
        legal = {str(move): move for move in match.moves()}
        # A hash that cannot be undone: it tells neither the deal nor a rival's own randomness.
        seed = number("entrant", pairing.seed, match.step, *pairing.lineup)
        chosen = process.move(pack(match.state), list(legal), seed, self.seconds)
        if chosen not in legal and (refusal := match.why_not(chosen)):
            raise Forfeit("illegal move", f"It chose {brief(chosen)}. {refusal}")
        return legal.get(chosen, chosen)
