"""The board of a game that has no drawing code: a mat for each seat, the table, and a tray."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import cards, grids, palette
from .blocks import Block, column, flow, framed, label
from .box import Box
from .clicks import pickable
from .fields import Dice, Grid, Hand, Pile, Track
from .plain import headed, plain
from .sight import KitSight
from .spots import Laid, mat_name
from .svg import SIZES, Element, canvas, group, rect
from .tray import BUTTON, EDGE, HEADING, Menus, height_of, tray

MARGIN, PADDING, GAP = 8, 8, 6
TRAY = HEADING + BUTTON + 2 * EDGE
"""The tray keeps this room while it is empty, so that nothing jumps when the turn passes."""
LEAST_CELL, USUAL_CELL, LARGEST_CELL = 20, 36, 124
SIDE = 250
"""The least width of what lies beside a grid."""


class Fit(NamedTuple):
    """A way to size things: the scale of the whole, and the viewer's own cards and all others."""

    scale: float
    own: tuple[int, int] = cards.LARGE
    other: tuple[int, int] = cards.SMALL


SNUG = Fit(1, cards.SMALL, cards.TINY)
FITS = {
    "wide": (
        *map(Fit, (1.6, 1.45, 1.3, 1.15, 1)),
        SNUG,
        *(SNUG._replace(scale=s) for s in (0.9, 0.8)),
    ),
    "tall": (*map(Fit, (1.3, 1.15, 1)), Fit(1, other=cards.TINY), SNUG),
}
"""The first at which everything fits is used. If none does, the board grows taller."""


def kit_board(sight: KitSight, menus: Menus) -> Element:
    wide, high = SIZES[sight.layout]
    below = max(TRAY, height_of(menus[()], wide) if menus else 0)
    room = Box(MARGIN, MARGIN, wide - 2 * MARGIN, high - below - 2 * MARGIN)
    main = next(
        (one for one in sight.laid if isinstance(one.kind, Grid) and one.seat is None), None
    )
    for fit in FITS[sight.layout]:
        if main is None:
            whole = _without_grid(sight, fit, room)
        elif fit.scale > (1.15 if sight.layout == "tall" else 1.3):
            continue
        else:
            whole = (_above_grid if sight.layout == "tall" else _beside_grid)(
                sight, fit, room, main
            )
        if whole.height <= room.height + 0.01:
            break
    height = high + max(0, round(whole.height - room.height))
    return canvas(
        wide,
        height,
        group(whole.shape, at=(MARGIN, MARGIN + max(0, room.height - whole.height) / 2)),
        tray(menus, Box(0, height - below, wide, below)),
        fill=palette.TABLE,
        aria_label=f"{sight.title}. {sight.status}",
    )


def _scaled(block: Block, scale: float) -> Block:
    return Block(group(block.shape, scale=scale), block.width * scale, block.height * scale)


def _centred(block: Block, width: float, height: float = 0) -> Block:
    height = max(height, block.height)
    at = (width - block.width) / 2, (height - block.height) / 2
    return Block(group(block.shape, at=at), width, height)


def _nearest(sight: KitSight) -> int | None:
    """Where seats hold cards, the viewer sits at the bottom, and the others across the table."""
    viewer = sight.view["viewer"]
    if not any(isinstance(one.kind, Hand) and one.seat is not None for one in sight.laid):
        return None
    return viewer if isinstance(viewer, int) else 0


def _rows(sight: KitSight, fit: Fit, width: float, main: Laid | None = None) -> list[list[Block]]:
    """What lies across the table, on it, and in front of the viewer. Any of them may be missing."""
    nearest, count = _nearest(sight), len(sight.names)
    far = [*range(count)] if nearest is None else [(nearest + n) % count for n in range(1, count)]
    shared = [one for one in sight.laid if one.seat is None and one is not main]
    across = [_mats(sight, fit, far, width)] if far else []
    if nearest is None:
        return [across, [_table(sight, fit, shared, width)] if shared else [], []]
    if shared and width > 480 and not any(isinstance(one.kind, Track) for one in shared):
        narrow = min(width * 0.45, _fields(sight, fit, shared, width * 0.45).width + 2 * PADDING)
        own = _mats(sight, fit, [nearest], width - narrow - GAP)
        table = _table(sight, fit, shared, narrow, own.height)
        own = _mats(sight, fit, [nearest], own.width, table.height)
        return [across, [], [flow([own, table], width, GAP)]]
    middle = [_table(sight, fit, shared, width)] if shared else []
    return [across, middle, [_mats(sight, fit, [nearest], width)]]


def _without_grid(sight: KitSight, fit: Fit, room: Box) -> Block:
    rows = _rows(sight, fit, room.width / fit.scale)
    return _scaled(column([block for row in rows for block in row], GAP), fit.scale)


def _cell_side(sight: KitSight, grid: Laid, width: float, height: float) -> float:
    left, top = grids.axes(sight, grid)
    across = (width - left) / len(grid.rows[0])
    least = USUAL_CELL if sight.layout == "tall" else LEAST_CELL
    return min(across, max((height - top) / len(grid.rows), least), LARGEST_CELL)


