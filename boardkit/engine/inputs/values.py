"""Single values from outside: their one plain form, and how an error message speaks of them."""

import numbers
import os
import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel

from ..errors import BoardkitError

MAX_DEPTH = 50
MAX_DIGITS = 50
_TOO_LARGE = 10**MAX_DIGITS
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")
"""2.000 is two in English, and two thousand in Spanish and Italian."""
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,'’\s]\d{3})+")
_SURROGATES = re.compile("[\ud800-\udfff]")


def suggest(word: object, options: Iterable[object]) -> str:
    """A sentence to add to an error: the nearest valid spelling, or else the choices.

    >>> suggest("handsize", ["players", "hand_size"])
    ' Did you mean "hand_size"?'
    """
    names = {bare(str(option)): str(option) for option in options}
    written = word[:100] if isinstance(word, str) else brief(word)
    typed = bare(written)
    if typed in names:
        return f' Did you mean "{names[typed]}"?{_slip(written, names[typed])}'
    # Slips are rarest at the start of a word.
    near = sorted(get_close_matches(typed, names), key=lambda name: name[:1] != typed[:1])
    if near:
        return f' Did you mean "{names[near[0]]}"?'
    shown = list(names.values())
    return f" Choose from: {', '.join(shown[:16])}{'…' * (len(shown) > 16)}." if shown else ""


def bare(word: str) -> str:
    """Without capitals, accents, or spaces around it."""
    letters = unicodedata.normalize("NFKD", word).casefold().strip()
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def _slip(written: str, meant: str) -> str:
    """How two spellings of one word differ, which is easy to overlook."""
    if written == meant:
        return ""
    if written.strip() == meant:
        return " Take out the spaces around it."
    if written.strip().casefold() == meant.casefold():
        return " Capital letters count."
    return " Accents and special characters count."


def brief(value: object) -> str:
    """A value as an error message shows it. Characters that cannot be seen are spelt out."""
    if isinstance(value, str):
        return f'"{"".join(c if c.isprintable() else ascii(c)[1:-1] for c in value[:60])}"'
    try:
        if isinstance(value, int):
            str(value)  # A newer reprlib would hide this error behind a memory address.
        return reprlib.repr(value)
    except ValueError:  # Python will not write out a number with thousands of digits.
        return "a huge number"


def plain(value: object, depth: int = 0) -> Any:
    """`value` as JSON-able data: tuples become lists, paths text, NumPy numbers Python's."""
    return _converted(value, depth, typed=False)


def tidy(value: object) -> Any:
    """`plain`, with one form for what can be typed in two: 4.0 is 4, and accents are composed."""
    return _converted(value, 0, typed=True)


def _converted(value: Any, depth: int, typed: bool) -> Any:
    kind = type(value)
    if kind is str:
        if typed and not value.isascii():
            return unicodedata.normalize("NFC", _SURROGATES.sub("\ufffd", value))
        return value
    if kind in (int, float):
        value = int(value) if typed and kind is float and value.is_integer() else value
        if typed and type(value) is int and abs(value) >= _TOO_LARGE:
            raise ValueError(f"it has a number of more than {MAX_DIGITS} digits")
        return value
    if value is None or kind is bool:
        return value
    if depth > MAX_DEPTH:
        raise ValueError(f"it is nested more than {MAX_DEPTH} levels deep")
    if isinstance(value, list | tuple | range):
        return [_converted(item, depth + 1, typed) for item in value]
    if isinstance(value, dict | Mapping):
        table = {}
        for key, item in value.items():
            if (name := str(_converted(key, depth + 1, typed))) in table:
                raise ValueError(f"it has the key {brief(name)} twice in one table")
            table[name] = _converted(item, depth + 1, typed)
        return table
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, str):
        return _converted(str.__str__(value), depth, typed)
    if hasattr(value, "tolist") and not isinstance(value, type):
        return _converted(value.tolist(), depth + 1, typed)
    raise ValueError(f"{brief(value)} is not a number, text, list or table")


def whole(value: Any, what: str, error: type[BoardkitError] = BoardkitError) -> int:
    """`value` as an int, if it is a whole number: 4, 4.0 or one of NumPy's."""
    if type(value) is not int:
        if isinstance(value, bool) or not (isinstance(value, numbers.Real) and value % 1 == 0):
            raise error(
                f"{what} must be a whole number, not {brief(value)}.{unquote_advice(value)}"
            )
        value = int(value)  # type: ignore[call-overload]
    if abs(value) >= _TOO_LARGE:
        raise error(f"{what} may have {MAX_DIGITS} digits at most.")
    return int(value)


def as_text(value: object, what: str, error: type[BoardkitError] = BoardkitError) -> str:
    """`value` as a file would give it back, if it is text."""
    if not isinstance(value, str):
        raise error(f"{what} must be text, not {brief(value)}.")
    return str(tidy(value)).strip()


def number_advice(typed: str) -> str:
    """A sentence to add to an error, for a number that is typed with separators.

    >>> number_advice("2.000")
    ' 2.000 is ambiguous: write 2000 or 2.'
    >>> number_advice("2,000")
    ' Write it with no separator: 2000.'
    """
    typed = typed.strip()
    digits = re.sub(r"[^-\d]", "", typed)
    if THOUSANDS.fullmatch(typed) and float(typed).is_integer():
        return f" {typed} is ambiguous: write {digits} or {digits[:-3]}."
    if _GROUPED.fullmatch(typed):
        return f" Write it with no separator: {digits}."
    if re.fullmatch(r"[-+]?\d+,\d+", typed):
        return f" Write a fraction with a point: {typed.replace(',', '.')}."
    return ""


def unquote_advice(given: object) -> str:
    if isinstance(given, str) and (advice := number_advice(given)):
        return advice
    quoted = isinstance(given, str) and re.fullmatch(r"-?\d+|true|false", given.strip().lower())
    return " Leave out the quotes." if quoted else ""
