"""A field of which the game has said nothing: numbers and words on chips, in lists and tables."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from .blocks import Block, column, flow, framed, label
from .palette import CHALK, DUST, EDGE, INK, PAPER, PURPLE, TABLE
from .spots import HIDDEN

FANNED = 8
"""A longer run of hidden things is one stack with a count."""


def headed(name: str, block: Block, width: float) -> Block:
    return column([label(name, 12, DUST, width), block], 3)


def _fields(record: dict[str, Any], width: float) -> Block:
    named = [headed(name.replace("_", " "), plain(v, width), width) for name, v in record.items()]
    return flow(named, width, 16, 8)


def plain(value: Any, width: float) -> Block:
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
            yield from (plain(value, width) for value in run)