def _beside_grid(sight: KitSight, fit: Fit, room: Box, main: Laid) -> Block:
    grid = grids.grid(sight, main, _cell_side(sight, main, room.width - SIDE, room.height))
    width = room.width - grid.width - 2 * MARGIN
    is_bare = all(one is main for one in sight.laid)
    rows = _rows(sight, fit, (min(width, SIDE) if is_bare else width) / fit.scale, main)
    side = _scaled(column([block for row in rows for block in row], GAP), fit.scale)
    high = max(grid.height, side.height)
    both = [_centred(block, block.width, high) for block in (grid, side)]
    return _centred(flow(both, room.width + 1, 2 * MARGIN), room.width)


def _above_grid(sight: KitSight, fit: Fit, room: Box, main: Laid) -> Block:
    across, middle, own = (
        [_scaled(block, fit.scale) for block in row]
        for row in _rows(sight, fit, room.width / fit.scale, main)
    )
    left = room.height - sum(block.height + GAP for block in (*across, *middle, *own))
    grid = grids.grid(sight, main, _cell_side(sight, main, room.width, left))
    return column([*across, _centred(grid, room.width), *middle, *own], GAP)


def _table(sight: KitSight, fit: Fit, laid: list[Laid], width: float, height: float = 0) -> Block:
    inner = width - 2 * PADDING
    body = _centred(_fields(sight, fit, laid, inner), inner, height - 2 * PADDING)
    return framed(body, PADDING, PADDING, "none", palette.EDGE)


def _mats(sight: KitSight, fit: Fit, seats: list[int], width: float, height: float = 0) -> Block:
    """Mats of one size, in as few rows as leave each some width."""
    has_grids = any(isinstance(one.kind, Grid) and one.seat is not None for one in sight.laid)
    most = 1 if has_grids and sight.layout == "tall" else max(1, int((width + GAP) // 112))
    across = -(-len(seats) // -(-len(seats) // most))
    each = (width + GAP) / across - GAP
    bodies = [column(list(_on_mat(sight, fit, seat, each - 2 * PADDING)), GAP) for seat in seats]
    high = max(height, USUAL_CELL, *(body.height + 2 * PADDING for body in bodies))
    mats = [_mat(sight, *pair, each, high) for pair in zip(seats, bodies, strict=True)]
    return flow(mats, width, GAP)


def _is_lit(sight: KitSight, seat: int) -> bool:
    result = sight.view["result"]
    return bool(seat in result["winners"] if result else seat == sight.view["to_move"])


def _on_mat(sight: KitSight, fit: Fit, seat: int, width: float) -> Iterator[Block]:
    """The name is marked while its seat is to move, and once it has won."""
    result = sight.view["result"]
    mark = ("★ " if result else "► ") * _is_lit(sight, seat)
    name = label(mark + sight.names[seat], 14, palette.CHALK, width - 12, bold=True)
    plate = [framed(name, 6, 3, grids.seat_colour(sight, seat))]
    if result and "scores" in result:
        score = f"{result['scores'][seat]:+g}".replace("-", "−").removeprefix(
            "+" if min(result["scores"]) >= 0 else ""
        )
        plate.append(framed(label(score, 14, palette.INK, width, bold=True), 6, 3, palette.GOLD))
    if sight.numbers and not sight.names[seat].endswith(f" {seat}"):
        plate.append(framed(label(sight.numbers[seat], 11, palette.DUST, width), 0, 4, "none"))
    yield flow(plate, width, GAP, 0)
    if own := [one for one in sight.laid if one.seat == seat]:
        yield _fields(sight, fit, own, width)


def _mat(sight: KitSight, seat: int, body: Block, width: float, height: float) -> Block:
    """A click on what lies on the mat counts for the mat, if it means nothing by itself."""
    is_lit, name = _is_lit(sight, seat), mat_name(seat)
    edge = palette.CHALK if is_lit else palette.EDGE
    mat = rect(0, 0, width, height, rx=8, fill=palette.PANEL, stroke=edge, stroke_width=1 + is_lit)
    if name in sight.clicked:
        mat = pickable(mat, name=name, label=sight.names[seat], box=(0, 0, width, height), radius=8)
    things = group(body.shape, at=(PADDING, PADDING), data_lies_on=name)
    return Block(group(mat, things), width, height)


def _fields(sight: KitSight, fit: Fit, laid: Sequence[Laid], width: float) -> Block:
    """Each under its name."""
    named = [headed(sight.heading(one.name), _field(sight, fit, one, width), width) for one in laid]
    return flow(named, width, 12, GAP)


def _field(sight: KitSight, fit: Fit, laid: Laid, width: float) -> Block:
    is_near = laid.seat is not None and laid.seat == _nearest(sight)
    match laid.kind:
        case Hand():
            return cards.hand(sight, laid, width, fit.own if is_near else fit.other)
        case Pile():
            return cards.piles(sight, laid, width, fit.other)
        case Dice():
            return cards.dice(sight, laid, width)
        case Track():
            return grids.track(sight, laid, width)
        case Grid():
            across = (width - grids.axes(sight, laid)[0]) / len(laid.rows[0])
            return grids.grid(sight, laid, min(across, USUAL_CELL))
    return plain(laid.value, width)
