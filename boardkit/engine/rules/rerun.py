"""Running a game's cell again gives its names to new classes and functions, and the rules that were
loaded before would then use those. So they are given back what the names meant when last loaded."""

import inspect
from dataclasses import fields, replace
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

if TYPE_CHECKING:
    from .declaration import Rules
    from .in_force import RulesInForce

_loaded: "WeakValueDictionary[int, Edition]" = WeakValueDictionary()


def bodies(function: Any) -> list[CodeType]:
    """Its code, and that of the lambdas and comprehensions in it."""
    found = [function.__code__] if inspect.isfunction(function) else []
    for body in found:
        found += [inner for inner in body.co_consts if isinstance(inner, CodeType)]
    return found


def _methods(kind: type) -> dict[str, FunctionType]:
    inner = {
        name: getattr(part, "fget", None) or getattr(part, "__func__", part)
        for name, part in vars(kind).items()
    }
    return {name: part for name, part in inner.items() if inspect.isfunction(part)}


class Edition:
    """What the global names in one game's functions mean, and the games that rest on them."""

    def __init__(self) -> None:
        self.rules: Rules | None = None
        self.games: WeakValueDictionary[int, RulesInForce] = WeakValueDictionary()
        self.homes: dict[int, tuple[dict[str, Any], dict[str, Any]]] = {}
        """Each module's live globals, and the values that the game uses of them."""
        self.twins: dict[FunctionType, FunctionType] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Edition, ()

    def note(self, rules: "Rules") -> None:
        self.rules, self.homes = rules, {}
        _loaded[id(self)] = self
        hooks = [getattr(rules.hooks, part.name) for part in fields(rules.hooks)]
        turns = [turn.goes_on for turn in rules.turns.values()]
        tied = [f for rule in rules.functions for f in (rule.function, rule.about)]
        pending: list[Any] = [*tied, *hooks, *turns]
        for function in filter(inspect.isfunction, pending):
            if not (home := function.__globals__).get("__name__", "").startswith("boardkit."):
                self.homes[id(home)] = home, {k: v for k, v in home.items() if k[:2] == "__"}
        pending += [rules.state, *(kind for rule in rules.functions for kind in rule.kinds)]
        for thing in pending:
            if isinstance(thing, type):
                pending += _methods(thing).values()
            elif inspect.isfunction(thing) and id(thing.__globals__) in self.homes:
                live, kept = self.homes[id(thing.__globals__)]
                for name in (name for body in bodies(thing) for name in body.co_names):
                    if name in live and name not in kept:
                        kept[name] = live[name]
                        pending.append(live[name])

    @property
    def is_outdated(self) -> bool:
        """Does the name of one of its classes or rules now mean something else?"""
        assert self.rules
        tied = [rule.function for rule in self.rules.functions]

        def is_rule(value: Any) -> bool:
            return inspect.isfunction(value) and inspect.unwrap(value) in tied

        return any(
            live.get(name) is not value
            and (isinstance(value, type) or (is_rule(value) and not is_rule(live.get(name))))
            for live, kept in self.homes.values()
            for name, value in kept.items()
        )

    def set_apart_if_outdated(self) -> None:
        """The cell of its classes may have been run again by itself, with no new rules loaded."""
        if self.homes and not self.twins and self.is_outdated:
            self.set_apart()

    def set_apart(self) -> None:
        """From now on its functions see the names as they were."""
        assert self.rules
        _loaded.pop(id(self), None)
        kinds = [self.rules.state, *(kind for rule in self.rules.functions for kind in rule.kinds)]
        for _, kept in self.homes.values():
            kinds += [value for value in kept.values() if isinstance(value, type)]
            kept.update({name: self._twin(value) for name, value in kept.items()})
        for kind in dict.fromkeys(kinds):
            self._mend_methods(kind)
        self._mend(self.rules)
        for game in list(self.games.values()):
            self._mend(game.rules)
            game.referee.take_up()

    def _twin(self, function: Any) -> Any:
        if not (inspect.isfunction(function) and id(function.__globals__) in self.homes):
            return function
        if function not in self.twins:
            _, kept = self.homes[id(function.__globals__)]
            twin = FunctionType(
                function.__code__, kept, None, function.__defaults__, function.__closure__
            )
            twin.__kwdefaults__ = function.__kwdefaults__
            twin.__annotations__ = function.__annotations__
            self.twins[function] = twin
        return self.twins[function]

    def _mend_methods(self, kind: type) -> None:
        if any(live.get(kind.__name__) is kind for live, _ in self.homes.values()):
            return  # The next edition uses it too.
        for name, method in _methods(kind).items():
            was, twin = vars(kind)[name], self._twin(method)
            if twin is not method:
                wrapped = was.getter if isinstance(was, property) else type(was)
                setattr(kind, name, twin if was is method else wrapped(twin))

    def _mend(self, rules: "Rules") -> None:
        twin = self._twin
        rules.functions = [
            replace(rule, function=twin(rule.function), about=twin(rule.about))
            for rule in rules.functions
        ]
        rules.turns = {
            step: replace(turn, goes_on=twin(turn.goes_on), requires=(*map(twin, turn.requires),))
            for step, turn in rules.turns.items()
        }
        for hook in fields(rules.hooks):
            setattr(rules.hooks, hook.name, twin(getattr(rules.hooks, hook.name)))


def set_earlier_ones_apart(name: str | None = None, home: object = None) -> None:
    """Those that are outdated, and any that new rules with this name and home will outdate."""
    for edition in list(_loaded.values()):
        assert edition.rules
        if (edition.rules.name == name and id(home) in edition.homes) or edition.is_outdated:
            edition.set_apart()


def note_loaded(game: "RulesInForce") -> None:
    edition = game.declared._edition
    if not game.declared.state.__module__.startswith("boardkit."):
        edition.games[id(game)] = game
        if not edition.twins:
            edition.note(game.declared)
