"""`sweep`: a game at every combination of some knobs' values, on the same seeds."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from math import prod
from statistics import fmean
from typing import TYPE_CHECKING, Any

import pandas as pd

from boardkit.engine import BoardkitError, Game, KnobError
from boardkit.engine.inputs.values import brief, suggest, tidy
from boardkit.engine.internal import in_force

from .plan import COLUMNS, SECONDS, Bots, Measures, Plan, check_game, inert, make_plan
from .playout import Outcomes
from .progress import carry_out
from .quantities import Quantity, cell_of, change, figure, label, listing, widest
from .report import Report
from .results import Results, matches
from .writeup import Cell, Tabulation, Writeup

if TYPE_CHECKING:
    from .plots import Plot

MAX_SETTINGS = 1000
SUMMARY = ("measure", "value", "low", "high", "matches")
SETTINGS_NAMED = 6
SETTINGS_LISTED = 24


def sweep(
    game: Game,
    knobs: Mapping[str, Iterable[Any]],
    bots: Bots = "greedy",
    games: int = 500,
    seed: int | None = None,
    jobs: int = -1,
    *,
    rotate: bool = True,
    measures: Measures = (),
    progress: bool = True,
    seconds: float | None = SECONDS,
) -> "Sweep":
    """Play `games` matches at each combination of values: `{"hand_size": range(2, 7)}`.

    The other arguments are those of `bk.simulate`.
    """
    grid = _grid(knobs)
    variants = []
    for values in product(*grid.values()):
        setting = dict(zip(grid, values, strict=True))
        try:
            variants.append(check_game(game).tweak(**setting))
        except KnobError as fault:
            raise KnobError(f"At {_written(setting)}: {fault}") from None
    axes = {name: [_short(value) for value in values] for name, values in grid.items()}
    for name, listed in axes.items():
        if len(set(listed)) < len(listed):
            raise KnobError(f"{name} lists a value twice: {brief(listed)}. Give each once.")
    plan = make_plan(variants, bots, games, seed, rotate, measures, seconds)
    return Sweep(plan, carry_out(plan, jobs, progress), axes)


def _grid(knobs: Any) -> dict[str, list[Any]]:
    if not (isinstance(knobs, Mapping) and knobs and all(isinstance(k, str) for k in knobs)):
        raise KnobError(f'Give knobs with their values, as {{"knob": [1, 2]}}, not {brief(knobs)}.')
    grid = {}
    for name, values in knobs.items():
        values = values.tolist() if hasattr(values, "tolist") else values
        listed = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
        grid[name] = list(islice(values, MAX_SETTINGS + 1)) if listed else []
        if not grid[name]:
            raise KnobError(f"Give {name} a list or range of values to try, not {brief(values)}.")
        if isinstance(values, set | frozenset):  # Their order differs from one run to the next.
            grid[name].sort(key=lambda value: (len(str(value)), str(value)))
    if prod(map(len, grid.values())) > MAX_SETTINGS:
        raise KnobError(f"That is over {MAX_SETTINGS:,} combinations. Try fewer values.")
    return grid


def _short(value: Any) -> Any:
    """A knob's value as a frame and an axis show it."""
    value = tidy(value)
    if isinstance(value, dict):
        value = _written(value)
    elif isinstance(value, list):
        value = " ".join(map(str, value))
    return inert(value) if isinstance(value, str) else value


def _written(setting: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value}" for name, value in setting.items())


def _seats(found: Mapping[str, Quantity]) -> list[Quantity]:
    return [quantity for quantity in found.values() if quantity.kind == "seat"]


