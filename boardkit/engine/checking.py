"""Checks on data that comes from outside, with messages that name the key and the fix."""

import json
import numbers
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from .errors import BoardkitError

T = TypeVar("T")
MAX_DEPTH = 50
FAULTS_SHOWN = 3
PLAIN_WORDS = {
    "Input should": "must",
    "a valid integer": "a whole number",
    "a valid boolean": "true or false",
    "a valid array": "a list",
    "an object": "a table",
    "a valid string": "text",
    "greater than or equal to": "at least",
    "less than or equal to": "at most",
}


def suggest(word: object, options: Iterable[object]) -> str:
    """A sentence to add to an error: the nearest valid spelling, or else the choices.

    >>> suggest("handsize", ["players", "hand_size"])
    ' Did you mean "hand_size"?'
    """
    names = {str(option).lower(): str(option) for option in options}
    typed = str(word)[:100].strip().lower()
    # Slips are rarest at the start of a word.
    near = sorted(get_close_matches(typed, names), key=lambda name: name[:1] != typed[:1])
    if near:
        return f' Did you mean "{names[near[0]]}"?'
    shown = list(names.values())
    return f" Choose from: {', '.join(shown[:16])}{'…' * (len(shown) > 16)}." if shown else ""


def brief(value: object) -> str:
    """A value as an error message shows it."""
    return f'"{value[:60]}"' if isinstance(value, str) else reprlib.repr(value)


def plain(value: object, depth: int = 0) -> Any:
    """`value` as JSON-able data: tuples become lists, paths text, NumPy numbers Python's."""
    if depth > MAX_DEPTH:
        raise ValueError(f"it is nested more than {MAX_DEPTH} levels deep")
    if value is None or type(value) in (str, int, bool, float):
        return value
    if isinstance(value, list | tuple | range):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, dict | Mapping):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True)
    if isinstance(value, str | os.PathLike):
        return str(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth + 1)
    raise ValueError(f"{brief(value)} is not a number, text, list or table")


def whole(value: object, what: str, error: type[BoardkitError] = BoardkitError) -> int:
    """`value` as an int, if it is a whole number."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise error(f"{what} must be a whole number, not {brief(value)}.")
    return int(value)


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
        text = json.dumps(plain(data))
    except ValueError as fault:
        raise error(f"{where}: {fault}.") from None
    try:
        return cast(T, reader.validate_json(text, strict=True, context=context))
    except ValidationError as faults:
        found = sorted(faults.errors(), key=lambda fault: fault["type"] == "missing")
        said = list(dict.fromkeys(_explain(fault, reader) for fault in found))
        more = len(said) - FAULTS_SHOWN
        rest = f" And {more} more." if more > 0 else ""
        raise error(f"{where}: {' '.join(said[:FAULTS_SHOWN])}{rest}") from None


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
    return f"{at}{problem}, not {brief(given)}."


def _path(steps: Iterable[int | str]) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")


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
    """Refuse a file from a later boardkit, before its other keys can give a puzzling error."""
    format = table.get("format", newest) if isinstance(table, Mapping) else newest
    if whole(format, f"{where}: format", error) > newest:
        raise error(f"{where} has format {format}; this boardkit reads up to {newest}. Upgrade it.")
    if format < 1:
        raise error(f"{where}: there is no format {format}. The first is 1.")
