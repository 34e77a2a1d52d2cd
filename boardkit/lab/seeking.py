"""The search behind `tune`: which setting to play next, and when to believe one.

Settings are tried from the smallest change up. Each gets a few matches, and twice as many for as
long as it is neither ruled out nor promising. A search that stops when it likes the figure is
flattered by luck, so only a check counts: a number of fresh matches that is fixed beforehand.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import ceil, inf, isnan, log2
from numbers import Real
from typing import Any, Literal

import numpy as np

from boardkit.engine import BoardkitError, Game
from boardkit.engine.core.luck import number
from boardkit.engine.inputs.values import brief, suggest

from . import intervals
from .cautions import problems
from .intervals import UNKNOWN, Interval
from .plan import SECONDS, Bots, Measure, Plan, Variant, check_game, make_plan
from .playout import Outcomes
from .quantities import Quantity
from .report import Report
from .running import Run
from .settings import Setting, settings_of

MOST_GAMES = 2000
"""Enough to confirm 45% to 55% almost always, if the truth is 50%."""
FIRST_LOOK = 24
CHECK_TIMES = 16
"""A check has this many times the matches that made a setting look promising."""
FAIR_WITHIN = 0.05
Verdict = Literal["meets", "too low", "too high", "unsure", "failed", "untried"]


@dataclass(frozen=True)
class Goal:
    """A measure and its range. With no `measure`, each side's share of the wins is to be in it."""

    measure: str | None
    low: float
    high: float

    def holds(self, interval: Interval) -> bool:
        return self.low <= interval.low and interval.high <= self.high

    def margin(self, value: float) -> float:
        """How far inside the range a value is. Outside, it is negative."""
        return -inf if isnan(value) else min(value - self.low, self.high - value)

    def quantities(self, report: Report) -> list[Quantity]:
        found = report._quantities[0]
        if self.measure is None:
            return _shares([quantity for quantity in found.values() if quantity.kind == "seat"])
        if self.measure in found:
            return [found[self.measure]]
        clause, game = self.measure.removeprefix("ends by "), report._plan.variants[0].game
        if clause != self.measure and clause in [each.id for each in game.rulebook]:
            return [Quantity(self.measure, "ending", clause, 0 * found["turns"].values)]
        hint = suggest(self.measure, found)
        raise BoardkitError(f"{game!r} has no measure {brief(self.measure)}.{hint}")


def _shares(sides: list[Quantity]) -> list[Quantity]:
    """Of the matches that somebody won. A shared win is split. Of two sides, one tells all."""
    winners = np.sum([side.values for side in sides], axis=0)
    winners[winners == 0] = np.nan
    shares = [
        replace(side, name=f"seat {side.subject[0]}'s share", values=side.values / winners)
        for side in sides
    ]
    return shares[:1] if len(shares) == 2 else shares


def _interval(quantity: Quantity, among: int) -> Interval:
    return (intervals.rate if quantity.is_rate else intervals.mean)(quantity.known, among)


@dataclass
class Candidate:
    """All that is known of one setting. Its figure is from its last check, if it had one."""

    setting: Setting
    variant: Variant
    searches: list[Report] = field(default_factory=list)
    checks: list[Report] = field(default_factory=list)
    quantity: Quantity | None = None
    verdict: Verdict = "untried"

    @property
    def reports(self) -> list[Report]:
        return [*self.searches, *self.checks]

    @property
    def searched(self) -> int:
        return sum(report._played for report in self.searches)

    @property
    def played(self) -> int:
        return sum(report._played for report in self.reports)

    @property
    def interval(self) -> Interval:
        return self.quantity.interval if self.quantity else UNKNOWN


