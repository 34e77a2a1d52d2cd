"""The printed part of the floor plan: floors, white lines, walls and doors."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from boardkit.draw import Box, Element, group, palette, path, text
from boardkit.draw.svg import Children

from ..floorplan import FloorPlan, Space, coordinates, space_at
from ..story import Story
from . import art
from .layout import SPACE_HEIGHT, SPACE_WIDTH
from .reuse import Same

MARGIN = 12
"""Room for the columns' letters and the rows' numbers."""
LARGEST_SCALE = 1.5
WALL, STONE, DOOR = "#0b0c12", "#8d8372", "#c97f3d"

# Each pattern covers one space, from its top left corner.
PLANKS = "m0 10h57m-57 10h57m-57 10h57m-57 10h57m-38-40v10m20 0v10m-28 0v10m34 0v10m-19 0v10"
FLAGS = "m0 17h57m-57 16h57m-38-33v17m19-17v17m-28 0v16m19-16v16m19-16v16m-29 0v17m19-17v17"
LOZENGES = "m0 0l57 50m0-50l-57 50m0-25l28.5-25 28.5 25-28.5 25z"
GRASS = "m10 16l2 5 3-6m22-5l2 5 3-6m-20 28l2 5 3-6m17-3l2 5 3-6"
FLOORS = {
    "hall": ("#7a3b3b", LOZENGES),
    "gallery": ("#3c5f66", LOZENGES),
    "library": ("#6b4a2c", PLANKS),
    "study": ("#3f6048", PLANKS),
    "tower": ("#4b5075", FLAGS),
    "dining": ("#6e4260", PLANKS),
    "cellar": ("#505058", FLAGS),
    "kitchen": ("#6f6440", FLAGS),
    "workshop": ("#75503a", PLANKS),
    "parlour": ("#445a7d", PLANKS),
    "jetty": ("#3a5a78", PLANKS),
    "cloister": ("#5f5c55", FLAGS),
    "larder": ("#75603a", PLANKS),
    "orchard": ("#3d6140", GRASS),
    "archive": ("#6b4a2c", PLANKS),
    "nave": ("#5a4672", LOZENGES),
    "belfry": ("#3c5f66", PLANKS),
    "vestry": ("#7a3b3b", PLANKS),
    "crypt": ("#434b5e", FLAGS),
}
"""A room with any other id takes these floors in turn."""

SIDES = {(1, 0): (1, 0, "v"), (0, 1): (0, 1, "h"), (-1, 0): (0, 0, "v"), (0, -1): (0, 0, "h")}
"""For each neighbour's direction, the corner at which the side starts and the way it runs."""


@cache
def box_of(space: Space) -> Box:
    column, row = coordinates(space)
    return Box(column * SPACE_WIDTH, row * SPACE_HEIGHT, SPACE_WIDTH, SPACE_HEIGHT)


class Print(NamedTuple):
    """What lies under the lanterns' light, and what lies over it."""

    floors: Element
    walls: Element


@lru_cache(maxsize=16)
def printed(same: Same, least_text: float) -> Print:
    story: Story = same.thing
    over = group(walls(story.plan), rulers(story.plan, max(10, least_text)))
    return Print(group(floors(story), _inlays(story)), over)


def _size(plan: FloorPlan) -> tuple[float, float]:
    return plan.columns * SPACE_WIDTH + MARGIN + 4, plan.rows * SPACE_HEIGHT + MARGIN + 4


def scale_of(plan: FloorPlan, box: Box) -> float:
    width, height = _size(plan)
    return min(box.width / width, box.height / height, LARGEST_SCALE)


def fitted(plan: FloorPlan, box: Box, *layers: Children) -> Element:
    """Layers that are drawn in the plan's own units, scaled and centred in a box."""
    (width, height), scale, (x, y) = _size(plan), scale_of(plan, box), box.centre
    corner = (x + (MARGIN - width / 2) * scale, y + (MARGIN - height / 2) * scale)
    return group(*layers, at=corner, scale=scale)


def outline(spaces: Iterable[Space]) -> str:
    square = f"h{SPACE_WIDTH}v{SPACE_HEIGHT}h-{SPACE_WIDTH}z"
    return "".join(f"M{box.x} {box.y}{square}" for box in map(box_of, spaces))


def floors(story: Story) -> Iterator[Element]:
    spare = list(FLOORS.values())
    for index, (room, spaces) in enumerate(story.plan.spaces_of.items()):
        colour, pattern = FLOORS.get(room, spare[index % len(spare)])
        yield path(outline(spaces), fill=colour)
        grain = "".join(f"M{box.x} {box.y}{pattern}" for box in map(box_of, spaces))
        yield path(grain, fill="none", stroke=art.NIGHT, opacity=0.2)


