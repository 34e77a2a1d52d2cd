"""The clauses that `add_rule` and `add_move` bring.

Each gets rules that do nothing, which its own functions then replace like any override's. A record
holds all of an addition but those functions, so nothing here trusts what it is given.
"""

import inspect
import keyword
import re
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod
from typing import Any, ClassVar

from ..core.events import StoredEvent
from ..core.move import Move
from ..core.state import State, Step
from ..errors import RuleError
from ..inputs.values import brief
from .declaration import Rule, Rules
from .house import Function, NewMove, Override
from .triggers import Triggers, occasions_in

MOST_MOVES = 5_000
_ID = re.compile(r"\w+([.-]\w+)*")
_WORD = re.compile("[a-z][a-z0-9_]*")
_TAKEN = ("verb", "parts", "every", "clause", "uses_action", "move", "mover", "text")
"""A move, or its refusal, has these names already."""


class AddedMove(Move):
    """What the moves of `add_move` have in common."""

    clause: ClassVar[str]
    uses_action: ClassVar[bool]

    def __reduce__(self) -> tuple[Any, ...]:
        return _added_move, (self.verb, self.uses_action, self.parts())


@cache
def _kind(verb: str, uses_action: bool, *parts: str) -> type[AddedMove]:
    """Moves are equal only if their class is the same, so each class is made once."""
    body = {"clause": f"house.{verb}", "uses_action": uses_action, "__module__": __name__}
    body["__annotations__"] = dict.fromkeys(parts, Any)
    return type(verb.capitalize(), (AddedMove,), body, verb=verb)


def _added_move(verb: str, uses_action: bool, parts: dict[str, Any]) -> AddedMove:
    return _kind(verb, uses_action, *parts)(*parts.values())


def kind_of(added: Override) -> type[AddedMove]:
    assert added.move
    verb = added.clause.removeprefix("house.")
    return _kind(verb, added.move.uses_action, *dict(added.move.parts))


def moves_of(added: Override, seats: range) -> list[AddedMove]:
    """Every move that it adds. A part called `seat` names only seats that there are."""
    assert added.move
    choices = [
        [value for value in values if name != "seat" or value in seats]
        for name, values in added.move.parts
    ]
    return [kind_of(added)(*parts) for parts in product(*choices)]


def add_clause(rules: Rules, added: Override) -> None:
    """Enter it last in the rulebook, so that its rules run after the standard ones."""
    id = added.clause
    if not (added.move or _ID.fullmatch(id)):
        raise RuleError(f'A clause\'s id is a name such as "theft.once", not {brief(id)}.')
    if id in rules.clauses:
        raise RuleError(
            f'There is a clause "{id}" already. Choose another name, or start again from the game '
            "that lacks it. game.override changes a clause."
        )
    own = _rules_of_move(rules, added) if added.move else _rules_on(rules, added)
    rules.clause(id, added.text or "", literal=True)
    rules.clauses[id] = rules.clauses.pop(id)
    rules.functions += own


def _rules_on(rules: Rules, added: Override) -> list[Rule]:
    occasions = occasions_in(rules)
    for name in added.on:
        if name not in occasions:
            Triggers(rules)[name]  # It raises, and names the nearest.
    chosen = [occasions[name] for name in added.on]
    if len({occasion.gets for occasion in chosen}) > 1:
        raise RuleError(
            f"{' and '.join(added.on)} do not give a function the same things. Add a rule for each."
        )
    kinds = tuple(kind for occasion in chosen for kind in occasion.kinds)
    if added.allows and not kinds:
        raise RuleError(
            f'allows= judges a move, and "{added.on[0]}" is none. Give on= a verb, or put an `if` '
            "in the effect."
        )
    triggers = () if kinds else added.on
    nothing = _doing_nothing(chosen[0].gets)
    return [
        Rule(added.clause, "effect", nothing, kinds, triggers=triggers),
        *([Rule(added.clause, "allows", _anything_goes, kinds)] if added.allows else []),
    ]


def _anything_goes(state: State[Any], move: Move) -> bool:
    return True


