"""The parts of moves that are seats. Notation counts seats from 0, and people read their names."""

import re

from ..core.move import Move
from ..text.texts import Texts

_AS_A_SEAT = re.compile(r"\{(\w+):seat\}")


def seat_parts(texts: Texts) -> frozenset[str]:
    """A part is a seat if its name says so, or if any text writes it as one: `{target:seat}`."""
    written = (name for text in texts.english.values() for name in _AS_A_SEAT.findall(text))
    return frozenset(["seat", "player", "rival", "opponent", *written])


def with_names(move: Move, seats: frozenset[str], texts: Texts, lang: str) -> str:
    """The notation with each seat's name in place of its number: "peek Player 2" for "peek 1"."""
    words = [move.verb]
    for name, part in move.parts().items():
        for value in part if isinstance(part, tuple) else [] if part is None else [part]:
            is_seat = name in seats and type(value) is int
            words.append(texts.name(value, "seat", lang) if is_seat else str(value))
    return " ".join(words)
