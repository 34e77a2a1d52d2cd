"""The kit's grids and tracks."""

from math import ceil

from . import palette
from .blocks import Block, column, flow
from .clicks import keyed
from .fields import Grid, Hand, Track, parts_for
from .sight import KitSight
from .spots import HIDDEN, Laid, Slot
from .svg import Element, group, rect, tooltip
from .text import text, text_width
from .tokens import drawn, piece_for, seat_colour, seat_token

AXIS = 18
"""The room for the numbers beside a grid."""
SPACE, MOST_SPACES = 46, 32
"""A longer track is drawn as a bar for each marker, unless moves pick its spaces."""
FULL_BAR = 200
"""With less room than this, a bar's figures are small."""


def _uses(sight: KitSight, kind: Grid | Track, option: str) -> bool:
    return any(part in sight.parts for part in parts_for(kind, option))


def axes(sight: KitSight, laid: Laid) -> tuple[int, int]:
    """The room beside and above a grid for the numbers by which moves call its cells."""
    assert isinstance(laid.kind, Grid)
    by_cell = _uses(sight, laid.kind, "cell") and laid.grid_form != "flat"
    rows, columns = (by_cell or _uses(sight, laid.kind, axis) for axis in ("row", "column"))
    return AXIS * rows, AXIS * columns


def grid(sight: KitSight, laid: Laid, side: float) -> Block:
    """`side` is the size of a cell."""
    kind, rows, (left, top) = laid.kind, laid.rows, axes(sight, laid)
    assert isinstance(kind, Grid)
    by_name = laid.grid_form == "squares"
    if kind.upward or laid.grid_form in ("columns", "squares"):
        rows = rows[::-1]
    wide, high = side * len(rows[0]), side * len(rows)
    shapes = [rect(0, 0, wide, high, rx=6, fill=palette.RECESS)]
    pieces = _pieces(sight, laid, side)
    for y, row in enumerate(rows):
        shapes += [
            group(
                _cell(sight, laid, spot, side, pieces.get(spot.name)).shape, at=(x * side, y * side)
            )
            for x, spot in enumerate(row)
        ]
        if left:
            number = str(row[0].row + (1 if by_name else kind.first))
            shapes.append(_axis(number, -left / 2, (y + 0.5) * side + 4))
        if (name := laid.shape_name(f"row {row[0].row}")) in sight.clicked:
            label = f"{sight.term('row', 'part')} {row[0].row + kind.first}"
            line = sight.spot(Block(group(), wide, side), name, label)
            shapes.append(group(line.shape, at=(0, y * side)))
    for x, spot in enumerate(rows[0]):
        if top:
            number = spot.square[0] if by_name else str(x + kind.first)
            shapes.append(_axis(number, (x + 0.5) * side, -5))
        if (name := laid.shape_name(f"column {x}")) in sight.clicked:
            label = f"{sight.term('column', 'part')} {x + kind.first}"
            line = sight.spot(Block(group(), side, high), name, label)
            shapes.append(group(line.shape, at=(x * side, 0)))
    return Block(group(shapes, at=(left, top)), left + wide, top + high)


def _axis(words: str, x: float, y: float) -> Element:
    return text(words, x, y, size=12, fill=palette.DUST, anchor="middle")


def _pieces(sight: KitSight, laid: Laid, side: float) -> dict[str, tuple[Element, str]]:
    """For each cell in which a piece shows, its shape and what it is called."""
    assert isinstance(laid.kind, Grid)
    seen = {name: piece_for(sight, laid.kind, v) for name, v in laid.filled.items() if v != HIDDEN}
    shapes = drawn(sight, list(seen.values()), side)
    return {name: (shape, seen[name].name) for name, shape in zip(seen, shapes, strict=True)}


