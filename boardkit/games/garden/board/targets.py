"""The squares as places to click, and the marks that invite a click."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from boardkit import draw
from boardkit.draw import Box, Element, group, path
from boardkit.engine import Scene

from ..geometry import Square
from ..moves import Passage, Place
from . import colours, hedges
from .faces import turning_tile
from .figures import figures_on
from .from_scene import decision, sample
from .gestures import MEANS, WITH_SQUARES, shears, squares_in_play
from .layout import MazeLayout
from .reach import reach, standing

BARRED = path("M-9-9 9 9M9-9-9 9", stroke=colours.BLOOD, stroke_width=5, stroke_opacity=1,
              stroke_linecap="round")  # fmt: skip


def targets(scene: Scene, layout: MazeLayout, but: Collection[Square] = ()) -> Iterator[Element]:
    """A place to click for each square `but` those, in a decision that is about squares."""
    step, squares = decision(scene)[0], [s for s in scene.knobs.grid.squares if s not in but]
    if not scene.moves or step not in WITH_SQUARES:
        return
    if step == "place":
        # Most of the garden can be built on, so these frames are kept faint.
        yield group(_sites(scene, layout, squares), stroke_opacity=0.28)
        yield draw.ghost(group(turning_tile(scene.view["drawn"]), scale=layout.scale, opacity=0.9))
    else:
        yield from _destinations(scene, layout, squares)
        yield from _cuts(scene, layout)


def label_of(scene: Scene, square: Square, *more: str) -> str:
    there = figures_on(scene).get(square, ())
    return " · ".join([square, *(figure.words for figure in there), *more])


def ring(layout: MazeLayout, square: Square) -> Box:
    """A square lights up as a ring, since a frame would look like a wall across its openings."""
    spare = max(0, layout.side - layout.least_target)
    return layout.box(square).inset(min(layout.side * 0.2, spare / 2))


def _sites(scene: Scene, layout: MazeLayout, squares: list[Square]) -> Iterator[Element]:
    """One that is empty but forbidden is crossed out."""
    allowed = squares_in_play(scene)
    barred = {m.square: m for m in scene.offers if isinstance(m, Place) and m.square not in allowed}
    for square in squares:
        refusal = sample(scene).why_not(barred[square]) if square in barred else None
        why = [refusal.text(scene.lang)] if refusal else []
        yield _site(layout, square, label_of(scene, square, *why), square in allowed, bool(why))


@lru_cache(maxsize=1024)
def _site(layout: MazeLayout, square: Square, label: str, allowed: bool, barred: bool) -> Element:
    box = layout.box(square)
    mark = group(BARRED, at=box.centre, scale=layout.scale) if barred else None
    ghost_at = box.centre if allowed else None
    return draw.pickable(mark, name=square, label=label, box=box.inset(1.5), ghost_at=ghost_at)


def _destinations(scene: Scene, layout: MazeLayout, squares: list[Square]) -> Iterator[Element]:
    routes, lit = reach(scene).routes, squares_in_play(scene)
    start = standing(sample(scene)) if routes else None
    far = [scene.say("board.out_of_reach")] if routes else []
    for square in squares:
        if square in routes:
            distance = [scene.say("board.steps_away", n=len(routes[square].moves))]
        else:
            distance = [] if square == start else far
        yield _destination(layout, square, label_of(scene, square, *distance), square in lit)


@lru_cache(maxsize=1024)
def _destination(layout: MazeLayout, square: Square, label: str, lit: bool) -> Element:
    box = layout.box(square)
    if not lit:
        return draw.pickable(name=square, label=label, box=box, radius=0)
    whole = draw.rect(*box, opacity=0)
    return draw.pickable(
        whole, name=square, label=label, box=ring(layout, square), radius=box.width
    )


def _cuts(scene: Scene, layout: MazeLayout) -> Iterator[Element]:
    """While the shears are in hand, a preview of each passage that they could cut."""
    for means in MEANS:
        sides = [m.direction for m in scene.moves if isinstance(m, Passage) and m.means == means]
        if sides:
            here = layout.plot(standing(sample(scene)))
            planks = (hedges.passage(here, side) for side in sides)
            preview = group(planks, at=layout.room[:2], scale=layout.scale, opacity=0.8)
            yield draw.shown_when(shears(means), group(preview, pointer_events="none"))