def _inlays(story: Story) -> Iterator[Element]:
    """Each room's emblem, in the middle of its first square of four spaces, and the lairs."""
    for room, spaces in story.plan.spaces_of.items():
        for column, row in map(coordinates, spaces if art.has_picture("room", room) else ()):
            square = {space_at(column + x, row + y) for x in (0, 1) for y in (0, 1)}
            if square.issubset(spaces):
                box = box_of(space_at(column, row))
                yield art.placed(art.picture("room", room), box.right, box.bottom + 2, 30, 0.25)
                break
    for lair in story.keeper.lairs:
        x, y = box_of(lair).centre
        yield art.mark("lair", x, y + 5, 15, opacity=0.55)


def _sides(plan: FloorPlan) -> dict[tuple[int, int, str], str]:
    """Every side of every space, once: where it starts, the way it runs, and its border."""
    found: dict[tuple[int, int, str], str] = {}
    for space, borders in plan.borders.items():
        column, row = coordinates(space)
        for (east, south), (x, y, way) in SIDES.items():
            beyond = space_at(column + east, row + south) if column + east >= 0 else ""
            start = ((column + x) * SPACE_WIDTH, (row + y) * SPACE_HEIGHT)
            found[(*start, way)] = borders.get(beyond, "wall")
    return found


def doors(middles: Iterable[tuple[float, float, str]], *, sealed: bool) -> list[Element]:
    """Doors, each given by its middle and the way that its wall runs."""
    leaves = bars = ""
    for x, y, way in middles:
        leaves += f"M{x} {y}" + ("m-13-4.5h26v9h-26z" if way == "h" else "m-4.5-13h9v26h-9z")
        cross = "m-9-5l18 10m0-10l-18 10" if way == "h" else "m-5-9l10 18m0-18l-10 18"
        bars += f"M{x} {y}{cross}"
    if sealed:
        return [path(leaves, fill=WALL, stroke=STONE), path(bars, stroke=art.ROSE, stroke_width=3)]
    return [path(leaves, fill=DOOR, stroke=WALL, stroke_width=1.5)]


def walls(plan: FloorPlan) -> Iterator[Element]:
    lines = solid = ""
    middles: dict[str, list[tuple[float, float, str]]] = defaultdict(list)
    for (x, y, way), border in _sides(plan).items():
        side = f"M{x} {y}{way}{SPACE_WIDTH if way == 'h' else SPACE_HEIGHT}"
        if border == "line":
            lines += side
        else:
            solid += side
        east, south = (SPACE_WIDTH / 2, 0.0) if way == "h" else (0.0, SPACE_HEIGHT / 2)
        middles[border].append((x + east, y + south, way))
    yield path(lines, stroke="#fff", stroke_width=1.2, opacity=0.7)
    yield path(solid, stroke=art.NIGHT, stroke_width=15, opacity=0.25)
    yield path(solid, stroke=STONE, stroke_width=7.5, stroke_linecap="square")
    yield path(solid, stroke=WALL, stroke_width=5, stroke_linecap="square")
    yield from doors(middles["door"], sealed=False)
    yield from doors(middles["sealed"], sealed=True)
    yield from _open_corners(plan)


def open_corner(slope: int = 1) -> Element:
    """The gap where a map declares two spaces adjacent, about the corner that they share."""
    return group(
        path("M-5 0H5", stroke=art.NIGHT, stroke_width=11),
        path("M-10 0H10M-6-4-10 0-6 4M6-4 10 0 6 4", fill="none", stroke="#fff", stroke_width=2),
        turn=45 * slope,
    )


def _open_corners(plan: FloorPlan) -> Iterator[Element]:
    for space, borders in plan.borders.items():
        for other, border in borders.items():
            left, right = box_of(space), box_of(other)
            if border == "corner" and left.x < right.x:
                slope = 1 if left.y < right.y else -1
                yield group(open_corner(slope), at=(right.x, max(left.y, right.y)))


def rulers(plan: FloorPlan, size: float) -> Iterator[Element]:
    """The letters and numbers by which moves and the log name spaces."""
    for column in range(plan.columns):
        x, letter = (column + 0.5) * SPACE_WIDTH, space_at(column, 0)[0]
        yield text(
            letter, x, -6 if size <= 10 else -4, size=size, fill=palette.DUST, anchor="middle"
        )
    for row in range(plan.rows):
        y = (row + 0.5) * SPACE_HEIGHT + 4
        yield text(str(row + 1), -9, y, size=size, fill=palette.DUST, anchor="middle")