class Quest:
    """One search. Another thread may read `played` and `trying`, and call `stop`."""

    def __init__(
        self,
        game: Game,
        knobs: Mapping[str, Iterable[Any]],
        measure: str | Measure | None = None,
        target: Any = None,
        bots: Bots = "greedy",
        games: int = MOST_GAMES,
        seed: int | None = None,
        rotate: bool = True,
        seconds: float | None = SECONDS,
    ) -> None:
        settings, self.refusals = settings_of(check_game(game), knobs)
        if not (measure is None or isinstance(measure, str) or callable(measure)):
            raise BoardkitError(
                'measure is a name, such as "seat 0 wins" or "turns", or a function of a '
                f"match's last state, not {brief(measure)}."
            )
        own = _named(measure) if callable(measure) else {}
        versions = [setting.game for setting in settings]
        self.plan = make_plan(versions, bots, games, seed, rotate, own, seconds)
        self.knobs = list(knobs)
        self.goal = _goal(self.plan, measure if isinstance(measure, str) else None, target)
        self.trials = [Candidate(*pair) for pair in zip(settings, self.plan.variants, strict=True)]
        self.trying, self.played, self.stopped = self.trials[0], 0, False
        self._run: Run | None = None
        self._checks = 0

    @property
    def answer(self) -> Candidate | None:
        return next((trial for trial in self.trials if trial.verdict == "meets"), None)

    @property
    def doubts(self) -> list[Candidate]:
        """Settings that were not ruled out, and would be a better answer than the one given."""
        bound = self.answer.setting.size if self.answer else (inf, 0)
        open_ = ("unsure", "failed", "untried")
        return [t for t in self.trials if t.verdict in open_ and t.setting.size < bound]

    @property
    def cautions(self) -> list[str]:
        """Why the search had to stop, and who takes luck that no seed fixes."""
        runs = [report._outcomes[0] for trial in self.trials for report in trial.reports]
        unseeded = Outcomes(unseeded={name for run in runs for name in run.unseeded})
        return [*(run.halt for run in runs if run.halt), *problems(self.plan, [unseeded])]

    def stop(self) -> None:
        self.stopped = True
        if self._run:
            self._run.stopping = True

    def play(self, jobs: int, tell: Callable[[int], object] = int) -> None:
        """Search until a setting is confirmed or none is left, and `tell` of each batch."""
        self._jobs, self._tell = jobs, tell
        for _, equals in groupby(self.trials, lambda trial: trial.setting.size):
            running = list(equals)
            while running and not self.stopped:
                for trial in running:
                    self._search(trial)
                running.sort(key=lambda trial: -self.goal.margin(trial.interval.value))
                for trial in filter(self._is_promising, running):
                    self._check(trial)
                    if trial.verdict == "meets":
                        return
                running = list(filter(self._wants_more, running))

    def _wants_more(self, trial: Candidate) -> bool:
        return trial.verdict == "unsure" and not trial.checks and trial.searched < self.plan.games

    def _is_promising(self, trial: Candidate) -> bool:
        """Is the inner half of its interval within the range?"""
        value, low, high = trial.interval
        inner = Interval(value, (value + low) / 2, (value + high) / 2)
        return trial.verdict == "unsure" and self.goal.holds(inner)

    def _search(self, trial: Candidate) -> None:
        """Double its matches. All settings are searched on the same seeds."""
        rotation = len(trial.variant.seatings)
        games = trial.searched or ceil(FIRST_LOOK / rotation) * rotation
        games = min(games, self.plan.games - trial.searched)
        if report := self._report(trial, games, "search", len(trial.searches)):
            trial.searches.append(report)
            self._judge(trial, trial.searches)

    def _check(self, trial: Candidate) -> None:
        """A short check that settles nothing is followed by one of full length."""
        short = min(CHECK_TIMES * trial.searched, self.plan.games)
        for games in sorted({short, self.plan.games}):
            self._checks += 1
            if not (report := self._report(trial, games, "check", self._checks)):
                return
            trial.checks.append(report)
            found = self._judge(trial, [report])
            # A check can be wrong at one end only. So the nth risks 5% / (n (n + 1)), and
            # however many there are, their risks add up to less than 5%.
            among = self._checks * (self._checks + 1) // 2
            is_whole = trial.verdict == "unsure" and report._played == games
            if is_whole and all(self.goal.holds(_interval(each, among)) for each in found):
                trial.verdict = "meets"
            if trial.verdict != "unsure":
                return

    def _judge(self, trial: Candidate, reports: list[Report]) -> list[Quantity]:
        """Take its figure from these reports, and rule it out if that can safely be done."""
        goal = self.goal
        if any(report._failure_count for report in reports):
            trial.quantity, trial.verdict = None, "failed"
            return []
        found = list(map(_joined, zip(*map(goal.quantities, reports), strict=True)))
        if found[0].is_rate and (goal.low >= 1 or 1 < goal.high < inf):
            raise BoardkitError(
                f'"{found[0].name}" is a rate, from 0 to 1. For 45% to 55%, give '
                f"target=(0.45, 0.55), not ({goal.low:g}, {goal.high:g})."
            )
        trial.quantity = min(found, key=lambda each: goal.margin(each.interval.value))
        # "This is the smallest" and "none does" are wrong only if the smallest good setting is
        # ruled out. That is one setting, so the looks at it count, and the other settings do not.
        looks = 3 + max(0, ceil(log2(self.plan.games / FIRST_LOOK)))
        wide = _interval(trial.quantity, looks * len(found))
        trial.verdict = (
            "too low" if wide.high < goal.low else "too high" if wide.low > goal.high else "unsure"
        )
        return found

    def _report(self, trial: Candidate, games: int, *luck: str | int) -> Report | None:
        """On `games` matches, or as many as were finished before a stop."""
        seed = number("tune", self.plan.seed, *luck)
        run = self._run = Run(replace(self.plan, variants=(trial.variant,), games=games, seed=seed))
        if self.stopped:
            return None
        self.trying = trial
        try:
            run.play(self._jobs, self._count)
        except KeyboardInterrupt:
            if not self.played:
                raise
            self.stop()
        except BoardkitError:
            # One setting that cannot be played is no reason to give up the others.
            if self.played == run.played or not run.outcomes()[0].failures:
                raise
        outcomes = run.outcomes()
        if outcomes[0].halt:
            self.stop()
        return Report(run.plan, outcomes) if run.played else None

    def _count(self, matches: int) -> None:
        self.played += matches
        self._tell(matches)


