"""The change between two positions, as records store it.

[path, value]               set the value at that path of keys and indexes
[path]                      remove that key
[path, start, stop, items]  put `items` in place of a slice of the list there
"""

from collections.abc import Iterator
from typing import Any

from .checking import plain

Change = list[Any]


def changes(old: Any, new: Any, path: tuple[int | str, ...] = ()) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            yield from (
                changes(old[key], value, (*path, key)) if key in old else [[[*path, key], value]]
            )
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) == len(new):
            for index, (before, after) in enumerate(zip(old, new, strict=True)):
                yield from changes(before, after, (*path, index))
        else:
            head = _shared(old, new)
            tail = _shared(old[head:][::-1], new[head:][::-1])
            yield [list(path), head, len(old) - tail, new[head : len(new) - tail]]
    elif old != new or type(old) is not type(new) or isinstance(old, dict):
        yield [list(path), new]


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Would removing and adding keys give the new order? A rule may depend on it."""
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _shared(old: list[Any], new: list[Any]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (a, b) in pairs if repr(a) != repr(b)), min(len(old), len(new)))


def applied(position: Any, made: list[Change]) -> Any:
    """A copy of the position with the changes made. Raises ValueError if one does not fit it."""
    root = [plain(position)]
    for change in made:
        try:
            path, *how = change
            keys: list[Any] = [0, *path]
            holder, last = root, keys[-1]
            for key in keys[:-1]:
                holder = holder[key]
            if len(how) == 3:
                holder[last][how[0] : how[1]] = list(plain(how[2]))
            elif how:
                (holder[last],) = plain(how)
            else:
                del holder[last]
        except (LookupError, TypeError, ValueError):
            raise ValueError(f"the change {str(change)[:80]} does not fit the position") from None
    return root[0] if root else None


def differences(old: Any, new: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """For readers: each place where two positions or views differ, with both its values."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(old.get(key), new.get(key), f"{path}.{key}".lstrip("."))
    elif _is_nested(old) and _is_nested(new) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new:
        yield path, old, new


def _is_nested(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
