"""A game: rules, plus the knobs and house rules in force. It never changes."""

import inspect
import secrets
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from ..core.knobs import changed, values_of
from ..core.luck import Luck
from ..core.move import Move
from ..core.state import State
from ..errors import ContentError, RuleError
from ..history.position import set_out
from ..inputs.files import FilePath
from ..inputs.values import as_text, brief, whole
from ..rules.declaration import Rules
from ..rules.house import Override, check_override, guarded, instead
from ..rules.referee import Referee, spelling
from ..rules.rulebook import Clause, Rulebook
from ..rules.source import Source, source_of
from ..storage.rule_set_file import write_rule_set
from .examples import example_of
from .match import Match

FRESH_SEEDS = 1_000_000


class Game:
    """What `bk.load` returns. `tweak`, `override` and `invent` each make a new one."""

    def __init__(
        self,
        base: Rules,
        values: Mapping[str, Any],
        changes: Mapping[str, Any],
        overrides: tuple[Override, ...] = (),
        files: bool = False,
        prune: bool = False,
    ) -> None:
        self.name = base.name
        self.knobs: Any = changed(base.knobs, values, changes, base.texts.english["title"], files)
        self.seats = base.seats(self.knobs) if callable(base.seats) else base.seats
        self._base = base
        self._values = values_of(self.knobs)
        self._rules = base._copy()
        if extends := base.hooks.get("extends"):
            extends(self._rules, self.knobs)
        self._texts = self._rules.texts
        self._texts.values = self._values
        self._overrides = tuple(
            o for o in overrides if not prune or o.clause in self._rules.entries
        )
        for override in self._overrides:
            self._rules._entry(override.clause)
        self._referee = Referee(self)
        self.rulebook = Rulebook(self)

    def tweak(self, /, **knobs: Any) -> "Game":
        """This game with other values for some knobs. House rules stay in force."""
        return Game(self._base, self._values, knobs, self._overrides, files=True)

    def override(
        self,
        clause: str | Clause,
        *,
        allows: Callable[..., bool] | None = None,
        effect: Callable[..., Any] | None = None,
        text: str | None = None,
    ) -> "Game":
        """This game with a house rule for one clause.

        `allows(original, state, move)` replaces its condition and `effect(original, state, ...)`
        its effect; `original` is the rule that was in force. `text` replaces its wording.
        """
        if text is not None and not (text := as_text(text, "text=", RuleError)):
            raise RuleError("text= is empty. Give the clause's new wording, or leave it out.")
        override = Override(self.rulebook[clause].id, allows, effect, text)
        check_override(self._rules, override)
        return Game(self._base, self._values, {}, (*self._overrides, override))

    def invent(
        self,
        name: str,
        *,
        effect: Callable[..., Any] | None = None,
        allows: Callable[..., bool] | None = None,
        **card: Any,
    ) -> "Game":
        """This game with a card of your own, under a clause of its own.

        Each game's page says what a card needs. `effect(state, ...)` and `allows(state, move)`
        give it behaviour that data cannot.
        """
        invents = self._rules.hooks.get("invents")
        if not invents:
            raise RuleError(f"{self._title} has no way to invent a card.")
        if not isinstance(name, str):
            raise ContentError(f'A card\'s name is a word such as "flood", not {brief(name)}.')
        try:
            inspect.signature(invents).bind(self.knobs, name, **card)
        except TypeError as fault:
            takes = ", ".join(list(inspect.signature(invents).parameters)[1:])
            raise RuleError(f"In {self._title}, a card takes ({takes}): {fault}.") from None
        clause, knobs = invents(self.knobs, as_text(name, "A card's name"), **card)
        game = self.tweak(**knobs)
        if effect is None and allows is None:
            return game
        return game.override(clause, effect=instead(effect), allows=instead(allows))

    def source(self, clause: str | Clause) -> Source:
        """The Python behind a clause."""
        return source_of(self, self.rulebook[clause].id)

    @cached_property
    def odds(self) -> Any:
        """Exact odds under these knobs. Each game's page says which it has."""
        if "odds" not in self._rules.hooks:
            raise RuleError(f"{self._title} has no exact odds. bk.simulate can estimate them.")
        return self._rules.hooks["odds"](self)

    def all_moves(self) -> list[Move]:
        """Every move that these knobs can ever offer, in a fixed order."""
        if lists := self._rules.hooks.get("lists"):
            return list(lists(self.knobs))
        return [move for kind in self._referee.effects for move in kind.every()]

    def start(self, seed: int | None = None, position: Mapping[str, Any] | None = None) -> Match:
        """A new match, dealt by `seed` or set out as `position`. No seed means a fresh one."""
        luck = secrets.randbelow(FRESH_SEEDS) if seed is None else whole(seed, "The seed")
        if position is None:
            return Match._begin(self._deal(luck, logged=True), dealt=True)
        return Match._begin(set_out(self, position, luck, reseed=seed is not None), dealt=False)

    def example(self, clause: str | Clause) -> Match:
        """A match set up so that its next move, `match.suggested`, shows the clause at work."""
        return example_of(self, self.rulebook[clause].id)

    def save(self, path: FilePath) -> None:
        """Write the knobs that differ from the standard game as TOML, for `bk.open_rules`."""
        write_rule_set(self, path)

    def _deal(self, seed: int, *, logged: bool = False) -> State[Any]:
        if "begins" not in self._rules.hooks:
            raise RuleError(f"{self._title} has no set-up. Mark a function @rules.begins.")
        state = self._rules.state()._join(self, Luck(seed))
        state._journal = [] if logged else None
        with guarded(self):
            self._rules.hooks["begins"](state)
            self._referee.settle(state)
        return state

    @property
    def _title(self) -> str:
        return self._texts.english["title"]

    @cached_property
    def _differences(self) -> dict[str, Any]:
        """The knobs that differ from the defaults; of a table, only the entries that differ."""
        found = {}
        for name, usual in values_of(self._base.knobs()).items():
            value = self._values[name]
            if value != usual:
                tables = isinstance(self._base.knobs.model_fields[name].default, Mapping)
                found[name] = (
                    {k: v for k, v in value.items() if usual.get(k) != v} if tables else value
                )
        return found

    @cached_property
    def _in_short(self) -> dict[str, str]:
        """The differences as people read them. A story or a deck is too long to spell out."""
        written = {
            name: brief(v) if isinstance(v, str) else repr(v)
            for name, v in self._differences.items()
        }
        return {name: text if len(text) <= 60 else "(own)" for name, text in written.items()}

    @cached_property
    def _moves_by_notation(self) -> dict[str, Move]:
        try:
            return {spelling(str(move)): move for move in self.all_moves()}
        except RuleError:
            return {}

    def _keeping(self, overrides: Iterable[Override], **knobs: Any) -> "Game":
        """This game with those of the house rules that have their code, and a clause to go with."""
        coded = tuple(override for override in overrides if not override.lacks_code)
        return Game(self._base, self._values, knobs, coded, prune=True)

    @property
    def _lacks_code(self) -> bool:
        return any(override.lacks_code for override in self._overrides)

    def __reduce__(self) -> tuple[Any, ...]:
        from ..rules.registry import is_installed, rules_of

        base = _ByName(self.name, rules_of) if is_installed(self._base) else self._base
        return Game, (base, self._values, {}, self._overrides)

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        mine, theirs = [(game._base, game._values, game._overrides) for game in (self, other)]
        return mine == theirs

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        changes = [f"{name}={value}" for name, value in self._in_short.items()]
        changes += [f"house rule for {override.clause}" for override in self._overrides]
        return f"<{self._title}: {', '.join(changes) or 'standard rules'}>"


class _ByName:
    """Pickles as the installed rules of that name."""

    def __init__(self, name: str, find: Callable[[str], Rules]) -> None:
        self.name, self.find = name, find

    def __reduce__(self) -> tuple[Any, ...]:
        return self.find, (self.name,)