def _joined(parts: tuple[Quantity, ...]) -> Quantity:
    """One quantity from several runs. A run in which it had no value cannot tell its kind."""
    is_rate = all(part.is_rate for part in parts if len(part.known))
    values = np.concatenate([part.values for part in parts])
    return replace(parts[0], values=values, is_rate=is_rate and not np.isnan(values).all())


def _named(measure: Measure) -> Measure | dict[str, Measure]:
    return {"your measure": measure} if getattr(measure, "__name__", "") == "<lambda>" else measure


def _goal(plan: Plan, name: str | None, target: Any) -> Goal:
    name = next(iter(plan.measures), name)
    sides = {len(variant.sides) for variant in plan.variants}
    if name is None and (len(sides) > 1 or sides == {1}):
        reason = "The number of sides varies" if len(sides) > 1 else "All seats are on one side"
        raise BoardkitError(
            f"{reason}, so there is no one fair share of the wins. "
            'Say what you want: measure="seat 0 wins", target=(0.45, 0.55).'
        )
    if name is None and target is None:
        even = 1 / sides.pop()
        return Goal(None, even - FAIR_WITHIN, even + FAIR_WITHIN)
    ends: Any = target.tolist() if hasattr(target, "tolist") else target
    is_pair = isinstance(ends, tuple | list) and len(ends) == 2
    if not (is_pair and all(isinstance(end, Real) for end in ends) and ends[0] < ends[1]):
        raise BoardkitError(
            "target is the range that the measure should be in, with the lower end first, "
            f"such as (0.45, 0.55), not {brief(target)}."
        )
    return Goal(name, float(ends[0]), float(ends[1]))
