"""What if the rules were different? The same moves and luck, and the step at which they part."""

from dataclasses import replace
from typing import Any

from .checking import brief, whole
from .errors import BoardkitError, IllegalMove, KnobError, PositionError
from .game import Game
from .history import Moment
from .knobs import specs
from .match import Match
from .position import check_possible
from .referee import Refusal
from .replay import repeat, under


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
        if not 0 <= whole(start, "start") <= match.last_step:
            raise BoardkitError(f"There is no step {start}: they go from 0 to {match.last_step}.")
        self.original = _copy(match, match.game, match.last_step)
        self.original._rules_from = match._rules_from
        self.step: int | None = None
        self.clause: str | None = None
        self.refusal: Refusal | None = None
        self.choice: int | None = None
        self._knobs = [k for k, value in game._values.items() if value != match.game._values[k]]
        unshared = set(game._overrides) ^ set(match.game._overrides)
        self._changes = [
            *(f"{k} = {v}" if isinstance(v := game._values[k], int) else k for k in self._knobs),
            *sorted({override.clause for override in unshared}),
        ]
        self._suspects = [
            clause.id
            for rulebook in (game.rulebook, match.game.rulebook)
            for clause in rulebook
            if set(clause.knobs) & set(self._knobs) or clause.id in {o.clause for o in unshared}
        ]
        redealt = start == 0 and match._dealt
        self.match = game.start(match.seed) if redealt else playing_on(match, game, int(start))
        self._replay(int(start))

    def _replay(self, start: int) -> None:
        line = self.original._history.line
        for step in range(start, len(line)):
            if step > start and not self._repeat(line[step - 1], line[step], step):
                break
            ours, theirs = line[step], self.match._history.now
            if self.step is None and ours.state != theirs.state:
                self.step, self.clause = step, self._responsible(ours, theirs)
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
            self.refusal = self.match.why_not(moment.deed.move) if moment.deed.move else None
            if self.step is None:
                self.step, self.clause = step, self.refusal.clause if self.refusal else None
            return False
        return True

    def _responsible(self, ours: Moment, theirs: Moment) -> str | None:
        """Of the changed clauses, the one nearest to where the two logs of this step differ."""
        differing = [
            event.clause
            for mine, others in [(theirs, ours), (ours, theirs)]
            for event in mine.events
            if event not in others.events
        ]
        cited = [*differing, *(event.clause for event in theirs.events + ours.events)]
        guilty = [clause for clause in cited if clause in self._suspects]
        return next(iter([*guilty, *self._suspects, *differing]), None)

    def __repr__(self) -> str:
        if self.step is not None:
            return f"<What if: the matches part at step {self.step} ({self.clause})>"
        more = "" if self.choice is None else f", though the choices differ at step {self.choice}"
        return f"<What if: no difference in {self.original.last_step} steps{more}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from importlib import import_module

        # By name: the engine works without the widgets, and loads them only to be shown.
        return import_module("boardkit.widgets").SideBySide(self)._repr_mimebundle_(**options)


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
