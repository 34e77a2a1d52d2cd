"""The lab's pictures. Each paints its own white page, so it suits light and dark notebooks."""

import io
from collections.abc import Mapping, Sequence
from itertools import product
from math import ceil
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .intervals import UNKNOWN, Interval
from .plan import Variant
from .quantities import SCORES, Gap, Quantity, amount, change, figures, label
from .verdicts import in_order

BLUE, ORANGE, GREY, PALE, INK = "#2a6fc2", "#c2640f", "#6b7380", "#dfe3e8", "#22252b"
WIDTH = 9.0
"""Inches. At `DPI` this fills a notebook's cell on a projector."""
DPI = 92
ROW = 0.3
"""Inches for one bar."""


class Plot(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def __init__(self, height: float) -> None:
        super().__init__((WIDTH, height), DPI, facecolor="white")
        self.set_layout_engine("constrained", w_pad=0.1, h_pad=0.06)

    def under(self, banner: str) -> "Plot":
        """With a caution across its top, if there is one."""
        if banner:
            self.set_figheight(self.get_figheight() + 0.35)
            self.suptitle(_literal(banner), x=0.01, ha="left", fontweight="bold", color=ORANGE)
        return self

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=1.5 * self.dpi)
        return picture.getvalue(), {"width": round(self.get_figwidth() * self.dpi)}


def _literal(text: object) -> str:
    """Matplotlib reads what stands between dollar signs as a formula."""
    return str(text).replace("$", r"\$")


def _percent(sign: str = "%") -> FuncFormatter:
    return FuncFormatter(lambda x, _: f"{round(100 * x, 6) + 0:g}{sign}".replace("-", "−"))


def _tidy(axes: Any, title: str = "") -> None:
    axes.set_title(_literal(title), loc="left", fontsize=11, fontweight="bold", color=INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.tick_params(color=GREY, labelsize=9.5)


def _reach(intervals: Sequence[Interval]) -> Any:
    values, lows, highs = np.array(intervals, float).reshape(-1, 3).T
    return np.maximum(0, [values - lows, highs - values])


def _bars(axes: Any, rates: Mapping[str, Interval], colours: Any, rows: int, size: float) -> None:
    """Rates from 0 to 100%, each with its interval."""
    places, values = range(len(rates)), [rate.value for rate in rates.values()]
    whiskers = {"ecolor": INK, "capsize": size / 4, "elinewidth": 1, "clip_on": False}
    reach = _reach(list(rates.values()))
    axes.barh(places, values, 0.66, xerr=reach, color=colours, error_kw=whiskers)
    axes.set_yticks(places, map(_literal, rates), fontsize=size)
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(0, 1), ylim=(rows - 0.4, -0.6), xticks=[0, 0.5, 1], axisbelow=True)
    axes.xaxis.set_major_formatter(_percent())
    axes.grid(axis="x", color=PALE)


def _histogram(axes: Any, quantity: Quantity, title: str) -> None:
    values, interval = quantity.known, quantity.interval
    _tidy(axes, title)
    bins: Any = 24
    if len(values) and (values == values.round()).all():
        step = ceil((np.ptp(values) + 1) / 40)
        step += step % 2 * (step > 1)  # Turns alternate, so bins of odd width would look ragged.
        bins = np.arange(values.min() - 0.5, values.max() + step, step)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    axes.hist(values, bins, color=BLUE, alpha=0.75)
    axes.axvline(interval.value, color=INK, linewidth=1.2)
    axes.set_xlabel(f"mean {amount(interval, False)}", fontsize=9.5)
    axes.set_ylabel("matches", fontsize=9.5)
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))


def _scores(axes: Any, scores: Sequence[Quantity], variant: Variant) -> None:
    _tidy(axes, "Score in a match, with 95% intervals")
    for place, quantity in enumerate(scores):
        interval, colour = quantity.interval, BLUE if quantity.kind == "seat_score" else ORANGE
        axes.errorbar(interval.value, place, xerr=_reach([interval]), fmt="o", color=colour)
        words = {"va": "center", "fontsize": 10, "transform": axes.get_yaxis_transform()}
        axes.text(1.02, place, amount(interval, False), **words)
    axes.set_yticks(range(len(scores)), [_literal(label(q, variant)) for q in scores], fontsize=10)
    axes.set(ylim=(len(scores) - 0.4, -0.6), axisbelow=True)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x", color=PALE)


