"""Write this house rule: the student's game is tried on many cases against the task's property."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from textwrap import indent
from typing import Any

from boardkit.draw.markup import Html, join, tag
from boardkit.engine import BoardkitError, Game, Match, State
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.history.changes import differences
from boardkit.engine.history.position import to_position
from boardkit.engine.history.replay import under
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import history_of, in_force, match_at
from boardkit.engine.rules.house import check_takes, name_of
from boardkit.engine.rules.rulebook import Clause
from boardkit.engine.rules.source import Source

from .cases import Case, after_asking, gather, outcome
from .exercise import Exercise
from .feedback import Feedback, Line, events_at

DIFFERENCES_SHOWN = 3


class HouseRule(Exercise):
    """Change `clause` so that what `text` says is true, and nothing else changes.

    match: a position in which the rule matters. The cases come from play near it and far from it.
    must: the text as a function of a `Case`. It returns whether the case obeys the text, or None
        if the text does not speak of it. Such a case must come out as it did before. It may
        also return the state that the move must lead to, and then every part of that is compared.
    """

    _kind = "house_rule"
    _opening = "# Here, `exercise` is the variable that holds this exercise.\n"
    _given = ""
    """Lines that open the function to start from, and fetch what the task is about."""

    def __init__(
        self,
        match: Match,
        clause: str | Clause,
        *,
        text: str,
        must: Callable[[Case], bool | State[Any] | None],
        lang: str = "en",
    ) -> None:
        super().__init__(match, text, EVERYONE, lang)
        self.clause = self.game.rulebook[clause].id
        if not self.text:
            raise BoardkitError("Say in text= what the house rule is to do.")
        check_takes(must, "must=", "case")
        self._must = must
        self._cases = gather(self._start, self.clause, lambda case: self._ask(case) is not None)
        if all(self._ask(case) is not False for case in self._cases):
            raise BoardkitError(
                f"The rules already pass {name_of(must)} in all {len(self._cases)} cases tried, so "
                "there is nothing to write. Give a match in which the new rule would matter."
            )

    def _ask(self, case: Case) -> bool | None:
        """The property's word on a case under the rules as they are. A fault is the teacher's."""
        who = f'Your {name_of(self._must)}, on "{case.move}",'
        try:
            verdict: Any = self._must(case)
        except Exception as fault:
            refused = "" if case.allowed else " That move is refused, so case.after is None."
            raise BoardkitError(f"{who} failed: {fault!r}.{refused}") from fault
        if isinstance(verdict, State):
            return bool(verdict == case.after)
        verdict = verdict.item() if getattr(verdict, "shape", None) == () else verdict  # NumPy's
        if not isinstance(verdict, bool | None):
            raise BoardkitError(
                f"{who} returned {brief(verdict)}, which is no state, and not True, False or None."
            )
        return verdict

    def check(self, house: Game) -> Feedback:
        """Judge the game that `exercise.game.override(...)` has made."""
        if not isinstance(house, Game):
            raise BoardkitError(
                f'Give a game, such as exercise.game.override("{self.clause}", ...), '
                f"not {brief(house)}."
            )
        if (in_force(house).declared, in_force(house).values) != (
            in_force(self.game).declared,
            in_force(self.game).values,
        ):
            raise BoardkitError(
                f"This exercise is for {self.game!r}, not {house!r}. "
                "Start from exercise.game, and leave its knobs as they are."
            )
        for case in self._cases:
            try:
                case = replace(case, after=outcome(house, case.before, case.move))
                faults = [*self._faults(house, case)]
            except BoardkitError as fault:
                faults = [Line(str(fault))]
            if faults:
                return self._counter_example(house, case, faults)
        said = Line(self._say("house.passes", cases=len(self._cases)))
        return Feedback(True, self.clause, match_at(under(house, self._start)), self._lang, [said])

    def _faults(self, house: Game, case: Case) -> Iterator[Line]:
        """What is wrong with the student's outcome of a case. Nothing, if it is right."""
        try:
            verdict = self._must(case)
        except Exception:  # It can read what the usual rules do, so these did something odd.
            verdict = False
        wanted = verdict if isinstance(verdict, State) else None
        if verdict is None and case.after != case.usual:
            yield from self._told(house, case, "yours")
            yield from self._told(self.game, case, "usual")
            yield from self._differences(case.after, case.usual)
        elif verdict is not None and not (case.after == wanted if wanted else verdict):
            yield from self._against_the_task(house, case)
            yield from self._differences(case.after, wanted)
        elif not case.allowed:
            left = after_asking(house, case.before, case.move)
            if left != case.before and left != after_asking(self.game, case.before, case.move):
                yield from self._against_the_task(house, case)
                yield from self._differences(left, case.before)

    def _against_the_task(self, house: Game, case: Case) -> list[Line]:
        asks = Line(self._say("house.asks"), heads=True)
        return [*self._told(house, case, "yours"), asks, Line(self.text)]

    def _told(self, game: Game, case: Case, whose: str) -> list[Line]:
        match, start = (
            match_at(under(game, case.before)),
            Line(self._say(f"house.{whose}"), heads=True),
        )
        try:
            if refusal := match.why_not(case.move):
                return [start, Line(self._say("ruling.refused")), Line(refusal.text(self._lang))]
            match.play(case.move)
        except BoardkitError as fault:
            return [start, Line(str(fault))]
        said = events_at(match, 1, EVERYONE, self._lang)
        return [start, Line(self._say("ruling.allowed")), *said]

    def _differences(self, made: State[Any] | None, wanted: State[Any] | None) -> Iterator[Line]:
        if made and wanted:
            found = differences(to_position(made), to_position(wanted))
            for place, yours, usual in islice(found, DIFFERENCES_SHOWN):
                values = {"place": place, "yours": brief(yours), "usual": brief(usual)}
                yield Line(self._say("house.differs", **values))

    def _counter_example(self, house: Game, case: Case, said: list[Line]) -> Feedback:
        match = match_at(under(house, case.before))
        history_of(match).example = history_of(match).now, str(case.move)
        scene = self._scene(match_at(case.before))
        name = self._name(case.before.to_move, scene=scene)
        tries = Line(self._say("house.case", name=name, move=str(case.move)))
        return Feedback(False, self.clause, match, self._lang, [tries, *said], scene)

    def _starter(self) -> Source:
        """For each part of the clause that can be replaced, a house rule that changes nothing."""
        parts = {}
        for rule in in_force(self.game).rules.functions:
            if rule.clause == self.clause and rule.role in ("allows", "effect"):
                takes = ", ".join(inspect.signature(rule.function).parameters)
                parts[rule.role] = (
                    f"# {self._say(f'house.{rule.role}')}\n"
                    f"def mine(original, {takes}):\n{indent(self._given, '    ')}"
                    f"    return original({takes})\n\n"
                    f'exercise.check(exercise.game.override("{self.clause}", {rule.role}=mine))\n'
                )
        return Source("\n\n".join([self._opening, *parts.values()]))

    def _repr_html_(self) -> str:
        def code(title: str, source: Source) -> Html:
            return tag("details", tag("summary", self._say(title)), Html(source._repr_html_()))

        now = self.game.rulebook[self.clause].text(self._lang)
        return join(
            self._task(),
            tag("p", self._say("house.now"), " ", tag("code", self.clause), " ", now),
            code("house.source", self.game.source(self.clause)),
            code("house.starter", self._starter()),
        )
