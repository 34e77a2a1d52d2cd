"""The puzzle that is being worked, laid over the house."""

from collections.abc import Iterator

from boardkit.draw import (
    Box,
    Element,
    circle,
    group,
    keyed,
    palette,
    paragraph,
    pickable,
    rect,
    text,
)

from ..moves import Press
from ..puzzles import COLUMNS, GAP, SOLVED, kind_of
from . import art
from .choices import shade
from .sight import Sight

CELL, SMALL_CELL = 76, 60
CASE_HEIGHT = 268
BRASS = "#d9a852"


def puzzle(sight: Sight) -> Iterator[Element]:
    _, _, room, moves_left = sight.asked
    cells = sight.state.puzzles[room]
    kind, rows = kind_of(cells), len(cells) // COLUMNS
    table, side = sight.layout.table, SMALL_CELL if sight.tall else CELL
    case = table.inset(2 if sight.tall else 24)
    case = case._replace(y=table.centre[1] - CASE_HEIGHT / 2, height=CASE_HEIGHT)
    margin = 14 if sight.tall else 20
    grid = Box(case.x + margin, case.centre[1] - rows * side / 2, COLUMNS * side, rows * side)
    yield shade(sight)
    yield rect(*case, rx=10, fill="#3b2a1e", stroke=BRASS, stroke_width=2)
    yield rect(*grid.inset(-6), rx=9, fill=art.NIGHT)
    for number, (cell, box) in enumerate(
        zip(cells, grid.grid(len(cells), rows, 6), strict=True), 1
    ):
        face = _lamp(bool(cell), box) if kind == "lamps" else _tile(cell, box)
        if sight.decision:
            move = Press(number)
            label = f"{sight.scene.describe(move)}: {sight.label(f'puzzle.cell.{kind}', cell=cell)}"
            face = pickable(face, name=str(move), label=label, box=box)
        yield face
    x = grid.right + margin
    width = case.right - x - 12
    yield text(sight.name(room, "room"), x, case.y + 36, size=20, fill=BRASS, bold=True, fit=width,
               font_family=art.SERIF)  # fmt: skip
    yield paragraph(sight.label(f"puzzle.{kind}"), x, case.y + 48, width, 76, size=14)
    yield text(sight.label("puzzle.goal"), x, case.y + 142, size=12, fill=BRASS, fit=width)
    yield from _goal(kind == "lamps", Box(x, case.y + 148, 70, rows * 24 - 2))
    words = sight.label("puzzle.left", count=moves_left)
    yield text(words, x, case.bottom - 20, size=19, bold=True, fit=width)


def _goal(lamps: bool, box: Box) -> Iterator[Element]:
    solved = SOLVED["lamps" if lamps else "tiles"]
    for cell, place in zip(solved, box.grid(len(solved), len(solved) // COLUMNS, 2), strict=True):
        x, y = place.centre
        yield rect(*place, rx=3, fill=art.NIGHT if lamps or cell == GAP else BRASS)
        if lamps:
            yield art.mark("flame", x, y + 7, 15)
        elif cell != GAP:
            yield text(str(cell), x, y + 5, fill=palette.INK, anchor="middle", bold=True)


def _lamp(lit: bool, box: Box) -> Element:
    (x, y), radius = box.centre, box.width * 0.43
    return group(
        rect(*box, rx=6, fill="#6b4a1c" if lit else art.PANEL),
        circle(x, y - radius / 3, radius * 0.75, fill=palette.GOLD, opacity=0.35) if lit else None,
        art.mark("candle", x, y + 1, radius, opacity=None if lit else 0.45),
        art.mark("flame", x, y + 1, radius) if lit else None,
    )


def _tile(tile: int, box: Box) -> Element:
    if tile == GAP:
        return group()
    (x, y), size = box.centre, box.width * 0.56
    return keyed(
        f"tile {tile}",
        rect(*box, rx=6, fill=palette.BROWN),
        rect(*box.inset(7), rx=4, fill=BRASS),
        text(str(tile), x, y + size * 0.35, size=size, fill=palette.INK, anchor="middle", bold=True,
             font_family=art.SERIF),
    )  # fmt: skip
