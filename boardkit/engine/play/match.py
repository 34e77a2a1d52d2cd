"""A match: one play of a game, with its log and a history that can be rewound."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from weakref import WeakMethod

from ..core.events import Event, StoredEvent, as_seen
from ..core.luck import number
from ..core.move import Move
from ..core.secrets import EVERYONE, Viewer
from ..core.state import Result, State
from ..errors import BoardkitError, PositionError, RecordError, RuleError
from ..history.position import check_step, decode, set_out, to_position
from ..history.rigging import rig
from ..history.tree import Branch, Cause, History, Moment
from ..inputs.files import FilePath, write_text
from ..inputs.values import as_text, brief, suggest, whole
from ..rules.house import blame, guarded
from ..rules.referee import Refusal
from .scene import Scene

if TYPE_CHECKING:
    from .game import Game
    from .whatif import WhatIf


class Match:
    """What `game.start` returns.

    seed: the seed of its luck.
    notices: what a reader should know about a match from a file, or an example.
    """

    def __init__(self, first: Moment, *, dealt: bool) -> None:
        self.game: Game = first.state.game
        self.seed = first.state.luck.seed
        self.notices: list[str] = []
        self._history = History(first)
        self._dealt = dealt
        self._example: tuple[Moment, str] | None = None
        self._rules_from = 0
        """The oldest branch's steps up to this one were played under other rules."""
        self._dealer: object = None
        """The one Table whose bots play on when a cell changes the match."""
        self._watchers: list[WeakMethod[Callable[[], None]]] = []

    @classmethod
    def _begin(cls, state: State[Any], *, dealt: bool) -> "Match":
        return cls(_moment(state, Cause()), dealt=dealt)

    # The present.

    @property
    def state(self) -> Any:
        """A copy of the bare, all-seeing state."""
        return self._history.now.state.copy()

    @property
    def to_move(self) -> int | None:
        return self._history.now.state.to_move

    @property
    def result(self) -> Result | None:
        return self._history.now.state.result

    @property
    def suggested(self) -> str | None:
        """In an example, at the step that it was set up for: the move that shows the clause."""
        moment, move = self._example or (None, None)
        return move if moment is self._history.now else None

    def view(self, seat: Viewer) -> dict[str, Any]:
        """What a seat knows, as JSON-able data. With None, what is public."""
        return self._history.now.state.view(seat)

    def position(self) -> dict[str, Any]:
        """The whole state, as JSON-able data that `game.start` and `edit` accept."""
        return to_position(self._history.now.state)

    def svg(self, seat: Viewer = None, lang: str = "en") -> str:
        """The board as a seat sees it. None shows what is public, and "all" everything."""
        return Scene(self, seat, lang)._svg()

    # Playing.

    def _playable(self) -> State[Any]:
        if self.game._lacks_code:
            raise RecordError(
                "This match was played with a house rule, and a record keeps no code. "
                "To play on, open it with bk.open_match(path, game=house)."
            )
        return self._history.now.state.copy()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """No check can find every typed position that play would never reach, so say when one
        trips a rule."""
        try:
            with guarded(self.game):
                yield
        except BoardkitError:
            raise
        except Exception as fault:
            edited = any(
                moment.cause == Cause() for moment in self._history.line[1 : self.step + 1]
            )
            if self._dealt and not (edited or self.notices):
                raise
            raise PositionError(
                f"The rules cannot go on from here ({fault!r}). If the position was typed or "
                'edited, mend it, or leave its "agenda" out.'
            ) from fault

    def moves(self) -> list[Move]:
        """The legal moves."""
        with self._guarded():
            return self._playable().moves()

    def why_not(self, move: Move | str) -> Refusal | None:
        """None if the move is legal, else the reason and its clause."""
        with self._guarded():
            return self._playable().why_not(move)

    def play(self, move: Move | str) -> None:
        """Make a move. If it is illegal, or a house rule fails, the match stays as it was."""
        state, referee = self._playable(), self.game._referee
        with self._guarded():
            legal = referee.accept(state.copy(), move)
            assert state.to_move is not None
            cause = Cause(state.to_move, str(legal))
            if legal._private:
                side = tuple(state.side(state.to_move))
                cause = Cause(state.to_move, str(legal), legal._as_others_see_it(), side)
            state._journal = []
            referee.perform(state, legal)
        self._go_on(state, cause)

    def edit(self, position: Mapping[str, Any]) -> None:
        """Go on from another position. It is a step of the history, so `undo` takes it back."""
        luck = self._playable().luck
        if isinstance(position, Mapping) and "luck" not in position:
            position = {**position, "luck": self.position()["luck"]}
        state = set_out(self.game, position, luck.seed)
        state._journal = [StoredEvent("engine.edited", ""), *(state._journal or ())]
        self._go_on(state, Cause())

    def rig(self, name: str, *values: int | str) -> None:
        """Fix what comes next: a die's rolls, `rig("combat", 6, 1)`, or a pile's top cards."""
        state = self._playable()
        rigged = rig(state, name, values)
        state._journal = [StoredEvent("engine.rigged", "", {"name": name})]
        self._go_on(state, Cause(rig=(name, *rigged)))

    def _go_on(self, state: State[Any], cause: Cause) -> None:
        with self._guarded():
            self._history.add(_moment(state, cause))
        self._changed()

    def rematch(self, seed: int | None = None) -> "Match":
        """The next match of a series. With no seed, its luck follows from this one's."""
        rematches = self.game._rules.hooks.get("rematches")
        game = self.game.tweak(**rematches(self.state)) if rematches else self.game
        return game.start(number("rematch", self.seed) % 1_000_000 if seed is None else seed)

    def what_if(self, game: "Game", start: int = 0) -> "WhatIf":
        """Replay the same moves with the same luck under other rules, from step `start` on."""
        from .whatif import WhatIf

        return WhatIf(self, game, start)

    @property
    def _rules_changed_at(self) -> int:
        """The last step of this branch that was played under other rules, or 0."""
        line, step = self._history.line[: self._rules_from + 1], 0
        while step + 1 < len(line) and line[step + 1] is line[step].sequels[0]:
            step += 1
        return step

    # The past.

    @property
    def step(self) -> int:
        """How many steps lie between the start and the position now shown."""
        return self._history.step

    @property
    def last_step(self) -> int:
        """The step at which the current branch ends."""
        return len(self._history.line) - 1

    @property
    def log(self) -> list[Event]:
        """Every event up to this step, secrets included."""
        return self.log_for(EVERYONE)

    def log_for(self, seat: Viewer) -> list[Event]:
        """The log as a seat saw it."""
        return [event for step in range(self.step + 1) for event in self._events(step, seat)]

    def _events(self, step: int, seat: Viewer) -> list[Event]:
        moment = self._history.line[step]
        seat = moment.state._viewer(seat)
        return [as_seen(told, seat, step, self.game._texts) for told in moment.events]

    def played(self, seat: Viewer = EVERYONE) -> list[str]:
        """The moves up to this step, in notation. Give a seat to get them as it saw them."""
        seat = self._history.now.state._viewer(seat)
        return [moment.cause.as_seen(seat) for moment in self._history.line[1 : self.step + 1]]

    def goto(self, step: int | str) -> None:
        """Show another step of this branch, or a bookmark on any branch."""
        history = self._history
        if isinstance(step, str):
            step = as_text(step, "A bookmark")
            for line in (history.line, *(line for _, line in history.lines())):
                if step in (marks := [moment.bookmark or None for moment in line]):
                    history.line, history.step = line, marks.index(step)
                    return self._changed()
            raise BoardkitError(
                f"There is no bookmark {brief(step)}.{suggest(step, self.bookmarks)}"
            )
        if not 0 <= (step := whole(step, "A step")) <= self.last_step:
            raise BoardkitError(f"There is no step {step}: they go from 0 to {self.last_step}.")
        history.step = step
        return self._changed()

    def undo(self) -> None:
        """Go back one step. What was played stays there for `redo`."""
        if self.step == 0:
            raise BoardkitError("There is nothing to undo: this is the start of the match.")
        self.goto(self.step - 1)

    def redo(self) -> None:
        if self.step == self.last_step:
            raise BoardkitError("There is nothing to redo: this is the last step played.")
        self.goto(self.step + 1)

    @property
    def branches(self) -> list[Branch]:
        """Every line that has been played, the oldest first."""
        return self._history.branches(EVERYONE)

    def switch(self, branch: int) -> None:
        """Go to the end of `branches[branch]`."""
        lines = [line for _, line in self._history.lines()]
        if not 0 <= (branch := whole(branch, "A branch")) < len(lines):
            raise BoardkitError(f"There is no branch {branch}: they go from 0 to {len(lines) - 1}.")
        self._history.follow(lines[branch])
        self._changed()

    def bookmark(self, name: str) -> None:
        """Name this step, for `goto`. An empty name takes the bookmark off."""
        name = as_text(name, "A bookmark")
        if name in self.bookmarks and name != self._history.now.bookmark:
            raise BoardkitError(
                f'Step {self.bookmarks[name]} is called "{name}". Use another name.'
            )
        self._history.now.bookmark = name
        self._changed()

    @property
    def bookmarks(self) -> dict[str, int]:
        """The step of each bookmark, on any branch."""
        lines = self._history.lines()
        return {m.bookmark: step for _, line in lines for step, m in enumerate(line) if m.bookmark}

    def annotate(self, note: str) -> None:
        """Put a note on this step. An empty one takes it off."""
        self._history.now.note = as_text(note, "A note")
        self._changed()

    @property
    def notes(self) -> dict[int, str]:
        """The notes on this branch, by step."""
        return {step: moment.note for step, moment in enumerate(self._history.line) if moment.note}

    def save(self, path: FilePath) -> None:
        """Write the match, with every secret, branch and note, for `bk.open_match`."""
        from ..storage.match_file import record_text

        write_text(path, record_text(self), RecordError, ".json")

    # Being shown.

    def _watch(self, method: Callable[[], None]) -> None:
        """Call a view's method after each change, for as long as the view is alive."""
        self._watchers.append(WeakMethod(method))

    def _unwatch(self, method: Callable[[], None]) -> None:
        self._watchers = [watcher for watcher in self._watchers if watcher() not in (None, method)]

    def _changed(self) -> None:
        for watcher in self._watchers:
            if method := watcher():
                method()

    def __getstate__(self) -> tuple["Game", dict[str, Any], list[str]]:
        from ..storage.match_file import to_record

        return self.game, to_record(self), self.notices.copy()

    def __setstate__(self, stored: tuple["Game", dict[str, Any], list[str]]) -> None:
        from ..storage.match_file import copy_of

        game, record, notices = stored
        vars(self).update(vars(copy_of(record, game)), notices=notices)

    def __eq__(self, other: object) -> bool:
        from ..storage.match_file import to_record

        return to_record(self) == to_record(other) if isinstance(other, Match) else NotImplemented

    def __repr__(self) -> str:
        return f"<{self.game._title}, step {self.step}: {Scene(self, None, 'en').status}>"

    def _repr_svg_(self) -> str:
        return self.svg()


def _moment(state: State[Any], cause: Cause) -> Moment:
    """The state and its events for the history, unless the rules have left it unfit to go on."""
    game, events, state._journal = state.game, tuple(state._journal or ()), None
    with guarded(game):
        if game._overrides:
            try:
                kept = decode(game, to_position(state), 0, "It left a broken position")
                for step in kept.agenda:
                    check_step(game, step, "It left a broken agenda")
            except PositionError as fault:
                raise RuleError(blame(game, f"A house rule went wrong. {fault}")) from None
        probe = state.copy() if game._overrides else state
        if not (state.result or probe.moves()):
            raise RuleError(blame(game, f"Seat {state.to_move} would be left with no legal move."))
        if game._overrides and probe != state:
            raise RuleError(blame(game, "A condition changed the state: it may only look at it."))
    return Moment(state, events, cause)
