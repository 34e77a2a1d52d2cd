"""For someone about to write a house rule: what it replaces, what it gets and how often it runs."""

import inspect
import json
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import fields
from types import CodeType
from typing import Any

from .declaration import Rule
from .house import ROLES, Function, name_of
from .in_force import RulesInForce
from .rerun import bodies
from .triggers import kinds_in

WIDTH = 64
"""So many letters fit in the Rules panel beside a board."""


def replaceable(in_force: RulesInForce, clause: str) -> list[Rule]:
    own = [rule for rule in in_force.rules.functions if rule.clause == clause]
    return [rule for role in ROLES for rule in own if rule.role == role]


def takes(rule: Rule) -> str:
    return ", ".join(["original", *inspect.signature(rule.function).parameters])


def comment(text: str, indent: str = "", hanging: str = "") -> str:
    first = f"{indent}# "
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=first + hanging)


def _either(names: Iterable[str]) -> str:
    *most, last = dict.fromkeys(names)
    return f"{', '.join(most)} or {last}" if most else last


def _which_move(in_force: RulesInForce, rule: Rule) -> str:
    kinds = [kind for kind in kinds_in(in_force.rules.functions) if issubclass(kind, rule.kinds)]
    name, verbs = [*inspect.signature(rule.function).parameters][-1], [kind.verb for kind in kinds]
    parts = [part.name for part in fields(kinds[0])]
    parts = [part for part in parts if all(part in kind.__dataclass_fields__ for kind in kinds)]
    known = ", ".join(f"{name}.{part}" for part in ["verb"] * (len(set(verbs)) > 1) + parts)
    return f"`{name}` is a move {_either(map(json.dumps, verbs))}{known and f', with {known}'}."


def how_often(in_force: RulesInForce, rule: Rule) -> str:
    """When a rule runs, in a sentence or two."""
    if rule.role == "allows":
        asked = "It is asked about each one whenever the legal moves are listed."
        return f"{_which_move(in_force, rule)} {asked}"
    if rule.role == "offers":
        return f'It lists the candidates whenever a seat has the decision "{rule.step}".'
    if rule.kinds:
        return f"{_which_move(in_force, rule)} It runs every time that one is made."
    if rule.triggers:
        return f"It runs at each {_either(rule.triggers)}."
    if rule.watches:
        return "It runs after every move, and after every step that follows from one."
    callers = _callers(in_force, rule)
    if rule.step:
        led = f", which comes from {_either(callers)}" if callers else ""
        return f'It runs at each step "{rule.step}"{led}.'
    return f"It runs each time that {_either(callers or ['another rule'])} calls it."


def _callers(in_force: RulesInForce, rule: Rule) -> list[str]:
    """The game's functions that name this one, or its step."""
    tied = filter(inspect.isfunction, (other.function for other in in_force.rules.functions))
    homes = {function.__module__: function.__globals__ for function in tied}
    values = [value for home in homes.values() for value in list(home.values())]
    functions = dict.fromkeys(inspect.unwrap(v) for v in values if inspect.isfunction(v))
    return [
        name_of(function)
        for function in functions
        if function.__module__ in homes and function is not rule.function
        if any(_names(body, rule) for body in bodies(function))
    ]


def _names(body: CodeType, rule: Rule) -> bool:
    if name_of(rule.function) in body.co_names:
        return True
    return rule.step is not None and rule.step in _constants(body)


def _constants(body: CodeType) -> list[Any]:
    return [c[0] if isinstance(c, tuple) and c else c for c in body.co_consts]


def _triggers_in(in_force: RulesInForce, functions: Iterable[Function]) -> list[str]:
    said = [
        constant
        for function in functions
        for body in bodies(function)
        if "trigger" in body.co_names
        for constant in body.co_consts
    ]
    return [name for name in in_force.rules.triggers if name in said]


def signposts(in_force: RulesInForce, clause: str, shown: Iterable[Function]) -> Iterator[str]:
    """The comments that head a clause's source."""
    for rule in replaceable(in_force, clause):
        added = in_force.additions.get(clause)
        function = added.functions.get(rule.role) if added else rule.function
        if function:
            yield comment(
                f"{rule.role}= replaces {name_of(function)}, and gets ({takes(rule)}). "
                + how_often(in_force, rule),
                hanging="    ",
            )
    for name in _triggers_in(in_force, shown):
        when = in_force.rules.triggers[name].when
        yield comment(
            f'Or add a rule with on="{name}": {when[:1].lower()}{when[1:]}', hanging="    "
        )
