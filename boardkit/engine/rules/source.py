"""The Python behind a clause, for a student to read beside its sentence."""

import inspect
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from .house import Absent, name_of
from .in_force import RulesInForce
from .rerun import bodies
from .signposts import signposts


class Source(str):
    """Python source, which a notebook shows highlighted."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        from pygments import highlight
        from pygments.formatters import HtmlFormatter
        from pygments.lexers import PythonLexer

        # JupyterLab colours Pygments' own class names to suit its theme.
        return highlight(str(self), PythonLexer(), HtmlFormatter(cssclass="highlight"))


def source_of(in_force: RulesInForce, clause: str) -> Source:
    """First what a house rule replaces: in a comment, and then those functions and their helpers.
    Then the clause's other functions and theirs, and last any house rules for it. A helper belongs
    to no clause."""
    tied = {rule.function for rule in in_force.rules.functions}
    homes = {getattr(function, "__module__", None) for function in tied}
    own = [rule for rule in in_force.rules.functions if rule.clause == clause]
    own = [] if clause in in_force.additions else own  # Its standard rules do nothing.
    shown: list[Callable[..., Any]] = []
    for roles in (("allows", "effect"), ("offers", "follows")):
        group = [rule.function for rule in own if rule.role in roles]
        for function in group:  # It grows, so helpers' helpers come too.
            for called in _functions_named_in(function):
                if called.__module__ in homes and called not in (*tied, *shown, *group):
                    group.append(called)
        shown += group
    parts = [_code(function) for function in shown]
    parts += [f"# House rule\n{code}" for code in _house_code(in_force, clause)]
    heading = "".join(f"{lines}\n" for lines in signposts(in_force, clause, shown))
    return Source(heading + "\n" * bool(heading) + "\n\n".join(dict.fromkeys(parts)))


def house_source(in_force: RulesInForce, clause: str) -> str:
    """Only what the house rules for a clause bring."""
    return "\n\n".join(dict.fromkeys(_house_code(in_force, clause)))


def _house_code(in_force: RulesInForce, clause: str) -> Iterator[str]:
    for override in in_force.overrides:
        if override.clause == clause:
            yield from map(_code, override.functions.values())


def _functions_named_in(function: Callable[..., Any]) -> Iterator[Callable[..., Any]]:
    for body in bodies(function):
        for name in body.co_names:
            if inspect.isfunction(named := function.__globals__.get(name)):
                yield inspect.unwrap(named)


def _code(function: Callable[..., Any]) -> str:
    if isinstance(function, Absent):
        return f"# {function.name}: a record does not keep code.\n"
    try:
        return textwrap.dedent(inspect.getsource(function))
    except (OSError, TypeError):
        return f"# {name_of(function)}: its source is not at hand.\n"
