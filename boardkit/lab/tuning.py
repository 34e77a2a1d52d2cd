"""`tune`: the smallest change of some knobs that brings a measure into a range."""

import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import inf, isnan
from typing import TYPE_CHECKING, Any

import pandas as pd

from boardkit.engine import Game
from boardkit.engine.internal import in_force

from .plan import COLUMNS, SECONDS, Bots, Measure
from .progress import _bar
from .quantities import amount, matches, side_name
from .seeking import MOST_GAMES, Candidate, Quest
from .sweeping import _short, _written
from .writeup import Shown, Writeup

if TYPE_CHECKING:
    from .plots import Plot

SUMMARY = ("steps", "measure", "value", "low", "high", "matches", "fresh", "verdict")
NAMED = 4


def tune(
    game: Game,
    knobs: Mapping[str, Iterable[Any]],
    measure: str | Measure | None = None,
    target: tuple[float, float] | None = None,
    bots: Bots = "greedy",
    games: int = MOST_GAMES,
    seed: int | None = None,
    jobs: int = -1,
    *,
    rotate: bool = True,
    progress: bool = True,
    seconds: float | None = SECONDS,
) -> "Tuning":
    """Find the smallest change of these knobs that brings a measure into the target range, and
    confirm it on fresh seeds. An interrupt returns what is known so far.

    knobs: the values to try, as {"hand_size": range(2, 7)}. Any knob may also stay as it is.
    measure: a name from a report's summary, or your own function of a match's last state.
        Left out, each side's share of the wins.
    target: the lowest and highest value wanted. With no measure, within 5 points of even.
    games: the most matches that a setting gets in the search, and in each check.

    The other arguments are those of `bk.simulate`.
    """
    quest = Quest(game, knobs, measure, target, bots, games, seed, rotate, seconds)
    with _bar(None, progress) as bar:
        try:
            quest.play(jobs, bar.update)
        except KeyboardInterrupt:
            if not quest.played:
                raise
            quest.stop()
    tuning = Tuning(quest)
    for caution in tuning._cautions():
        warnings.warn(caution, stacklevel=2)
    return tuning


