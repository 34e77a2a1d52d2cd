"""Tiles: gravel between hedges. They are drawn CELL units wide, and scaled to fit the board.

A whole maze is a handful of paths. A dash of no length with round ends is a dot, so a thick dotted
line is a row of bushes, and thinner ones on top of it are their leaves.
"""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache

from boardkit import draw
from boardkit.draw import Element, palette

from . import colours

CELL = 60
HALF = CELL // 2
INSET = 6
"""From a tile's edge to the middle of its hedge."""
SPAN = CELL - 2 * INSET
Point = tuple[float, float]
Plot = tuple[Point, tuple[str, ...]]
"""A tile's centre, and the sides on which it is open."""
TOWARDS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@lru_cache(maxsize=1024)
def _walls(centre: Point, openings: tuple[str, ...]) -> str:
    """A tile's hedges, clockwise from the top left. An open side keeps a corner bush."""
    return f"M{centre[0] - SPAN / 2:g} {centre[1] - SPAN / 2:g}{_ring(openings)}"


@cache
def _ring(openings: tuple[str, ...]) -> str:
    line = ""
    for side, (across, down) in TOWARDS.items():
        x, y, length = -down, across, 1 if side in openings else SPAN - 1
        line += f"l{x * length} {y * length}m{x * (SPAN - length)} {y * (SPAN - length)}"
    return line


def squares(centres: Iterable[Point]) -> str:
    """The outline of a square round each centre."""
    return "".join(map(_square, centres))


@lru_cache(maxsize=256)
def _square(centre: Point) -> str:
    return f"M{centre[0] - HALF:g} {centre[1] - HALF:g}h{CELL}v{CELL}h-{CELL}z"


@lru_cache(maxsize=256)
def _pebbles(centre: Point) -> str:
    return f"M{centre[0] + 6:g} {centre[1] - 15:g}h0m-21 18h0m13 6h0m18-12h0m-9 19h0"


def tiles(plots: Collection[Plot], lit: Collection[Point] = ()) -> Element:
    """Any number of tiles. The sun shines on those with their centres in `lit`."""
    centres = [centre for centre, _ in plots]
    walls = "".join(_walls(*plot) for plot in plots)
    pebbles = "".join(map(_pebbles, centres))

    def bushes(colour: str, width: float, apart: float, shift: Point) -> Element:
        dots = f"0 {apart}" if apart else None
        moved = f"translate({shift[0]} {shift[1]})"
        return draw.path(
            walls, stroke=colour, stroke_width=width, stroke_dasharray=dots, transform=moved
        )

    return draw.group(
        draw.path(squares(centres), fill=colours.GRAVEL, stroke=colours.PEBBLE, stroke_width=0.8),
        draw.path(squares(lit), fill=colours.SUNLIT) if lit else None,
        draw.path(pebbles, stroke=colours.PEBBLE, stroke_width=2.4),
        bushes(colours.SHADE, 14.5, 0, (0.5, 1.2)),
        bushes(colours.HEDGE, 14, 8, (0, 0)),
        bushes(colours.LEAF, 8, 8, (-1, -1.3)),
        bushes(colours.SHOOT, 2.6, 8, (-2.2, -2.8)),
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


@lru_cache(maxsize=256)
def passage(centre: Point, side: str) -> Element:
    """A way cut through both hedges on that side of a tile, and decked with planks."""
    across, down = TOWARDS[side]
    return draw.group(
        draw.rect(-11, -16, 22, 32, fill=colours.GRAVEL),
        draw.path("M-9-11h18m0 7.3h-18m0 7.4h18m0 7.3h-18", stroke=colours.BRONZE, stroke_width=5),
        draw.path("M-11-16v32m22 0v-32", stroke=colours.WOOD, stroke_width=3),
        at=(centre[0] + across * HALF, centre[1] + down * HALF),
        turn=90 * abs(across),
    )


def earth(centres: Iterable[Point]) -> Element:
    """Squares that wait for a tile."""
    return draw.path(squares(centres), fill=colours.EARTH, stroke=colours.FURROW, stroke_width=1.5)


def cracks(centres: Collection[Point]) -> Element:
    """The ground breaking up under a row that is about to fall."""
    jags = ("l9-9 8 13 9-16-3-14m3 14 12 15 9-9 13 6", "l11 9 8-14 11 13-5 17m5-17 10-15 9 11 11-4")
    line = "".join(f"M{x - HALF:g} {y:g}{jags[n % 2]}" for n, (x, y) in enumerate(centres))
    return draw.group(
        draw.path(squares(centres), fill=palette.RED, opacity=0.3),
        draw.path(line, stroke=colours.AMBER, stroke_width=5.5),
        draw.path(line, stroke=colours.ABYSS, stroke_width=3),
        fill="none",
        stroke_linejoin="round",
    )


def abyss(centres: Collection[Point]) -> Element:
    """What is left of the squares that Zeus has taken: night, and a little falling rubble."""
    rubble = "".join(
        f"M{x - 20 + (x * 7 + y * 3) % 37:g} {y - 18 + (x * 3 + y * 5) % 31:g}l6-2 3 5-5 4-5-3z"
        for x, y in centres
    )
    return draw.group(
        draw.path(squares(centres), fill=colours.ABYSS, stroke=colours.ABYSS),
        draw.path(rubble, fill=colours.FURROW),
    )
