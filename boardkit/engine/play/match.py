"""A match: one play of a game, with its log and a history that can be rewound."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from ..core.events import Event
from ..core.luck import number
from ..core.move import Move
from ..core.secrets import EVERYONE, Viewer
from ..core.state import Result, State
from ..errors import BoardkitError, RecordError
from ..history.position import to_position
from ..history.steps import after_edit, after_move, after_rigging, explaining_faults, playable
from ..history.tree import Branch, History, Moment
from ..inputs.files import FilePath, write_text
from ..inputs.values import as_text, brief, suggest, whole
from ..rules.referee import Refusal
from ..storage.match_file import copy_of, record_text
from ..storage.record_format import to_record
from .scene import Scene
from .whatif import WhatIf, histories_to_compare

if TYPE_CHECKING:
    from .game import Game


class Match:
    """What `game.start` returns.

    seed: the seed of its luck.
    notices: what a reader should know about a match from a file, or an example.
    """

    def __init__(self, history: History) -> None:
        self._history = history
        self.game: Game = history.game
        self.seed = history.seed
        self.notices: list[str] = []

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
        moment, move = self._history.example or (None, None)
        return move if moment is self._history.now else None

    def view(self, seat: Viewer) -> dict[str, Any]:
        """What a seat knows, as JSON-able data. With None, what is public."""
        return self._history.now.state.view(seat)

    def position(self) -> dict[str, Any]:
        """The whole state, as JSON-able data that `game.start` and `edit` accept."""
        return to_position(self._history.now.state)

    def svg(self, seat: Viewer = None, lang: str = "en", *, layout: str = "wide") -> str:
        """The board as a seat sees it. None shows what is public, and "all" everything."""
        return Scene(self, seat, lang, layout=layout)._svg

    # Playing.

    def _guarded(self) -> AbstractContextManager[None]:
        steps = self._history.line[1 : self.step + 1]
        edited = any(not (moment.cause.move or moment.cause.rig) for moment in steps)
        typed = edited or bool(self.notices) or not self._history.dealt
        return explaining_faults(self.game, typed=typed)

    def moves(self) -> list[Move]:
        """The legal moves."""
        with self._guarded():
            return playable(self._history.now.state).moves()

    def why_not(self, move: Move | str) -> Refusal | None:
        """None if the move is legal, else the reason and its clause."""
        with self._guarded():
            return playable(self._history.now.state).why_not(move)

    def play(self, move: Move | str) -> None:
        """Make a move. If it is illegal, or a house rule fails, the match stays as it was."""
        self._go_on(lambda state: after_move(state, move))

    def edit(self, position: Mapping[str, Any]) -> None:
        """Go on from another position. It is a step of the history, so `undo` takes it back."""
        self._go_on(lambda state: after_edit(state, position))

    def rig(self, name: str, *values: int | str) -> None:
        """Fix what comes next: a die's rolls, `rig("combat", 6, 1)`, or a pile's top cards."""
        self._go_on(lambda state: after_rigging(state, name, values))

    def _go_on(self, step: Callable[[State[Any]], Moment]) -> None:
        with self._guarded():
            self._history.add(step(self._history.now.state))
        self._history.changed()

    def rematch(self, seed: int | None = None) -> "Match":
        """The next match of a series. With no seed, its luck follows from this one's."""
        rematches = self.game._in_force.hooks.rematches
        game = self.game.tweak(**rematches(self.state)) if rematches else self.game
        return game.start(number("rematch", self.seed) % 1_000_000 if seed is None else seed)

    def what_if(self, game: "Game", start: int = 0) -> WhatIf:
        """Replay the same moves with the same luck under other rules, from step `start` on."""
        if not isinstance(game, type(self.game)) or game.name != self.game.name:
            raise BoardkitError(
                f"what_if takes another game of {self.game._in_force.title}, such as "
                f"game.tweak(...), not {brief(game)}."
            )
        if not 0 <= (start := whole(start, "start")) <= self.last_step:
            raise BoardkitError(f"There is no step {start}: they go from 0 to {self.last_step}.")
        original, replay = histories_to_compare(self._history, game, start)
        return WhatIf(Match(original), Match(replay))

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
        return [
            event for step in range(self.step + 1) for event in self._history.events(step, seat)
        ]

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
                    return self._history.changed()
            raise BoardkitError(
                f"There is no bookmark {brief(step)}.{suggest(step, self.bookmarks)}"
            )
        history.goto(whole(step, "A step"))
        return self._history.changed()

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
        self._history.switch(whole(branch, "A branch"))
        self._history.changed()

    def bookmark(self, name: str) -> None:
        """Name this step, for `goto`. An empty name takes the bookmark off."""
        name = as_text(name, "A bookmark")
        if name in self.bookmarks and name != self._history.now.bookmark:
            raise BoardkitError(
                f'Step {self.bookmarks[name]} is called "{name}". Use another name.'
            )
        self._history.now.bookmark = name
        self._history.changed()

    @property
    def bookmarks(self) -> dict[str, int]:
        """The step of each bookmark, on any branch."""
        lines = self._history.lines()
        return {m.bookmark: step for _, line in lines for step, m in enumerate(line) if m.bookmark}

    def annotate(self, note: str) -> None:
        """Put a note on this step. An empty one takes it off."""
        self._history.now.note = as_text(note, "A note")
        self._history.changed()

    @property
    def notes(self) -> dict[int, str]:
        """The notes on this branch, by step."""
        return {step: moment.note for step, moment in enumerate(self._history.line) if moment.note}

    def save(self, path: FilePath) -> None:
        """Write the match, with every secret, branch and note, for `bk.open_match`."""
        write_text(path, record_text(self._history), RecordError, ".json")

    def __getstate__(self) -> tuple[Any, ...]:
        history = self._history
        moment, move = history.example or (None, "")
        example = [
            (branch, line.index(moment), move)
            for branch, (_, line) in enumerate(history.lines())
            if moment in line
        ]
        return self.game, to_record(history), self.notices.copy(), *example[:1]

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        game, record, notices, *example = stored
        history = copy_of(record, game)
        for branch, step, move in example:
            history.example = list(history.lines())[branch][1][step], move
        vars(self).update(vars(Match(history)), notices=notices)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return to_record(self._history) == to_record(other._history)

    def __repr__(self) -> str:
        return f"<{self.game._in_force.title}, step {self.step}: {Scene(self, None, 'en').status}>"

    def _repr_svg_(self) -> str:
        return self.svg()
