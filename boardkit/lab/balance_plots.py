"""The pictures of `impact` and `tune`: a line for each kind of move, or each setting."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from .intervals import Interval
from .plots import BLUE, GREY, INK, ORANGE, PALE, Plot, _literal, _percent, _reach, _tidy
from .quantities import amount, capital, change
from .seeking import Candidate, Goal

if TYPE_CHECKING:
    from .impacts import Worth

GREEN = "#2e7d4f"
LINE = 0.27
"""Inches for one line."""
MOST_LINES = 40
LONGEST_NAME = 44


def _chart(names: Sequence[str], title: str) -> tuple[Plot, Any]:
    plot = Plot(1.15 + LINE * max(len(names), 1))
    axes: Any = plot.subplots()
    _tidy(axes, title)
    cut = (n if len(n) <= LONGEST_NAME else f"{n[: LONGEST_NAME - 1]}…" for n in names)
    axes.set_yticks(range(len(names)), map(_literal, cut), fontsize=10)
    axes.set_ylim(max(len(names), 1) - 0.4, -0.6)
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.grid(axis="y", color=PALE, linewidth=0.6)
    axes.set_axisbelow(True)
    return plot, axes


def _point(axes: Any, place: int, interval: Interval, colour: str | None) -> None:
    """With no colour, it is hollow."""
    style = {"color": colour or GREY, "markerfacecolor": colour or "white", "capsize": 3}
    axes.errorbar(interval.value, place, xerr=np.nan_to_num(_reach([interval])), fmt="o", **style)


def _beside(axes: Any, place: int, text: str, *, strong: bool = False) -> None:
    style = {"va": "center", "fontsize": 9.5, "fontweight": "bold" if strong else None}
    axes.text(1.02, place, text, transform=axes.get_yaxis_transform(), color=INK, **style)


def impact_plot(ranking: Sequence["Worth"], is_rate: bool) -> Plot:
    title = "What each kind of move is worth (filled: shown)"
    if (count := len(ranking)) > MOST_LINES:
        kept = sorted(ranking, key=lambda w: (not w.shown, not w.played, -abs(w.interval.value)))
        ranking = [worth for worth in ranking if worth in kept[:MOST_LINES]]
        title += f": {MOST_LINES} of {count}"
    plot, axes = _chart([worth.name for worth in ranking], title)
    axes.axvline(0, color=INK, linewidth=1)
    for place, worth in enumerate(ranking):
        if worth.verdict == "no verdict":
            _beside(axes, place, "no verdict: matches failed")
        elif not worth.played:
            _beside(axes, place, "not played here" if worth.offered else "hardly comes up")
        else:
            _point(axes, place, worth.interval, {"helps": BLUE, "hurts": ORANGE}.get(worth.verdict))
            _beside(axes, place, change(worth.interval, is_rate), strong=worth.shown)
    gained = "Points of winning chance" if is_rate else "Score"
    axes.set_xlabel(f"{gained} gained by being allowed it, with 95% intervals", fontsize=9.5)
    if is_rate:
        axes.xaxis.set_major_formatter(_percent(""))
    return plot


def tuning_plot(
    tried: Sequence[tuple[str, Candidate]], goal: Goal, subject: str, is_rate: bool
) -> Plot:
    title = "The settings tried, the smallest change first"
    if (count := len(tried)) > MOST_LINES:
        kept = sorted(tried[1:], key=lambda row: -goal.margin(row[1].interval.value))
        names = [name for name, _ in [tried[0], *kept[: MOST_LINES - 1]]]
        names += [name for name, trial in tried if trial.verdict == "meets"]
        tried = [row for row in tried if row[0] in names]
        title = f"The {len(tried)} nearest of {count} settings"
    plot, axes = _chart([name for name, _ in tried], title)
    for place, (_, trial) in enumerate(tried):
        if not trial.quantity or not len(trial.quantity.known):
            _beside(axes, place, "no value" if trial.quantity else "no verdict: matches failed")
            continue
        colours = {"meets": GREEN, "too low": ORANGE, "too high": ORANGE}
        _point(axes, place, trial.interval, colours.get(trial.verdict))
        count = len(trial.quantity.known)
        said = f"{amount(trial.interval, is_rate)} in {count:,} {'fresh ' * bool(trial.checks)}"
        _beside(axes, place, f"{said}matches: {trial.verdict}", strong=trial.verdict == "meets")
    axes.update_datalim([(end, 0) for end in (goal.low, goal.high) if np.isfinite(end)])
    axes.autoscale(axis="x")
    left, right = axes.get_xlim()
    axes.axvspan(max(goal.low, left), min(goal.high, right), color=GREEN, alpha=0.13, linewidth=0)
    axes.set_xlim(left, right)
    if goal.measure is None:
        many = len(tried[0][1].variant.sides) > 2 if tried else False
        subject = f"the {'least even' if many else 'first'} side's share of the wins"
    axes.set_xlabel(_literal(f"{capital(subject)} (shaded: the target)"), fontsize=9.5)
    if is_rate:
        axes.xaxis.set_major_formatter(_percent())
    return plot
