"""A match's history: a tree of moments, in which playing from the past starts a branch."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Any

from ..core.events import StoredEvent
from ..core.secrets import EVERYONE, Viewer
from ..core.state import State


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
    """The tree, the `line` through it that is being followed, and the `step` reached on that."""

    def __init__(self, first: Moment) -> None:
        self.line = [first]
        self.step = 0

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

    def follow(self, line: list[Moment]) -> None:
        self.line, self.step = line, len(line) - 1
