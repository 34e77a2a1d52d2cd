"""The garden itself: the ground, the margins with their gates, and the figures."""

from collections.abc import Iterator
from functools import lru_cache

from boardkit import draw
from boardkit.draw import Box, Element, group, palette, path
from boardkit.engine import Scene

from ..geometry import Grounds, row_of, square_at
from . import emblems, hedges
from .figures import figures
from .from_scene import decision, doomed_rows, open_sides
from .gestures import GATE, MAZE_AS_A_WHOLE, RIVALS_GATE, WITH_SQUARES
from .layout import MazeLayout
from .reach import reach

LETTERED = 16
"""A gate must be so high to have writing on it."""


def maze(
    scene: Scene, layout: MazeLayout, *, live: bool = True, gliding: bool = True
) -> Iterator[Element]:
    """Nothing in it can be picked unless it is `live`."""
    live = live and bool(scene.moves)
    yield group(_ground(scene, layout), at=layout.room[:2], scale=layout.scale)
    if layout.gate_size[1] >= LETTERED:
        yield _margins(layout, tuple(doomed_rows(scene)))
    if live and decision(scene)[0] not in WITH_SQUARES:
        yield draw.pickable(name=MAZE_AS_A_WHOLE, label=scene.say("board.maze"), box=layout.room)
    for seat in (0, 1):
        yield _gate(scene, layout, seat, live)
    yield from _trails(scene, layout)
    yield from figures(scene, layout, gliding=gliding)


def _ground(scene: Scene, layout: MazeLayout) -> Iterator[Element]:
    view, grid = scene.view, scene.knobs.grid
    tiles, doomed, removed = view["tiles"], doomed_rows(scene), view["removed"]
    if bare := [layout.plot(square) for square in grid.squares if square not in tiles]:
        yield hedges.earth(bare)
    if removed:
        yield hedges.abyss([layout.plot(s) for s in grid.squares if row_of(s) in removed])
    plots = [(layout.plot(square), open_sides(sides)) for square, sides in tiles.items()]
    yield hedges.tiles(plots, lit=[layout.plot(square) for square in reach(scene).routes])
    for hedge in view["passages"]:
        one, other = hedge.split("-")
        yield hedges.passage(layout.plot(one), "east" if row_of(one) == row_of(other) else "north")
    yield from _fixtures(grid, layout, tiles)
    if doomed:
        yield hedges.cracks([layout.plot(s) for s in grid.squares if row_of(s) in doomed])


def _fixtures(grid: Grounds, layout: MazeLayout, tiles: dict[str, str]) -> Iterator[Element]:
    for square in grid.fountains:
        if square in tiles:
            yield emblems.put(emblems.fountain(), layout.plot(square))
    numbered = emblems.ENTRANCE_TYPE * layout.scale >= layout.least_type
    for seat, square in enumerate(grid.entrances):
        if square in tiles:
            yield emblems.put(emblems.entrance(seat, numbered), layout.plot(square))


@lru_cache(maxsize=64)
def _margins(layout: MazeLayout, doomed: tuple[int, ...]) -> Element:
    """The names of the rows, and of the files. The lower gate has its own."""
    shapes, left = [], layout.room.x - 21
    for n in range(layout.size):
        square, row = square_at(n, n), n + 1
        x, y = layout.centre(square)
        if row in doomed:
            top = y - layout.side / 2
            shapes.append(draw.rect(left, top, 19, layout.side, rx=4, fill=palette.RED))
        ink = palette.CHALK if row in doomed else palette.DUST
        shapes.append(draw.text(str(row), left + 9.5, y + 5, fill=ink))
        if n != layout.size // 2:
            shapes.append(draw.text(square[0], x, layout.room.bottom + 13, fill=palette.DUST))
    return group(shapes, text_anchor="middle", font_weight="bold")


def _gate(scene: Scene, layout: MazeLayout, seat: int, live: bool) -> Element:
    """The tab beyond the rival's entrance, in the colour of the hero who leaves by it."""
    square = scene.knobs.grid.entrances[1 - seat]
    box, label = layout.gate(square), scene.say("board.way_out", seat=seat)
    shapes = _gate_art(box, seat, square[0], scene.say("board.exit"))
    if live:
        name = GATE if decision(scene)[1] == seat else RIVALS_GATE
        return draw.pickable(shapes, name=name, label=label, box=box)
    return group(draw.tooltip(label), shapes)


@lru_cache(maxsize=64)
def _gate_art(box: Box, seat: int, file: str, word: str) -> tuple[Element, ...]:
    x, y = box.centre
    tab = draw.rect(*box, rx=min(5, box.height / 3), fill=palette.SEATS[seat])
    arrow = emblems.sign(emblems.ARROW, 0, 0, 16, palette.CHALK)
    if box.height < LETTERED:
        return (tab,)
    if box.height < 2 * LETTERED:
        arrows = (group(arrow, at=(x + across, y), turn=180 * seat) for across in (-20, 20))
        return tab, *arrows, draw.text(file, x, y + 5, anchor="middle", bold=True)
    outwards = 15 if seat else -15
    return (
        tab,
        group(arrow, at=(x, y + outwards), turn=180 * seat),
        draw.text(word, x, y + 4, size=12, anchor="middle", bold=True),
        draw.text(file, x, y + 4 - outwards, anchor="middle", bold=True),
    )


def _trails(scene: Scene, layout: MazeLayout) -> Iterator[Element]:
    """The way that a click would take to each tile in reach."""
    routes = reach(scene).routes
    if not routes:
        return
    legs = "".join(
        "M{:g} {:g}L{:g} {:g}".format(*layout.plot(route.squares[-2]), *layout.plot(square))
        for square, route in routes.items()
    )
    ends = "".join("M{:g} {:g}h0".format(*layout.plot(square)) for square in routes)
    colour = palette.SEATS[decision(scene)[1]]
    yield group(
        path(legs, stroke=colour, stroke_width=5, stroke_dasharray="0 10"),
        path(ends, stroke=colour, stroke_width=15),
        at=layout.room[:2],
        scale=layout.scale,
        stroke_linecap="round",
    )
