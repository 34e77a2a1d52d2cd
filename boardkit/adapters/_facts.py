"""A view as facts: small statements, each with a number, from which the view could be rebuilt."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from boardkit.engine.text.texts import HIDDEN

Path = tuple[int | str, ...]
Fact = tuple[Path, str, Any]
"""A place in the view, what is said of it, and the word that it is said with, if any."""

IS, HAS, LENGTH, VALUE = "is", "has", "length", "value"
SEATS = ("viewer", "to_move")
"""Numbers that name something, and so are better told apart than measured."""


def facts_of(view: Mapping[str, Any]) -> dict[Fact, float]:
    """No fact has the number 0, and every value gives at least one. So a fact that is left out
    can stand as 0, and two views with the same facts are equal."""
    facts: dict[Fact, float] = {}
    for key, value in view.items():
        if key in SEATS:
            facts[(key,), IS, value] = 1
        else:
            _gather(value, (key,), facts)
    return facts


def _gather(value: Any, path: Path, facts: dict[Fact, float]) -> None:
    if isinstance(value, str) or value is None:
        facts[path, IS, value] = 1
    elif isinstance(value, dict):
        if not value:
            facts[path, LENGTH, 0] = 1
        for key, item in value.items():
            _gather(item, (*path, key), facts)
    elif isinstance(value, list):
        if not value:
            facts[path, IS, ()] = 1
            return
        facts[path, LENGTH, None] = len(value)
        words = Counter(item for item in value if isinstance(item, str))
        if path[0] != "agenda":
            for word, count in words.items():
                facts[path, HAS, word] = count
        if words[HIDDEN] < len(value):  # A list that is all hidden has no order to tell.
            for index, item in enumerate(value):
                _gather(item, (*path, index), facts)
    elif value:
        facts[path, VALUE, None] = value
    else:
        facts[path, IS, 0] = 1


def name_of(fact: Fact) -> str:
    """A fact as a person would say it: `mages[0].hand has spell`."""
    path, kind, word = fact
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]
    if kind == VALUE:
        return place
    if word == () or (kind, word) == (LENGTH, 0):
        return f"{place} is empty"
    return f"{place} length" if kind == LENGTH else f"{place} {kind} {word}"
