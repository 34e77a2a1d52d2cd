"""The garden itself: ground, figures, the margins, and the marks that invite a click."""

from collections import defaultdict
from collections.abc import Iterator
from math import cos, sin, tau

from boardkit import draw
from boardkit.draw import Box, Element, group, palette, path
from boardkit.engine import Scene
from boardkit.engine.text.texts import HIDDEN

from ..geometry import Square, row_of, square_at
from ..moves import Passage, Place
from . import colours, emblems, hedges
from .faces import medallion, turning_tile, words_of
from .from_scene import decision, doomed_rows, open_sides
from .gestures import GATE, MEANS, shears
from .layout import MAZE, MazeLayout
from .reach import reach, standing

CROWDED = 0.72
"""The size of figures that share a tile."""
Contents = dict[Square, list[str]]
"""The descriptions of what stands on each square."""


def maze(scene: Scene) -> Iterator[Element]:
    layout, step = MazeLayout(scene.knobs.size), decision(scene)[0]
    yield group(_ground(scene, layout), at=(MAZE.x, MAZE.y), scale=layout.scale)
    yield from _margins(scene, layout)
    yield from _trails(scene, layout)
    contents: Contents = defaultdict(list)
    yield from _figures(scene, layout, contents)
    if scene.moves and step == "place":
        # Most of the garden can be built on, so these frames are kept faint.
        yield group(_sites(scene, layout, contents), stroke_opacity=0.28)
        yield draw.ghost(group(turning_tile(scene.view["drawn"]), scale=layout.scale, opacity=0.9))
    elif scene.moves and step in ("walk", "lead", "return"):
        yield from _destinations(scene, layout, contents)
    if scene.moves and step == "walk":
        yield from _cuts(scene, layout)


def _ground(scene: Scene, layout: MazeLayout) -> Iterator[Element]:
    view, grid = scene.view, scene.knobs.grid
    tiles, doomed = view["tiles"], doomed_rows(scene)
    yield hedges.earth(layout.plot(square) for square in grid.squares if square not in tiles)
    yield hedges.abyss([layout.plot(s) for s in grid.squares if row_of(s) in view["removed"]])
    plots = [(layout.plot(square), open_sides(sides)) for square, sides in tiles.items()]
    yield hedges.tiles(plots, lit=[layout.plot(square) for square in reach(scene).routes])
    for hedge in view["passages"]:
        one, other = hedge.split("-")
        yield hedges.passage(layout.plot(one), "east" if row_of(one) == row_of(other) else "north")
    for square in grid.fountains:
        if square in tiles:
            yield group(emblems.fountain(), at=layout.plot(square))
    for seat, square in enumerate(grid.entrances):
        if square in tiles:
            yield group(emblems.entrance(seat), at=layout.plot(square))
    if doomed:
        yield hedges.cracks([layout.plot(s) for s in grid.squares if row_of(s) in doomed])


def _margins(scene: Scene, layout: MazeLayout) -> Iterator[Element]:
    """The names of files and rows, and each hero's way out."""
    doomed, grid = doomed_rows(scene), scene.knobs.grid
    for n in range(layout.size):
        square, row = square_at(n, n), n + 1
        x, y = layout.centre(square)
        if row in doomed:
            yield draw.rect(3, y - layout.side / 2, 19, layout.side, rx=4, fill=palette.RED)
        ink = palette.CHALK if row in doomed else palette.DUST
        yield draw.text(str(row), 12.5, y + 5, fill=ink, anchor="middle", bold=True)
        if square[0] != grid.entrances[0][0]:
            yield draw.text(square[0], x, MAZE.bottom + 15, fill=palette.DUST, anchor="middle",
                            bold=True)  # fmt: skip
    for seat in (0, 1):
        yield _gate(scene, layout, seat)


def _gate(scene: Scene, layout: MazeLayout, seat: int) -> Element:
    """The tab beyond the rival's entrance, in the colour of the hero who leaves by it."""
    square, width = scene.knobs.grid.entrances[1 - seat], min(layout.side + 14, 64)
    box = Box(layout.centre(square)[0] - width / 2, MAZE.bottom if seat else 3, width, 18)
    label = scene.say("board.way_out", seat=seat)
    arrow = emblems.sign(emblems.ARROW, 0, 0, 16, palette.CHALK)
    x, y = box.centre
    shapes = [
        draw.rect(*box, rx=5, fill=palette.SEATS[seat]),
        *(group(arrow, at=(x + side * (width / 2 - 12), y), turn=180 * seat) for side in (-1, 1)),
        draw.text(square[0], x, y + 5, anchor="middle", bold=True),
    ]
    if scene.moves and decision(scene)[:2] == ["walk", seat]:
        return draw.pickable(*shapes, name=GATE, label=label, box=box)
    return group(draw.tooltip(label), *shapes)


