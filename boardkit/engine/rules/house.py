"""House rules: a user's functions in place of a clause's own, and what to say when one fails."""

import inspect
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_type_hints

from pydantic import PydanticUserError, ValidationError

from ..core.events import StoredEvent
from ..core.state import State
from ..errors import BoardkitError, RuleError
from ..inputs.shapes import adapter
from ..inputs.values import brief
from .declaration import Rule, Rules

Function = Callable[..., Any]


@dataclass(frozen=True)
class Override:
    clause: str
    allows: Function | None = None
    effect: Function | None = None
    text: str | None = None

    @property
    def changes_play(self) -> bool:
        """Is it more than a new wording?"""
        return bool(self.allows or self.effect)

    @property
    def lacks_code(self) -> bool:
        return isinstance(self.allows, Absent) or isinstance(self.effect, Absent)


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


def _targets(functions: list[Rule], clause: str, role: str) -> list[Rule]:
    """The rules that an override replaces. A move with no condition gets one that always holds."""
    own = [rule for rule in functions if rule.clause == clause]
    found = [rule for rule in own if rule.role == role]
    kinds = tuple(kind for rule in own for kind in rule.kinds)
    if role == "allows" and kinds and not found:
        return [Rule(clause, "allows", _always, kinds)]
    return found


def check_override(rules: Rules, override: Override) -> None:
    """Refuse an override that could not work, before any match uses it."""
    clause = override.clause
    if all(part is None for part in (override.allows, override.effect, override.text)):
        raise RuleError(f"Say what changes in {clause}: give allows=, effect= or text=.")
    for role, other in [("allows", "effect"), ("effect", "allows")]:
        function = getattr(override, role)
        if function is None:
            continue
        targets = _targets(rules.functions, clause, role)
        if not targets:
            instead = other if _targets(rules.functions, clause, other) else "text"
            part = "no condition" if role == "allows" else "no effect"
            raise RuleError(f"{clause} has {part} to replace. Use {instead}= instead.")
        wanted = ["original", *inspect.signature(targets[0].function).parameters]
        wanted = wanted[isinstance(function, _Instead) :]
        check_takes(function, f"For {clause}, {role}=", *wanted, error=RuleError)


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


def house_functions(
    standard: Rules, overrides: Iterable[Override]
) -> tuple[list[Rule], list[Function]]:
    """Every rule of the game, and beside each the function that is in force for it."""
    rules = list(standard.functions)
    functions = [rule.function for rule in rules]
    for override in overrides:
        for role in ("allows", "effect"):
            theirs = getattr(override, role)
            for rule in _targets(rules, override.clause, role) if theirs else ():
                if rule not in rules:
                    rules.append(rule)
                    functions.append(rule.function)
                index = rules.index(rule)
                functions[index] = _guarded(theirs, functions[index], rule, override)
    return rules, functions


def _guarded(theirs: Function, original: Function, rule: Rule, override: Override) -> Function:
    """`theirs`, called like the original. Its mistakes become short errors that point at it."""
    who = f"Your {name_of(theirs)} ({rule.clause})"
    signature = inspect.signature(rule.function)
    returns = bool if rule.role == "allows" else get_type_hints(rule.function).get("return", Any)
    acts = rule.role == "effect" and returns in (type(None), Any)

    def house_rule(state: State[Any], /, *args: Any, **options: Any) -> Any:
        if len(args) + 1 < len(signature.parameters):
            bound = signature.bind(state, *args, **options)
            bound.apply_defaults()
            args, options = bound.args[1:], bound.kwargs
        journal = state._journal if acts else None
        before = (len(journal), state.copy()) if journal is not None else None
        outer, state._house_rule = state._house_rule, rule.clause
        try:
            answer = theirs(original, state, *args, **options)
        except RuleError:
            raise
        except Exception as fault:
            raise RuleError(f"{who} failed{_where(theirs, fault)}: {in_words(fault)}") from fault
        finally:
            state._house_rule = outer
        if journal is not None and before and len(journal) == before[0] and state != before[1]:
            journal.append(
                StoredEvent("engine.house_rule", rule.clause, {"text": override.text or ""})
            )
        return _answer(answer, returns, who)

    return house_rule


def _where(function: Function, fault: Exception) -> str:
    """The line of the user's own code at which it went wrong."""
    file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", None)
    own = [frame for frame in traceback.extract_tb(fault.__traceback__) if frame.filename == file]
    if not own:
        return ""
    return f" at line {own[-1].lineno}" + (f", `{own[-1].line}`" if own[-1].line else "")


def in_words(fault: Exception) -> str:
    if isinstance(fault, RecursionError):
        return "it calls itself without end. Call original(...) to get the standard rule."
    return f"{type(fault).__name__}: {fault}"


def _answer(answer: Any, returns: Any, who: str) -> Any:
    """A house rule's return value, if it is of the kind that the original returns."""
    if returns is Any or type(answer) is returns:
        return answer
    if returns is type(None):
        raise RuleError(f"{who} returned {brief(answer)}. Change the state and return nothing.")
    try:
        value = answer.item() if hasattr(answer, "item") else answer
        adapter(returns).validate_python(value, strict=True)
    except ValidationError:
        kind = returns.__name__ if isinstance(returns, type) else str(returns)
        wanted = {"bool": "True or False", "int": "a whole number"}.get(kind, kind)
        raise RuleError(f"{who} returned {brief(answer)}. It must return {wanted}.") from None
    except PydanticUserError:
        pass  # The original returns a type that cannot be checked.
    return value
