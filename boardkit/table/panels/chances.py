"""The review's picture: each side's chances along the timeline."""

from collections.abc import Sequence
from math import ceil, floor, log10

from boardkit.draw.markup import Html, join, tag
from boardkit.draw.palette import SEATS
from boardkit.lab.readings import LISTED, Reader, Reading, mistakes_in

WIDTH, HEIGHT, LEFT, MARGIN = 320, 112, 34, 7
MOST_STRIPS = 80
"""A click on a strip of the picture goes to its step."""
MOST_BANDS = 4
"""Between the levels that are marked on the axis."""


def chart(reader: Reader, readings: Sequence[Reading], now: int | None, label: str) -> Html:
    """As far as it has been read. `now` is the step that the board shows."""
    last, scores = max(len(reader.line) - 1, 1), reader.judge.stakes.scores
    seen = [chance for reading in readings for chance in reading.chances]
    levels = round_levels(min(*scores, *seen), max(*scores, *seen)) if scores else [0, 0.5, 1]
    low, high = levels[0], levels[-1]

    def x(step: float) -> float:
        return round(LEFT + (WIDTH - LEFT - MARGIN) * step / last, 1)

    def y(chance: float) -> float:
        return round(MARGIN + (HEIGHT - 2 * MARGIN) * (high - chance) / (high - low), 1)

    def line(side: int, part: Sequence[Reading], **look: object) -> Html:
        points = " ".join(f"{x(one.step)},{y(one.chances[side])}" for one in part)
        return tag("polyline", points=points, **look)

    def figure(level: float) -> str:
        return f"{level:g}".replace("-", "−") if scores else f"{level:.0%}"

    rules = [
        [
            tag("path", d=f"M{LEFT} {y(level)}H{x(last)}", class_="bk-rule"),
            tag("text", figure(level), x=LEFT - 4, y=y(level) + 3.5),
        ]
        for level in levels
    ]
    others = [
        line(side, readings, stroke=colour_of(side), class_="bk-other")
        for side in range(len(reader.sides))
        if side != reader.side
    ]
    swings = [
        line(reader.side, readings[swing.step : swing.step + 2], class_=f"bk-by-{swing.cause}")
        for swing in reader.big_swings(readings)
    ]
    mistakes = [
        tag("circle", cx=x(step), cy=y(readings[step].chances[reader.side]), r=3.5)
        for step, _ in mistakes_in(readings)[:LISTED]
    ]
    every = ceil(last / MOST_STRIPS)
    strips = [
        tag("rect", x=x(step - every / 2), width=round(x(every) - LEFT + 0.1, 1), height=HEIGHT,
            data_act="review.goto", data_arg=step)
        for step in range(0, len(reader.line), every)
    ]  # fmt: skip
    cursor = now is not None and tag("path", d=f"M{x(now)} 0V{HEIGHT}", class_="bk-now")
    own = line(reader.side, readings, stroke=colour_of(reader.side))
    shapes = join(rules, cursor, swings, others, own, mistakes, strips)
    return tag("svg", shapes, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=label)


def round_levels(low: float, high: float) -> list[float]:
    """A few round numbers, evenly spaced, that take in both of these."""
    high = max(high, low + 1)
    unit = 10.0 ** floor(log10((high - low) / MOST_BANDS))
    gaps = (unit * times for times in (1, 2, 5, 10, 20))
    gap = next(gap for gap in gaps if ceil(high / gap) - floor(low / gap) <= MOST_BANDS)
    return [round(n * gap, 6) for n in range(floor(low / gap), ceil(high / gap) + 1)]


def colour_of(side: int) -> str:
    return SEATS[side % len(SEATS)]
