"""The rules in force: a game's declaration under one set of knobs and house rules."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from ..core.knobs import KnobSpec, changed, specs, values_of
from ..core.move import Move
from ..errors import BoardkitError, RuleError
from ..inputs.values import brief
from .declaration import Rules
from .house import Override, in_words, name_of
from .referee import Referee, spelling
from .registry import for_pickle
from .rulebook import Rulebook


class RulesInForce:
    """The inside of a `Game`. It never changes.

    declared: the rules as their author wrote them.
    rules: those, with the clauses that these knobs' cards and stories bring.
    values: every knob's value, as JSON-able data.
    """

    def __init__(
        self,
        declared: Rules,
        values: Mapping[str, Any],
        changes: Mapping[str, Any],
        overrides: tuple[Override, ...] = (),
        files: bool = False,
        prune: bool = False,
    ) -> None:
        """With `files`, a knob may name a file. `prune` drops house rules that have no clause."""
        self.declared = declared
        self.title = declared.texts.english["title"]
        self.knobs: Any = changed(declared.knobs, values, changes, self.title, files)
        self.values = values_of(self.knobs)
        self.rules = declared._copy()
        if extends := declared.hooks.extends:
            extends(self.rules, self.knobs)
        self.hooks, self.texts = self.rules.hooks, self.rules.texts
        self.texts.values = self.values
        self.overrides = tuple(o for o in overrides if not prune or o.clause in self.rules.clauses)
        for override in self.overrides:
            self.rules._declared(override.clause)
        self.rulebook = Rulebook(self)
        self.referee = Referee(self)

    # Knobs.

    @cached_property
    def knob_specs(self) -> dict[str, KnobSpec]:
        return specs(self.declared.knobs)

    @cached_property
    def differences(self) -> dict[str, Any]:
        """The knobs that differ from the defaults; of a table, only the entries that differ."""
        found = {}
        for name, usual in values_of(self.declared.knobs()).items():
            value = self.values[name]
            if value != usual:
                tables = isinstance(self.declared.knobs.model_fields[name].default, Mapping)
                found[name] = (
                    {k: v for k, v in value.items() if usual.get(k) != v} if tables else value
                )
        return found

    @cached_property
    def in_short(self) -> dict[str, str]:
        """The differences as people read them. A story or a deck is too long to spell out."""
        written = {
            name: brief(v) if isinstance(v, str) else repr(v)
            for name, v in self.differences.items()
        }
        return {name: text if len(text) <= 60 else "(own)" for name, text in written.items()}

    def knob_title(self, name: str, lang: str) -> str:
        """The text "knob_title.<name>", for a knob whose help is more than a few words."""
        key = f"knob_title.{name}"
        return self.texts.say(key if key in self.texts else f"knob.{name}", lang)

    def choice_title(self, name: str, value: Any, lang: str) -> str:
        """What a value of a knob is called: the text "choice.<knob>.<value>", if there is one."""
        if isinstance(value, bool):
            return self.texts.word("engine.truth", lang, value=value)
        key = f"choice.{name}.{value}"
        return self.texts.say(key, lang) if key in self.texts else self.texts.name(value, "", lang)

    def setting(self, name: str, lang: str) -> str:
        """A knob's title and its value here. Content of one's own is too long to spell out."""
        value, spec = self.differences.get(name, self.values[name]), self.knob_specs[name]
        is_content = not spec.form or isinstance(value, dict) != isinstance(spec.default, dict)
        if isinstance(value, dict) and not is_content:
            value = [
                f"{count} × {self.choice_title(name, key, lang)}" for key, count in value.items()
            ]
        elif isinstance(value, list):
            value = [self.choice_title(name, item, lang) for item in value]
        shown = "…" if is_content else self.choice_title(name, value, lang)
        return f"{self.knob_title(name, lang)}: {shown}"

    # Events and moves.

    @cached_property
    def important_events(self) -> set[str]:
        return {key for clause in self.rules.clauses.values() for key in clause.important}

    def all_moves(self) -> list[Move]:
        if lists := self.hooks.lists:
            return list(lists(self.knobs))
        return [move for kind in self.referee.effects for move in kind.every()]

    @cached_property
    def moves_by_notation(self) -> dict[str, Move]:
        """Empty for a game whose moves cannot be listed."""
        try:
            return {spelling(str(move)): move for move in self.all_moves()}
        except RuleError:
            return {}

    # House rules.

    @property
    def lacks_code(self) -> bool:
        """Has it a house rule from a record, which keeps no code?"""
        return any(override.lacks_code for override in self.overrides)

    def blame(self, problem: str) -> str:
        """The problem, and the house rules that may have caused it."""
        suspects = [
            f"{name_of(function)} ({override.clause})"
            for override in self.overrides
            for function in (override.allows, override.effect)
            if function
        ]
        return f"{problem} Look at your {' and '.join(suspects)}." if suspects else problem

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """A house rule can leave a state on which a standard rule trips later. Name suspects."""
        try:
            yield
        except BoardkitError:
            raise
        except Exception as fault:
            if not self.overrides:
                raise
            problem = f"The rules could not go on ({in_words(fault)})."
            raise RuleError(self.blame(problem)) from fault

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RulesInForce):
            return NotImplemented
        mine, theirs = [(each.declared, each.values, each.overrides) for each in (self, other)]
        return mine == theirs

    def __hash__(self) -> int:
        return hash(self.declared.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return RulesInForce, (for_pickle(self.declared), self.values, {}, self.overrides)