def _cell(
    sight: KitSight, laid: Laid, spot: Slot, side: float, piece: tuple[Element, str] | None
) -> Block:
    kind, value = laid.kind, spot.value
    assert isinstance(kind, Grid)
    fill = palette.PURPLE if value == HIDDEN else palette.PANEL
    shapes = [rect(1.5, 1.5, side - 3, side - 3, rx=5, fill=fill, stroke=palette.EDGE)]
    if spot.name in sight.placed:
        frame = rect(1.5, 1.5, side - 3, side - 3, rx=5, fill=palette.CHALK, fill_opacity=0.3)
        shapes.append(group(frame, stroke=palette.CHALK, stroke_width=3, data_placed=spot.name))
    label = {"flat": str(spot.place), "squares": spot.square}.get(
        laid.grid_form, f"{spot.row + kind.first} {spot.column + kind.first}"
    )
    if piece:
        shape, words = piece
        shapes.append(keyed(f"{spot.name} {value}", group(shape, at=(side / 2, side / 2))))
        label += f": {words}"
    elif laid.grid_form == "flat" and _uses(sight, kind, "cell"):
        shapes.append(text(label, 7, 17, size=12, fill=palette.DUST))
    return sight.spot(Block(group(shapes), side, side), spot.name, label)


def is_a_tally(sight: KitSight, laid: Laid) -> bool:
    """A track that takes no clicks, in a game that is played on a grid or with cards."""
    return (
        isinstance(laid.kind, Track)
        and not _uses(sight, laid.kind, "space")
        and any(isinstance(one.kind, Grid | Hand) for one in sight.laid)
    )


def track(sight: KitSight, laid: Laid, room: float) -> Block:
    """The spaces read like lines of text, in rows of equal length."""
    assert isinstance(laid.kind, Track)
    spots = laid.spots
    is_long = len(spots) > MOST_SPACES and not _uses(sight, laid.kind, "space")
    if is_long or is_a_tally(sight, laid):
        return column([_bar(sight, laid, *marker, room) for marker in laid.markers], 2)
    least = SPACE if len(spots) <= MOST_SPACES else 36
    across = ceil(len(spots) / ceil(len(spots) / max(1, int(room // least))))
    wide = min(room / across, 2 * SPACE)
    spaces = flow([_space(sight, laid, spot, wide, least) for spot in spots], across * wide, 0)
    stands = [min(max(space - spots[0].place, 0), len(spots) - 1) for _, space in laid.markers]
    tokens = []
    for number, ((seat, _), at) in enumerate(zip(laid.markers, stands, strict=True)):
        crowd, turn = stands.count(at), stands[:number].count(at)
        pitch = min(24, (wide - 28) / max(crowd - 1, 1))
        x = (at % across + 0.5) * wide + (turn - (crowd - 1) / 2) * pitch
        token = group(seat_token(sight, seat, 11), at=(x, (at // across + 1) * least - 16))
        tokens.append(keyed(laid.shape_name(f"marker {number}"), token))
    return spaces._replace(shape=group(spaces.shape, group(tokens, pointer_events="none")))


def _space(sight: KitSight, laid: Laid, spot: Slot, wide: float, high: float) -> Block:
    edge = palette.CHALK if spot is laid.spots[-1] else palette.EDGE
    shapes = group(
        rect(1.5, 1.5, wide - 3, high - 3, rx=5, fill=palette.RECESS, stroke=edge),
        text(str(spot.place), 6, 15, size=11, fill=palette.DUST),
    )
    here = [sight.names[s] for s, space in laid.markers if space == spot.place and s is not None]
    label = f"{spot.place}: {', '.join(here)}" if here else str(spot.place)
    return sight.spot(Block(shapes, wide, high), spot.name, label)


def _bar(sight: KitSight, laid: Laid, seat: int | None, space: int, room: float) -> Block:
    first, last = laid.spots[0].place, laid.spots[-1].place
    size, between, gap = (15, " / ", 14) if room >= FULL_BAR else (12, "/", 5)
    length = max(room - text_width(f"{last}{between}{last}", size, bold=True) - gap, 24)
    reached = 11 + (length - 22) * min(max((space - first) / max(last - first, 1), 0), 1)
    colour = palette.GOLD if seat is None else seat_colour(sight, seat)
    shapes = group(
        tooltip(str(space) if seat is None else f"{sight.names[seat]}: {space}"),
        rect(0, 5, length, 14, rx=7, fill=palette.RECESS),
        rect(0, 5, reached, 14, rx=7, fill=colour),
        group(seat_token(sight, seat, 11), at=(reached, 12)),
        text(f"{space}{between}{last}", room, 12 + size * 0.35, size=size, anchor="end", bold=True),
    )
    return Block(shapes, room, 24)
