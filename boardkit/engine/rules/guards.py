"""Running a user's function as a rule: its mistakes become short errors that point at it."""

import inspect
import re
import traceback
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn, cast, get_type_hints

from pydantic import BaseModel, PydanticUserError, ValidationError

from ..core.events import StoredEvent, mark_asides
from ..core.memory import copied
from ..core.move import Move
from ..core.sharing import parts_of, unshare
from ..core.state import State
from ..errors import RuleError
from ..inputs.shapes import adapter
from ..inputs.values import brief, suggest
from .declaration import Rule
from .house import Function, Override, in_words, name_of, targets

if TYPE_CHECKING:
    from .in_force import RulesInForce


def _blamed(message: str) -> RuleError:
    """An error that names the function at fault, so that the rules around it add no more names."""
    error = RuleError(message)
    vars(error)["_is_blamed"] = True
    return error


def _fail(who: str, theirs: Function, fault: Exception, state: State[Any]) -> NoReturn:
    if hasattr(fault, "_is_blamed"):
        raise fault
    raise _blamed(f"{who} failed{_where(theirs, fault)}: {_why(fault, state)}") from fault


def house_functions(in_force: "RulesInForce") -> tuple[list[Rule], list[Function]]:
    """Every rule of the game, and beside each the function that is in force for it."""
    rules = list(in_force.rules.functions)
    functions = [rule.function for rule in rules]
    for override in in_force.overrides:
        for role, theirs in override.functions.items():
            for rule in targets(rules, override.clause, role, override.step):
                if rule not in rules:
                    rules.append(rule)
                    functions.append(rule.function)
                index = rules.index(rule)
                functions[index] = _guarded(in_force, theirs, functions[index], rule, override)
    return rules, functions


def _guarded(
    in_force: "RulesInForce", theirs: Function, original: Function, rule: Rule, override: Override
) -> Function:
    """`theirs`, called like the original."""
    called = f"{name_of(theirs)} ({rule.clause})"
    who = f"Your {called}"
    signature = inspect.signature(rule.function)
    returns = bool if rule.role == "allows" else get_type_hints(rule.function).get("return", Any)
    acts = rule.role == "effect" and returns in (type(None), Any)

    # Standard rules that it calls log under their own clauses, so it needs a line besides.
    is_added = rule.clause in in_force.additions and not in_force.additions[rule.clause].move

    def candidates(*args: Any) -> list[Move]:
        return list(original(*args))

    def on_its_own_copies(state: State[Any], *args: Any, **options: Any) -> Any:
        if outside := parts_of(*_kept_by(theirs)):
            unshare(state, {at: part for at, part in parts_of(state).items() if at not in outside})
        return original(state, *args, **options)

    standard = candidates if rule.role == "offers" else on_its_own_copies if acts else original

    def house_rule(state: State[Any], /, *args: Any, **options: Any) -> Any:
        if len(args) + 1 < len(signature.parameters):
            bound = signature.bind(state, *args, **options)
            bound.apply_defaults()
            args, options = bound.args[1:], bound.kwargs
        journal = state._journal if acts else None
        before = (len(journal), state.copy()) if journal is not None else None
        own = parts_of(state) if acts else None
        in_force.effects_run += rule.role == "effect"
        outer, state._house_rule = state._house_rule, rule.clause
        try:
            answer = theirs(standard, state, *args, **options)
            answer = list(answer) if rule.role == "offers" and _is_many(answer) else answer
        except Exception as fault:
            _fail(who, theirs, fault, state)
        finally:
            state._house_rule = outer
        if own:
            unshare(state, own)
        if journal is not None and before:
            mark_asides(journal, before[0], rule.clause)
            told = [e for e in journal[before[0] :] if e.clause == rule.clause or not is_added]
            if not told and state != before[1]:
                said = {"text": override.text or ""}
                journal.insert(before[0], StoredEvent("engine.house_rule", rule.clause, said))
        if rule.role == "offers":
            return _moves(in_force, answer, who)
        return copied(_answer(answer, returns, who))

    def house_condition(state: State[Any], move: Move) -> Any:
        """It is asked about every candidate, so it does only what a condition needs."""
        outer, state._house_rule = state._house_rule, rule.clause
        try:
            answer = theirs(original, state, move)
        except Exception as fault:
            _fail(who, theirs, fault, state)
        finally:
            state._house_rule = outer
        return answer if type(answer) is bool else _answer(answer, bool, who)

    guarded: Any = house_condition if rule.role == "allows" and rule.kinds else house_rule
    guarded.__signature__, guarded.called = signature, called
    return cast(Function, guarded)


