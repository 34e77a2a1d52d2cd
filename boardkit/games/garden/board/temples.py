"""The sheets of the temples and of Hades, with the dice that were rolled on them."""

from collections.abc import Iterator
from typing import Any

from boardkit import draw
from boardkit.draw import Box, Element, group, palette, text
from boardkit.engine import Scene

from ..card_words import trial_lines
from ..chapters.temples import succeeds
from ..moves import Try
from . import chances, colours, emblems
from .art import picture
from .faces import in_rows, medallion, rolled
from .from_scene import sample

PORTRAIT = 104
TRAY = 48


def _sheet(title: str, kind: str, art: Element, box: Box) -> Iterator[Element]:
    yield draw.card(title, box, colour=colours.KINDS[kind][0])
    paper = _paper(box)
    yield group(art, at=paper.cut_left(PORTRAIT)[0].centre, scale=0.88)


def _paper(box: Box) -> Box:
    return Box(box.x + 7, box.y + 29, box.width - 14, box.height - 36)


def _with_tray(scene: Scene, attempt: dict[str, Any] | None, box: Box) -> tuple[Box, list[Element]]:
    """The room that is left for a sheet, and the roll that lies under it, if there is one."""
    if not attempt:
        return box, []
    box, tray = box.cut_top(box.height - TRAY - 6)
    who, rest = tray.inset(2).cut_left(44)
    dice, verdict = rest.cut_left(rest.width - 124)
    state = sample(scene)
    assert state.attempt
    ink = colours.SHOOT if succeeds(state, state.attempt) else palette.CHALK
    return box, [
        group(emblems.hero(attempt["seat"]), at=who.centre, scale=0.75),
        *in_rows(rolled(scene, attempt["dice"], palette.PURPLE), dice),
        draw.lines_in(score(scene, attempt), verdict, size=17, fill=ink, anchor="middle"),
    ]


def score(scene: Scene, attempt: dict[str, Any]) -> list[str]:
    stars = sample(scene).stars(attempt["dice"])
    return [scene.say("board.stars", n=stars), scene.say("board.needed", n=attempt["needs"])]


def temple(scene: Scene, deity: str, attempt: dict[str, Any] | None, box: Box) -> Iterator[Element]:
    """A line for each trial. Clicking one tries it."""
    box, tray = _with_tray(scene, attempt, box)
    trials = scene.knobs.content.deity[deity].trial
    yield from _sheet(scene.say("board.temple", deity=deity), "deity", medallion(scene, deity), box)
    lines = _paper(box).cut_left(PORTRAIT)[1].rows(len(trials), gap=4)
    for (name, trial), line in zip(trials.items(), lines, strict=True):
        tried = bool(attempt and attempt["trial"] == name)
        passed = [hero["seat"] for hero in scene.view["heroes"] if name in hero["passed"]]
        words = line.inset(3)._replace(x=line.x + 8, width=line.width - 52)
        shapes = [
            draw.rect(*line, rx=6, fill=colours.HONEY if tried else colours.GRAVEL),
            draw.lines_in(trial_lines(name, trial, scene.say), words, size=16, fill=palette.INK),
            *(_passed(scene, seat, line) for seat in passed),
        ]
        move = Try(name)
        if move in scene.moves and (chance := chances.of_trial(scene, name)) is not None:
            # The mover has not passed it, so the place of their mark is free.
            _, y = _mark_place(scene.view["to_move"], line)
            shapes.append(text(chances.percent(chance), line.right - 5, y + 5, size=15, bold=True,
                               fill=colours.KINDS["deity"][0], anchor="end", fit=38))  # fmt: skip
        if scene.moves:
            yield draw.pickable(shapes, name=str(move), label=scene.describe(move), box=line)
        else:
            yield from shapes
    yield from tray


def _mark_place(seat: int, line: Box) -> tuple[float, float]:
    return line.right - 16, line.centre[1] + (seat - 0.5) * min(26, line.height / 2)


def _passed(scene: Scene, seat: int, line: Box) -> Element:
    """A hero's mark on a trial that they have passed."""
    mark = draw.tooltip(scene.say("board.passed", seat=seat))
    return group(
        mark, emblems.hero(seat), at=_mark_place(seat, line), scale=min(0.48, line.height / 100)
    )


def hades(scene: Scene, seat: int, attempt: dict[str, Any] | None, box: Box) -> Iterator[Element]:
    box, tray = _with_tray(scene, attempt, box)
    yield from _sheet(scene.say("board.hades"), "well", picture("hades", "well"), box)
    room, footer = _paper(box).cut_left(PORTRAIT)[1].cut_top(box.height - 62)
    lines = [scene.say("board.hades_challenge"), scene.say("board.hades_return")]
    yield draw.lines_in(lines, room, size=16, fill=palette.INK)
    failures = scene.say("board.failures", n=scene.view["heroes"][seat]["failures"])
    yield text(failures, footer.x, footer.y + 14, size=15, fill=palette.PURPLE, bold=True,
               fit=footer.width)  # fmt: skip
    yield from tray
