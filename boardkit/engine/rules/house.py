"""House rules: a user's functions in place of a clause's own, or under a clause that they add."""

import inspect
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ..core.state import State
from ..errors import BoardkitError, RuleError
from ..inputs.values import brief, suggest
from .declaration import Rule, Rules

Function = Callable[..., Any]
ROLES = ("allows", "effect", "offers")
"""The parts of a clause that a house rule can replace."""


@dataclass(frozen=True)
class NewMove:
    """What `add_move` was told: the values of each part, and whether the move is the action."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    parts: tuple[tuple[str, tuple[int | str, ...]], ...]
    uses_action: bool


@dataclass(frozen=True)
class Override:
    """One house rule. With `on` or `move`, its clause is a new one.

    step: the decision that `offers` or `move` is for.
    memory: the first value of its keys of `state.house`, as JSON.
    dice: the faces of each die that it rolls.
    """

    clause: str
    allows: Function | None = None
    effect: Function | None = None
    text: str | None = None
    offers: Function | None = None
    step: str | None = None
    on: tuple[str, ...] = ()
    move: NewMove | None = None
    memory: str = "{}"
    dice: tuple[tuple[str, int], ...] = ()

    @property
    def functions(self) -> dict[str, Function]:
        """Those that it has, by role."""
        return {role: given for role in ROLES if (given := getattr(self, role)) is not None}

    @property
    def adds(self) -> bool:
        return bool(self.on or self.move)

    @property
    def changes_play(self) -> bool:
        """Is it more than a new wording?"""
        return bool(self.functions or self.adds)

    @property
    def lacks_code(self) -> bool:
        return any(isinstance(function, Absent) for function in self.functions.values())


@dataclass(frozen=True)
class Absent:
    """Stands for a house rule's function in an opened record, which never holds code."""

    name: str

    def __call__(self, *args: Any) -> Any:
        raise RuleError(f"The house rule {self.name} is not in the record that was opened.")


def name_of(function: Function) -> str:
    if isinstance(function, Absent):
        return function.name
    return str(getattr(function, "__name__", type(function).__name__))


def instead(function: Function | None) -> Function | None:
    """A function that has no use for `original`, in the shape of a house rule."""
    return _Instead(function) if callable(function) else function


class _Instead:
    def __init__(self, function: Function) -> None:
        self.__wrapped__, self.__name__ = function, name_of(function)

    def __call__(self, original: Function, *args: Any) -> Any:
        return self.__wrapped__(*args)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Instead) and self.__wrapped__ == other.__wrapped__

    def __hash__(self) -> int:
        return hash(self.__name__)


def _always(state: State[Any], move: object) -> bool:
    return True


def targets(functions: list[Rule], clause: str, role: str, step: str | None = None) -> list[Rule]:
    """The rules that an override replaces. A move with no condition gets one that always holds."""
    own = [rule for rule in functions if rule.clause == clause]
    found = [rule for rule in own if rule.role == role]
    kinds = tuple(kind for rule in own for kind in rule.kinds)
    if role == "allows" and kinds and not found:
        return [Rule(clause, "allows", _always, kinds)]
    return [rule for rule in found if role != "offers" or step in (None, rule.step)]


def decision_of(rules: Rules, clause: str, step: object) -> str:
    """The decision whose candidates `offers=` replaces."""
    steps = [str(rule.step) for rule in targets(rules.functions, clause, "offers")]
    if not steps:
        asking = dict.fromkeys(rule.clause for rule in rules.functions if rule.role == "offers")
        raise RuleError(f"{clause} offers no moves. These clauses do: {', '.join(asking)}.")
    if step is None and len(steps) > 1:
        raise RuleError(f"{clause} has several decisions. Give step= one of: {', '.join(steps)}.")
    if step is not None and step not in steps:
        raise RuleError(f"{clause} has no decision {brief(step)}.{suggest(step, steps)}")
    return str(step or steps[0])


def check_override(rules: Rules, override: Override) -> None:
    """Refuse an override that could not work, before any match uses it."""
    clause = override.clause
    if not (override.functions or override.text):
        raise RuleError(f"Say what changes in {clause}: give allows=, effect=, offers= or text=.")
    for role, function in override.functions.items():
        replaced = targets(rules.functions, clause, role, override.step)
        if not replaced:
            other = next((r for r in ROLES if targets(rules.functions, clause, r)), "text")
            part = "no condition" if role == "allows" else "no effect"
            raise RuleError(f"{clause} has {part} to replace. Use {other}= instead.")
        wanted = ["original", *inspect.signature(replaced[0].function).parameters]
        wanted = wanted[isinstance(function, _Instead) or override.adds :]
        check_takes(function, f"For {clause}, {role}=", *wanted, error=RuleError)
        if replaced[0].kinds and not _names_the_move(rules, clause, function, len(wanted) - 1):
            warnings.warn(
                f"{name_of(function)} is given ({', '.join(wanted)}), so its last parameter is a "
                f'move, and it runs for each such move. See game.source("{clause}"), and '
                "game.triggers for rules that run once a turn.",
                stacklevel=3,
            )


def _names_the_move(rules: Rules, clause: str, function: Function, place: int) -> bool:
    """False if it names the move as the clause's other functions name whom they act on."""
    name = [*inspect.signature(function).parameters, *[""] * (place + 1)][place]
    moves, others = {"move"}, {"seat", "player"}
    for rule in rules.functions:
        if rule.clause == clause:
            subject = list(inspect.signature(rule.function).parameters)[1:2]
            (moves if rule.kinds else others).update(subject)
    return name in moves or name not in others


def check_takes(
    function: Any, what: str, *parameters: str, error: type[BoardkitError] = BoardkitError
) -> None:
    try:
        inspect.signature(function).bind(*parameters)
    except (TypeError, ValueError):
        raise error(
            f"{what} must be a function that takes ({', '.join(parameters)}). "
            f"{name_of(function) if callable(function) else brief(function)} is not."
        ) from None


def check_named(call: str, misplaced: Iterable[object], keywords: str) -> None:
    """Refuse arguments that were given by position."""
    for given in misplaced:
        shown = name_of(given) if callable(given) else brief(given)
        example = f"effect={shown}" if callable(given) else f"text={shown}"
        raise RuleError(
            f"Say what {shown} is for, as in game.{call}(..., {example}). "
            f"After the name, {call} takes {keywords}."
        )


def in_words(fault: Exception) -> str:
    if isinstance(fault, RecursionError):
        return "it calls itself without end. Call original(...) to get the standard rule."
    return f"{type(fault).__name__}: {fault}"
