"""The board of a game that has no drawing code: a mat for each seat, one for the rest of the
view, and a button for each move."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from boardkit.engine.text.texts import HIDDEN

from .blocks import Block, column, flow, framed, label, place

if TYPE_CHECKING:
    from boardkit.engine.play.scene import Scene

WIDTH, HEIGHT, MARGIN, PADDING, GAP = 840, 440, 14, 10, 8
SCALES = (1.5, 1.3, 1.15, 1, 0.9, 0.8, 0.7, 0.6)
"""The largest at which everything fits is used. If none does, the board grows taller."""
TABLE, MAT, EDGE, CHALK, DUST = "#1f2a37", "#2c3a4b", "#4a5d75", "#f3f5f7", "#b4c0cf"
PAPER, INK, GOLD, BACK = "#f8f2e2", "#22252b", "#f2c14e", "#6f4bb0"
SEATS = ("#2a6fc2", "#b3590a", "#35804a", "#b83e83", "#187f86", "#80572e")
ENGINE_KEYS = ("viewer", "to_move", "turn", "agenda", "result", "unseen")
FANNED = 8
"""A longer run of hidden things is one stack with a count."""


def plain_board(scene: "Scene") -> Element:
    for scale in SCALES:
        width = (WIDTH - 2 * MARGIN) / scale
        mats, buttons = _mats(scene, width), flow(list(_buttons(scene, width)), width, GAP)
        needed = (mats.height + 2 * GAP + buttons.height) * scale + 2 * MARGIN
        if needed <= HEIGHT:
            break
    height = max(HEIGHT, round(needed))
    board = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {height}")
    board.attrib |= {"width": str(WIDTH), "height": str(height), "aria-label": scene.status}
    board.set("font-family", "Arial, Helvetica, 'Liberation Sans', sans-serif")
    board.append(Element("rect", width=str(WIDTH), height=str(height), rx="10", fill=TABLE))
    board.append(place(mats, MARGIN, MARGIN, scale))
    left, top = (WIDTH - buttons.width * scale) / 2, height - MARGIN - buttons.height * scale
    board.append(place(buttons, left, top, scale))
    return board


def _mats(scene: "Scene", width: float) -> Block:
    """A list with one record for each seat goes to the seats' mats. All else is on the table."""
    seats: list[dict[str, Any]] = [{} for _ in range(scene._match.game.seats)]
    table = {}
    for key, value in scene.view.items():
        if _is_by_seat(key, value, len(seats)):
            for own, record in zip(seats, value, strict=True):
                own |= {name: part for name, part in record.items() if name != "seat"}
        elif key not in ENGINE_KEYS:
            table[key] = value
    across = 2 if len(seats) == 4 else min(len(seats), 3)
    each = (width - GAP * (across - 1)) / across
    bodies = [_fields(own, each - 2 * PADDING) for own in seats]
    tallest = max(body.height for body in bodies)
    mats = [_seat(scene, n, body._replace(height=tallest), each) for n, body in enumerate(bodies)]
    rows = [label(scene.say("title"), 17, CHALK, width, bold=True), flow(mats, width, GAP)]
    if table:
        body = _fields(table, width - 2 * PADDING)
        rows.append(framed(body._replace(width=width - 2 * PADDING), PADDING, PADDING, MAT))
    return column(rows, GAP)


def _is_by_seat(key: str, value: Any, seats: int) -> bool:
    if not (isinstance(value, list) and len(value) == seats):
        return False
    usual = key in ("players", "seats")
    return all(
        isinstance(record, dict) and record.get("seat", seat if usual else None) == seat
        for seat, record in enumerate(value)
    )


def _seat(scene: "Scene", seat: int, body: Block, width: float) -> Block:
    """The mat is outlined, and the name marked, while its seat is to move and once it has won."""
    result, inner = scene.view["result"], width - 2 * PADDING
    is_lit = seat in result["winners"] if result else seat == scene.view["to_move"]
    mark = ("★ " if result else "► ") * is_lit
    name = label(mark + scene.name(scene._called(seat), "seat"), 14, CHALK, inner - 20, bold=True)
    parts = [framed(name, 10, 4, SEATS[seat % len(SEATS)]), *([body] if body.height else [])]
    mat = column(parts, GAP)._replace(width=inner)
    return framed(mat, PADDING, PADDING, MAT, GOLD if is_lit else None)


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
        return framed(label(HIDDEN, 16, CHALK, width, bold=True), 8, 5, BACK)
    words = "✓" if value is True else "✗" if value is False else str(value)
    return framed(label(words, 16, INK, width - 16, bold=not isinstance(value, str)), 8, 5, PAPER)


def _items(values: list[Any], width: float) -> Iterator[Block]:
    for is_hidden, group in groupby(values, lambda value: value == HIDDEN):
        run = list(group)
        if is_hidden and len(run) > FANNED:
            yield framed(label(f"{HIDDEN} × {len(run)}", 16, CHALK, width, bold=True), 8, 5, BACK)
        else:
            yield from (_value(value, width) for value in run)


def _buttons(scene: "Scene", width: float) -> Iterator[Block]:
    """A forbidden move is dim, and a click on it shows the clause."""
    legal = set(scene.moves)
    for move in scene.offers:
        words = scene.describe(move)
        ink, fill, edge = (INK, PAPER, None) if move in legal else (DUST, TABLE, EDGE)
        button = framed(label(words, 15, ink, width - 24, bold=True), 12, 8, fill, edge)
        button.shape.set("data-pick", str(move))
        title = Element("title")
        title.text = words
        button.shape.insert(0, title)
        halo = {"class": "bk-halo", "fill": "none", "stroke": GOLD, "opacity": "0", "rx": "6"}
        button.shape.append(
            Element("rect", halo, width=f"{button.width:g}", height=f"{button.height:g}")
        )
        yield button
