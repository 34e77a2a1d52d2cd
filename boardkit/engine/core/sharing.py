"""A house rule may put a list or table of its own into the state, such as a global one. The state
then gets a copy, or later moves would change the original, and every step that holds it."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from .state import State

_FIXED = frozenset({str, int, bool, float, type(None), tuple, frozenset})


def _inside(holder: Any) -> Iterable[tuple[Any, Any]]:
    """The parts of `holder` that can change, each with its index, key or name."""
    if isinstance(holder, list | dict):
        items = holder.values() if isinstance(holder, dict) else holder
        if _FIXED.issuperset(map(type, items)):
            return ()
        parts = list(holder.items() if isinstance(holder, dict) else enumerate(holder))
    else:
        names = [*getattr(holder, "__dataclass_fields__", ())]
        names += ["_house"] * isinstance(holder, State)
        parts = [(name, getattr(holder, name)) for name in names]
    return [(key, part) for key, part in parts if type(part) not in _FIXED and can_change(part)]


def can_change(part: object) -> bool:
    declared = getattr(part, "__dataclass_params__", None)
    return not declared.frozen if declared else isinstance(part, list | dict | set)


def parts_of(*holders: Any) -> dict[int, Any]:
    """These, and all that can change inside them, by identity."""
    found = {id(holder): holder for holder in holders}
    pending = list(holders)
    for holder in pending:
        for _, part in _inside(holder):
            if id(part) not in found:
                found[id(part)] = part
                pending.append(part)
    return found


def unshare(holder: Any, own: dict[int, Any]) -> None:
    """Copy each part that is not among `own`, or is there twice. The others stay the same objects,
    since the rule that is running may hold them. It uses `own` up."""
    for key, part in _inside(holder):
        if own.pop(id(part), None) is None:
            part = copy(part)
            if isinstance(holder, list | dict):
                holder[key] = part
            else:
                setattr(holder, key, part)
        unshare(part, own)
