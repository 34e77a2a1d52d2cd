"""`state.house`, the memory of house rules: plain public data, whose tables may have seats as keys.

JSON's keys are all text. So a number is written as its digits, and text that could be taken for
one gets an apostrophe in front, as in a spreadsheet.
"""

import re
from collections.abc import Mapping, Set
from math import isfinite
from typing import Any

from ..inputs.values import MAX_DEPTH, MAX_DIGITS, brief

HOUSE = "house"
"""Its key in a position and in a view."""
_DIGITS = re.compile(rf"'*(0|-?[1-9][0-9]{{0,{MAX_DIGITS - 1}}})")


class Memory:
    """`state.house`. It is no property, so that a game's own field of that name comes first."""

    def __get__(self, state: Any, kind: object = None) -> dict[str, Any]:
        if state is None:
            raise AttributeError(HOUSE)  # Or @dataclass would take it for that field's default.
        if state._house is None:
            state._house = {}
        return state._house  # type: ignore[no-any-return]


def copied(value: Any) -> Any:
    if type(value) is dict:
        return {key: copied(item) for key, item in value.items()}
    return [copied(item) for item in value] if type(value) is list else value


def written(value: Any, where: str = "state.house", depth: int = 0) -> Any:
    """The memory as JSON-able data. Raises ValueError for what would not come back the same."""
    kind = type(value)
    if value is None or kind in (str, int, bool) or (kind is float and isfinite(value)):
        return value
    if depth > MAX_DEPTH:
        raise ValueError(f"state.house is nested more than {MAX_DEPTH} levels deep")
    if kind is list:
        return [written(item, f"{where}[{at}]", depth + 1) for at, item in enumerate(value)]
    if kind is dict:
        return {
            _written_key(key, where): written(item, f"{where}[{brief(key)}]", depth + 1)
            for key, item in value.items()
        }
    better = "a plain dict" if isinstance(value, Mapping) else ""
    better = "a list" if isinstance(value, Set | tuple | range) else better
    raise ValueError(
        f"{where} cannot keep {brief(value)}. Use {better or 'numbers, text, lists and dicts'}"
    )


def _written_key(key: object, where: str) -> str:
    if type(key) is int:
        return str(key)
    if type(key) is not str:
        raise ValueError(f"{where} cannot have the key {brief(key)}. Use a whole number or text")
    return "'" + key if _DIGITS.fullmatch(key) else key


def read(value: Any) -> Any:
    """The reverse of `written`."""
    if isinstance(value, dict):
        return {_read_key(key): read(item) for key, item in value.items()}
    return [read(item) for item in value] if isinstance(value, list) else value


def _read_key(key: str) -> int | str:
    if not _DIGITS.fullmatch(key):
        return key
    return key[1:] if key.startswith("'") else int(key)
