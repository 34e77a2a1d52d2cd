"""The referee runs one game's rules: it lists moves, explains refusals and works the agenda."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, partial, wraps
from typing import TYPE_CHECKING, Any, NoReturn

from ..core import peeks
from ..core.events import Tally
from ..core.move import Move
from ..core.state import State, Step
from ..errors import IllegalMove, RuleError
from ..inputs.values import brief, suggest
from ..text.texts import check_language, languages
from .additions import AddedMove, steps_of
from .declaration import Rule
from .guards import house_functions
from .rulebook import Clause
from .seat_parts import seat_parts, with_names
from .triggers import kinds_in

if TYPE_CHECKING:
    from .in_force import RulesInForce

MAX_STEPS = 10_000
"""More steps than this between two decisions is taken for an endless loop."""
Function = Callable[..., Any]


@dataclass(frozen=True)
class Refusal:
    """Why a move is not legal. `clause` is the id of the clause that forbids it."""

    clause: str
    _wording: Callable[[str], str] = field(compare=False)

    def text(self, lang: str = "en") -> str:
        return self._wording(lang)

    def __str__(self) -> str:
        return f"{self.text()} ({self.clause})"

    def __repr__(self) -> str:
        return f"<Refusal: {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Refusal, (self.clause, partial(_in, {lang: self.text(lang) for lang in languages()}))


def _in(wordings: Mapping[str, str], lang: str) -> str:
    return wordings[check_language(lang)]


def spelling(notation: str) -> str:
    """Notation as it is compared: any case and any spacing are the same move."""
    return " ".join(unicodedata.normalize("NFKC", notation).casefold().split())


def _offering_too(offers: Function, added: Sequence[Move]) -> Function:
    @wraps(offers)
    def all_of_them(*args: Any) -> list[Move]:
        return [*offers(*args), *added]

    return all_of_them


class Referee:
    def __init__(self, in_force: "RulesInForce") -> None:
        self.in_force = in_force
        self.take_up()

    def take_up(self) -> None:
        """Sort the rules in force by the part that each plays."""
        in_force = self.in_force
        rules, self.functions = house_functions(in_force)
        self.offers: dict[str, Function] = {}
        self.asking: dict[str, str] = {}
        self.steps: dict[str, Function] = {}
        self.effects: dict[type[Move], list[Function]] = {}
        self.watchers: list[Function] = []
        self._step_watchers: list[Function] = []
        self.conditions: dict[type[Move], list[Function]] = defaultdict(list)
        self.cited: dict[type[Move], list[Rule]] = defaultdict(list)
        self._left_to_cite: dict[Move, tuple[list[tuple[Function, str]], str | None]] = {}
        self._left_to_check: dict[Move, list[Function] | None] = {}
        self.triggered: dict[str, list[Function]] = {}
        self.kinds = kinds_in(rules)
        order = {clause: place for place, clause in enumerate(in_force.rules.clauses)}
        pairs = zip(rules, self.functions, strict=True)
        for rule, function in sorted(pairs, key=lambda pair: order[pair[0].clause]):
            self._enrol(rule, function)
        for added, moves in in_force.added_moves.items():
            for step in steps_of(in_force.rules, added):
                self.offers[step] = _offering_too(self.offers[step], moves)

    def _enrol(self, rule: Rule, function: Function) -> None:
        kinds = [kind for kind in self.kinds if issubclass(kind, rule.kinds)]
        if rule.role == "offers" and rule.step:
            self.offers[rule.step], self.asking[rule.step] = function, rule.clause
        elif rule.role == "allows":
            if (
                rule.when
                and function is rule.function
                and not getattr(self.in_force.knobs, rule.when)
            ):
                return
            for kind in kinds:
                self.conditions[kind].append(function)
                self.cited[kind].append(rule)
        else:
            for kind in kinds:
                self.effects.setdefault(kind, []).append(function)
            for trigger in rule.triggers:
                self.triggered.setdefault(trigger, []).append(function)
            if rule.step:
                self.steps[rule.step] = function
            if rule.watches:
                self.watchers.append(function)
                if rule.watches != "moves" or any(own.effect for own in self.in_force.overrides):
                    self._step_watchers.append(function)

    @cached_property
    def seat_parts(self) -> frozenset[str]:
        return seat_parts(self.in_force.texts, self.in_force.hooks.board)

    # Legality.

    def candidates(self, state: State[Any]) -> list[Move]:
        if state.result:
            return []
        name, *args = state.asked
        return list(self.offers[name](state, *args))

    def moves(self, state: State[Any]) -> list[Move]:
        legal: list[Move] = []
        if state.result:
            return legal
        if type(state._journal) is Tally:
            return self._tallied_moves(state, state._journal)
        left, asked = self._left_to_check, state.asked
        for move in self.offers[asked[0]](state, *asked[1:]):
            try:
                conditions = left[move]
            except KeyError:
                conditions = left[move] = self._check_once(state, move)
            if conditions is not None:
                for condition in conditions:
                    if not condition(state, move):
                        break
                else:
                    legal.append(move)
        return legal

    def _check_once(self, state: State[Any], move: Move) -> list[Function] | None:
        """None if a fixed condition forbids the move for good; else its other conditions."""
        left = []
        for rule, condition in zip(
            self.cited[type(move)], self.conditions[type(move)], strict=True
        ):
            if not (rule.fixed and condition is rule.function):
                left.append(condition)
            elif not condition(state, move):
                return None
        return left

    def _tallied_moves(self, state: State[Any], tally: Tally) -> list[Move]:
        """As `moves`, and in the same pass the clauses that refuse the other candidates."""
        left, asked, legal, refusing = self._left_to_cite, state.asked, [], set()
        for move in self.offers[asked[0]](state, *asked[1:]):
            try:
                conditions, for_good = left[move]
            except KeyError:
                conditions, for_good = left[move] = self._cite_once(state, move)
            for condition, clause in conditions:
                if not condition(state, move):
                    refusing.add(clause)
                    break
            else:
                if for_good:
                    refusing.add(for_good)
                else:
                    legal.append(move)
        tally.refusing = refusing
        return legal

    def _cite_once(
        self, state: State[Any], move: Move
    ) -> tuple[list[tuple[Function, str]], str | None]:
        """A move's conditions up to the first fixed one that forbids it, and that one's clause."""
        left: list[tuple[Function, str]] = []
        kind = type(move)
        for rule, condition in zip(self.cited[kind], self.conditions[kind], strict=True):
            if not (rule.fixed and condition is rule.function):
                left.append((condition, rule.clause))
            elif not condition(state, move):
                return left, rule.clause
        return left, None

    def forbidding(self, state: State[Any], move: Move) -> Rule | None:
        """The first condition, in the rulebook's order, that a candidate fails."""
        tests = zip(self.cited[type(move)], self.conditions[type(move)], strict=True)
        return next((rule for rule, condition in tests if not condition(state, move)), None)

    def judge(self, state: State[Any], given: Move | str) -> tuple[Move | None, Refusal | None]:
        """The move that was meant, if there is one, and why it is not legal, if it is not."""
        if state.result:
            return None, self.refusal(state.result.clause, "engine.over", {})
        clause = self.asking[state.asked[0]]
        if not isinstance(given, Move | str):
            sample = self.moves(state)[0]
            raise IllegalMove(f'Give a move such as "{sample}", not {brief(given)}.', clause)
        offered = self.candidates(state)
        if isinstance(given, Move) and given in offered:
            move: Move | None = given
        else:
            meant = spelling(str(given))
            move = next((offer for offer in offered if str(offer).casefold() == meant), None)
            move = move or next((o for o in offered if self._with_names(o) == meant), None)
        if move is None:
            return None, self._not_offered(state, given, clause)
        rule = self.forbidding(state, move)
        return move, self._forbidden(state, move, rule, str(move)) if rule else None

    def _with_names(self, move: Move) -> str:
        """So that what a button says can be typed: "peek player 2" is "peek 1"."""
        return spelling(with_names(move, self.seat_parts, self.in_force.texts, "en"))

    def accept(self, state: State[Any], given: Move | str) -> Move:
        """The legal move that was meant."""
        move, refusal = self.judge(state, given)
        if refusal:
            raise IllegalMove(str(refusal), refusal.clause)
        assert move is not None
        return move

    def for_player(self, state: State[Any], move: Move) -> Refusal | None:
        """Why a move that was clicked is not legal, in words that need no notation."""
        if state.result:
            return self.judge(state, move)[1]
        if move in self.candidates(state):
            rule = self.forbidding(state, move)
            return self._forbidden(state, move, rule, called=move) if rule else None
        return self._absent(state, move, called=move)

    def _absent(self, state: State[Any], move: Move, called: Move | str) -> Refusal:
        """Why one of the game's moves is not among the candidates."""
        if isinstance(move, AddedMove):
            return self.refusal(move.clause, "engine.not_offered", {"move": called})
        asked, hooks = state.asked[0], self.in_force.hooks
        house = [own for own in self.in_force.overrides if own.offers and own.step == asked]
        if house and move in self._standard_offers(state):
            wording = self.in_force.rulebook[self.asking[asked]]._house_text
            values = {"move": called, "text": wording}
            return self.refusal(self.asking[asked], "engine.house_forbids", values)
        usual = self.asking[asked], "engine.not_offered", {"move": called}
        return self.refusal(*((hooks.explains and hooks.explains(state, move)) or usual))

    def _standard_offers(self, state: State[Any]) -> Iterable[Move]:
        name, *args = state.asked
        rules = self.in_force.rules.functions
        offers = next(r.function for r in rules if r.role == "offers" and r.step == name)
        return list(offers(state, *args))

    def describe(self, move: Move, lang: str) -> str:
        key, texts = f"move.{move.verb}", self.in_force.texts
        if key in texts:
            return texts.say(key, lang, **move.parts())
        return with_names(move, self.seat_parts, texts, lang)

    def refusal(self, clause: str, key: str, values: Mapping[str, Any]) -> Refusal:
        """The text of that key. A value that is a move is put into words, and so is a clause."""

        def in_words(value: Any, lang: str) -> Any:
            if isinstance(value, Clause):
                return value.text(lang)
            return self.describe(value, lang) if isinstance(value, Move) else value

        def wording(lang: str) -> str:
            said = {name: in_words(value, lang) for name, value in values.items()}
            return self.in_force.texts.say(key, lang, **said)

        return Refusal(clause, wording)

    def _forbidden(self, state: State[Any], move: Move, rule: Rule, called: Move | str) -> Refusal:
        clause, key = self.in_force.rulebook[rule.clause], f"refusal.{rule.clause}"
        values = {"move": called, "mover": state.to_move, **move.parts()}
        if clause.overridden and rule.function(state, move):
            key, more = "engine.house_forbids", dict[str, Any](text=clause._house_text)
        elif key in self.in_force.texts:
            more = dict(rule.about(state, move) if rule.about else {})
        else:
            key, more = "engine.forbidden", {"move": called, "text": clause}
        return self.refusal(clause.id, key, values | more)

    def _not_offered(self, state: State[Any], given: Move | str, clause: str) -> Refusal:
        meant = spelling(str(given))[:100]
        known = self.in_force.moves_by_notation
        if meant in known:
            return self._absent(state, known[meant], called=meant)
        legal = [str(move) for move in self.moves(state)]
        near = get_close_matches(meant, [*legal, *known], n=1, cutoff=0.8)
        near = near or get_close_matches(meant, legal, n=1, cutoff=0)
        key = "engine.misspelt" if known else "engine.not_offered"
        says = [(key, meant), *(("engine.nearest", move) for move in near)]
        say = self.in_force.texts.say
        return Refusal(clause, lambda lang: " ".join(say(k, lang, move=m) for k, m in says))

    # Play.

    def perform(self, state: State[Any], move: Move | None) -> None:
        """Carry out a legal move, if one is given, by each effect that is tied to its kind. Then
        run steps until one needs a decision or the match is over."""
        agenda, steps, offers = state.agenda, self.steps, self.offers
        if move is not None:
            state._legal = ()
            agenda.pop()
            for effect in self.effects.get(type(move)) or self._no_effect(move):
                effect(state, move)
        watchers, taken = self.watchers, 0
        while True:
            if state._peeks:
                state._peeks = peeks.in_place(state)
            if watchers:
                for watcher in watchers:
                    if not state.result:
                        watcher(state)
                watchers = self._step_watchers
            if state.result:
                agenda.clear()
                state.asked, state.to_move = (), None
                return
            if not agenda:
                raise RuleError(
                    self.in_force.blame("Nothing is left to do, yet the match goes on.")
                )
            step = agenda[-1]
            if step[0] in offers:
                state.asked, state.to_move = step, step[1]
                return
            taken += 1
            run = steps.get(step[0])
            if run is None or taken > MAX_STEPS:
                raise RuleError(self.in_force.blame(self._stuck_at(step)))
            agenda.pop()
            if len(step) == 2:  # The usual case, which Python calls much faster without a star.
                run(state, step[1])
            else:
                run(state, *step[1:])

    def pull(self, state: State[Any], trigger: str, given: tuple[Any, ...]) -> None:
        """Run the rules that are tied to a trigger. Its seat is the one to move while they do."""
        declared = self.in_force.rules.triggers
        if trigger not in declared:
            raise RuleError(f"Declare the trigger {brief(trigger)} with rules.trigger(...).")
        asked, to_move = state.asked, state.to_move
        if declared[trigger].gets[:1] == ("seat",):
            state.asked, state.to_move = (trigger, given[0]), given[0]
        for effect in self.triggered.get(trigger, ()):
            if not state.result:
                effect(state, *given)
        state.asked, state.to_move = asked, to_move

    def settle(self, state: State[Any]) -> None:
        self.perform(state, None)

    def _no_effect(self, move: Move) -> NoReturn:
        kind = type(move).__name__
        raise RuleError(f'No rule carries out "{move}". Add @rules.effect(..., of={kind}).')

    def _stuck_at(self, step: Step) -> str:
        if step[0] in self.steps:
            return f'An endless loop: {MAX_STEPS:,} steps ran, the last "{step[0]}".'
        return f"There is no step {brief(step)}.{suggest(step[0], [*self.steps, *self.offers])}"
