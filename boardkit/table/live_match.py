"""A match in play: who has each seat, the bots' turns, and the windows that nobody wants."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar
from weakref import ReferenceType, WeakKeyDictionary, ref

from boardkit.engine import Match, Move
from boardkit.engine.history.tree import History, Moment
from boardkit.engine.internal import history_of, in_force
from boardkit.engine.rules.declaration import Window
from boardkit.lab.bots import Bot, bot, chance_for, choose

from .pacing import paces
from .players import HUMAN, Player, name_for_record, seated
from .scheduler import Scheduler

T = TypeVar("T")


class Watcher(Protocol):
    """What a LiveMatch asks of each `Screen` on it."""

    @property
    def humans(self) -> list[int]: ...
    def declines(self, window: Window, moment: str) -> bool: ...
    def match_changed(self, *, elsewhere: bool) -> None: ...
    def report(self, fault: Exception) -> None: ...
    def redraw(self) -> None: ...


@dataclass
class _Control:
    """What the LiveMatches on one match share, since a notebook may show it in several Tables."""

    lock: threading.RLock = field(default_factory=threading.RLock)
    in_charge: "ReferenceType[LiveMatch] | None" = None


_CONTROLS: WeakKeyDictionary[History, _Control] = WeakKeyDictionary()


class LiveMatch:
    """Every change happens inside `acting`, which holds the match's lock and then redraws.

    pace: the seconds that bots leave for reading a short sentence. With None it only watches,
        and leaves all play to people and to other LiveMatches.
    frozen: the match is only to be looked at, as one side of a comparison.
    """

    def __init__(
        self,
        match: Match,
        players: Player | Sequence[Player],
        scheduler: Scheduler,
        pace: float | None = None,
        *,
        frozen: bool = False,
    ) -> None:
        self.match, self.players = match, seated(match.game, players)
        self.scheduler, self.pace, self.frozen = scheduler, pace, frozen
        self.screens: list[Watcher] = []
        self.busy = False
        self._history = history_of(match)
        self._control = _CONTROLS.setdefault(self._history, _Control())
        self._replaying = False
        """Play was pressed: go through the steps already played, then let the bots go on."""
        self._held: Moment | None = None
        """The window at which play has stopped for a human."""
        self._rested: Moment | None = None
        """Where play last came to rest. Winding back to it changes nothing."""
        self._decided: dict[Moment, bool] = {}
        self._ticket = 0
        """A timer that was set under an earlier ticket does nothing."""
        self._changes = 0
        self._thoughts: dict[tuple[str, int], list[Callable[[Future[Any]], None]]] = {}
        """For each piece of slow work that is under way, who is waiting for it."""
        self._depth = 0

    # Who plays.

    @property
    def serves(self) -> bool:
        return self.pace is not None

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == HUMAN]

    def bot_at(self, seat: int) -> Bot | None:
        return None if self.players[seat] == HUMAN else bot(self.players[seat])

    @property
    def has_a_bot_to_move(self) -> bool:
        return self.match.to_move is not None and self.players[self.match.to_move] != HUMAN

    @property
    def may_play(self) -> bool:
        return not (self.frozen or in_force(self.match.game).lacks_code)

    # Screens.

    def attach(self, screen: Watcher) -> None:
        self.screens.append(screen)
        self._history.watch(self._match_changed)

    def detach(self, screen: Watcher) -> None:
        self.screens = [other for other in self.screens if other is not screen]
        if not self.screens:
            self.step_down()
            self._history.unwatch(self._match_changed)

    @contextmanager
    def acting(self, by: Watcher | None = None) -> Iterator[None]:
        """Do something, and redraw once at the end. An error shows on the Screen that acted, or
        on all of them."""
        with self._control.lock:
            self._depth += 1
            try:
                yield
            except Exception as fault:
                for screen in [by] if by else self.screens:
                    screen.report(fault)
            finally:
                self._depth -= 1
            if not self._depth:
                # The Screen that acted may have gone on to another match.
                for screen in dict.fromkeys([*self.screens, *([by] if by else [])]):
                    screen.redraw()

    def _match_changed(self) -> None:
        with self.acting():
            elsewhere = self._depth == 1  # A cell, or another Table, has changed it.
            self._changes += 1
            for screen in self.screens:
                screen.match_changed(elsewhere=elsewhere)
            if elsewhere:
                self._moved_elsewhere()

    # Of several LiveMatches on one match, the newest or the last one used runs it.

    def begin(self, *, waiting: bool = False) -> None:
        """The match has come to a Table. If it stands at a window, that is left for a human.
        While it is `waiting`, bots make no move until someone presses Play."""
        self._rested = self._history.now if waiting else None
        self._history.opened = False
        self.take_over()
        self._moved_elsewhere()

    def take_over(self) -> None:
        if self.serves:
            self._control.in_charge = ref(self)
            self._history.players = tuple(map(name_for_record, self.players))

    def step_down(self) -> None:
        """No page shows this one. Any other on the same match may take over."""
        self.stop()
        if self._in_charge is self:
            self._control.in_charge = None

    @property
    def _in_charge(self) -> "LiveMatch | None":
        return self._control.in_charge() if self._control.in_charge else None

    def _moved_elsewhere(self) -> None:
        """A window is left for whoever moved the match to answer."""
        self.stop()
        if self._in_charge is None:
            self.take_over()
        if self._in_charge is self:
            self._held = self._history.now
            self.moved()

    def make(self, move: Move | str) -> None:
        """Every move goes through here, a person's or a bot's."""
        self.match.play(move)

    # People's moves.

    def play(self, moves: Sequence[Move | str]) -> None:
        """The first move must be legal; the rest go on while the same choice lasts."""

        def choice() -> object:
            state = self._history.now.state
            return state.asked[:2], state.turn

        first, since = choice(), self.match.step
        for place, move in enumerate(moves):
            if place and (choice() != first or self.match.why_not(move)):
                break
            self.make(move)
            self._decided[self._history.now] = place == 0
            self._pass_windows()
        self.run(since=since)

    def was_decided(self, moment: Moment) -> bool:
        """Did a person stop to choose the move that led here? Not a walk's later steps, nor a
        window that the Table let go by."""
        passes = [str(window.passing) for window in self.windows.values()]
        return self._decided.get(moment, moment.cause.move not in passes)

    # Windows.

    @property
    def windows(self) -> dict[str, Window]:
        return in_force(self.match.game).rules.windows

    def _pass_windows(self) -> None:
        """Get past windows at once: bots answer theirs, and unwanted ones are declined."""
        while self.serves and (asked := self._history.now.state.asked) and asked[0] in self.windows:
            window, seat = self.windows[asked[0]], asked[1]
            theirs = next((screen for screen in self.screens if seat in screen.humans), None)
            if self.bot_at(seat):
                self.make(self._deliberation()())
            elif (
                self._history.now is not self._held and theirs and theirs.declines(window, asked[2])
            ):
                self.make(window.passing)
            else:
                self._held = self._history.now
                return

    # The bots' turns.

    def moved(self) -> None:
        """The match stands at another step. Bots wait in the past, and when they play alone."""
        self.stop()
        at_the_end = self.match.step == self.match.last_step
        if at_the_end and self.humans and self.may_play and self._history.now is not self._rested:
            self.run()

    def run(self, *, replay: bool = False, since: int | None = None) -> None:
        """Let the bots play until a human is to move."""
        self.stop()
        self._replaying = replay
        if not replay:
            self._rested = None
            if self.may_play:
                self._pass_windows()
        self._schedule(max(self.match.step - 1, 0) if since is None else since)

    def step_on(self, *, whole_turn: bool) -> None:
        """Have the bots make one move, or finish one turn, and wait."""
        self.stop()
        turn = self._history.now.state.turn
        while self._has_work():
            self.make(self._deliberation()())
            self._pass_windows()
            if not whole_turn or self._history.now.state.turn != turn:
                break
        if not self._has_work():
            self._rest()

    def stop(self) -> None:
        self._ticket += 1
        self.busy = self._replaying = False

    @property
    def _has_steps_to_replay(self) -> bool:
        return self._replaying and self.match.step < self.match.last_step

    def _has_work(self) -> bool:
        return (self.may_play and self.has_a_bot_to_move) or self._has_steps_to_replay

    def _deliberation(self) -> Callable[[], Move]:
        match, state = self.match, self.match.state
        player = self.bot_at(state.to_move)
        assert player
        return partial(choose, player, state, chance_for(match.seed, match.step))

    def _schedule(self, since: int) -> None:
        """The steps after `since` are news, which people need time to read."""
        self.busy = self._has_work()
        if self.busy:
            pause = self.pace * paces(self._history, since) if self.pace else 0
            self.scheduler.later(pause, partial(self._tick, self._ticket))
        else:
            self._rest()

    def _tick(self, ticket: int) -> None:
        since = self.match.step

        def play(move: Move) -> None:
            if ticket == self._ticket:
                self.make(move)
                self._pass_windows()
                self._schedule(since)

        if ticket == self._ticket:
            with self.acting(), self._stopping_on_error():
                if self._has_steps_to_replay:
                    self.match.redo()
                    self._schedule(since)
                else:
                    self.think("move", self._deliberation(), play)

    @contextmanager
    def _stopping_on_error(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self.stop()
            raise

    def think(self, about: str, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Do slow work, and act on its result unless the match has moved on. Asked about the same
        thing meanwhile, wait for the same result."""
        changes = self._changes

        def finish(outcome: Future[T]) -> None:
            with self.acting(), self._stopping_on_error():
                if changes == self._changes:
                    then(outcome.result())
                elif self.busy:
                    self.run(replay=self._replaying)

        def done(outcome: Future[T]) -> None:
            for waiting in self._thoughts.pop((about, changes)):
                waiting(outcome)

        waiting = self._thoughts.setdefault((about, changes), [])
        waiting.append(finish)
        if len(waiting) == 1:
            self.scheduler.slowly(work, done)

    def _rest(self) -> None:
        """A human is to move, or the match is over."""
        self.stop()
        self._rested = self._history.now
