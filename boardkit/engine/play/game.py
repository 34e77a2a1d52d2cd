"""A game: rules, plus the knobs and house rules in force. It never changes."""

import inspect
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Never

from ..core.move import Move
from ..errors import ContentError, KnobError, RuleError
from ..history.position import set_out
from ..history.steps import deal, moment_of
from ..history.tree import History
from ..inputs.files import FilePath, write_text
from ..inputs.values import as_text, brief, whole
from ..rules.declaration import Rules
from ..rules.house import Override, check_named, check_override, decision_of, instead
from ..rules.in_force import RulesInForce
from ..rules.rulebook import Clause
from ..rules.source import Source, source_of
from ..rules.triggers import Triggers
from ..storage.rule_set_file import rule_set_text
from .arguments import belongings, moments, new_move, warn_of_other_luck, wording
from .examples import example_of
from .match import Match

FRESH_SEEDS = 1_000_000


class Game:
    """What `bk.load` returns. A method that changes a rule makes a new one."""

    def __init__(
        self,
        base: Rules,
        values: Mapping[str, Any],
        changes: Mapping[str, Any],
        overrides: tuple[Override, ...] = (),
        files: bool = False,
        prune: bool = False,
    ) -> None:
        inside = self._in_force = RulesInForce(base, values, changes, overrides, files, prune)
        self._referee = inside.referee  # Every rule is called through it, so it is kept at hand.
        self.name = base.name
        self.knobs: Any = inside.knobs
        self.seats = inside.seats
        self.rulebook = inside.rulebook

    def tweak(self, /, **knobs: Any) -> "Game":
        """This game with other values for some knobs. House rules stay in force."""
        return Game(
            self._in_force.declared,
            self._in_force.values,
            knobs,
            self._in_force.overrides,
            files=True,
        )

    def override(
        self,
        clause: str | Clause,
        *_misplaced: Never,
        allows: Callable[..., bool] | None = None,
        effect: Callable[..., Any] | None = None,
        text: str | None = None,
        offers: Callable[..., Iterable[Move | str]] | None = None,
        step: str | None = None,
        memory: Mapping[str, Any] | None = None,
        dice: Mapping[str, int] | None = None,
    ) -> "Game":
        """This game with a house rule for one clause.

        `allows(original, state, move)` replaces its condition and `effect(original, state, ...)`
        its effect; `original` is the rule that was in force. `text` replaces its wording.
        `offers(original, state, seat, ...)` gives its candidate moves; `step` picks the decision,
        where a clause has two. `memory` and `dice` are as for `add_rule`.
        """
        check_named("override", _misplaced, "allows=, effect=, offers= and text=")
        if text is not None and not (text := as_text(text, "text=", RuleError)):
            raise RuleError("text= is empty. Give the clause's new wording, or leave it out.")
        id, rules = self.rulebook[clause].id, self._in_force.rules
        if offers is None and step is not None:
            raise RuleError("step= picks the decision for offers=. Give both, or leave it out.")
        step = None if offers is None else decision_of(rules, id, step)
        override = Override(id, allows, effect, text, offers, step, **belongings(memory, dice))
        check_override(rules, override)
        if not override.functions and (memory or dice):
            raise RuleError("memory= and dice= are for a function. Give allows= or effect= too.")
        warn_of_other_luck(allows, effect, offers)
        return self._varied({}, (*self._in_force.overrides, override))

    def add_rule(
        self,
        id: str,
        *_misplaced: Never,
        text: str = "",
        on: str | Sequence[str] = (),
        allows: Callable[..., bool] | None = None,
        effect: Callable[..., None] | None = None,
        memory: Mapping[str, Any] | None = None,
        dice: Mapping[str, int] | None = None,
    ) -> "Game":
        """This game with one more clause, tied to a verb or a trigger from `game.triggers`.

        On a verb, `allows(state, move)` can forbid the move, and `effect(state, move)` runs after
        it. On a trigger, `effect` gets what the table says. `memory` gives keys of `state.house`
        their first values. `dice` gives the faces of each die that it rolls, for `match.rig`.
        """
        check_named("add_rule", _misplaced, "text=, on=, allows= and effect=")
        if allows is None and effect is None:
            raise RuleError("Say what the rule does: give allows= or effect=.")
        id = as_text(id, "A clause's id", RuleError)
        warn_of_other_luck(allows, effect)
        return self._adding(
            Override(id, instead(allows), instead(effect), wording(text), on=moments(on)),
            belongings(memory, dice),
        )

    def add_move(
        self,
        name: str,
        *_misplaced: Never,
        text: str = "",
        effect: Callable[..., None] | None = None,
        allows: Callable[..., bool] | None = None,
        parts: Mapping[str, Iterable[int | str]] | None = None,
        uses_action: bool = True,
        step: str | None = None,
        memory: Mapping[str, Any] | None = None,
        dice: Mapping[str, int] | None = None,
    ) -> "Game":
        """This game with one more move in a seat's turn, under the clause `house.<name>`.

        `effect(state, move)` carries it out, and `allows(state, move)` says when it is legal.
        `parts` gives the values of each of its parts. Unless it `uses_action`, the seat goes on.
        `step` picks another decision than the usual one; the cookbook names them.
        """
        check_named("add_move", _misplaced, "text=, effect=, allows= and parts=")
        id = "house." + as_text(name, "A move's name", RuleError)
        move = new_move(parts, uses_action)
        warn_of_other_luck(allows, effect)
        return self._adding(
            Override(id, instead(allows), instead(effect), wording(text), step=step, move=move),
            belongings(memory, dice),
        )

    def _adding(self, added: Override, belongings: Mapping[str, Any]) -> "Game":
        added = replace(added, **belongings)
        game = self._varied({}, (*self._in_force.overrides, added))
        check_override(game._in_force.rules, added)
        if added.move and not game._in_force.added_moves[added]:
            raise RuleError(f'The part "seat" names no seat: they go from 0 to {self.seats - 1}.')
        return game

    @cached_property
    def triggers(self) -> Triggers:
        """What `add_rule` can be tied to: when each comes, and what a function gets."""
        return Triggers(self._in_force.rules)

    def invent(
        self,
        name: str,
        *_misplaced: Never,
        effect: Callable[..., Any] | None = None,
        allows: Callable[..., bool] | None = None,
        **card: Any,
    ) -> "Game":
        """This game with a card of your own, under a clause of its own.

        Each game's page says what a card needs. `effect(state, ...)` and `allows(state, move)`
        give it behaviour that data cannot.
        """
        check_named("invent", _misplaced, "text=, effect=, allows= and the card's other options")
        invents = self._in_force.rules.hooks.invents
        if not invents:
            raise RuleError(f"{self._in_force.title} has no way to invent a card.")
        if not isinstance(name, str):
            raise ContentError(f'A card\'s name is a word such as "flood", not {brief(name)}.')
        try:
            inspect.signature(invents).bind(self.knobs, name, **card)
        except TypeError as fault:
            takes = ", ".join(list(inspect.signature(invents).parameters)[1:])
            raise RuleError(
                f"In {self._in_force.title}, a card takes ({takes}): {fault}."
            ) from None
        clause, knobs = invents(self.knobs, as_text(name, "A card's name"), **card)
        game = self.tweak(**knobs)
        if effect is None and allows is None:
            return game
        return game.override(clause, effect=instead(effect), allows=instead(allows))

    def source(self, clause: str | Clause) -> Source:
        """The Python behind a clause."""
        return source_of(self._in_force, self.rulebook[clause].id)

    @cached_property
    def odds(self) -> Any:
        """Exact odds under these knobs. Each game's page says which it has."""
        if not (odds := self._in_force.hooks.odds):
            raise RuleError(
                f"{self._in_force.title} has no exact odds. bk.simulate can estimate them."
            )
        return odds(self)

    def all_moves(self) -> list[Move]:
        """Every move that these knobs can ever offer, in a fixed order."""
        return self._in_force.all_moves()

    def start(self, seed: int | None = None, position: Mapping[str, Any] | None = None) -> Match:
        """A new match, dealt by `seed` or set out as `position`. No seed means a fresh one."""
        luck = secrets.randbelow(FRESH_SEEDS) if seed is None else whole(seed, "The seed")
        if position is None:
            return Match(History(moment_of(deal(self, luck, logged=True)), dealt=True))
        state = set_out(self, position, luck, reseed=seed is not None)
        return Match(History(moment_of(state), dealt=False))

    def example(self, clause: str | Clause) -> Match:
        """A match set up so that its next move, `match.suggested`, shows the clause at work."""
        return example_of(self, self.rulebook[clause].id)

    def save(self, path: FilePath) -> None:
        """Write the knobs that differ from the standard game as TOML, for `bk.open_rules`."""
        write_text(path, rule_set_text(self._in_force), KnobError, ".toml")

    def _varied(self, changes: Mapping[str, Any], overrides: Iterable[Override]) -> "Game":
        """This game with other knobs and house rules. No knob may name a file."""
        return Game(self._in_force.declared, self._in_force.values, changes, tuple(overrides))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, self._in_force.__reduce__()[1]

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def __eq__(self, other: object) -> bool:
        return self._in_force == other._in_force if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        changes = [f"{name}={value}" for name, value in self._in_force.in_short.items()]
        changes += [
            f"{'added' if override.adds else 'house rule for'} {override.clause}"
            for override in self._in_force.overrides
        ]
        return f"<{self._in_force.title}: {', '.join(changes) or 'standard rules'}>"