def report_plot(variant: Variant, found: Mapping[str, Quantity], clauses: Any) -> Plot:
    listed = in_order(list(found.values()))
    rates = [q for q in listed if q.is_rate and not q.is_void]
    scores = [q for q in listed if q.kind in SCORES]
    means = [q for q in listed if not q.is_rate and q.kind not in SCORES]
    means = [q for q in means if q.kind == "own" or len(set(q.known)) > 1] or means
    counted = clauses.dropna().sort_values("share", ascending=False, kind="stable")
    lines, per_column = ceil(len(means) / 3), ceil(len(counted) / 3)
    heights = [0.65 + ROW * len(part) for part in (scores, rates) if part]
    heights += [2.0 * lines, 0.7 + 0.165 * per_column]
    plot = Plot(sum(heights))
    parts: Any = plot.subfigures(len(heights), 1, height_ratios=heights)
    *_, top, middle, bottom = parts
    if scores:
        _scores(parts[0].subplots(), scores, variant)

    axes = top.subplots()
    _tidy(axes, "Wins and endings, with 95% intervals")
    colours = [{"seat": BLUE, "bot": ORANGE}.get(q.kind, "#a9b1bc") for q in rates]
    _bars(axes, {label(q, variant): q.interval for q in rates}, colours, len(rates), 10)
    for place, quantity in enumerate(rates):
        axes.text(1.02, place, amount(quantity.interval, True), va="center", fontsize=10)

    for n, quantity in enumerate(means, 1):
        axes = middle.add_subplot(lines, ceil(len(means) / lines), n)
        _histogram(axes, quantity, label(quantity, variant))

    title = "Share of matches in which each clause fired (orange: forbidding a move counts)"
    bottom.suptitle(title, x=0.01, ha="left", fontsize=11, fontweight="bold", color=INK)
    for n, axes in enumerate(bottom.subplots(1, 3)):
        part = counted.iloc[n * per_column : (n + 1) * per_column]
        shares = {row.Index: Interval(row.share, row.low, row.high) for row in part.itertuples()}
        colours = [BLUE if sign == "events" else ORANGE for sign in part["counted"]]
        _tidy(axes)
        _bars(axes, shares, colours, max(per_column, 1), 8)
        axes.set_visible(bool(shares))
    return plot


def comparison_plot(rows: Sequence[tuple[str, Gap, Interval]]) -> Plot:
    """Rates share an axis. Every other measure has units, and so an axis, of its own."""
    rates = [row for row in rows if row[1].is_rate]
    groups = [group for group in [rates, *([r] for r in rows if not r[1].is_rate)] if group]
    sizes = [len(group) for group in groups] or [1]
    plot = Plot(0.7 + 0.36 * len(rows) + 0.34 * len(groups))
    grid = plot.subplots(len(sizes), 2, height_ratios=sizes, squeeze=False)
    for (left, right), group in zip(grid, groups, strict=False):
        places, is_rate = np.arange(len(group)), group[0][1].is_rate
        for name, shift, colour, marker in [
            ("before", -0.17, GREY, "s"),
            ("after", 0.17, BLUE, "o"),
        ]:
            both = [getattr(gap, name).interval for _, gap, _ in group]
            style = {"fmt": marker, "color": colour, "markersize": 4.5, "label": name}
            left.errorbar([i.value for i in both], places + shift, xerr=_reach(both), **style)
        for place, (_, gap, interval) in enumerate(group):
            colour, fill = (ORANGE, ORANGE) if gap.shown else (GREY, "white")
            style = {"fmt": "D", "color": colour, "markerfacecolor": fill, "capsize": 3}
            right.errorbar(interval.value, place, xerr=_reach([interval]), **style)
            words = {"va": "center", "fontsize": 9.5, "fontweight": "bold" if gap.shown else None}
            at = right.get_yaxis_transform()
            right.text(1.03, place, change(interval, is_rate), transform=at, **words)
        ends = np.nan_to_num(np.abs([interval for _, _, interval in group]))
        limit = 1.15 * ends.max() or (0.01 if is_rate else 1)
        right.axvline(0, color=INK, linewidth=1)
        right.set(xlim=(-limit, limit), yticks=[])
        left.set_yticks(places, [_literal(name) for name, _, _ in group])
        for axes in (left, right):
            _tidy(axes)
            axes.set_ylim(len(group) - 0.5, -0.5)
            axes.spines["left"].set_visible(False)
            axes.tick_params(axis="y", length=0)
            axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            if is_rate:
                axes.xaxis.set_major_formatter(_percent("%" * (axes is left)))
    _tidy(grid[0, 0], "With 95% intervals")
    _tidy(grid[0, 1], "Difference (filled: shown)")
    plot.legend(
        *grid[0, 0].get_legend_handles_labels(), loc="outside lower left", ncols=2, frameon=False
    )
    return plot


