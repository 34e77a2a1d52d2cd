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
from .text import text_width
from .tokens import seat_colour
from .tray import BUTTON, EDGE, HEADING, Menus, height_of, tray

MARGIN, PADDING, GAP = 8, 8, 6
PROMPT = HEADING + 2 * EDGE
TRAY = PROMPT + BUTTON
"""The tray keeps this room while it is empty, so that nothing jumps when the turn passes. In a game
that has no buttons, it only needs the room for a prompt."""
LEAST_CELL, USUAL_CELL, ROOMY_CELL, LARGEST_CELL = 20, 36, 56, 124
"""On a phone, everything else gives way until the grid's cells are roomy."""
TALLY = 92
"""The width of a track's bars beside a grid on a phone."""
SIDE = 250
"""The least width of what lies beside a grid."""


class Fit(NamedTuple):
    """A way to size things: the scale of the whole, and the viewer's own cards and all others.

    is_low: a seat's name stands beside its things, if that makes the mat lower.
    """

    scale: float
    own: tuple[int, int] = cards.LARGE
    other: tuple[int, int] = cards.SMALL
    is_low: bool = False


SNUG = Fit(1, cards.SMALL, cards.TINY)
FITS = {
    "wide": (
        *map(Fit, (1.6, 1.45, 1.3, 1.15, 1)),
        SNUG,
        *(SNUG._replace(scale=s) for s in (0.9, 0.8)),
    ),
    "tall": (*map(Fit, (1.3, 1.15, 1)), Fit(1, other=cards.TINY), SNUG, SNUG._replace(is_low=True)),
}
"""The first at which everything fits is used. If none does, the board grows taller."""


def kit_board(sight: KitSight, menus: Menus) -> Element:
    wide, high = SIZES[sight.layout]
    has_buttons = sight.has_buttons or any(menu.buttons for menu in menus.values())
    below = max(TRAY if has_buttons else PROMPT, height_of(menus[()], wide) if menus else 0)
    room = Box(MARGIN, MARGIN, wide - 2 * MARGIN, high - below - 2 * MARGIN)
    main = next(
        (one for one in sight.laid if isinstance(one.kind, Grid) and one.seat is None), None
    )
    if main and sight.layout == "tall":
        whole = _around_grid(sight, room, main)
    else:
        for fit in FITS[sight.layout]:
            if main and fit.scale > 1.3:
                continue
            whole = (
                _beside_grid(sight, fit, room, main) if main else _without_grid(sight, fit, room)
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


class TallPlan(NamedTuple):
    """A phone's board but for its grid: the side of a cell, the height of it all, and the rest."""

    cell: float
    height: float
    above: list[Block]
    beside: list[Block]
    below: list[Block]


def _plans(sight: KitSight, fit: Fit, room: Box, main: Laid) -> Iterator[TallPlan]:
    """With the table under the grid, and then beside it if both have the width for that."""
    across, middle, own = (
        [_scaled(block, fit.scale) for block in row]
        for row in _rows(sight, fit, room.width / fit.scale, main)
    )

    def plan(beside: list[Block], below: list[Block]) -> TallPlan:
        used = sum(block.height + GAP for block in (*across, *below))
        width = room.width - sum(block.width + GAP for block in beside)
        cell = _cell_side(sight, main, width, room.height - used)
        grid = grids.axes(sight, main)[1] + cell * len(main.rows)
        return TallPlan(
            cell, used + max([grid, *(b.height for b in beside)]), across, beside, below
        )

    yield plan([], [*middle, *own])
    shared = [one for one in sight.laid if one.seat is None and one is not main]
    if shared and all(
        isinstance(o.kind, Pile | Dice | None) or grids.is_a_tally(sight, o) for o in shared
    ):
        width = _fields(sight, fit, shared, TALLY).width + 2 * PADDING
        narrow = plan([_scaled(_table(sight, fit, shared, width), fit.scale)], own)
        if narrow.cell >= USUAL_CELL:
            yield narrow


def _around_grid(sight: KitSight, room: Box, main: Laid) -> Block:
    """Of the plans that fit, the first with roomy cells, or else the one with the largest."""
    roomy = min(ROOMY_CELL, _cell_side(sight, main, room.width, room.height))
    plans = []
    fits = (fit for fit in FITS["tall"] if fit.scale <= 1.15)
    for plan in (plan for fit in fits for plan in _plans(sight, fit, room, main)):
        plans.append(plan)
        if plan.cell >= roomy and plan.height <= room.height + 0.01:
            break
    best = min(plans, key=lambda plan: (round(max(plan.height, room.height)), -plan.cell))
    row = [grids.grid(sight, main, best.cell), *best.beside]
    high = max(block.height for block in row)
    middle = flow([_centred(block, block.width, high) for block in row], room.width + 1, GAP)
    return column([*best.above, _centred(middle, room.width), *best.below], GAP)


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
    bodies = [_on_mat(sight, fit, seat, each - 2 * PADDING) for seat in seats]
    high = max(height, USUAL_CELL, *(body.height + 2 * PADDING for body in bodies))
    mats = [_mat(sight, *pair, each, high) for pair in zip(seats, bodies, strict=True)]
    return flow(mats, width, GAP)


def _is_lit(sight: KitSight, seat: int) -> bool:
    result = sight.view["result"]
    return bool(seat in result["winners"] if result else seat == sight.view["to_move"])


def _on_mat(sight: KitSight, fit: Fit, seat: int, width: float) -> Block:
    plate = _plate(sight, seat, width)
    own = [one for one in sight.laid if one.seat == seat]
    if not own:
        return plate
    forms = [column([plate, _fields(sight, fit, own, width)], GAP)]
    named = max(text_width(f"► {name}", 14, bold=True) for name in sight.names) + 13
    if fit.is_low and named < width / 3 and not any(isinstance(o.kind, Grid) for o in own):
        plate = _plate(sight, seat, named)._replace(width=named)
        forms.append(flow([plate, _fields(sight, fit, own, width - named - 12)], width + 1, 12))
    return min(forms, key=lambda form: form.height)


def _plate(sight: KitSight, seat: int, width: float) -> Block:
    """The name is marked while its seat is to move, and once it has won."""
    result = sight.view["result"]
    mark = ("★ " if result else "► ") * _is_lit(sight, seat)
    name = label(mark + sight.names[seat], 14, palette.CHALK, width - 12, bold=True)
    plate = [framed(name, 6, 3, seat_colour(sight, seat))]
    if result and "scores" in result:
        score = f"{result['scores'][seat]:+g}".replace("-", "−").removeprefix(
            "+" if min(result["scores"]) >= 0 else ""
        )
        plate.append(framed(label(score, 14, palette.INK, width, bold=True), 6, 3, palette.GOLD))
    if sight.numbers and not sight.names[seat].endswith(f" {seat}"):
        plate.append(framed(label(sight.numbers[seat], 11, palette.DUST, width), 0, 4, "none"))
    return flow(plate, width, GAP, 2)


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
    """Each under its name. A tally leaves room beside it for the rest, if it has enough itself."""

    def named(one: Laid, room: float) -> Block:
        return headed(sight.heading(one.name), _field(sight, fit, one, room), room)

    rest = {one.name: named(one, width) for one in laid if not grids.is_a_tally(sight, one)}
    spare = width - sum(block.width + 12 for block in rest.values())
    room = spare if spare >= grids.FULL_BAR else width
    return flow([rest.get(one.name) or named(one, room) for one in laid], width, 12, GAP)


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