class Sweep(Results):
    """What `bk.sweep` returns: `summary`, `reports`, `frame`, `failures`, `match` and `plot`."""

    def __init__(self, plan: Plan, outcomes: list[Outcomes], axes: dict[str, list[Any]]) -> None:
        super().__init__(plan, outcomes)
        self._axes = axes
        self._settings = [dict(zip(axes, v, strict=True)) for v in product(*axes.values())]

    def _keys(self, variant: int) -> Mapping[str, Any]:
        taken = (*COLUMNS, *SUMMARY, "error", "scores", *self._plan.measures)
        setting = self._settings[variant]
        return {f"knobs.{name}" if name in taken else name: setting[name] for name in setting}

    @cached_property
    def reports(self) -> dict[Any, Report]:
        """The report on each setting: `reports[3]` for one knob, `reports[3, 2]` for two."""
        keys = product(*self._axes.values())
        return {
            key if len(key) > 1 else key[0]: Report(replace(self._plan, variants=(v,)), [outcomes])
            for key, v, outcomes in zip(keys, self._plan.variants, self._outcomes, strict=True)
        }

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each setting and measure: its value and 95% interval."""
        rows = [
            (*self._settings[n].values(), name, *quantity.interval, len(quantity.known))
            for n, found in enumerate(self._quantities)
            for name, quantity in found.items()
        ]
        return pd.DataFrame(rows, columns=[*self._keys(0), *SUMMARY])

    @property
    def _headlines(self) -> list[str]:
        first_bot = [f"bot {name} wins" for name in self._plan.bots][: len(self._plan.bots) > 1]
        wins = ["seat 0 wins", *first_bot]
        scores = [name.removesuffix("wins") + "score" for name in wins]
        scored = [name for name in scores if any(name in found for found in self._quantities)]
        return list(dict.fromkeys([*scored, *wins, "turns", *self._plan.measures]))

    def plot(self, *measures: str) -> "Plot":
        """Measures, by their names in `summary`: error bars for one knob, a heat map for more."""
        from .plots import sweep_plot

        known = dict.fromkeys(name for found in self._quantities for name in found)
        for name in measures:
            if not isinstance(name, str) or name not in known:
                raise BoardkitError(f"There is no measure {brief(name)}.{suggest(name, known)}")
        panels = [[q.get(name) for q in self._quantities] for name in measures or self._headlines]
        even = [fmean(q.interval.value for q in _seats(found)) for found in self._quantities]
        return sweep_plot(self._axes, self._plan.variants, even, panels).under(self._banner)

    def _writeup(self) -> Writeup:
        title = in_force(self._plan.variants[0].game).title
        what = f"{title}. {matches(self._played)} at each of {len(self._settings)} settings"
        groups = [group for name in self._headlines for group in self._comparable(name)]
        notes = [*self._fairness(), *(self._range(group, len(groups)) for group in groups)]
        notes = [] if self._failure_count else notes
        if len(self._settings) > SETTINGS_LISTED:
            notes.append(f"The table has the first {SETTINGS_LISTED} settings, and .summary all.")
        return self._written(self._answer(groups), self._table(), what, notes)

    def _answer(self, groups: list[dict[int, Quantity]]) -> str:
        moved: dict[str, bool] = {}
        for group in groups:
            gap = widest(list(group.values()), len(groups))
            name = f"“{label(gap.before, self._plan.variants[next(iter(group))])}”"
            moved[name] = moved.get(name, False) or gap.shown
        knobs = listing(self._axes)
        if not moved:
            return f"There are no two settings of {knobs} to set against each other."
        shown, unshown = ([name for name in moved if moved[name] is it] for it in (True, False))
        if not shown:
            return f"No difference shown: luck could explain all that changes with {knobs}."
        rest = f"; no difference is shown in {listing(unshown, 'or')}" if unshown else ""
        return f"Changing {knobs} moves {listing(shown)}{rest}."

    def _table(self) -> Tabulation:
        settings = list(zip(self._quantities, self._plan.variants, strict=True))
        head = {
            name: label(found[name], variant)
            for name in self._headlines
            for found, variant in reversed(settings)
            if name in found
        }
        rows: list[list[str | Cell]] = [
            [
                *map(str, setting.values()),
                *(cell_of(found[n]) if n in found else "–" for n in head),
            ]
            for setting, found in zip(self._settings, self._quantities, strict=True)
        ]
        return Tabulation([*self._axes, *head.values()], rows[:SETTINGS_LISTED])

    def _fairness(self) -> list[str]:
        """At which settings the seat matters. Fixed bots would pass for seats, so say nothing."""
        plan = self._plan
        if len(plan.bots) > 1 and len(plan.variants[0].seatings) == 1:
            return []
        unfair = []
        for setting, found in zip(self._settings, self._quantities, strict=True):
            seats = _seats(found)
            if len(seats) > 1 and widest(seats, len(self._settings)).shown:
                unfair.append(_written(setting))
        if not unfair:
            return ["No difference shown between the seats, at any setting."]
        if len(unfair) == len(self._settings):
            return ["At every setting, some seat wins more often than another."]
        named = "; ".join(unfair[:SETTINGS_NAMED]) + "; …" * (len(unfair) > SETTINGS_NAMED)
        count = f"{len(unfair)} of the settings"
        return [f"Some seat is shown to win more often than another at {count}: {named}."]

    def _comparable(self, name: str) -> list[dict[int, Quantity]]:
        """Settings that can be set against each other. Wins fall as sides are added, of course."""
        groups: dict[int, dict[int, Quantity]] = {}
        for n, found in enumerate(self._quantities):
            if name in found and len(found[name].known):
                sides = len(self._plan.variants[n].sides) * (found[name].kind in ("seat", "bot"))
                groups.setdefault(sides, {})[n] = found[name]
        return [group for group in groups.values() if len(group) > 1]

    def _range(self, group: dict[int, Quantity], questions: int) -> str:
        gap = widest(list(group.values()), questions)
        low, high = (
            f"{figure(end)} at {_written(self._settings[n])}"
            for end in (gap.before, gap.after)
            for n in group
            if group[n] is end
        )
        name = label(gap.before, self._plan.variants[next(iter(group))])
        if not gap.values.any():
            return f"{name}: no difference shown, and none in any match."
        size = change(gap.interval(gap.among), gap.is_rate, signed=False)
        said = f"{name}: from {low} to {high}. Seed for seed, the gap is {size}"
        if gap.shown:
            return f"{said}: more than luck."
        said += ": no difference shown."
        return said + (f" It would take about {matches(gap.needed)} each." if gap.needed else "")
