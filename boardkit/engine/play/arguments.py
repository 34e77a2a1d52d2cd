"""What `add_rule`, `add_move` and `override` are given, put into the form of an `Override`."""

import inspect
import json
import random
import warnings
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from ..core.memory import written
from ..errors import RuleError
from ..inputs.values import as_text, brief, whole
from ..rules.additions import MOST_MOVES
from ..rules.house import NewMove, name_of


def wording(text: object) -> str:
    if not (text := as_text(text, "text=", RuleError)):
        raise RuleError('Give text="...": the rule in a sentence, for the rulebook.')
    return text


def moments(on: object) -> tuple[str, ...]:
    names = sorted(on, key=str) if isinstance(on, Set) else on
    names = names if isinstance(names, list | tuple) else [names]
    if not names:
        raise RuleError("Give on= a verb or a trigger. game.triggers lists them.")
    return tuple(dict.fromkeys(as_text(name, "on=", RuleError) for name in names))


def _table(given: Any, example: str) -> dict[str, Any]:
    if given is None:
        return {}
    if not (isinstance(given, Mapping) and all(isinstance(key, str) for key in given)):
        raise RuleError(f"Give a table by name, as in {example}, not {brief(given)}.")
    return dict(given)


def belongings(memory: object, dice: object) -> dict[str, Any]:
    try:
        first = json.dumps(written(_table(memory, 'memory={"thieves": []}'), "memory"))
    except ValueError as fault:
        raise RuleError(f"{fault}.") from None
    faces = {
        name: whole(count, f'The faces of the "{name}" die', RuleError)
        for name, count in _table(dice, 'dice={"miss": 6}').items()
    }
    if min(faces.values(), default=1) < 1:
        raise RuleError("A die has at least one face.")
    return {"memory": first, "dice": tuple(faces.items())}


def new_move(parts: object, uses_action: object) -> NewMove:
    if not isinstance(uses_action, bool):
        raise RuleError(f"uses_action= is True or False, not {brief(uses_action)}.")
    table = _table(parts, 'parts={"seat": range(6)}')
    return NewMove(tuple((name, _values(name, table[name])) for name in table), uses_action)


def _values(part: str, given: object) -> tuple[int | str, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise RuleError(f'Give the part "{part}" a list of its values, not {brief(given)}.')
    what = f'A value of "{part}" that is not a word'
    values = [
        as_text(value, part) if isinstance(value, str) else whole(value, what, RuleError)
        for value in islice(given, MOST_MOVES + 1)
    ]
    # A set has another order in each run of Python, and the order of the moves decides a match.
    return tuple(sorted(values, key=str) if isinstance(given, Set) else values)


def warn_of_other_luck(*functions: Any) -> None:
    """The public method calls this itself, so that the warning points at the user's line."""
    for given in functions:
        function = inspect.unwrap(given)
        names = function.__code__.co_names if inspect.isfunction(function) else ()
        for value in (function.__globals__.get(name) for name in names):
            if value is random or isinstance(getattr(value, "__self__", value), random.Random):
                warnings.warn(
                    f"{name_of(given)} uses Python's random, so a seed will not give the same "
                    'match twice, and what-if cannot replay it. Use state.luck.roll("die", 6).',
                    stacklevel=3,
                )
                return
