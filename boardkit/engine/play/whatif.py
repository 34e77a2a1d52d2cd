"""What if the rules were different? The same moves and luck, and the step at which they part."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..core.knobs import specs
from ..errors import BoardkitError, IllegalMove, KnobError, PositionError
from ..history.position import check_possible
from ..history.replay import played_again, repeat, under
from ..history.tree import Moment
from ..inputs.values import brief, whole
from ..rules.referee import Refusal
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

    def __init__(self, match: Match, game: Game, start: int) -> None:
        if not isinstance(game, Game) or game.name != match.game.name:
            raise BoardkitError(
                f"what_if takes another game of {match.game._title}, such as "
                f"game.tweak(...), not {brief(game)}."
            )
        if not 0 <= (start := whole(start, "start")) <= match.last_step:
            raise BoardkitError(f"There is no step {start}: they go from 0 to {match.last_step}.")
        self.original = _copy(match, match.game, match.last_step)
        self.original._rules_from = changed_at = match._rules_changed_at
        self.step: int | None = None
        self.clause: str | None = None
        self.refusal: Refusal | None = None
        self.choice: int | None = None
        self._changes = dict(_changes_between(match.game, game))
        knobs = specs(game._base.knobs)
        at_setup = any(spec.setup and name in self._changes for name, spec in knobs.items())
        # Steps that were played under yet other rules cannot be compared.
        start = start if at_setup else max(start, changed_at)
        redealt = start == 0 and match._dealt
        self.match = game.start(match.seed) if redealt else playing_on(match, game, start)
        self._replay(start)

    def _replay(self, start: int) -> None:
        line = self.original._history.line
        for step in range(start, len(line)):
            if step > start and not self._repeat(line[step - 1], line[step], step):
                break
            ours, theirs = line[step], self.match._history.now
            if self.step is None and ours.state != theirs.state:
                self.step, self.clause = step, self._responsible(step)
            if self.step is None and self.choice is None and not self.original.game._lacks_code:
                before, after = (set(map(str, m.state.copy().moves())) for m in (ours, theirs))
                self.choice = step if before != after else None

    def _repeat(self, before: Moment, moment: Moment, step: int) -> bool:
        """Take one step in the replay, if the other rules allow it."""
        if self.match.to_move != before.state.to_move and not self.match.result:
            return False
        try:
            repeat(self.match, before, moment)
        except (IllegalMove, PositionError):
            self.refusal = self.match.why_not(moment.cause.move) if moment.cause.move else None
            if self.step is None:
                self.step, self.clause = step, self.refusal.clause if self.refusal else None
            return False
        return True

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
                return change.alone()._deal(self.original.seed) != line[0].state
            again = played_again(line[step - 1], line[step], change.alone())
        except BoardkitError:
            return True
        return bool(again.state != line[step].state)

    def __repr__(self) -> str:
        if self.step is not None:
            return f"<What if: the matches part at step {self.step} ({self.clause})>"
        more = "" if self.choice is None else f", though the choices differ at step {self.choice}"
        return f"<What if: no difference in {self.original.last_step} steps{more}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from importlib import import_module

        # By name: the engine works without the widgets, and loads them only to be shown.
        return import_module("boardkit.widgets").SideBySide(self)._repr_mimebundle_(**options)


class _Change(NamedTuple):
    """One knob or house rule that differs: how to say it, its clauses, and a game with only it."""

    label: str
    clauses: list[str]
    alone: Callable[[], Game]


def _changes_between(old: Game, new: Game) -> Iterator[tuple[str, _Change]]:
    for name, value in new._values.items():
        if value != old._values[name]:
            clauses = [c.id for game in (new, old) for c in game.rulebook if name in c.knobs]
            alone = partial(Game, old._base, old._values, {name: value}, old._overrides)
            yield (
                name,
                _Change(f"{name} = {value}" if isinstance(value, int) else name, clauses, alone),
            )
    for id in sorted({override.clause for override in {*old._overrides} ^ {*new._overrides}}):
        overrides = [o for o in old._overrides if o.clause != id]
        overrides += [o for o in new._overrides if o.clause == id]
        yield id, _Change(id, [id], partial(Game, old._base, old._values, {}, tuple(overrides)))


def playing_on(match: Match, game: Game, step: int) -> Match:
    """A copy of the match up to `step`, which goes on from there under `game`."""
    at_setup = [
        name
        for name, spec in specs(game._base.knobs).items()
        if spec.setup and game._values[name] != match.game._values[name]
    ]
    if at_setup and step:
        raise KnobError(
            f"{', '.join(at_setup)} acts at set-up, so it restarts the match. Use start=0."
        )
    twin = _copy(match, game, step)
    twin._rules_from = step
    check_possible(twin.state, f"Under the other rules, step {step}")
    return twin


def _copy(match: Match, game: Game, last: int) -> Match:
    """The current branch up to step `last`, as a match of `game`."""
    line = match._history.line[: last + 1]
    first, *rest = [replace(m, state=under(game, m.state), sequels=[]) for m in line]
    twin = Match(first, dealt=match._dealt)
    for moment in rest:
        twin._history.add(moment)
    return twin
