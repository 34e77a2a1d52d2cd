"""Whole tables from outside, read as a declared shape. A message names the key and the fix."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, cast

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from ..errors import BoardkitError
from .meanings import as_meant, spelt_as
from .values import brief, number_advice, suggest, tidy, unquote_advice, whole

T = TypeVar("T")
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
        hint = suggest(steps[-1], _keys_at(reader, steps[:-1]))
        if isinstance(given, dict) and len(steps) == 2 and not _keys_at(reader, []):
            hint += f' An id with a dot in it needs quotes: ["{_path(steps)}"].'
        return f'unknown key "{_path(steps)}".{hint}'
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
    fix = unquote_advice(given) if kind in ("int_type", "float_type", "bool_type") else ""
    if kind == "int_type" and isinstance(given, float) and round(given, 3) == given:
        fix = number_advice(f"{given:.3f}").replace(" Write it", " If you mean thousands, write it")
    if kind == "string_type" and isinstance(given, dict) and given and steps:
        fix = f" A key with a dot in it needs quotes: {brief(f'{steps[-1]}.{next(iter(given))}')}."
    return f"{at}{problem}, not {brief(given)}.{fix}"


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
    keys = table.items() if isinstance(table, Mapping) else ()
    given = next((value for key, value in keys if spelt_as(key, ["format"]) == "format"), 1)
    if isinstance(given, str):
        given = as_meant(given, Annotated[int, Field(le=newest)], where, error)
    if (format := whole(given, f"{where}: format", error)) > newest:
        raise error(
            f"{where} has format {format}, from a later boardkit; this one reads up to {newest}. "
            "Upgrade boardkit to open it."
        )
    if format < 1:
        raise error(f"{where}: there is no format {format}. The first is 1.")
