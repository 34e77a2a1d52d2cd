"""Properties of the rules at one moment. Each function raises if its property does not hold."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from boardkit.engine import PositionError, State
from boardkit.engine.core.events import as_seen
from boardkit.engine.core.secrets import EVERYONE
from boardkit.engine.history.position import check_possible, decode, to_position
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.internal import in_force, journal_of, own_fields, worded
from boardkit.engine.rules.house import name_of
from boardkit.engine.rules.referee import spelling
from boardkit.engine.text.texts import languages
from boardkit.lab.playout import MAX_DECISIONS

from .trials import Fault, Trial, after, difference

REPEATS = 4
"""How often a new kind of move is made again, to catch luck that is not the match's own."""


def runs(trial: Trial) -> None:
    if not (trial.legal or trial.state.result):
        raise Fault(
            f'Seat {trial.state.to_move} has no legal move at "{trial.state.asked[0]}". '
            "Offer one that is always allowed, such as passing, or end the match."
        )


def _strangers(value: Any, path: str) -> Iterator[str]:
    """Each place that holds something other than plain data."""
    if is_dataclass(value) and not isinstance(value, type):
        names = [part.name for part in fields(value)]
        for name in names:
            yield from _strangers(getattr(value, name), f"{path}.{name}")
        for name in getattr(value, "__dict__", ()):
            if name not in names and not hasattr(type(value), name):
                yield f"{path}.{name} is not a declared field, so copies lose it"
    elif isinstance(value, list | tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strangers(item, f"{path}[{key!r}]")
    elif not isinstance(value, int | float | str | Enum | None):
        yield f"{path} is of type {type(value).__name__}"


def read_back(state: State[Any]) -> State[Any]:
    position = to_position(state) | {"result": None}  # That is for "ending" to judge.
    return decode(state.game, position, 0, "A value does not fit its annotation")


def plain_data(trial: Trial) -> None:
    state = trial.state
    for stranger in (*_strangers(state, "state"), *_strangers(state.agenda, "state.agenda")):
        raise Fault(f"{stranger}. Keep to fields of numbers, text, lists, tables and dataclasses.")
    back = read_back(state)
    for name, value in own_fields(state).items():
        if (other := getattr(back, name)) != value:
            raise Fault(
                f"state.{name} is {brief(value)}, but would be saved and read back as "
                f"{brief(other)}. Make its annotation say what it holds."
            )
    position = to_position(state)
    try:
        after(state, trial.rng().choice(trial.legal))
    except Exception:
        return  # The match is over, or a rule raises: "runs" reports that.
    if (later := to_position(state)) != position:
        raise Fault(
            f"A move made on a copy changed the original: {difference(position, later)}. "
            "Copies share frozen dataclasses, so keep lists and tables out of those."
        )


def only_looks(trial: Trial) -> None:
    probe = trial.state.copy()
    probe.moves()
    if probe != trial.state:
        raise Fault(
            "Listing the moves changed the state: "
            f"{difference(to_position(trial.state), to_position(probe))}. "
            "Offers and conditions may only look. Roll dice and make changes in an effect."
        )


def repeats(trial: Trial) -> None:
    advice = "Take all luck from state.luck, and remember nothing outside the state."
    for _ in range(REPEATS if trial.thorough else 1):
        again = trial.again()
        if again != trial.state:
            found = difference(to_position(trial.state), to_position(again))
            raise Fault(f"The same seed and moves gave two positions: {found}. {advice}")
        if journal_of(again) != journal_of(trial.state):
            raise Fault(f"The same seed and moves gave two different logs. {advice}")
        if again.moves() != trial.legal:
            raise Fault(f"The same position gave two different lists of moves. {advice}")


def keeps_promises(trial: Trial) -> None:
    game, state = trial.game, trial.state.copy()
    bare = object.__new__(type(state))
    bare.game, bare.knobs = game, game.knobs
    for rule in in_force(game).rules.functions:
        is_off = rule.when and not getattr(game.knobs, rule.when)
        if not (rule.fixed or is_off):
            continue
        who = f"{name_of(rule.function)} ({rule.clause})"
        for move in (move for move in trial.offered if isinstance(move, rule.kinds)):
            allowed = bool(rule.function(state, move))
            if is_off and not allowed:
                raise Fault(
                    f'{who} forbids "{move}" while the knob {rule.when} is off, and so is never '
                    f'asked. Take when="{rule.when}" away, or make it look at that knob.'
                )
            try:
                looks = rule.fixed and bool(rule.function(bare, move)) != allowed
            except AttributeError:
                looks = True
            if looks:
                raise Fault(
                    f'{who} looks at the state to judge "{move}", but fixed=True keeps its first '
                    "answer for good. Take fixed=True away."
                )


def ends(trial: Trial) -> None:
    game, result = trial.game, trial.state.result
    if not result:
        if trial.step == MAX_DECISIONS:
            last = ", ".join(f'"{move}"' for move in trial.moves[-4:])
            raise Fault(
                f"The match had not ended after {MAX_DECISIONS:,} moves, the last of them {last}. "
                "Add a clause that ends it, such as a limit on turns."
            )
    elif result.clause not in game.rulebook:
        hint = suggest(result.clause, in_force(game).rules.clauses)
        raise Fault(f"state.finish names {brief(result.clause)}, which is not a clause.{hint}")
    elif trial.state.to_move is not None or trial.legal:
        raise Fault("The match is over, yet a seat is to move.")


def conserves(measure: Callable[[Any], object]) -> Callable[[Trial], None]:
    def conserved(trial: Trial) -> None:
        now = measure(trial.state.copy())
        if trial.before and (then := measure(trial.before.copy())) != now:
            if isinstance(then, dict) and isinstance(now, dict):
                keys = [key for key in then | now if then.get(key) != now.get(key)]
                then, now = ({key: table.get(key) for key in keys} for table in (then, now))
            raise Fault(f'"{trial.move}" changed it from {brief(then)} to {brief(now)}.')

    return conserved


def possible(trial: Trial) -> None:
    try:
        check_possible(trial.state.copy(), "Play reached a position that @rules.checks says")
    except PositionError as fault:
        raise Fault(f"{fault} Either the check or a rule is wrong.") from None


def listed(trial: Trial) -> None:
    game = trial.game
    if trial.step == 0:
        every = game.all_moves()
        if every != game.all_moves():
            raise Fault("game.all_moves() comes in another order each time.")
        for notation, times in Counter(spelling(str(move)) for move in every).items():
            if times > 1:
                raise Fault(f'game.all_moves() has {times} moves that are written "{notation}".')
    for move, times in Counter(trial.offered).items():
        if times > 1:
            raise Fault(f'"{move}" is offered {times} times. Offer each move once.')
        if in_force(game).moves_by_notation.get(spelling(str(move))) != move:
            raise Fault(
                f'"{move}" is offered, but is not in game.all_moves(). '
                "Add it in @rules.lists, or to the Literal of its part."
            )


def explains_refusals(trial: Trial) -> None:
    game, state, rng = trial.game, trial.state.copy(), trial.rng()
    known = list(in_force(game).moves_by_notation.values())
    tried = [rng.choice(known) for _ in range(4 if known else 0)]
    tried += [rng.choice(trial.offered) for _ in range(8 if trial.offered else 0)]
    for move in dict.fromkeys([*(trial.offered if trial.thorough else ()), *tried]):
        refusal = state.why_not(str(move).upper())
        if (refusal is None) != (move in trial.legal):
            verdict = f"refuses it: {refusal}" if refusal else "has nothing against it."
            raise Fault(f'moves() {"has" if refusal else "lacks"} "{move}", yet why_not {verdict}')
        if refusal and refusal.clause not in game.rulebook:
            raise Fault(f'The refusal of "{move}" cites {brief(refusal.clause)}: not a clause.')
        if refusal and not all(refusal.text(lang) for lang in languages()):
            raise Fault(f'The refusal of "{move}" has no words.')


def everything_has_words(trial: Trial) -> None:
    game = trial.game
    for lang in languages():
        for clause in game.rulebook if trial.step == 0 else ():
            if not clause.text(lang):
                raise Fault(f"The clause {clause.id} has no words.")
        for told in trial.events:
            for seat in (EVERYONE, None) if told.seen_by else (None,):
                if not worded(as_seen(told, seat, trial.step, in_force(game).texts), lang):
                    raise Fault(f'The event "{told.key}" has no words.')
