"""What if the rules were different? The same moves and luck, and the step at which they part."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ..core.state import State
from ..errors import BoardkitError, IllegalMove, PositionError
from ..history.replay import continued_under, line_under, played_again, repeated, setup_changes
from ..history.steps import deal
from ..history.tree import History, Moment
from ..rules.referee import Refusal

if TYPE_CHECKING:
    from .game import Game
    from .match import Match


class WhatIf:
    """What `match.what_if` returns. In a notebook it shows both boards on one timeline.

    original: a copy of the match's current branch.
    match: its replay under the other rules, for as long as the moves stay legal.
    step: the first step with a different position or a refused move, or None.
    clause: the clause responsible, or None.
    refusal: why the replay stopped short, if the other rules refused a move.
    choice: the first step, before the two part, from which the legal moves differ, or None.
    """

    _shown: ClassVar[Callable[..., Any] | None] = None

    def __init__(self, original: "Match", replay: "Match") -> None:
        self.original, self.match = original, replay
        self.step: int | None = None
        self.clause: str | None = None
        self.refusal: Refusal | None = None
        self.choice: int | None = None
        self._changes = dict(_changes_between(original.game, replay.game))
        self._replay(replay.step)

    def _replay(self, start: int) -> None:
        line = self.original._history.line
        for step in range(start, len(line)):
            if step > start and not self._repeat(line[step - 1], line[step], step):
                break
            ours, theirs = line[step], self.match._history.now
            if self.step is None and _differ(ours.state, theirs.state):
                self.step, self.clause = step, self._responsible(step)
            if (
                self.step is None
                and self.choice is None
                and not self.original.game._in_force.lacks_code
            ):
                before, after = (set(map(str, m.state.copy().moves())) for m in (ours, theirs))
                self.choice = step if before != after else None

    def _repeat(self, before: Moment, moment: Moment, step: int) -> bool:
        """Take one step in the replay, if the other rules allow it."""
        if self.match.to_move != before.state.to_move and not self.match.result:
            return False
        try:
            self.match._go_on(lambda state: repeated(state, before, moment))
        except (IllegalMove, PositionError):
            self.refusal = self.match.why_not(moment.cause.move) if moment.cause.move else None
            if self.step is None:
                self.step, self.clause = step, self._refusing(moment)
            return False
        return True

    def _refusing(self, moment: Moment) -> str | None:
        """A move that only the original's rules add is refused for want of their clause."""
        added = f"house.{(moment.cause.move or '').partition(' ')[0]}"
        if added in self._changes and added not in self.match.game.rulebook:
            return added
        return self.refusal.clause if self.refusal else None

    def _responsible(self, step: int) -> str | None:
        """Of the clauses whose change matters here, the one nearest to where the logs differ."""
        ours, theirs = self.original._history.line[step], self.match._history.now
        changes = list(self._changes.values())
        acting = [change for change in changes if self._matters(change, step)] or changes
        suspects = [clause for change in acting for clause in change.clauses]
        differing = [
            event.clause
            for mine, others in [(theirs, ours), (ours, theirs)]
            for event in mine.events
            if event not in others.events
        ]
        cited = [*differing, *(event.clause for event in theirs.events + ours.events)]
        guilty = [clause for clause in cited if clause in suspects]
        return next(iter([*guilty, *suspects, *differing]), None)

    def _matters(self, change: "_Change", step: int) -> bool:
        """Would this change alone make the step go differently?"""
        line = self.original._history.line
        try:
            if step == 0:
                return _differ(deal(change.alone(), self.original.seed), line[0].state)
            again = played_again(line[step - 1], line[step], change.alone())
        except BoardkitError:
            return True
        return _differ(again.state, line[step].state)

    def __repr__(self) -> str:
        if self.step is not None:
            return f"<What if: the matches part at step {self.step} ({self.clause})>"
        more = "" if self.choice is None else f", though the choices differ at step {self.choice}"
        return f"<What if: no difference in {self.original.last_step} steps{more}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return WhatIf._shown(self, **options) if WhatIf._shown else {"text/plain": repr(self)}


def _differ(one: State[Any], other: State[Any]) -> bool:
    """What only one side's house rules remember or roll is no difference until it shows."""
    one, other = one.copy(), other.copy()
    mine, theirs = one._house or {}, other._house or {}
    for state, memory in [(one, mine), (other, theirs)]:
        state._house = {key: memory[key] for key in mine.keys() & theirs.keys()}
    if any(o.adds or o.dice for state in (one, other) for o in state.game._in_force.overrides):
        for stream in one.luck.used.keys() ^ other.luck.used.keys():
            for state in (one, other):
                state.luck.used.pop(stream, None)
    return one != other


class _Change(NamedTuple):
    """One knob or house rule that differs: its clauses, and a game with only it."""

    clauses: list[str]
    alone: Callable[[], "Game"]


def _changes_between(old: "Game", new: "Game") -> Iterator[tuple[str, _Change]]:
    for name, value in new._in_force.values.items():
        if value != old._in_force.values[name]:
            clauses = [c.id for game in (new, old) for c in game.rulebook if name in c.knobs]
            alone = partial(old._varied, {name: value}, old._in_force.overrides)
            yield (
                name,
                _Change(clauses, alone),
            )
    for id in sorted(
        {override.clause for override in {*old._in_force.overrides} ^ {*new._in_force.overrides}}
    ):
        overrides = [o for o in old._in_force.overrides if o.clause != id]
        overrides += [o for o in new._in_force.overrides if o.clause == id]
        yield id, _Change([id], partial(old._varied, {}, tuple(overrides)))


def histories_to_compare(history: History, game: "Game", start: int) -> tuple[History, History]:
    """A copy of the current branch, and the beginning of its replay under `game`."""
    original = line_under(history.game, history, len(history.line) - 1)
    original.rules_from = history.rules_changed_at
    if not setup_changes(history.game, game):
        # Steps that were played under yet other rules cannot be compared.
        start = max(start, original.rules_from)
    if start == 0 and history.dealt:
        return original, game.start(history.seed)._history
    return original, continued_under(game, history, start)