def _doing_nothing(takes: tuple[str, ...]) -> Function:
    def nothing(*args: Any) -> None:
        return None

    plain = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(name, plain) for name in takes])
    nothing.__signature__ = signature  # type: ignore[attr-defined]
    return nothing


def steps_of(rules: Rules, added: Override) -> list[str]:
    """The decisions at which an added move is offered."""
    asking = (rule.step for rule in rules.functions if rule.role == "offers")
    steps = [*rules.turns] or [step for step in asking if step and step not in rules.windows]
    if added.step is None:
        return steps[:1] if rules.turns else steps
    if added.step not in steps:
        raise RuleError(
            f"A move cannot be added at {brief(added.step)}. Give step= one of: {', '.join(steps)}."
        )
    return [added.step]


def _rules_of_move(rules: Rules, added: Override) -> list[Rule]:
    assert added.move
    _check_move(rules, added.clause, added.move)
    kind, turns = kind_of(added), rules.turns
    for step in steps_of(rules, added):
        needs = turns[step].requires if step in turns and kind.uses_action else ()
        rules.functions = [
            replace(rule, kinds=(*rule.kinds, kind)) if rule.function in needs else rule
            for rule in rules.functions
        ]
    parts = ", ".join(
        f"{{{name}:{'seat' if name == 'seat' else 'card'}}}" for name, _ in added.move.parts
    )
    rules.words({f"move.{kind.verb}": kind.verb.replace("_", " ") + (parts and f": {parts}")})

    def go_on_with_the_turn(state: State[Any], move: AddedMove) -> None:
        step, seat = state.asked[:2]
        if state._journal is not None:
            state._journal.append(_announcement(move, seat))
        if step in turns:
            turns[step].goes_on(state, move, move.uses_action)
        else:
            state.then(*_after(state, move))

    return [
        Rule(added.clause, "follows", go_on_with_the_turn, (kind,)),
        Rule(added.clause, "effect", _doing_nothing(("state", "move")), (kind,)),
        *([Rule(added.clause, "allows", _anything_goes, (kind,))] if added.allows else []),
    ]


def _announcement(move: AddedMove, seat: int) -> StoredEvent:
    parts = move.parts()
    on = [parts.pop("seat")] if "seat" in parts else []
    said = {"seat": seat, "move": move.verb.replace("_", " "), "on": on, "parts": [*parts.values()]}
    return StoredEvent("engine.house_move", move.clause, said)


def _after(state: State[Any], move: AddedMove) -> list[Step]:
    """In a game that does not say how its turn goes on."""
    step, seat, *more = state.asked
    if not move.uses_action:
        return [state.asked]
    if state.agenda:
        return []
    state.turn += 1
    return [(step, (seat + 1) % state.game.seats, *more)]


def _check_move(rules: Rules, clause: str, move: NewMove) -> None:
    verb = clause.removeprefix("house.")
    if verb == clause or not _WORD.fullmatch(verb):
        raise RuleError(
            f'A move\'s name is one word in small letters a to z, such as "swap" or "first_aid", '
            f"not {brief(verb)}."
        )
    if verb in occasions_in(rules):
        raise RuleError(f'The game has "{verb}" already. Give your move another name.')
    if len(dict(move.parts)) < len(move.parts):
        raise RuleError(f"Two parts of {verb} have the same name.")
    for name, values in move.parts:
        if not _WORD.fullmatch(name) or keyword.iskeyword(name) or name in _TAKEN:
            raise RuleError(
                f"A part of a move cannot be called {brief(name)}. Choose a word in small letters "
                'that Python and boardkit do not use, such as "seat" or "target".'
            )
        spelt = {str(value).casefold() for value in values}
        if not values or len(spelt) < len(values) or any(word.split() != [word] for word in spelt):
            raise RuleError(
                f'The part "{name}" needs at least one value. Each must be different, and be a '
                f"whole number or one word, unlike {brief(list(values))}."
            )
        if name == "seat" and not all(type(value) is int for value in values):
            raise RuleError('The part "seat" takes the numbers of seats, such as range(6).')
    if (count := prod(len(values) for _, values in move.parts)) > MOST_MOVES:
        raise RuleError(f"These parts make {count:,} moves. Keep them to {MOST_MOVES:,}.")