def _things(scene: Scene) -> Iterator[tuple[Square, str, str, Element]]:
    """All that stands on tiles, the hindmost first: square, key, description and figure."""
    view = scene.view
    if view["well"]:
        name = next(iter(scene.knobs.content.well), None)
        words = words_of(scene, name) if name else scene.say("board.well")
        yield view["well"], "well", words, emblems.well()
    for square, deity in view["temples"].items():
        crest = group(medallion(scene, deity), at=(0, 4), scale=0.25)
        yield square, deity, words_of(scene, deity), group(emblems.temple(), crest, scale=1.08)
    for square in view["mysteries"]:
        yield square, f"mystery {square}", scene.say("board.mystery"), emblems.mystery()
    for square, value in view["amber"].items():
        stone = group(emblems.amber("" if value == HIDDEN else str(value)), scale=0.72)
        if square in scene.knobs.grid.fountains:
            stone = group(stone, at=(9, 9))
        yield square, f"amber {square}", scene.say("board.amber"), stone
    for name, character in view["characters"].items():
        life = group(
            emblems.sign(emblems.HEART, 0, 0, 27, palette.PAPER),
            emblems.sign(emblems.HEART, 0, 0, 22, palette.RED),
            draw.text(str(character["life"]), 0, 4, size=13, anchor="middle", bold=True),
            at=(17, 16),
        )
        figure = group(group(medallion(scene, name), scale=0.43), life)
        yield character["at"], name, words_of(scene, name), figure
    for seat, hero in enumerate(view["heroes"]):
        if hero["at"] in view["tiles"]:
            figure = group(emblems.hero(seat), scale=0.9)
            yield hero["at"], f"hero {seat}", scene.name(seat, "seat"), figure


def _figures(scene: Scene, layout: MazeLayout, contents: Contents) -> Iterator[Element]:
    """The figures, in a ring where they share a tile. Their descriptions go in `contents`."""
    things = list(_things(scene))
    for square, _, words, _ in things:
        contents[square].append(words)
    placed: dict[Square, int] = defaultdict(int)
    for square, key, words, figure in things:
        (x, y), crowd = layout.centre(square), len(contents[square])
        scale = layout.scale
        if crowd > 1:
            angle = tau * (placed[square] / crowd + 5 / 8)
            x, y = x + cos(angle) * layout.side * 0.27, y + sin(angle) * layout.side * 0.27
            scale *= CROWDED if crowd < 4 else CROWDED**2
        placed[square] += 1
        yield draw.keyed(key, draw.tooltip(words), group(figure, at=(x, y), scale=scale))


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
        at=(MAZE.x, MAZE.y),
        scale=layout.scale,
        stroke_linecap="round",
    )


def _sites(scene: Scene, layout: MazeLayout, contents: Contents) -> Iterator[Element]:
    """A place to click for each square. One that is empty but forbidden is crossed out."""
    allowed = {move.square for move in scene.moves if isinstance(move, Place)}
    barred = {m.square: m for m in scene.offers if isinstance(m, Place) and m.square not in allowed}
    state = scene.sample()
    for square in scene.knobs.grid.squares:
        box, lines, mark = layout.box(square), [square, *contents[square]], None
        if square in barred:
            lines.append(state.why_not(barred[square]).text(scene.lang))
            cross = path("M-9-9 9 9M9-9-9 9", stroke=colours.BLOOD, stroke_width=5,
                         stroke_opacity=1, stroke_linecap="round")  # fmt: skip
            mark = group(cross, at=box.centre, scale=layout.scale)
        ghost_at = box.centre if square in allowed else None
        label = " · ".join(lines)
        yield draw.pickable(mark, name=square, label=label, box=box.inset(1.5), ghost_at=ghost_at)


def _destinations(scene: Scene, layout: MazeLayout, contents: Contents) -> Iterator[Element]:
    """A place to click for each square. It lights up as a ring, since a frame would look like a
    wall across the openings."""
    routes = reach(scene).routes
    for square in scene.knobs.grid.squares:
        box, lines = layout.box(square), [square, *contents[square]]
        if square in routes:
            lines.append(scene.say("board.steps_away", n=len(routes[square].moves)))
        elif routes and square != next(iter(routes.values())).squares[0]:
            lines.append(scene.say("board.out_of_reach"))
        whole, ring = draw.rect(*box, opacity=0), box.inset(layout.side * 0.2)
        yield draw.pickable(
            whole, name=square, label=" · ".join(lines), box=ring, radius=layout.side
        )


def _cuts(scene: Scene, layout: MazeLayout) -> Iterator[Element]:
    """While the shears are in hand, a preview of each passage that they could cut."""
    here = layout.plot(standing(scene.sample()))
    for means in MEANS:
        sides = [m.direction for m in scene.moves if isinstance(m, Passage) and m.means == means]
        if sides:
            planks = (hedges.passage(here, side) for side in sides)
            preview = group(planks, at=(MAZE.x, MAZE.y), scale=layout.scale, opacity=0.8)
            yield draw.shown_when(shears(means), group(preview, pointer_events="none"))