def _kept_by(function: Function) -> list[Any]:
    """The lists and tables that a function names outside itself."""
    if not inspect.isfunction(function):
        return []
    named = [function.__globals__.get(name) for name in function.__code__.co_names]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            named.append(cell.cell_contents)
    return [value for value in named if isinstance(value, list | dict | set)]


def _where(function: Function, fault: Exception) -> str:
    """The line of the user's own code at which it went wrong."""
    file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", None)
    own = [frame for frame in traceback.extract_tb(fault.__traceback__) if frame.filename == file]
    if not own:
        return ""
    return f" at line {own[-1].lineno}" + (f", `{own[-1].line}`" if own[-1].line else "")


def _why(fault: Exception, state: State[Any]) -> str:
    """The fault, with advice for the slips that are commonest in a house rule."""
    if isinstance(fault, RuleError):
        return str(fault)
    line = traceback.extract_tb(fault.__traceback__)[-1].line or ""
    if isinstance(fault, AttributeError):
        return f"{in_words(fault)}.{_instead_of(fault, line)}"
    if isinstance(fault, KeyError) and any(f'house["{k}"]' in line for k in fault.args):
        memory = f"memory={{{brief(fault.args[0])}: ...}}"
        hint = suggest(fault.args[0], state._house or ())
        return f"{in_words(fault)}.{hint} A key of state.house gets its first value from {memory}."
    return in_words(fault)


def _instead_of(fault: AttributeError, line: str) -> str:
    if isinstance(fault.obj, int):
        return " A seat is only a number. Give the player in that seat, from the state's list."
    names = fault.obj.parts() if isinstance(fault.obj, Move) else dir(fault.obj)
    own = [name for name in names if name[0] != "_" and name not in dir(BaseModel)]
    hint = suggest(fault.name, own) if fault.name and fault.obj is not None else ""
    if re.match(r"[\w.\[\]]+\.\w+ *[-+]?=", line):
        hint += ' To remember something new, use state.house["name"], and give it in memory=.'
    return hint


def _is_many(answer: object) -> bool:
    return isinstance(answer, Iterable) and not isinstance(answer, str)


def _moves(in_force: "RulesInForce", answer: Any, who: str) -> list[Move]:
    """The candidates that a house rule gives, each once. It may give them in notation."""
    if not _is_many(answer):
        raise _blamed(f"{who} returned {brief(answer)}. It must return a list of moves.")
    moves = []
    for given in answer:
        move = in_force.listed(given) if isinstance(given, Move | str) else None
        if move is None:
            hint = suggest(str(given), in_force.moves_by_notation)
            raise _blamed(f"{who} offered {brief(given)}, which is not in game.all_moves().{hint}")
        moves.append(move)
    return list(dict.fromkeys(moves))


def _answer(answer: Any, returns: Any, who: str) -> Any:
    """A house rule's return value, if it is of the kind that the original returns."""
    if returns is Any or type(answer) is returns:
        return answer
    if returns is type(None):
        raise _blamed(f"{who} returned {brief(answer)}. Change the state and return nothing.")
    try:
        value = answer.item() if hasattr(answer, "item") else answer
        adapter(returns).validate_python(value, strict=True)
    except ValidationError:
        kind = returns.__name__ if isinstance(returns, type) else str(returns)
        wanted = {"bool": "True or False", "int": "a whole number"}.get(kind, kind)
        raise _blamed(f"{who} returned {brief(answer)}. It must return {wanted}.") from None
    except PydanticUserError:
        pass  # The original returns a type that cannot be checked.
    return value
