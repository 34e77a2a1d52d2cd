"""The parts of moves that are seats. Notation counts seats from 0, and people read their names."""

import re

from boardkit.draw.fields import PART_OPTIONS, Grid, Track, named

from ..core.move import Move
from ..text.texts import Texts
from .board import Board

_AS_A_SEAT = re.compile(r"\{(\w+):seat\}")


def seat_parts(texts: Texts, board: Board | None = None) -> frozenset[str]:
    """A part is a seat if its name says so, or if any text writes it as one: `{target:seat}`.

    So is a `target` on a board of the kit's that has no squares to aim at.
    """
    written = (name for text in texts.english.values() for name in _AS_A_SEAT.findall(text))
    aims_at_seats = board and not any(
        isinstance(kind, Grid | Track) or any("target" in named(kind, o) for o in PART_OPTIONS)
        for kind in board.values()
        if kind
    )
    target = ["target"] if aims_at_seats else []
    return frozenset(["seat", "player", "rival", "opponent", *target, *written])


def with_names(move: Move, seats: frozenset[str], texts: Texts, lang: str) -> str:
    """The notation with each seat's name in place of its number: "peek Player 2" for "peek 1"."""
    words = [move.verb]
    for name, part in move.parts().items():
        for value in part if isinstance(part, tuple) else [] if part is None else [part]:
            is_seat = name in seats and type(value) is int
            words.append(texts.name(value, "seat", lang) if is_seat else str(value))
    return " ".join(words)
