"""A tournament's picture: the ratings, and beside them the cross table."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..intervals import Interval
from ..plots import BLUE, INK, ORANGE, PALE, Plot, _literal, _reach, _tidy

MOST_FIGURES = 14
"""With more bots than this, the cross table has room only for colours."""
LONGEST_NAME = 24


def standings_plot(standings: Any, cross: Any, has_scores: bool) -> Plot:
    count = len(standings)
    plot = Plot(1.25 + count * (0.32 if count <= MOST_FIGURES else 0.2))
    width = min(1.7, 0.5 + 0.1 * count)
    left, right = plot.subplots(1, 2, sharey=True, width_ratios=[1, width])
    ratings = standings[["rating", "low", "high", "forfeits"]].itertuples(index=False)
    for place, (*rating, forfeits) in enumerate(ratings):
        style = {"fmt": "s", "color": ORANGE} if forfeits else {"fmt": "o", "color": BLUE}
        left.errorbar(rating[0], place, xerr=_reach([Interval(*rating)]), capsize=3, **style)
    names = [n if len(n) <= LONGEST_NAME else f"{n[: LONGEST_NAME - 1]}…" for n in standings.index]
    left.set_yticks(range(count), [_literal(f"{n}. {name}") for n, name in enumerate(names, 1)])
    left.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    left.grid(color=PALE)
    _tidy(left, "Rating, with 95% interval")
    left.set_xlabel(
        "orange square: the bot has forfeits" * bool(standings["forfeits"].any()), size=9.5
    )
    _cross_table(right, cross.to_numpy(), has_scores)
    for axes in (left, right):
        axes.tick_params(axis="y", length=0)
    return plot


def _cross_table(axes: Any, values: Any, has_scores: bool) -> None:
    count, known = len(values), values[~np.isnan(values)]
    middle, reach = 0.5, 0.5
    if has_scores and len(known):
        middle = known.mean()
        reach = np.abs(known - middle).max() or 1
    scale = {"cmap": "RdBu", "vmin": middle - 1.15 * reach, "vmax": middle + 1.15 * reach}
    axes.imshow(values, aspect="auto", **scale)
    key = " (blue: better)" if count > MOST_FIGURES else "" if has_scores else ", in %"
    _tidy(axes, f"{'Mean score' if has_scores else 'Results'} against each{key}")
    places = range(0, count, 1 + count // 30)
    axes.set_xticks(places, [place + 1 for place in places])
    axes.set_xlabel("the rival’s number", size=9.5)
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.tick_params(length=0)
    decimals = 2 if np.abs(known).max(initial=0) < 10 else 0
    for (row, column), value in np.ndenumerate(values):
        if count <= MOST_FIGURES and not np.isnan(value):
            text = (
                f"{value:z.{decimals}f}".replace("-", "−") if has_scores else f"{100 * value:.0f}"
            )
            colour = "white" if abs(value - middle) > 0.65 * reach else INK
            size = 7 if has_scores and count > 10 else 9.5
            axes.text(column, row, text, ha="center", va="center", color=colour, size=size)
