"""Playing a plan's matches: quickly for the numbers, or one of them again with its history.

Workers import this file, so it must not need pandas.
"""

import math
import numbers
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from operator import attrgetter
from typing import Any

from boardkit.engine import BoardkitError, Game, Match, Move, State
from boardkit.engine.core.events import ASIDE, SAID, StoredEvent, Tally
from boardkit.engine.history.steps import deal
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import in_force, journal_of, keep_journal, listed_moves

from .bots import chance_for, choose
from .plan import Measure, Plan, Variant
from .turns import MAX_DECISIONS as MAX_DECISIONS
from .turns import UMPIRE, Umpire, global_luck, is_ours, play_on, users_frame
from .turns import explain as explain
from .watching import MEASURES, RULES, Overdue, Watch, Whereabouts

ENDLESS_SHOWN = 1000
"""How many moves of an endless match are replayed."""
THE_RULES = ""
"""Among the names of bots."""


@dataclass(slots=True)
class Outcomes:
    """What came of some matches of one variant. The tables go by the match's number.

    stops: for each failure, the step at which it came.
    forfeits: for each failure that was a bot's own, its seat.
    unseeded: the bots that drew on a global generator of random numbers.
    halt: why the run could not go on.
    """

    rows: dict[int, tuple[Any, ...]] = field(default_factory=dict)
    failures: dict[int, str] = field(default_factory=dict)
    firings: Counter[str] = field(default_factory=Counter)
    matches_fired: Counter[str] = field(default_factory=Counter)
    scores: dict[int, tuple[float, ...]] = field(default_factory=dict)
    stops: dict[int, int] = field(default_factory=dict)
    forfeits: dict[int, int] = field(default_factory=dict)
    unseeded: set[str] = field(default_factory=set)
    halt: str = ""

    def add(self, other: "Outcomes") -> None:
        self.rows |= other.rows
        self.failures |= other.failures
        self.firings += other.firings
        self.matches_fired += other.matches_fired
        self.scores |= other.scores
        self.stops |= other.stops
        self.forfeits |= other.forfeits
        self.unseeded |= other.unseeded
        self.halt = self.halt or other.halt

    def count(self, fired: Counter[str]) -> None:
        """Add how often each clause fired in one match."""
        self.firings.update(fired)
        self.matches_fired.update(fired.keys())

    def halt_at(self, plan: Plan, place: Whereabouts, deed: str) -> None:
        """Whoever was at work in that place did something after which the run cannot go on."""
        who, seating = _at_work(plan, place), plan.variants[place.variant].seating(place.match)
        if place.seat >= 0 and not is_ours(plan.bots[seating[place.seat]]):
            self.forfeits[place.match] = place.seat
        self.rows.pop(place.match, None)
        self.failures[place.match] = f"{who[0].upper()}{who[1:]} {deed}"
        self.stops[place.match] = place.step
        self.halt = f"In the match with seed {plan.seed_of(place.match)}, {who} {deed}"


def _at_work(plan: Plan, place: Whereabouts) -> str:
    if place.seat >= 0:
        return f"the bot {plan.variants[place.variant].seating(place.match)[place.seat]}"
    return "a measure" if place.seat == MEASURES else "a rule"


@dataclass(slots=True)
class Batch:
    """The same match numbers in every variant, so that a run cut short is still paired."""

    numbers: range
    outcomes: list[Outcomes]
    seconds: float


def play_batch(plan: Plan, matches: range, watch: Watch | None = None) -> Batch:
    """It ends early with a match that gets stuck."""
    began, umpire = time.perf_counter(), Umpire(watch or Watch(plan.seconds))
    players = [_Playout(plan, variant, umpire) for variant in plan.variants]
    watch, token = umpire.watch, UMPIRE.set(umpire)
    watch.complain = lambda: print(
        f"In the match with seed {plan.seed_of(watch.place.match)}, {_at_work(plan, watch.place)} "
        "is stuck, and cannot be stopped from here. An interrupt keeps what has finished.",
        file=sys.stderr,
    )
    try:
        with watch:
            luck = global_luck()
            for match, (number, player) in product(matches, enumerate(players)):
                watch.match = number, match
                player.play(match)
            if global_luck() != luck:
                players[0].outcomes.unseeded = _unseeded(plan, matches, umpire)
    except Overdue as fault:
        watch.close()
        place, frame = watch.place, users_frame(fault)
        where = f", in {frame.name} at line {frame.lineno}" if frame else ""
        deed = (
            f"was still running after {plan.seconds:g} s{where}. "
            "Look for an endless loop, or allow more with seconds=."
        )
        players[place.variant].outcomes.halt_at(plan, place, deed)
        matches = range(matches.start, place.match + 1)
    finally:
        UMPIRE.reset(token)
    for player in players:
        player.outcomes.unseeded = players[0].outcomes.unseeded.copy()
    return Batch(matches, [player.outcomes for player in players], time.perf_counter() - began)


