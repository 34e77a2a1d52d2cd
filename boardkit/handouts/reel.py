"""Many boards in little room: a shape that several of them have is stored once."""

import re

_TAG = re.compile("<[^<]*")
Shape = str | tuple[int, ...]
"""A tag with the text after it, or the numbers of the shapes that make up a larger one."""


class Reel:
    """`unroll` in static/replay.js turns a shape's number back into its SVG."""

    def __init__(self) -> None:
        self._numbers: dict[Shape, int] = {}

    @property
    def shapes(self) -> list[Shape]:
        return list(self._numbers)

    def _number(self, shape: Shape) -> int:
        return self._numbers.setdefault(shape, len(self._numbers))

    def add(self, svg: str) -> int:
        """Take in a picture as a scene writes it, and return its number."""
        unclosed: list[list[int]] = [[]]
        for piece in _TAG.findall(svg):
            number = self._number(piece)
            if piece[1] == "/":
                whole = self._number((*unclosed.pop(), number))
                unclosed[-1].append(whole)
            elif "/>" in piece:
                unclosed[-1].append(number)
            else:
                unclosed.append([number])
        return unclosed[0][0]