class Tuning(Shown):
    """What `bk.tune` returns: `game`, `summary`, `frame`, `failures`, `seed` and `plot`.

    game: the game at the setting that was confirmed, or None.
    """

    def __init__(self, quest: Quest) -> None:
        self.seed = quest.plan.seed
        self.game: Game | None = quest.answer.setting.game if quest.answer else None
        self._quest = quest

    def _keys(self, trial: Candidate) -> dict[str, Any]:
        """Its value of each knob. Of a table, only what changes."""
        taken = (*COLUMNS, *SUMMARY, "stage", "error", *self._quest.plan.measures)
        now = in_force(trial.setting.game).values
        kept = {name: "as it is" if isinstance(now[name], dict) else now[name] for name in now}
        values = kept | trial.setting.changes
        return {
            f"knobs.{name}" if name in taken else name: _short(values[name])
            for name in self._quest.knobs
        }

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each setting, the smallest change first, with its figure and `verdict`.

        A `fresh` figure is from a check on new seeds. The others steered the search.
        """

        def row(trial: Candidate) -> tuple[Any, ...]:
            name, known = (q.name, len(q.known)) if (q := trial.quantity) else (None, 0)
            figure = (name, *trial.interval, known, bool(trial.checks))
            return (*self._keys(trial).values(), trial.setting.steps, *figure, trial.verdict)

        trials = self._quest.trials
        return pd.DataFrame(map(row, trials), columns=[*self._keys(trials[0]), *SUMMARY])

    def _stacked(self, name: str) -> pd.DataFrame:
        frames = []
        for trial in self._quest.trials:
            for report in trial.reports:
                frame = getattr(report, name).copy()
                keys = self._keys(trial) | {"stage": ("search", "check")[report in trial.checks]}
                for place, (column, value) in enumerate(keys.items()):
                    frame.insert(place, column, [value] * len(frame))
                frames.append(frame)
        filled = [frame for frame in frames if len(frame)] or frames[:1] or [pd.DataFrame()]
        return pd.concat(filled, ignore_index=True)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each match: its knobs, its `stage` ("search" or "check"), and what
        `bk.simulate` records."""
        return self._stacked("frame")

    @cached_property
    def failures(self) -> pd.DataFrame:
        """A row for each match that raised an error: its knobs, seed, bots and the error."""
        return self._stacked("failures")

    @property
    def _has_plot(self) -> bool:
        return any(trial.quantity for trial in self._quest.trials)

    def plot(self) -> "Plot":
        """Each setting that was tried, against the target: a matplotlib figure."""
        from .balance_plots import tuning_plot

        quest = self._quest
        tried = [(self._name(t), t) for t in quest.trials if t.verdict != "untried"]
        plot = tuning_plot(tried, quest.goal, self._subject, self._is_rate)
        return plot.under("The search was stopped early." * (quest.stopped and not quest.answer))

    # In words.

    def _name(self, trial: Candidate) -> str:
        changes = {name: _short(value) for name, value in trial.setting.changes.items()}
        return _written(changes) or "the rules as they are"

    def _names(self, trials: list[Candidate]) -> str:
        more = f"; and {len(trials) - NAMED} more" * (len(trials) > NAMED)
        return "; ".join(map(self._name, trials[:NAMED])) + more

    @property
    def _is_rate(self) -> bool:
        return any(trial.quantity and trial.quantity.is_rate for trial in self._quest.trials)

    @property
    def _subject(self) -> str:
        measure = self._quest.goal.measure
        return f"“{measure}”" if measure else "each side's share of the wins"

    @property
    def _range(self) -> str:
        goal, scale, sign = self._quest.goal, *((100, "%") if self._is_rate else (1, ""))
        low, high = (f"{round(end * scale, 9):,.4g}{sign}" for end in (goal.low, goal.high))
        if inf in (-goal.low, goal.high):
            return f"at least {low}" if goal.high == inf else f"at most {high}"
        return f"between {low} and {high}"

    def _figure(self, trial: Candidate) -> str:
        assert trial.quantity
        figure = amount(trial.interval, trial.quantity.is_rate)
        if self._quest.goal.measure:
            return f"{self._subject} is {figure}"
        return f"{side_name(trial.variant, trial.quantity.subject)} has {figure} of the wins"

    def _answer(self) -> str:
        quest, aim = self._quest, f"{self._subject} {self._range}"
        if found := quest.answer:
            figure = f"in {found.checks[-1]._played:,} fresh matches, {self._figure(found)}"
            if not found.setting.changes:
                return f"The rules already meet the target: {figure}."
            confirmed = " that could be confirmed" * bool(quest.doubts)
            return f"The smallest change{confirmed} is {self._name(found)}: {figure}."
        if quest.stopped:
            return f"The search was stopped before any setting was confirmed to put {aim}."
        if quest.doubts:
            return f"No setting could be confirmed to put {aim}, but not all are ruled out."
        return f"None of these settings puts {aim}."

    def _cautions(self) -> list[str]:
        if not (failed := [trial for trial in self._quest.trials if trial.verdict == "failed"]):
            return self._quest.cautions
        first = self._stacked("failures").iloc[0]
        return [
            *self._quest.cautions,
            f"Matches failed, so there is no verdict on {self._names(failed)}: see .failures. "
            f"The first has seed {first['seed']}: {first['error']}",
        ]

    def _findings(self) -> list[str]:
        quest, said = self._quest, []
        measured = [t for t in quest.trials if not isnan(t.interval.value)]
        if not quest.answer and measured:
            nearest = max(measured, key=lambda trial: quest.goal.margin(trial.interval.value))
            said.append(f"The nearest was {self._name(nearest)}, where {self._figure(nearest)}.")
        elif quest.answer and quest.answer is not (now := quest.trials[0]) and now in measured:
            said.append(f"With the rules as they are, {self._figure(now)}.")
        unsure = [trial for trial in quest.doubts if trial.verdict == "unsure"]
        if blank := [trial for trial in unsure if trial not in measured]:
            said.append(f"No match gave the measure a value with {self._names(blank)}.")
        if (close := [trial for trial in unsure if trial in measured]) and not quest.stopped:
            said.append(
                f"Neither confirmed nor ruled out: {self._names(close)}. To settle that, "
                f"raise games from {quest.plan.games:,}, or widen the target."
            )
        if quest.refusals:
            said.append(f"Left out, as the game refuses them: some settings. {quest.refusals[0]}")
        return said

    def _writeup(self) -> Writeup:
        quest = self._quest
        tried = sum(trial.verdict != "untried" for trial in quest.trials)
        about = (
            f"{repr(quest.trials[0].setting.game)[1:-1]}. The target is {self._subject} "
            f"{self._range}. {matches(quest.played)} at {tried} of {len(quest.trials)} settings, "
            f"played by {' and '.join(quest.plan.bots)}; seed {self.seed}. "
            "Brackets hold 95% intervals."
        )
        return Writeup(self._answer(), [], self._cautions(), [*self._findings(), about])
