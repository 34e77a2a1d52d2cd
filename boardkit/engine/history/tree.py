"""A match's history: a tree of moments, in which playing from the past starts a branch."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Any
from weakref import WeakMethod

from ..core.events import Event, StoredEvent, as_seen
from ..core.secrets import EVERYONE, Viewer
from ..core.state import State
from ..errors import BoardkitError


@dataclass(frozen=True, slots=True)
class Cause:
    """What led to a moment: a seat's move, a rigged draw or roll, or (with neither) an edit.

    `shown` is the move as others saw it, if only the seats in `seen_by` saw all of it.
    """

    seat: int | None = None
    move: str | None = None
    shown: str | None = None
    seen_by: tuple[int, ...] = ()
    rig: tuple[int | str, ...] = ()

    def as_seen(self, seat: Viewer) -> str:
        if self.move is None:
            return "(rigged)" if self.rig else "(edited)"
        return self.shown if self.shown and seat not in (EVERYONE, *self.seen_by) else self.move


@dataclass(eq=False, slots=True)
class Moment:
    """One position, how it came about, and what was played from it."""

    state: State[Any]
    events: tuple[StoredEvent, ...]
    cause: Cause = field(default_factory=Cause)
    bookmark: str = ""
    note: str = ""
    sequels: list["Moment"] = field(default_factory=list, repr=False)
    born: int = field(default_factory=count().__next__, repr=False)


@dataclass(frozen=True)
class Branch:
    """One line of play. It leaves an earlier one after `step`, with `move`, and ends at `last`."""

    step: int
    move: str
    last: int
    current: bool


class History:
    """The inside of a `Match`: the tree, the `line` through it, and the `step` reached on that.

    dealt: it began with a deal from `seed`, not with a position.
    example: the moment that an example was set up for, and the move that shows its clause.
    players: for the record, who last played each seat at a Table: "human" or a bot's name.
    opened: it comes from a file, and has not been at a Table since.
    rules_from: the oldest branch's steps up to this one were played under other rules.
    """

    def __init__(self, first: Moment, *, dealt: bool) -> None:
        self.line = [first]
        self.step = 0
        self.game, self.seed, self.dealt = first.state.game, first.state.luck.seed, dealt
        self.example: tuple[Moment, str] | None = None
        self.rules_from = 0
        self.players: tuple[str, ...] = ()
        self.opened = False
        self._watchers: list[WeakMethod[Callable[[], None]]] = []

    @property
    def now(self) -> Moment:
        return self.line[self.step]

    def add(self, moment: Moment) -> None:
        """Go on to `moment`. If it has been played from here before, follow that line again."""
        again = (m for m in self.now.sequels if (m.cause, m.state) == (moment.cause, moment.state))
        moment = next(again, moment)
        if moment not in self.now.sequels:
            self.now.sequels.append(moment)
        self.step += 1
        if self.line[self.step : self.step + 1] != [moment]:
            self.line[self.step :] = [moment]
            while self.line[-1].sequels:
                self.line.append(self.line[-1].sequels[0])

    def lines(self) -> Iterator[tuple[int, list[Moment]]]:
        """Each line from start to end, the oldest first, with the step after which it is new."""
        pending = [(0, 0, self.line[:1])]
        while pending:
            _, fork, line = heappop(pending)
            while line[-1].sequels:
                first, *others = line[-1].sequels
                for other in others:
                    heappush(pending, (other.born, len(line) - 1, [*line, other]))
                line.append(first)
            yield fork, line

    def size(self) -> tuple[int, int]:
        """How many steps there are on all branches together, and how many branches."""
        moments = self.line[:1]
        for moment in moments:
            moments += moment.sequels
        return len(moments) - 1, sum(not moment.sequels for moment in moments)

    @property
    def branch(self) -> int:
        """The place of this line among `lines`."""
        return [line[-1] for _, line in self.lines()].index(self.line[-1])

    def branches(self, seat: Viewer) -> list[Branch]:
        return [
            Branch(
                fork,
                line[fork + 1].cause.as_seen(seat) if len(line) > 1 else "",
                len(line) - 1,
                current=line[-1] is self.line[-1],
            )
            for fork, line in self.lines()
        ]

    def goto(self, step: int) -> None:
        if not 0 <= step < len(self.line):
            raise BoardkitError(f"There is no step {step}: they go from 0 to {len(self.line) - 1}.")
        self.step = step

    def switch(self, branch: int) -> None:
        """Go to the end of another line."""
        lines = [line for _, line in self.lines()]
        if not 0 <= branch < len(lines):
            raise BoardkitError(f"There is no branch {branch}: they go from 0 to {len(lines) - 1}.")
        self.line, self.step = lines[branch], len(lines[branch]) - 1

    def at(self, step: int) -> "History":
        """Another place on this line. It shares the moments, but moves by itself."""
        other = copy(self)
        other.line, other.step, other._watchers = self.line.copy(), step, []
        return other

    def events(self, step: int, seat: Viewer) -> list[Event]:
        """What happened at a step of this line, as a seat saw it."""
        moment, texts = self.line[step], self.game._in_force.texts
        seat = moment.state._viewer(seat)
        return [as_seen(stored, seat, step, texts) for stored in moment.events]

    @property
    def rules_changed_at(self) -> int:
        """The last step of this line that was played under other rules, or 0."""
        line, step = self.line[: self.rules_from + 1], 0
        while step + 1 < len(line) and line[step + 1] is line[step].sequels[0]:
            step += 1
        return step

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method after each change, for as long as its object is alive."""
        self.unwatch(method)
        self._watchers.append(WeakMethod(method))

    def unwatch(self, method: Callable[[], None]) -> None:
        self._watchers = [watcher for watcher in self._watchers if watcher() not in (None, method)]

    def changed(self) -> None:
        for watcher in self._watchers:
            if method := watcher():
                method()
