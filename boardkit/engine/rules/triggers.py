"""What an added rule can be tied to: each verb of the game, and each trigger that it names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from html import escape

from ..core.move import Move
from ..errors import RuleError
from ..inputs.values import brief
from .declaration import Rule, Rules
from .house import name_of
from .nearest import nearest

HEADINGS = ("on=", "When it comes", "Your function gets")
A_SEAT = "the number of a seat, counted from 0"


@dataclass(frozen=True)
class Occasion:
    """A verb with its kinds of move, or a named trigger. It can be looked for by its `words`."""

    on: str
    when: str
    gets: tuple[str, ...]
    kinds: tuple[type[Move], ...] = ()
    words: str = ""
    meanings: tuple[tuple[str, str], ...] = ()

    @property
    def _parts(self) -> list[str]:
        return [f"move.{part.name}" for kind in self.kinds[:1] for part in fields(kind)]

    @property
    def given(self) -> str:
        parts = self._parts
        return f"({', '.join(self.gets)})" + (f", with {', '.join(parts)}" if parts else "")

    @property
    def explained(self) -> list[str]:
        """A sentence for each value whose meaning is known."""
        known = {"seat": A_SEAT, "move.seat": A_SEAT, **dict(self.meanings)}
        return [f"{name} is {known[name]}." for name in (*self.gets, *self._parts) if name in known]


def kinds_in(rules: list[Rule]) -> list[type[Move]]:
    """The kinds of move. A rule for a base class holds for each of its subclasses."""
    named = dict.fromkeys(kind for rule in rules for kind in rule.kinds)
    return [k for k in named if not any(o is not k and issubclass(o, k) for o in named)]


def occasions_in(rules: Rules) -> dict[str, Occasion]:
    """The named triggers, and then the verbs in the rulebook's order."""
    found = {
        name: Occasion(name, trigger.when, ("state", *trigger.gets), meanings=trigger.meanings)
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
        own = [rule for rule in functions if rule.kinds == kinds]
        words = [f"{name_of(rule.function)} {rules.clauses[rule.clause].text}" for rule in own]
        when = f"After each move “{verb}” ({', '.join(clauses)})."
        found[verb] = Occasion(verb, when, ("state", "move"), kinds, " ".join(words))
    return found


class UnknownTrigger(RuleError, KeyError):
    """It is a KeyError too, as a mapping's `get` expects."""

    __str__ = RuleError.__str__


class Triggers(Mapping[str, str]):
    """A table of what `add_rule` takes as `on`. `triggers["turn_start"]` is one line of it."""

    def __init__(self, rules: Rules) -> None:
        occasions = occasions_in(rules).values()
        self._title = rules.texts.english["title"]
        self._when = {occasion.on: occasion.when for occasion in occasions}
        self._given = {occasion.on: occasion.given for occasion in occasions}
        self._explained = {occasion.on: occasion.explained for occasion in occasions}
        self._words = {occasion.on: occasion.words for occasion in occasions}

    def __getitem__(self, name: str) -> str:
        if name not in self:
            raise UnknownTrigger(
                f"{self._title} has no verb or trigger {brief(name)}, and game.triggers lists "
                f"those that it has.{nearest(name, self._when, self._words, worth=0.5)}"
            )
        gets = f"A function gets {self._given[name]}."
        return " ".join([self._when[name], gets, *self._explained[name]])

    def __contains__(self, name: object) -> bool:
        return name in self._when

    def __iter__(self) -> Iterator[str]:
        return iter(self._when)

    def __len__(self) -> int:
        return len(self._when)

    def _rows(self) -> list[tuple[str, str, str, list[str]]]:
        return [(on, self._when[on], self._given[on], self._explained[on]) for on in self]

    def __repr__(self) -> str:
        width = max(map(len, self))
        return "\n".join(
            f"\n{'':{width}}  ".join([f"{on:{width}}  {when}", gets, *explained])
            for on, when, gets, explained in self._rows()
        )

    def _repr_html_(self) -> str:
        left = ' style="text-align: left"'
        head = "".join(f"<th{left}>{heading}</th>" for heading in HEADINGS)
        rows = "".join(
            f"<tr><td{left}><code>{escape(on)}</code></td><td{left}>{escape(when)}</td>"
            f"<td{left}><code>{escape(gets)}</code>"
            f"{''.join(f'<br>{escape(sentence)}' for sentence in explained)}</td></tr>"
            for on, when, gets, explained in self._rows()
        )
        return f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
