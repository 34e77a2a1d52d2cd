"""The buttons under a board: the moves that are not on it, and the parts still to be chosen."""

import json
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from . import palette
from .box import Box
from .clicks import pickable
from .svg import Element, canvas, group, rect
from .text import lines_in, text, text_width

BUTTON, GAP, HEADING, EDGE = 38, 5, 20, 6
"""The height of a button and of a heading, and the room between buttons and around them all."""

BESIDE = 200
"""The least width of a heading that stands beside its buttons."""


class TrayButton(NamedTuple):
    name: str
    label: str
    legal: bool


class Menu(NamedTuple):
    """What is to be chosen next, and the buttons for it if it is not on the board."""

    asks: str
    buttons: tuple[TrayButton, ...]


Row = list[tuple[TrayButton, float]]
"""Buttons with their widths."""
Picks = tuple[str, ...]
Menus = Mapping[Picks, Menu]
"""For each run of clicks that is no move yet, what shows after it. () is before any click."""


def _shared_out(buttons: Sequence[TrayButton], room: float) -> list[Row]:
    """Before a row is added, words take two lines."""
    if not buttons:
        return []
    rows: list[Row] = []
    for size, padding, lines in ((16, 44, 1), (15, 18, 1), (12, 12, 2)):
        wants = [_width(button.label, size, lines) + padding for button in buttons]
        rows = [[]]
        for button, want in zip(buttons, wants, strict=True):
            want = min(max(want, BUTTON + 2), room)
            if sum(width + GAP for _, width in rows[-1]) + want > room:
                rows.append([])
            rows[-1].append((button, want))
        if len(rows) == 1:
            return rows
    widest = min(room, max(BUTTON + 2, *(_width(b.label, 14, 2) + 14 for b in buttons)))
    across = ceil(len(buttons) / ceil(len(buttons) / int((room + GAP) // (widest + GAP))))
    each = min((room + GAP) / across - GAP, widest + 40)
    return [[(b, each) for b in buttons[at : at + across]] for at in range(0, len(buttons), across)]


def _width(words: str, size: float, lines: int) -> float:
    whole = text_width(words, size, bold=True)
    longest = max((text_width(word, size, bold=True) for word in words.split()), default=0)
    return whole if lines == 1 else min(whole, whole / 2 + longest * 0.6)


def height_of(menu: Menu, width: float) -> float:
    rows = len(_shared_out(menu.buttons, width - 2 * EDGE))
    return HEADING * bool(menu.asks) + rows * (BUTTON + GAP) - GAP * bool(rows) + 2 * EDGE


def tray(menus: Menus, box: Box) -> list[Element]:
    """Every menu, of which the browser shows one. One that needs more room rises over the board."""
    after: dict[Menu, list[Picks]] = {}
    for picks, menu in menus.items():
        after.setdefault(menu, []).append(picks)
    return [
        group(
            _menu(menu, box),
            data_after=json.dumps(runs, ensure_ascii=False),
            display=None if () in runs else "none",
        )
        for menu, runs in after.items()
    ]


def _menu(menu: Menu, box: Box) -> list[Element]:
    """Sooner than cover the board, the heading goes beside the buttons."""
    rows, needed = _shared_out(menu.buttons, box.width - 2 * EDGE), height_of(menu, box.width)
    spare = box.width - 2 * EDGE - _span(rows[0]) if len(rows) == 1 else 0
    if menu.asks and needed > box.height and spare > BESIDE:
        wanted = max(BESIDE, box.width * 0.45)
        words, buttons = box.inset(EDGE).cut_left(min(spare - EDGE, wanted))
        return [
            rect(*box, rx=10, fill=palette.RECESS, stroke=palette.EDGE),
            _heading(menu.asks, words),
            *_row(rows[0], buttons.x, box.centre[1] - BUTTON / 2),
        ]
    top = box.bottom - (max(needed, box.height) if rows else needed)
    whole = Box(box.x, top, box.width, box.bottom - top)
    shapes = [rect(*whole, rx=10, fill=palette.RECESS, stroke=palette.EDGE)]
    y = top + (whole.height - needed) / 2 + EDGE
    if menu.asks:
        shapes.append(_heading(menu.asks, Box(box.x + EDGE, y, box.width - 2 * EDGE, HEADING - 2)))
        y += HEADING
    for row in rows:
        shapes += _row(row, whole.centre[0] - _span(row) / 2, y)
        y += BUTTON + GAP
    return shapes


def _heading(asks: str, box: Box) -> Element:
    """The browser writes what has been picked in front of it, as far as there is room."""
    x, y = box.centre
    return text(asks, x, y + 5, size=14, anchor="middle", bold=True, fit=box.width, data_asks=asks,
                data_room=box.width)  # fmt: skip


def _span(row: Row) -> float:
    return sum(width + GAP for _, width in row) - GAP


def _row(row: Row, x: float, y: float) -> Iterator[Element]:
    for button, width in row:
        yield _button(button, Box(x, y, width, BUTTON))
        x += width + GAP


def _button(button: TrayButton, box: Box) -> Element:
    """A forbidden move is dim, and a click on it shows the clause."""
    fill, ink = (palette.PAPER, palette.INK) if button.legal else (palette.PANEL, palette.DUST)
    words = lines_in([button.label], box.inset(3), size=16, fill=ink, anchor="middle", bold=True)
    return pickable(
        rect(*box, rx=6, fill=fill), words, name=button.name, label=button.label, box=box
    )


def with_tray(board: Element, menus: Menus, layout: str) -> Element:
    """A game's own picture with a tray under it, which keeps its place while it is empty.

    A wide board shrinks to make room, as a notebook has none below it. A tall one cannot shrink.
    """
    size = board.get("viewBox", f"0 0 {board.get('width')} {board.get('height')}")
    width, height = map(float, size.replace(",", " ").split()[2:])
    needed = max(BUTTON + 2 * EDGE, height_of(menus[()], width) if menus else 0)
    is_tall = layout == "tall" and height > width
    scale, whole = (1.0, height + needed) if is_tall else (max(1 - needed / height, 0.5), height)
    picture = canvas(
        width,
        whole,
        group(list(board), at=(width * (1 - scale) / 2, 0), scale=scale),
        tray(menus, Box(0, whole - needed, width, needed)),
        fill=board[0].get("fill", palette.TABLE) if len(board) else palette.TABLE,
    )
    picture.attrib = board.attrib | picture.attrib
    return picture
