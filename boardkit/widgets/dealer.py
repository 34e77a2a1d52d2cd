"""The dealer keeps a match moving: bots' turns, windows that nobody wants, and autoplay."""

import asyncio
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from boardkit.engine import Move
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.internal import history_of, in_force
from boardkit.engine.rules.declaration import Window
from boardkit.lab.bots import chance_for, choose

from .mainloop import running_loop

if TYPE_CHECKING:
    from .sitting import Sitting

T = TypeVar("T")


class Dealer:
    """With an event loop it takes a step every `pace` seconds, so that the page stays alive and
    people can follow. Without one, in a script, it takes them all at once."""

    def __init__(self, sitting: "Sitting", pace: float | None) -> None:
        self.sitting, self.pace = sitting, pace or 0.0
        self.serves = pace is not None
        """A part that stands alone has no pace: it leaves all play to people and Tables."""
        self.replaying = False
        """Play was pressed: go through the steps already played, then let the bots go on."""
        self.busy = False
        self.stops: set[str] | None = None
        """The moments at which a human wants to be asked, once they have chosen."""
        self.interrupting = False
        self._held: object = None
        """The moment of the window at which play has stopped for a human."""
        self._rested: object = None
        """The moment at which play last came to rest. Winding back to it changes nothing."""
        self._ticket = 0
        self._thought: tuple[object, asyncio.Future[Any]] | None = None
        """The latest slow work, and what it was about."""

    # Windows.

    @property
    def windows(self) -> dict[str, Window]:
        return in_force(self.sitting.match.game).rules.windows

    @property
    def shared_screen(self) -> bool:
        """Are there humans with secrets from each other? Then a pause could give a hand away."""
        sitting = self.sitting
        sides = {tuple(sitting.side(seat)) for seat in sitting.humans}
        return len(sides) > 1 and sitting.place.viewer != EVERYONE

    @property
    def stopping_at(self) -> set[str]:
        if self.stops is not None:
            return self.stops
        every = self.sitting.place.viewer == EVERYONE
        return {m for w in self.windows.values() for m in (w.moments if every else w.stops)}

    def _declined(self, window: Window, moment: str) -> bool:
        if self.shared_screen:
            if self.sitting.awaited is None:  # They hold the screen, and are always asked.
                return False
            wanted, self.interrupting = self.interrupting, False
            return not wanted
        return moment not in self.stopping_at or self.sitting.match.moves() == [window.passing]

    def pass_windows(self) -> None:
        """Get past windows at once: bots answer theirs, and unwanted ones are declined."""
        match = self.sitting.match
        while (
            self.serves
            and (asked := history_of(match).now.state.asked)
            and asked[0] in self.windows
        ):
            window = self.windows[asked[0]]
            if self.sitting.bot_at(asked[1]):
                self._let_bot_play()
            elif history_of(match).now is not self._held and self._declined(window, asked[2]):
                match.play(window.passing)
            else:
                self._held = history_of(match).now
                return

    # Running.

    def begin(self) -> None:
        """A match has come to the table. If it stands at a window, that is left for a human."""
        self._rested, self.interrupting = None, False
        self.take_over()
        self.moved_elsewhere()

    def take_over(self) -> None:
        """Of several Tables on one match, the newest or the last one used runs it."""
        if self.serves:
            self.sitting.match._dealer = weakref.ref(self)

    def leave(self) -> None:
        """The Table is gone from the page. Any other on the same match may take over."""
        self.stop()
        if self._in_charge is self:
            self.sitting.match._dealer = None

    @property
    def _in_charge(self) -> object:
        dealer = self.sitting.match._dealer
        return dealer() if callable(dealer) else None

    def moved_elsewhere(self) -> None:
        """A cell or another widget has changed the match. A window is left for it to answer."""
        self.stop()
        if self._in_charge is None:
            self.take_over()
        if self._in_charge is self:
            self._held = history_of(self.sitting.match).now
            self.moved()

    def moved(self) -> None:
        """The match stands at another step. Bots wait in the past, and when they play alone."""
        self.stop()
        sitting, match = self.sitting, self.sitting.match
        if match.step < match.last_step or not (sitting.humans and self._may_play):
            return
        if history_of(match).now is not self._rested:
            self.run()

    @property
    def _may_play(self) -> bool:
        return not (self.sitting.place.what_if or in_force(self.sitting.match.game).lacks_code)

    def run(self, *, replay: bool = False) -> None:
        self.stop()
        self.replaying = replay
        self._rested = self._rested if replay else None
        if self._may_play and not replay:
            self.pass_windows()
        if loop := running_loop():
            return self._schedule(loop)
        while self._has_work():
            self._work()
        return self._rest()

    def step_on(self, *, whole_turn: bool) -> None:
        """Have the bots make one move, or finish one turn, and wait."""
        self.stop()
        match = self.sitting.match
        turn = history_of(match).now.state.turn
        while self._has_work():
            self._work()
            if not whole_turn or history_of(match).now.state.turn != turn:
                break
        if not self._has_work():
            self._rest()

    def stop(self) -> None:
        self._ticket += 1
        self.busy = self.replaying = False

    @contextmanager
    def _stopping_on_error(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self.stop()
            raise

    def _has_work(self) -> bool:
        match = self.sitting.match
        if self.replaying and match.step < match.last_step:
            return True
        return (
            self._may_play
            and match.to_move is not None
            and bool(self.sitting.bot_at(match.to_move))
        )

    def _work(self) -> None:
        match = self.sitting.match
        if self.replaying and match.step < match.last_step:
            match.redo()
        else:
            self._let_bot_play()
            self.pass_windows()

    def _deliberation(self) -> Callable[[], Move]:
        match = self.sitting.match
        player = self.sitting.bot_at(match.state.to_move)
        assert player
        return partial(choose, player, match.state, chance_for(match.seed, match.step))

    def _let_bot_play(self) -> None:
        self.sitting.match.play(self._deliberation()())

    def _schedule(self, loop: asyncio.AbstractEventLoop) -> None:
        self.busy = self._has_work()
        if not self.busy:
            return self._rest()
        history = history_of(self.sitting.match)
        same_turn = history.line[max(history.step - 1, 0)].state.turn == history.now.state.turn
        pause = self.pace * (0.5 if same_turn else 1) if history.now.events else self.pace / 4
        loop.call_later(pause, self._tick, loop, self._ticket)
        return None

    def _tick(self, loop: asyncio.AbstractEventLoop, ticket: int) -> None:
        if ticket != self._ticket:
            return
        with self.sitting.acting(), self._stopping_on_error():
            match = self.sitting.match
            if self.replaying and match.step < match.last_step:
                match.redo()
                return self._schedule(loop)

            def play(move: Move) -> None:
                if ticket == self._ticket:
                    match.play(move)
                    self.pass_windows()
                    self._schedule(loop)

            self.think("move", self._deliberation(), play)

    def think(self, about: str, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Do slow work on another thread, so that the page stays alive, and act on its result
        unless the match has moved on. Asked again meanwhile, wait for the same result."""
        sitting, stamp = self.sitting, self.sitting.stamp
        if not (loop := running_loop()):
            return then(work())

        def finish(thought: asyncio.Future[T]) -> None:
            with sitting.acting(), self._stopping_on_error():
                if stamp == sitting.stamp:
                    then(thought.result())
                elif self.busy:
                    self.run(replay=self.replaying)

        if not self._thought or self._thought[0] != (about, stamp) or self._thought[1].done():
            self._thought = (about, stamp), loop.run_in_executor(None, work)
        return self._thought[1].add_done_callback(finish)

    def _rest(self) -> None:
        """A human is to move. If it is not the one looking, draw the curtain."""
        self.stop()
        now = history_of(self.sitting.match).now
        changes_hands = self.serves and self.shared_screen and self.sitting.awaited is not None
        if changes_hands and now is not self._rested:
            self.sitting.look_as(None)
        self._rested = now
