"""The small language of our texts: sentences whose numbers change and whose parts switch.

    {name}                       a value; a list reads "a, b and c"
    {name:card}                  the text with key "card.<value>" (any prefix works)
    {name:seat}                  a seat's name
    {name:if:yes|no}             by truth; "|no" may be left out
    {name:plural:one|many}       by number, or by the length of a list
    {name:case:a=this|b=that|otherwise}

The parts of a switch are templates too. Values are never read as templates, so text stays text.
"""

from collections.abc import Callable, Iterator, Mapping, Sized
from functools import lru_cache
from string import Formatter
from typing import Any

SWITCHES = ("if", "plural", "case")
Naming = Callable[[Any, str], str]


@lru_cache(maxsize=8192)
def _pieces(template: str) -> tuple[tuple[str, str | None, str, tuple[str, ...]], ...]:
    """Each run of literal text, with the name, kind and parts of the placeholder after it."""
    pieces = []
    for literal, name, spec, _ in Formatter().parse(template):
        kind, _, parts = (spec or "").partition(":")
        pieces.append((literal, name, kind, _split(parts)))
    return tuple(pieces)


def _split(parts: str) -> tuple[str, ...]:
    """Split at each "|" that is outside any braces."""
    found, depth = [""], 0
    for letter in parts:
        depth += (letter == "{") - (letter == "}")
        if letter == "|" and not depth:
            found.append("")
        else:
            found[-1] += letter
    return tuple(found)


def _chosen(kind: str, value: Any, parts: tuple[str, ...]) -> str:
    if kind == "case":
        for part in parts:
            label, equals, text = part.partition("=")
            if not equals or "{" in label:
                return part
            if label == str(value):
                return text
        return ""
    count = len(value) if isinstance(value, Sized) else value
    first = bool(value) if kind == "if" else count == 1
    return parts[0] if first else "".join(parts[1:2])


def fill(template: str, values: Mapping[str, Any], naming: Naming) -> str:
    """The template with its placeholders filled. `naming(value, kind)` words each value."""
    out = []
    for literal, name, kind, parts in _pieces(template):
        out.append(literal)
        if name is None:
            continue
        if kind in SWITCHES:
            out.append(fill(_chosen(kind, values[name], parts), values, naming))
        else:
            out.append(naming(values[name], kind))
    return "".join(out)


def placeholders(template: str) -> Iterator[str]:
    """The name of every value that the template uses, in any of its parts."""
    for _, name, kind, parts in _pieces(template):
        if name is not None:
            yield name
            for part in parts if kind in SWITCHES else ():
                yield from placeholders(part)
