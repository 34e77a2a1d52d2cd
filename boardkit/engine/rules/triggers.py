"""What an added rule can be tied to: each verb of the game, and each trigger that it names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from html import escape

from ..core.move import Move
from ..errors import RuleError
from ..inputs.values import brief
from .declaration import Rule, Rules
from .nearest import nearest

HEADINGS = ("on=", "When it comes", "Your function gets")


@dataclass(frozen=True)
class Moment:
    """A verb with its kinds of move, or a named trigger."""

    on: str
    when: str
    gets: tuple[str, ...]
    kinds: tuple[type[Move], ...] = ()

    @property
    def given(self) -> str:
        parts = [f"move.{part.name}" for kind in self.kinds[:1] for part in fields(kind)]
        return f"({', '.join(self.gets)})" + (f", with {', '.join(parts)}" if parts else "")


def kinds_in(rules: list[Rule]) -> list[type[Move]]:
    """The kinds of move. A rule for a base class holds for each of its subclasses."""
    named = dict.fromkeys(kind for rule in rules for kind in rule.kinds)
    return [k for k in named if not any(o is not k and issubclass(o, k) for o in named)]


def moments_of(rules: Rules) -> dict[str, Moment]:
    """The named triggers, and then the verbs in the rulebook's order."""
    found = {
        name: Moment(name, trigger.when, ("state", *trigger.gets))
        for name, trigger in rules.triggers.items()
    }
    order = list(rules.clauses)
    functions = sorted(rules.functions, key=lambda rule: order.index(rule.clause))
    every = kinds_in(functions)
    for verb in dict.fromkeys(kind.verb for kind in every):
        kinds = tuple(kind for kind in every if kind.verb == verb)
        clauses = dict.fromkeys(
            rule.clause
            for rule in functions
            if rule.role != "allows" and not rule.triggers and issubclass(kinds[0], rule.kinds)
        )
        when = f"After each move “{verb}” ({', '.join(clauses)})."
        found[verb] = Moment(verb, when, ("state", "move"), kinds)
    return found


class Triggers(Mapping[str, str]):
    """A table of what `add_rule` takes as `on`. `triggers["turn_start"]` is one line of it."""

    def __init__(self, rules: Rules) -> None:
        self._moments = moments_of(rules)

    def __getitem__(self, name: str) -> str:
        if name not in self._moments:
            about = {moment.on: moment.when for moment in self._moments.values()}
            raise _NoSuchTrigger(f"There is no trigger {brief(name)}.{nearest(name, about)}")
        return f"{self._moments[name].when} A function gets {self._moments[name].given}."

    def __iter__(self) -> Iterator[str]:
        return iter(self._moments)

    def __len__(self) -> int:
        return len(self._moments)

    def _rows(self) -> list[tuple[str, str, str]]:
        return [(moment.on, moment.when, moment.given) for moment in self._moments.values()]

    def __repr__(self) -> str:
        width = max(map(len, self))
        return "\n".join(
            f"{on:{width}}  {when}\n{'':{width}}  {gets}" for on, when, gets in self._rows()
        )

    def _repr_html_(self) -> str:
        left = ' style="text-align: left"'
        head = "".join(f"<th{left}>{heading}</th>" for heading in HEADINGS)
        rows = "".join(
            f"<tr><td{left}><code>{escape(on)}</code></td><td{left}>{escape(when)}</td>"
            f"<td{left}><code>{escape(gets)}</code></td></tr>"
            for on, when, gets in self._rows()
        )
        return f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"


class _NoSuchTrigger(RuleError, KeyError):
    __str__ = RuleError.__str__
