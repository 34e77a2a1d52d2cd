"""Checks on data that comes from outside, with messages that name the key and the fix."""

import json
import numbers
import os
import re
import reprlib
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from ..errors import BoardkitError

T = TypeVar("T")
MAX_DEPTH = 50
MAX_DIGITS = 50
_TOO_LARGE = 10**MAX_DIGITS
_SURROGATES = re.compile("[\ud800-\udfff]")
FAULTS_SHOWN = 3
PLAIN_WORDS = {
    "Input should": "must",
    "a valid integer": "a whole number",
    "a valid boolean": "true or false",
    "a valid array": "a list",
    "an object": "a table",
    "a valid string": "text",
    "a valid dictionary": "a table",
    "String should": "must",
    "Tuple should": "must",
    "Dictionary should": "must",
    " after validation": "",
    "greater than or equal to": "at least",
    "less than or equal to": "at most",
}


def suggest(word: object, options: Iterable[object]) -> str:
    """A sentence to add to an error: the nearest valid spelling, or else the choices.

    >>> suggest("handsize", ["players", "hand_size"])
    ' Did you mean "hand_size"?'
    """
    names = {_bare(str(option)): str(option) for option in options}
    written = word[:100] if isinstance(word, str) else brief(word)
    typed = _bare(written)
    if typed in names:
        return f' Did you mean "{names[typed]}"?{_slip(written, names[typed])}'
    # Slips are rarest at the start of a word.
    near = sorted(get_close_matches(typed, names), key=lambda name: name[:1] != typed[:1])
    if near:
        return f' Did you mean "{names[near[0]]}"?'
    shown = list(names.values())
    return f" Choose from: {', '.join(shown[:16])}{'…' * (len(shown) > 16)}." if shown else ""


def _bare(word: str) -> str:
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
            raise error(f"{what} must be a whole number, not {brief(value)}.{_unquote(value)}")
        value = int(value)  # type: ignore[call-overload]
    if abs(value) >= _TOO_LARGE:
        raise error(f"{what} may have {MAX_DIGITS} digits at most.")
    return int(value)


def as_text(value: object, what: str, error: type[BoardkitError] = BoardkitError) -> str:
    """`value` as a file would give it back, if it is text."""
    if not isinstance(value, str):
        raise error(f"{what} must be text, not {brief(value)}.")
    return str(tidy(value)).strip()


def per_type(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """Remember what a function answers for each type."""
    return cache(function)


@per_type
def adapter(shape: Any) -> TypeAdapter[Any]:
    """Pydantic's reader and writer for a type, built once."""
    return TypeAdapter(shape)


def checked(
    shape: type[T],
    data: object,
    *,
    error: type[BoardkitError],
    where: str,
    context: Mapping[str, object] | None = None,
) -> T:
    """`data` read as `shape`. Otherwise `error`, with `where` it came from and the key at fault."""
    reader = adapter(shape)
    try:
        text = json.dumps(tidy(data))
    except ValueError as fault:
        raise error(f"{where}: {fault}.") from None
    try:
        return cast(T, reader.validate_json(text, strict=True, context=context))
    except ValidationError as faults:
        found = sorted(faults.errors(), key=lambda fault: fault["type"] == "missing")
        said = dict.fromkeys(_explain(fault, reader) for fault in found[:FAULTS_SHOWN])
        more = len(found) - FAULTS_SHOWN
        rest = f" And {more} more." if more > 0 else ""
        raise error(f"{where}: {' '.join(said)}{rest}") from None


def _explain(fault: ErrorDetails, reader: TypeAdapter[Any]) -> str:
    """One of pydantic's findings as a sentence."""
    steps = [step for step in fault["loc"] if step != "[key]"]
    kind, given = fault["type"], fault["input"]
    at = f"{_path(steps)}: " if steps else ""
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        return f'unknown key "{_path(steps)}".{suggest(steps[-1], _keys_at(reader, steps[:-1]))}'
    if kind == "missing":
        return f'the key "{_path(steps)}" is missing.'
    if kind in ("literal_error", "union_tag_invalid"):
        facts = fault.get("ctx", {})
        expected = str(facts.get("expected") or facts.get("expected_tags"))
        options = [word.strip("'") for word in expected.replace(" or ", ", ").split(", ")]
        given = facts.get("tag", given)
        return f"{at}{brief(given)} is not known.{suggest(given, options)}"
    if kind in ("value_error", "assertion_error"):
        return at + fault["msg"].partition(", ")[2]
    problem = fault["msg"]
    for theirs, ours in PLAIN_WORDS.items():
        problem = problem.replace(theirs, ours)
    if kind in ("too_long", "too_short"):
        return f"{at}{problem}."
    fix = _unquote(given) if kind in ("int_type", "bool_type") else ""
    return f"{at}{problem}, not {brief(given)}.{fix}"


def _unquote(given: object) -> str:
    quoted = isinstance(given, str) and re.fullmatch(r"-?\d+|true|false", given.strip().lower())
    return " Leave out the quotes." if quoted else ""


def _path(steps: Iterable[int | str]) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{brief(s)[1:-1]}" for s in steps).lstrip(
        "."
    )


def _keys_at(reader: TypeAdapter[Any], steps: list[int | str]) -> list[str]:
    """The keys that the table at `steps` may have."""
    schema = reader.json_schema()

    def expand(node: Any) -> list[Any]:
        if not isinstance(node, dict):
            return []
        if "$ref" in node:
            return expand(schema["$defs"][node["$ref"].rpartition("/")[2]])
        choices = node.get("anyOf") or node.get("oneOf")
        return [part for choice in choices for part in expand(choice)] if choices else [node]

    def inside(node: Any, step: int | str) -> Any:
        return node.get("properties", {}).get(step) or node.get(
            "items", node.get("additionalProperties")
        )

    nodes = expand(schema)
    for step in steps:
        # A step that leads nowhere is pydantic's label for one side of a union.
        nodes = [part for node in nodes for part in expand(inside(node, step))] or nodes
    return [key for node in nodes for key in node.get("properties", ())]


def check_format(table: object, newest: int, where: str, error: type[BoardkitError]) -> None:
    """Refuse a file from a later boardkit, before its other keys can give a puzzling error.

    Whatever has no `format` is of the first.
    """
    given = table.get("format", 1) if isinstance(table, Mapping) else 1
    if (format := whole(given, f"{where}: format", error)) > newest:
        raise error(
            f"{where} has format {format}, from a later boardkit; this one reads up to {newest}. "
            "Upgrade boardkit to open it."
        )
    if format < 1:
        raise error(f"{where}: there is no format {format}. The first is 1.")
