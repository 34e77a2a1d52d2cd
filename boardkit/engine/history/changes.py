"""The change between two positions, as records store it.

[path, value]               set the value at that path of keys and indexes
[path]                      remove that key
[path, start, stop, items]  put `items` in place of a slice of the list there
"""

from collections.abc import Iterator
from typing import Any

Change = list[Any]


def changes(old: Any, new: Any, path: tuple[int | str, ...] = ()) -> Iterator[Change]:
    if repr(old) == repr(new):  # Far quicker than the walk; == would take 1 for True.
        return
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
    else:
        yield [list(path), new]


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Would removing and adding keys give the new order? A rule may depend on it."""
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _shared(old: list[Any], new: list[Any]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (a, b) in pairs if repr(a) != repr(b)), min(len(old), len(new)))


def applied(position: Any, made: list[Change]) -> Any:
    """The position with the changes made. It shares with the old one whatever they leave alone.

    Raises ValueError if a change does not fit.
    """
    root = [position]
    fresh: dict[int, Any] = {}

    def own(holder: Any, key: Any) -> Any:
        if id(holder[key]) not in fresh:
            holder[key] = holder[key].copy()
            fresh[id(holder[key])] = holder[key]
        return holder[key]

    for change in made:
        try:
            path, *how = change
            keys: list[Any] = [0, *path]
            holder, last = root, keys[-1]
            for key in keys[:-1]:
                holder = own(holder, key)
            if len(how) == 3:
                own(holder, last)[how[0] : how[1]] = list(how[2])
            elif how:
                (holder[last],) = how
            else:
                del holder[last]
        except (AttributeError, LookupError, TypeError, ValueError) as fault:
            lacks = f", which has no key {fault}" if isinstance(fault, KeyError) else ""
            raise ValueError(
                f"the change {change!s:.80} does not fit the position{lacks}"
            ) from None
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
