"""Along the top: the steps of set-up or of the round, the clues found, and the event clock."""

from collections.abc import Iterator
from typing import get_args

from boardkit.draw import Box, Element, circle, group, palette, path, text, text_width, tooltip

from ..state import KeeperStage, SetupStage
from . import art
from .reuse import reused
from .sight import Sight


def present_step(sight: Sight) -> str:
    state = sight.state
    if state.phase == "setup":
        number = get_args(SetupStage).index(state.stage) + 1
        return sight.label("setup", number=number, stage=state.stage)
    if state.stage:
        return sight.label("keepers_round", number=state.round, stage=state.stage)
    return sight.label("round", number=state.round)


@reused(lambda sight, box: (present_step(sight), box))
def steps(sight: Sight, box: Box) -> Element:
    return group(_arrows(sight, box))


@reused(lambda sight, box: (tuple(sight.state.clues), box))
def clues(sight: Sight, box: Box) -> Element:
    return group(_lenses(sight, box))


@reused(lambda sight, box: (sight.state.events_resolved, sight.state.time, box))
def clock(sight: Sight, box: Box) -> Element:
    return group(_fuse(sight, box))


def _arrows(sight: Sight, box: Box) -> Iterator[Element]:
    """A row of arrows, with the present one lit. Set-up's other steps show only their numbers."""
    state = sight.state
    if state.phase == "setup":
        stages = get_args(SetupStage)
        names = [
            present_step(sight) if stage == state.stage else str(n)
            for n, stage in enumerate(stages, start=1)
        ]
        colours = [art.PANEL] * len(stages)
    else:
        stages = (None, *get_args(KeeperStage))
        names = [sight.label("round", number=state.round)]
        names += [f"{n} {sight.name(stage, 'stage')}" for n, stage in enumerate(stages[1:], 1)]
        colours = [art.PANEL, *[art.WINE] * (len(stages) - 1)]
    wants = [text_width(name, 12, bold=True) + 14 for name in names]
    cells = box._replace(width=box.width - 4).shared(wants, gap=0)
    for stage, name, colour, cell in zip(stages, names, colours, cells, strict=True):
        (x, y, width, height), lit = cell, stage == state.stage
        arrow = f"M{x:.1f} {y}h{width - 2:.1f}l6 {height / 2}-6 {height / 2}H{x:.1f}"
        notch = "Z" if x == box.x else f"l6-{height / 2}Z"
        yield path(arrow + notch, fill=art.PARCHMENT if lit else colour)
        yield text(name, x + width / 2 + 3, y + 16.5, size=12, anchor="middle", bold=lit,
                   fill=palette.INK if lit else palette.DUST, fit=width - 12)  # fmt: skip


def _lenses(sight: Sight, box: Box) -> Iterator[Element]:
    chain, found, y = sight.story.clues, sight.state.clues, box.centre[1]
    words = sight.label("clues")
    yield text(words, box.x + 2, y + 4.5, size=12, fill=palette.DUST, fit=38)
    step = min(21, box.height, (box.width - 48) / len(chain))
    for index, clue in enumerate(chain):
        x = box.x + 42 + step * (index + 0.5)
        if clue.id in found:
            disc = circle(x, y, step * 0.47, fill=palette.GOLD)
            mark = art.mark("clue", x, y, step / 3)
            yield group(tooltip(sight.card("clue", clue.id)), disc, mark)
        else:
            yield circle(x, y, step * 0.42, fill=art.PANEL, stroke=art.EDGE, stroke_width=1.5)


def _tokens(sight: Sight) -> tuple[int, int]:
    """The time tokens on the next event, and how many it needs."""
    coming = sight.story.events[sight.state.events_resolved :]
    return (sight.state.time, coming[0].time) if coming else (0, 0)


def time_left(sight: Sight) -> str:
    (time, needed), left = _tokens(sight), len(sight.story.events) - sight.state.events_resolved
    return sight.label("clock", time=time, needed=needed, left=left)


def _fuse(sight: Sight, box: Box) -> Iterator[Element]:
    """A fuse that burns from one event to the next as time tokens are placed."""
    events, done, y = sight.story.events, sight.state.events_resolved, box.centre[1]
    left, (time, needed) = box.x, _tokens(sight)
    start = left + 50
    step = (box.right - start) / len(events)
    radius = min(9, step / 2.2, box.height / 2 - 0.5)
    burnt = done * step + (min(time / needed, 1) * (step - 2 * radius) if needed else -radius)
    yield group(
        tooltip(time_left(sight)),
        art.mark("time", left + 7, y, min(9, box.height / 2 - 1)),
        text(f"{time}/{needed}" if needed else "", left + 17, y + 5, bold=True, fit=29),
        path(f"M{start} {y}H{box.right - radius:.1f}", stroke=art.EDGE, stroke_width=4),
        path(f"M{start} {y}h{burnt:.1f}", stroke=art.ROSE, stroke_width=4),
    )
    for number in range(1, len(events) + 1):
        x, past = start + number * step - radius, number <= done
        fill, ink = (art.ROSE, art.NIGHT) if past else (art.PANEL, palette.CHALK)
        if number == len(events) and not past:
            face = art.mark("skull", x, y, radius * 0.7)
        else:
            face = text(str(number), x, y + 4, size=11.5, fill=ink, anchor="middle", bold=True)
        yield group(
            tooltip(sight.card("story_event", str(number))) if past else None,
            circle(x, y, radius, fill=fill, stroke=art.EDGE),
            face if radius > 6 else None,
        )