def _unseeded(plan: Plan, matches: range, umpire: Umpire) -> set[str]:
    """Who has drawn on a global generator. Looking after each move is slow, so that is done only
    now, by playing again until somebody is caught."""
    umpire.watches_luck = True
    for match, (number, variant) in product(matches, enumerate(plan.variants)):
        umpire.watch.match, luck = (number, match), global_luck()
        _Playout(plan, variant, umpire).play(match)
        if umpire.unseeded:
            return {name for name, bot in plan.bots.items() if bot in umpire.unseeded}
        # On a cluster, it may be the worker's own threads that draw.
        if global_luck() != luck and threading.current_thread() is threading.main_thread():
            return {THE_RULES}
    return set()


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
        if added := in_force(game).additions.get(clause):
            if added.move or not added.allows:
                return "events"
            return "both" if added.effect else "refusals"
        if logs:
            return "both" if clause in cited - played else "events"
        return "refusals" if clause in cited else ""

    return {
        clause: sign(clause, bool(e.events)) for clause, e in in_force(game).rules.clauses.items()
    }


def firings(game: Game, events: Iterable[StoredEvent]) -> Counter[str]:
    """How often each clause fired. What a house rule tells besides does not count again."""
    if in_force(game).overrides:
        moves = {clause for clause, added in in_force(game).additions.items() if added.move}
        events = (
            event
            for event in events
            if not (event.key == SAID and ASIDE in event.args)
            if event.clause not in moves or event.key == "engine.house_move"
        )
    return Counter(map(attrgetter("clause"), events))


class _Playout:
    """Plays one variant's matches, and keeps what came of them."""

    def __init__(self, plan: Plan, variant: Variant, umpire: Umpire) -> None:
        self.plan, self.variant, self.umpire, self.outcomes = plan, variant, umpire, Outcomes()
        self.quiet = {c for c, sign in signs(variant.game).items() if sign in ("refusals", "both")}
        """The clauses that count when they forbid a move."""

    def play(self, match: int) -> None:
        umpire, outcomes = self.umpire, self.outcomes
        try:
            self._play(match)
        except (Exception, SystemExit) as fault:
            outcomes.failures[match] = explain(fault)
            outcomes.stops[match] = umpire.watch.place.step
            if umpire.at_fault is not None:
                outcomes.forfeits[match] = umpire.at_fault

    def _play(self, match: int) -> None:
        plan, variant, outcomes = self.plan, self.variant, self.outcomes
        mark = self.umpire.watch.mark
        self.umpire.at_fault = None
        mark(0, RULES)
        if plan.play:
            outcomes.rows[match] = plan.play(plan, variant, match)
            return
        seed, seating = plan.seed_of(match), variant.seating(match)
        state = deal(variant.game, seed, logged=True)
        journal = Tally(journal_of(state))
        keep_journal(state, journal)
        refusals: list[str] = []
        choices = 0

        def note_decision(move: Move) -> None:
            nonlocal choices
            choices += len(listed_moves(state)) > 1
            refusals.extend(self.quiet.intersection(journal.refusing))

        players = [plan.bots[name] for name in seating]
        decisions = play_on(state, players, seed, before_move=note_decision)
        result = state.result
        assert result
        mark(decisions, MEASURES)
        own = [_measured(name, measure, state) for name, measure in plan.measures.items()]
        row = (seed, seating, result.winners, state.turn, decisions, result.clause, choices, *own)
        fired = firings(variant.game, journal)
        fired.update(refusals)
        fired.setdefault(result.clause, 1)
        outcomes.rows[match] = row
        outcomes.count(fired)
        if result.scores is not None:
            outcomes.scores[match] = result.scores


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


def replay(plan: Plan, variant: Variant, number: int, outcomes: Outcomes) -> Match:
    """That match with its log and history. One that failed stops where it did."""
    match = variant.game.start(plan.seed_of(number))
    players = [plan.bots[name] for name in variant.seating(number)]
    row, failure = outcomes.rows.get(number), outcomes.failures.get(number)
    limit = row[4] if row else outcomes.stops[number]
    if failure and limit >= MAX_DECISIONS - 1:
        limit = ENDLESS_SHOWN
    watch = Watch(plan.seconds)
    try:
        with watch:
            while match.to_move is not None and match.step < limit:
                watch.mark(match.step, match.to_move)
                rng = chance_for(match.seed, match.step)
                match.play(choose(players[match.to_move], match.state, rng))
    except (Exception, SystemExit) as fault:
        failure = explain(fault)
    except Overdue:
        watch.close()
        failure = failure or f"A move took over {plan.seconds:g} s."
    if failure:
        match.notices.append(f"This match failed. {failure}")
    elif row and row[2:5] != (match.result and match.result.winners, match.state.turn, match.step):
        match.notices.append(
            "This is not the match in the report: a bot or house rule acts differently now. "
            "Each must take its luck from rng or state.luck, and remember nothing."
        )
    return match
