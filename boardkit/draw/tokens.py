"""The kit's pieces and the seats' tokens. Each is drawn about the origin."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from . import palette
from .cards import colour_of, parts_of
from .fields import Grid
from .shortening import Lines, shortened
from .sight import KitSight
from .svg import Element, circle, group, rect
from .text import LEADING, smallest, text, text_width

DISC, TILE = 0.76, 0.84
"""How much of a cell's side a piece takes. A name of more than a few letters needs a tile."""


class Piece(NamedTuple):
    """What it is called, and its colour if it has one. With a `seat`, it is that seat's token."""

    name: str
    colour: str | None
    seat: int | None = None


def seat_colour(sight: KitSight, seat: int) -> str:
    return colour_of(sight.names[seat]) or palette.SEATS[seat % len(palette.SEATS)]


def _initial(name: str) -> str:
    last = (name.split() or [""])[-1]
    return last if len(last) <= 2 else name[0]


def seat_token(sight: KitSight, seat: int | None, radius: float) -> Element:
    """It bears what tells the seat's name from the others': "2" for Player 2, "R" for Red."""
    if seat is None:
        return _disc("", palette.GOLD, radius)
    looks = [(_initial(name), seat_colour(sight, s)) for s, name in enumerate(sight.names)]
    mark, colour = looks[seat]
    return _disc(mark if len(set(looks)) == len(looks) else str(seat + 1), colour, radius)


def _disc(words: str, fill: str, radius: float, ink: str = palette.CHALK) -> Element:
    size = max(smallest(), min(radius * 1.1, radius * 1.8 / (text_width(words, 1, bold=True) or 1)))
    return group(
        circle(0, 0, radius, fill=fill, stroke=palette.PAPER, stroke_width=max(1, radius / 16)),
        text(words, 0, size * 0.35, size=size, fill=ink, anchor="middle", bold=True),
    )


def _tile(lines: Lines, fill: str, side: float, ink: str) -> Element:
    """Two words take a line each, and a short one such as a rank is the larger."""
    if len(words := " ".join(lines).split()) == 2 and side >= 2 * smallest() * LEADING:
        lines = tuple(words)
    has_rank = len(lines) == 2 and min(map(len, lines)) <= 2
    shapes, y = [], 0.0
    for line in lines:
        most = side * 0.42 if has_rank and len(line) <= 2 else side / max(4, len(lines) * LEADING)
        size = max(smallest(), min(most, (side - 4) / (text_width(line, 1, bold=True) or 1)))
        shapes.append(
            text(line, 0, y + size * 0.9, size=size, fill=ink, anchor="middle", bold=True)
        )
        y += size * 1.1
    face = rect(-side / 2, -side / 2, side, side, rx=side / 8, fill=fill, stroke=palette.PAPER)
    return group(face, group(shapes, at=(0, -y / 2)))


def _name(sight: KitSight, value: Any) -> str:
    """A card that is laid on a grid keeps its name."""
    if value is True:
        return "✓"
    named = ((str(part), sight.term(part, "piece"), part) for part in parts_of(value))
    words = (sight.term(part, "card") if own == bare else own for bare, own, part in named)
    return " ".join(" ".join(words).replace("_", " ").split()) or str(value)


def piece_for(sight: KitSight, kind: Grid, value: Any) -> Piece:
    """A seat's token stands for its piece only if the seat has just one kind of piece."""
    name, first = _name(sight, value), int(kind.empty == 0)
    usual = [(seat + first, called, called.casefold()) for seat, called in enumerate(sight.names)]
    for seat, own in enumerate(usual if kind.pieces is None else kind.pieces):
        values = own if isinstance(own, list | tuple) else [own]
        if value is not True and value in values:
            seat %= len(sight.names)
            is_only = kind.pieces is None or len(values) == 1
            if is_only and (isinstance(value, int) or len(name) > 2):
                return Piece(sight.names[seat], None, seat)
            return Piece(name, seat_colour(sight, seat))
    return Piece(name, colour_of(value))


def drawn(sight: KitSight, pieces: Sequence[Piece], side: float) -> list[Element]:
    """Pieces for cells of that size. They are drawn together so that no two names look alike."""
    names = (piece.name for piece in pieces if piece.seat is None)
    short = shortened(names, side * TILE - 2, side * TILE)

    def shape(piece: Piece) -> Element:
        if piece.seat is not None:
            return seat_token(sight, piece.seat, side * DISC / 2)
        fill, ink = (piece.colour, palette.CHALK) if piece.colour else (palette.PAPER, palette.INK)
        is_a_colour = piece.name.isalpha() and colour_of(piece.name)
        if len(piece.name) <= 3 or is_a_colour:
            return _disc(" ".join(short[piece.name]), fill, side * DISC / 2, ink)
        return _tile(short[piece.name], fill, side * TILE, ink)

    return [shape(piece) for piece in pieces]
