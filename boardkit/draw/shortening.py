"""Names cut to fit a piece, in such a way that different names stay different."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from .text import LEADING, smallest, text_width, wrap

Lines = tuple[str, ...]
_LETTERS = re.compile(r"[^\W\d_]+")


def shortened(names: Iterable[str], width: float, height: float) -> dict[str, Lines]:
    """For each name, lines that fit that room in the smallest bold type.

    Names that would be cut alike show where they differ, and if that fails they are numbered.
    """
    alike: dict[Lines, list[str]] = defaultdict(list)
    for name in sorted(set(names)):
        alike[_cut(name, width, height)].append(name)
    short = {group[0]: lines for lines, group in alike.items() if len(group) == 1}
    spare = ((f"#{number}",) for number in count(1))
    for group in (group for group in alike.values() if len(group) > 1):
        shared = next(n for n in count() if group[0][n : n + 1] != group[-1][n : n + 1])
        for name in group:
            rest = name[shared:].strip()
            lines = _cut(f"{name[0]}…{rest}" if rest else name, width, height)
            while lines in short.values():
                lines = next(spare)
            short[name] = lines
    return short


def _clipped(name: str, letters: int) -> str:
    return _LETTERS.sub(lambda word: word[0][:letters], name)


def _cut(name: str, width: float, height: float) -> Lines:
    """Words lose their last letters. Numbers and signs stay whole for as long as they can."""
    size = smallest()
    most = max(1, int(height / (size * LEADING)))
    for keep in range(min(len(name), int(width)), 0, -1):
        words = _clipped(name, keep)
        lines = wrap(words, width, size, bold=True)
        if len(lines) <= most and all(text_width(x, size, bold=True) <= width for x in lines):
            return tuple(lines)
    line = "".join(_clipped(name, 1).split())[: int(width)]
    while len(line) > 2 and text_width(line, size, bold=True) > width:
        line = line[:-2] + "…"
    return (line,)
