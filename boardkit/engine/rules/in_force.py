"""The rules in force: a game's declaration under one set of knobs and house rules."""

import inspect
import json
from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import chain
from typing import Any

from ..core import memory
from ..core.knobs import KnobSpec, changed, specs, values_of
from ..core.move import Move
from ..errors import BoardkitError, RuleError
from ..inputs.values import brief
from .additions import AddedMove, add_clause, moves_of
from .board import check_against_moves
from .declaration import Rules
from .house import Override, in_words, name_of
from .referee import Referee, spelling
from .registry import for_pickle
from .rerun import note_loaded, set_earlier_ones_apart
from .rulebook import Rulebook
from .weighing import WithAddedMoves


class _NamingSuspects:
    """A class, since the lab enters it at every move and `@contextmanager` is five times slower."""

    def __init__(self, in_force: "RulesInForce") -> None:
        self.in_force = in_force

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, fault: BaseException | None, trace: object) -> None:
        is_foreign = isinstance(fault, Exception) and not isinstance(fault, BoardkitError)
        if is_foreign and self.in_force.overrides:
            assert isinstance(fault, Exception)
            problem = f"The rules could not go on ({in_words(fault)})."
            raise RuleError(self.in_force.blame(problem)) from fault


class RulesInForce:
    """The inside of a `Game`. It never changes.

    declared: the rules as their author wrote them.
    rules: those, with the clauses that these knobs' cards and stories bring.
    values: every knob's value, as JSON-able data.
    overrides: the house rules, in order. `additions` are those with a clause of their own.
    memory: what `state.house` starts with.
    effects_run: how often a house rule's effect has run. Only then can a position have broken.
    sound_steps: steps that have passed `check_step`.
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
        set_earlier_ones_apart()
        self.title = declared.texts.english["title"]
        self.knobs: Any = changed(declared.knobs, values, changes, self.title, files)
        self.values = values_of(self.knobs)
        self.rules = declared._copy()
        if extends := declared.hooks.extends:
            extends(self.rules, self.knobs)
        self.hooks, self.texts = self.rules.hooks, self.rules.texts
        self.texts.values = self.values
        self.seats: int = declared.seats(self.knobs) if callable(declared.seats) else declared.seats
        self.memory: dict[str, Any] = {}
        self.overrides = tuple(o for o in overrides if self._take_in(o, prune))
        self.additions = {o.clause: o for o in self.overrides if o.adds}
        self.added_moves = {
            o: moves_of(o, range(self.seats)) for o in self.additions.values() if o.move
        }
        if self.added_moves and self.hooks.greedy:
            self.hooks.greedy = WithAddedMoves(self.hooks.greedy, self.hooks.evaluates)
        self.effects_run = 0
        self.sound_steps: set[str] = set()
        self.rulebook = Rulebook(self)
        self.referee = Referee(self)
        if self.hooks.board:
            kinds = [kind for kind in self.referee.kinds if not issubclass(kind, AddedMove)]
            check_against_moves(self.hooks.board, kinds)
        note_loaded(self)

    def _take_in(self, override: Override, prune: bool) -> bool:
        """Enter the clause, memory and dice that a house rule brings. False if it is pruned."""
        try:
            if override.adds:
                add_clause(self.rules, override)
            self.rules._declared(override.clause)
        except RuleError:
            if prune:
                return False
            raise
        for key, first in memory.read(json.loads(override.memory)).items():
            if not self.has_memory:
                raise RuleError(
                    f'{self.title} has its own "house", so a rule cannot keep a memory there. '
                    "Give the state a field for it."
                )
            if key in self.memory:
                raise RuleError(
                    f"{override.clause} claims state.house[{brief(key)}], which another house rule "
                    "has. Choose another key, or leave it out of memory= to share that one."
                )
            self.memory[key] = first
        for die, faces in override.dice:
            if die in self.rules.piles or self.rules.dice.setdefault(die, faces) != faces:
                raise RuleError(f'The game has a "{die}" already. Give your die another name.')
        return True

    @property
    def has_memory(self) -> bool:
        """False if the game's state has a `house` of its own."""
        kind = self.rules.state
        own = inspect.getattr_static(kind, memory.HOUSE)
        return isinstance(own, memory.Memory) and memory.HOUSE not in kind.__dataclass_fields__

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
        """The standard ones first, so that they keep their places under any house rule."""
        if lists := self.hooks.lists:
            moves = list(lists(self.knobs))
        else:
            kinds = [kind for kind in self.referee.effects if not issubclass(kind, AddedMove)]
            moves = [move for kind in kinds for move in kind.every()]
        if self.hooks.lists_more and any(override.offers for override in self.overrides):
            moves = list(dict.fromkeys([*moves, *self.hooks.lists_more(self.knobs)]))
        return [*moves, *chain(*self.added_moves.values())]

    def listed(self, given: Move | str) -> Move | None:
        """That move, if the game has it. Where moves cannot be listed, any `Move` will do."""
        if isinstance(given, Move) and (given in self._listed or not self._listed):
            return given
        return self.moves_by_notation.get(spelling(str(given)))

    @cached_property
    def _listed(self) -> set[Move]:
        return set(self.moves_by_notation.values())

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

    @cached_property
    def has_house_effects(self) -> bool:
        return any(override.effect or override.move for override in self.overrides)

    @cached_property
    def has_house_conditions(self) -> bool:
        return any(override.allows or override.offers for override in self.overrides)

    def blame(self, problem: str) -> str:
        """The problem, and the house rules that may have caused it."""
        suspects = [
            f"{name_of(function)} ({override.clause})"
            for override in self.overrides
            for function in override.functions.values()
        ]
        return f"{problem} Look at your {' and '.join(suspects)}." if suspects else problem

    def guarded(self) -> AbstractContextManager[None]:
        """A house rule can leave a state on which a standard rule trips later. Name suspects."""
        return _NamingSuspects(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RulesInForce):
            return NotImplemented
        mine, theirs = [(each.declared, each.values, each.overrides) for each in (self, other)]
        return mine == theirs

    def __hash__(self) -> int:
        return hash(self.declared.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return RulesInForce, (for_pickle(self.declared), self.values, {}, self.overrides)
