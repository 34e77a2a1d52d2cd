"""A review's picture: each side's chances along the timeline."""

from collections.abc import Sequence

from matplotlib.ticker import MaxNLocator

from .plots import BLUE, GREY, ORANGE, PALE, Plot, _literal, _percent, _tidy
from .readings import LISTED, Reader, Reading, mistakes_in

OTHERS = (ORANGE, "#35804a", "#b83e83", "#187f86", GREY)
CAUSES = {"luck": "#bfa9ee", "choice": "#f2c14e"}
RED = "#c8402f"


def review_plot(reader: Reader, readings: Sequence[Reading], names: Sequence[str]) -> Plot:
    plot = Plot(3.3)
    axes, own = plot.subplots(), [reading.chances[reader.side] for reading in readings]
    is_scored = bool(reader.judge.stakes.scores)
    title = "Expected score" if is_scored else "Chance of winning"
    _tidy(axes, f"{title}, as seen by {names[reader.side]}")
    lines, labels = axes.plot(own, color=BLUE, lw=2.2, clip_on=False), [names[reader.side]]
    for n, side in enumerate(side for side in range(len(names)) if side != reader.side):
        chances = [reading.chances[side] for reading in readings]
        lines += axes.plot(chances, color=OTHERS[n % len(OTHERS)], lw=1, clip_on=False)
        labels.append(names[side])
    marks = {}
    for swing in reader.big_swings(readings):
        steps, colour = [swing.step, swing.step + 1], CAUSES[swing.cause]
        heights = [own[step] for step in steps]
        [marks[f"Swing by {swing.cause}"]] = axes.plot(
            steps, heights, color=colour, lw=9, solid_capstyle="round", zorder=1, clip_on=False
        )
    for step, _ in mistakes_in(readings)[:LISTED]:
        [marks["Mistake"]] = axes.plot(
            step, own[step], "o", color=RED, mec="white", ms=8, clip_on=False
        )
    axes.set(xlabel="Step", xlim=(0, len(reader.line) - 1), axisbelow=True)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y", color=PALE)
    if not is_scored:
        axes.set(ylim=(0, 1), yticks=[0, 0.25, 0.5, 0.75, 1])
        axes.yaxis.set_major_formatter(_percent())
    labels = [*map(_literal, labels), *marks]
    plot.legend([*lines, *marks.values()], labels, loc="outside right upper", frameon=False)
    return plot
