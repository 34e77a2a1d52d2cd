"""The board of a game that has no drawing code: a mat for each seat, one for the rest of the
view, and a button for each move."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Protocol

from .blocks import Block, column, flow, framed, label
from .clicks import pickable
from .palette import CHALK, DUST, EDGE, GOLD, INK, PANEL, PAPER, PURPLE, SEATS, TABLE
from .svg import SIZES, Element, canvas, group

HIDDEN = "?"
"""What a view has in place of a value that the viewer may not see."""
MARGIN, PADDING, GAP = 14, 10, 8
SCALES = {"wide": (1.5, 1.3, 1.15, 1, 0.9, 0.8, 0.7, 0.6), "tall": (1.3, 1.15, 1)}
"""The largest at which everything fits is used. If none does, the board grows taller."""
ENGINE_KEYS = ("viewer", "to_move", "turn", "agenda", "result", "unseen")
FANNED = 8
"""A longer run of hidden things is one stack with a count."""


class Drawable(Protocol):
    """What the plain board reads of a `Scene`."""

    layout: str

    @property
    def view(self) -> dict[str, Any]: ...
    @property
    def status(self) -> str: ...
    @property
    def offers(self) -> Sequence[Any]: ...
    @property
    def moves(self) -> Sequence[Any]: ...
    def say(self, key: str, /) -> str: ...
    def describe(self, move: Any) -> str: ...


def plain_board(scene: Drawable, names: Sequence[str]) -> Element:
    """`names` has the name of each seat."""
    wide, high = SIZES[scene.layout]
    for scale in SCALES[scene.layout]:
        width = (wide - 2 * MARGIN) / scale
        mats, buttons = _mats(scene, names, width), flow(list(_buttons(scene, width)), width, GAP)
        needed = (mats.height + 2 * GAP + buttons.height) * scale + 2 * MARGIN
        if needed <= high:
            break
    height = max(high, round(needed))
    left, top = (wide - buttons.width * scale) / 2, height - MARGIN - buttons.height * scale
    return canvas(
        wide,
        height,
        group(mats.shape, at=(MARGIN, MARGIN), scale=scale),
        group(buttons.shape, at=(left, top), scale=scale),
        fill=TABLE,
        aria_label=scene.status,
    )


def _mats(scene: Drawable, names: Sequence[str], width: float) -> Block:
    """A list with one record for each seat goes to the seats' mats. All else is on the table."""
    seats: list[dict[str, Any]] = [{} for _ in names]
    table = {}
    for key, value in scene.view.items():
        if _is_by_seat(key, value, len(seats)):
            for own, record in zip(seats, value, strict=True):
                own |= {name: part for name, part in record.items() if name != "seat"}
        elif key not in ENGINE_KEYS:
            table[key] = value
    across = min(len(seats), 2 if len(seats) == 4 or scene.layout == "tall" else 3)
    each = (width - GAP * (across - 1)) / across
    bodies = [_fields(own, each - 2 * PADDING) for own in seats]
    tallest = max(body.height for body in bodies)
    mats = [
        _seat(scene, n, names[n], body._replace(height=tallest), each)
        for n, body in enumerate(bodies)
    ]
    rows = [label(scene.say("title"), 17, CHALK, width, bold=True), flow(mats, width, GAP)]
    if table:
        body = _fields(table, width - 2 * PADDING)
        rows.append(framed(body._replace(width=width - 2 * PADDING), PADDING, PADDING, PANEL))
    return column(rows, GAP)


def _is_by_seat(key: str, value: Any, seats: int) -> bool:
    if not (isinstance(value, list) and len(value) == seats):
        return False
    usual = key in ("players", "seats")
    return all(
        isinstance(record, dict) and record.get("seat", seat if usual else None) == seat
        for seat, record in enumerate(value)
    )


def _seat(scene: Drawable, seat: int, name: str, body: Block, width: float) -> Block:
    """The mat is outlined, and the name marked, while its seat is to move and once it has won."""
    result, inner = scene.view["result"], width - 2 * PADDING
    is_lit = seat in result["winners"] if result else seat == scene.view["to_move"]
    mark = ("★ " if result else "► ") * is_lit
    title = label(mark + name, 14, CHALK, inner - 20, bold=True)
    parts = [framed(title, 10, 4, SEATS[seat % len(SEATS)]), *([body] if body.height else [])]
    mat = column(parts, GAP)._replace(width=inner)
    return framed(mat, PADDING, PADDING, PANEL, GOLD if is_lit else None)


def _fields(record: dict[str, Any], width: float) -> Block:
    """Each value under its name."""
    named = [
        column([label(name.replace("_", " "), 12, DUST, width), _value(value, width)], 3)
        for name, value in record.items()
    ]
    return flow(named, width, 2 * GAP, GAP)


def _value(value: Any, width: float) -> Block:
    if value is None or value in ([], {}, ""):
        return framed(label("–", 16, DUST, width), 8, 5, TABLE)
    if isinstance(value, dict):
        inner = max(width - 12, 30)
        return framed(_fields(value, inner), 6, 4, "none", EDGE)
    if isinstance(value, list):
        items = list(_items(value, width))
        is_grid = all(isinstance(row, list) for row in value)
        return column(items, 4) if is_grid else flow(items, width, 4)
    if value == HIDDEN:
        return framed(label(HIDDEN, 16, CHALK, width, bold=True), 8, 5, PURPLE)
    words = "✓" if value is True else "✗" if value is False else str(value)
    return framed(label(words, 16, INK, width - 16, bold=not isinstance(value, str)), 8, 5, PAPER)


def _items(values: list[Any], width: float) -> Iterator[Block]:
    for is_hidden, alike in groupby(values, lambda value: value == HIDDEN):
        run = list(alike)
        if is_hidden and len(run) > FANNED:
            yield framed(label(f"{HIDDEN} × {len(run)}", 16, CHALK, width, bold=True), 8, 5, PURPLE)
        else:
            yield from (_value(value, width) for value in run)


def _buttons(scene: Drawable, width: float) -> Iterator[Block]:
    """A forbidden move is dim, and a click on it shows the clause."""
    legal = set(scene.moves)
    for move in scene.offers:
        words = scene.describe(move)
        ink, fill, edge = (INK, PAPER, None) if move in legal else (DUST, TABLE, EDGE)
        button = framed(label(words, 15, ink, width - 24, bold=True), 16, 10, fill, edge)
        box = 0, 0, button.width, button.height
        yield button._replace(shape=pickable(button.shape, name=str(move), label=words, box=box))