def sweep_plot(
    knobs: Mapping[str, list[Any]],
    variants: Sequence[Variant],
    even: list[float],
    panels: Sequence[Sequence[Quantity | None]],
) -> Plot:
    """A panel for each measure. The first knob runs across, and any others down.

    even: at each setting, how often a side would win if all sides won equally often.
    """
    (across, columns), *others = knobs.items()
    rows = [", ".join(map(str, values)) for values in product(*(v for _, v in others))]
    abreast = min(len(panels), 1 if others and len(columns) > 4 else 2)
    lines = ceil(len(panels) / abreast)
    plot = Plot(lines * (0.95 + 0.55 * len(rows) if others else 2.9))
    for n, panel in enumerate(panels, 1):
        axes: Any = plot.add_subplot(lines, abreast, n)
        quantity, variant = next((q, v) for q, v in zip(panel, variants, strict=True) if q)
        found = [q.interval if q else UNKNOWN for q in panel]
        fair = even if quantity.kind in ("seat", "bot") else None
        if others:
            _heat_map(axes, found, fair, quantity.is_rate, len(columns))
            axes.set_yticks(range(len(rows)), map(_literal, rows))
            axes.set_ylabel(", ".join(name for name, _ in others))
        else:
            _error_bars(axes, found, fair, quantity.is_rate)
        _tidy(axes, label(quantity, variant))
        slant = {"rotation": 20, "ha": "right"} if len(str(columns)) > 60 else {}
        axes.set_xticks(range(len(columns)), map(_literal, columns), **slant)
        axes.set_xlabel(across)
    return plot


def _error_bars(axes: Any, found: list[Interval], fair: list[float] | None, is_rate: bool) -> None:
    places = np.arange(len(found))
    axes.errorbar(places, [i.value for i in found], _reach(found), fmt="o", color=BLUE, capsize=4)
    if fair:
        edges, style = np.arange(len(found) + 1) - 0.5, {"color": GREY, "linestyle": "--"}
        axes.stairs(fair, edges, baseline=None, label="even share", **style)
        axes.legend(frameon=False, fontsize=9)
    axes.set_xlim(-0.5, len(found) - 0.5)
    axes.grid(axis="y", color=PALE)
    if is_rate:
        axes.yaxis.set_major_formatter(_percent())


def _heat_map(
    axes: Any, found: list[Interval], fair: list[float] | None, is_rate: bool, columns: int
) -> None:
    """Wins are coloured by their distance from an even share. The scale spans at least three
    intervals' widths, so that luck alone stays pale."""
    values, lows, highs = np.array(found, float).T
    noise = float(np.nan_to_num(highs - lows).mean()) or 1e-9
    if fair:
        values = values - fair
        limit = max(np.nan_to_num(np.abs(values)).max(), 1.5 * noise)
        scale = {"cmap": "RdBu", "vmin": -limit, "vmax": limit}
    else:
        known = values[~np.isnan(values)]
        low, high = (known.min(), known.max()) if len(known) else (0, 0)
        span = max(high - low, 3 * noise)
        low, span = (max(0, min(low, 1 - span)), min(span, 1)) if is_rate else (low, span)
        scale = {"cmap": "Blues", "vmin": low, "vmax": low + span}
    image = axes.imshow(values.reshape(columns, -1).T, aspect="auto", origin="lower", **scale)
    bar = axes.figure.colorbar(image, ax=axes, pad=0.02, aspect=12, ticks=MaxNLocator(4))
    bar.outline.set_visible(False)
    bar.ax.tick_params(labelsize=9)
    if is_rate:
        bar.formatter = _percent("" if fair else "%")
    if fair:
        bar.set_label("points over even", fontsize=9)
    for n, (interval, value) in enumerate(zip(found, values, strict=True)):
        if np.isnan(value) or columns > 12:
            continue
        x, y = divmod(n, len(found) // columns)
        middle, low, high = figures(interval, is_rate)
        dark = np.dot(image.cmap(image.norm(value))[:3], [0.3, 0.6, 0.1]) < 0.52
        style = {"ha": "center", "color": "white" if dark else INK}
        axes.text(x, y, middle + "%" * is_rate, va="bottom", fontsize=10.5, **style)
        axes.text(x, y - 0.05, f"{low}–{high}", va="top", fontsize=8, **style)
