"""The picture of matches that people played: each group's figures, with the bots' beside them."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from .groups import Group
from .intervals import UNKNOWN
from .plots import BLUE, GREY, ORANGE, PALE, Plot, _literal, _percent, _reach, _tidy
from .quantities import Quantity
from .report import Report
from .summary_words import bots_of, rows_of

COLOURS = (BLUE, ORANGE, "#2f8a57", "#8b4fb3", "#b8375a", GREY)


def summary_plot(groups: Sequence[Group], bots: Mapping[Group, Report]) -> Plot:
    """Rates share an axis. Every other measure has units, and so an axis, of its own."""
    series: list[tuple[str, Mapping[str, Quantity], dict[str, Any]]] = []
    for group, colour, marker in zip(groups, cycle(COLOURS), cycle("osD^v")):
        style = {"fmt": marker, "color": colour, "markersize": 5.5}
        series.append((group.name, group.quantities, style))
        if group in bots:
            hollow = style | {"markerfacecolor": "white", "elinewidth": 0.8}
            series.append((f"Bots: {group.name}", bots_of(group, bots), hollow))
    labels = rows_of(groups, bots)
    is_rate = {name: q.is_rate for _, found, _ in series for name, q in found.items()}
    rates = [name for name in labels if is_rate[name]]
    panels = [rates, *([name] for name in labels if not is_rate[name])]
    row = 0.2 + 0.09 * len(series)
    plot = Plot(0.6 + row * len(labels) + 0.35 * len(panels) + 0.11 * len(series))
    grid = plot.subplots(len(panels), height_ratios=list(map(len, panels)), squeeze=False)[:, 0]
    for axes, names in zip(grid, panels, strict=True):
        places = np.arange(len(names))
        for number, (_, found, style) in enumerate(series):
            shift = 0.75 * ((number + 0.5) / len(series) - 0.5)
            shown = [found[name].interval if name in found else UNKNOWN for name in names]
            axes.errorbar([i.value for i in shown], places + shift, xerr=_reach(shown), **style)
        _tidy(axes, "With 95% intervals" * (names is rates))
        axes.set_yticks(places, [_literal(labels[name]) for name in names])
        axes.set(ylim=(len(names) - 0.5, -0.5), axisbelow=True)
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x", color=PALE)
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    grid[0].set_xlim(-0.02, 1.02)
    grid[0].xaxis.set_major_formatter(_percent())
    titles = [_literal(title) for title, _, _ in series]
    plot.legend(grid[0].containers, titles, loc="outside lower left", ncols=2, frameon=False)
    return plot
