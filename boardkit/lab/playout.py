"""Playing a plan's matches: quickly for the numbers, or one of them again with its history.

Workers import this file, so it must not need pandas.
"""

import math
import numbers
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Any

from boardkit.engine import BoardkitError, Game, Match, Move, RuleError, State
from boardkit.engine.core.events import Tally
from boardkit.engine.history.steps import deal
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import in_force, journal_of, keep_journal, listed_moves

from .bots import chance_for, choose
from .plan import Measure, Plan, Variant

MAX_DECISIONS = 200_000
"""A match that is longer is taken for an endless one."""
ENDLESS_SHOWN = 1000
"""How many moves of an endless match are replayed."""
PACKAGE = Path(__file__).parents[1]


@dataclass(slots=True)
class Outcomes:
    """What came of some matches of one variant. Rows and failures go by the match's number."""

    rows: dict[int, tuple[Any, ...]] = field(default_factory=dict)
    failures: dict[int, str] = field(default_factory=dict)
    firings: Counter[str] = field(default_factory=Counter)
    matches_fired: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Outcomes") -> None:
        self.rows |= other.rows
        self.failures |= other.failures
        self.firings += other.firings
        self.matches_fired += other.matches_fired


@dataclass(slots=True)
class Batch:
    """The same match numbers in every variant, so that a run cut short is still paired."""

    numbers: range
    outcomes: list[Outcomes]
    seconds: float


def play_batch(plan: Plan, matches: range) -> Batch:
    began = time.perf_counter()
    outcomes = [_play_variant(plan, variant, matches) for variant in plan.variants]
    return Batch(matches, outcomes, time.perf_counter() - began)


def signs(game: Game) -> dict[str, str]:
    """How each clause shows that it fired: by "events", by "refusals", by "both", or not at all.

    A clause that carries out a move counts when it is played, not when it refuses.
    """
    cited = {rule.clause for rules in in_force(game).referee.cited.values() for rule in rules}
    played = {
        rule.clause
        for rule in in_force(game).rules.functions
        if rule.role != "allows" and rule.kinds
    }

    def sign(clause: str, logs: bool) -> str:
        if logs:
            return "both" if clause in cited - played else "events"
        return "refusals" if clause in cited else ""

    return {
        clause: sign(clause, bool(e.events)) for clause, e in in_force(game).rules.clauses.items()
    }


def _play_variant(plan: Plan, variant: Variant, matches: range) -> Outcomes:
    outcomes, game = Outcomes(), variant.game
    quiet = {clause for clause, sign in signs(game).items() if sign in ("refusals", "both")}
    kinds = {
        kind
        for kind, conditions in in_force(game).referee.cited.items()
        if any(rule.clause in quiet for rule in conditions)
    }
    for match in matches:
        try:
            row, fired = _play(plan, variant, match, quiet, kinds)
        except Exception as fault:
            outcomes.failures[match] = explain(fault)
        else:
            outcomes.rows[match] = row
            outcomes.firings.update(fired)
            outcomes.matches_fired.update(fired.keys())
    return outcomes


def _play(
    plan: Plan, variant: Variant, match: int, quiet: set[str], kinds: set[type[Move]]
) -> tuple[tuple[Any, ...], Counter[str]]:
    """One match's row, and how often each clause fired. `quiet` ones forbid moves of `kinds`."""
    game, seed, seating = variant.game, plan.seed_of(match), variant.seating(match)
    players = [plan.bots[name] for name in seating]
    state = deal(game, seed, logged=True)
    journal = Tally(journal_of(state))
    keep_journal(state, journal)
    refusals: list[str] = []
    decisions = choices = 0
    while state.to_move is not None:
        if decisions == MAX_DECISIONS:
            raise RuleError(
                in_force(game).blame(f"The match had not ended after {decisions:,} moves.")
            )
        try:
            # A Table seeds its bots in the same way, so it plays this very match from this seed.
            move = choose(players[state.to_move], state, chance_for(seed, decisions))
        except Exception:
            if state.moves():
                raise
            raise RuleError(
                in_force(game).blame(f"Seat {state.to_move} has no legal move.")
            ) from None
        decisions += 1
        choices += len(listed_moves(state)) > 1
        if kinds:
            refusals += _forbidding(state, kinds) & quiet
        try:
            state.apply(move)
        except Exception:
            with in_force(game).guarded():
                raise
    result = state.result
    assert result
    fired = Counter(map(attrgetter("clause"), journal))
    fired.update(refusals)
    fired.setdefault(result.clause, 1)
    own = [_measured(name, measure, state) for name, measure in plan.measures.items()]
    row = (seed, seating, result.winners, state.turn, decisions, result.clause, choices, *own)
    return row, fired


def _forbidding(state: State[Any], kinds: set[type[Move]]) -> set[str]:
    """The clauses that `why_not` would now cite against some candidate of these kinds."""
    referee = in_force(state.game).referee
    legal = set(map(id, listed_moves(state)))
    return {
        rule.clause
        for move in referee.candidates(state)
        if id(move) not in legal
        and type(move) in kinds
        and (rule := referee.forbidding(state, move))
    }


def _measured(name: str, measure: Measure, state: State[Any]) -> float | None:
    value: Any = measure(state.copy())
    value = value.item() if getattr(value, "shape", None) == () else value
    if value is None or isinstance(value, int):
        return value
    if not isinstance(value, numbers.Real) or math.isinf(value):
        raise BoardkitError(
            f'The measure "{name}" returned {brief(value)}. It must return a number, '
            "True or False, or None to leave the match out."
        )
    return None if math.isnan(value) else float(value)


def explain(fault: Exception) -> str:
    """An error in one sentence, with the line of the user's function at which it came."""
    if isinstance(fault, BoardkitError):
        return str(fault)
    frames = traceback.extract_tb(fault.__traceback__)
    own = [frame for frame in frames if PACKAGE not in Path(frame.filename).parents]
    frame = own[0] if own else frames[-1]
    return f"{frame.name} failed at line {frame.lineno}: {type(fault).__name__}: {fault}"


def replay(plan: Plan, variant: Variant, number: int, outcomes: Outcomes) -> Match:
    """That match with its log and history. One that failed stops where it did."""
    match = variant.game.start(plan.seed_of(number))
    players = [plan.bots[name] for name in variant.seating(number)]
    row, failure = outcomes.rows.get(number), outcomes.failures.get(number)
    endless = failure and f"after {MAX_DECISIONS:,} moves" in failure
    limit = row[4] if row else ENDLESS_SHOWN if endless else MAX_DECISIONS
    try:
        while match.to_move is not None and match.step < limit:
            rng = chance_for(match.seed, match.step)
            match.play(choose(players[match.to_move], match.state, rng))
    except Exception as fault:
        failure = explain(fault)
    if failure:
        match.notices.append(f"This match failed. {failure}")
    elif row and row[2:5] != (match.result and match.result.winners, match.state.turn, match.step):
        match.notices.append(
            "This is not the match in the report: a bot or house rule acts differently now. "
            "Each must take its luck from rng or state.luck, and remember nothing."
        )
    return match
