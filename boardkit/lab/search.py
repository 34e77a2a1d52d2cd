"""Information-set Monte Carlo tree search, for any game with secrets.

Each iteration takes a `sample` of what the seat cannot see, walks down a tree of the seat's own
decisions, lets a rollout policy play everybody else, and after a few turns asks the game how the
seat stands. Luck is large in our games, so the moves at the root are all tried on the same samples
and compared pair by pair, and the policy's own move is given up only for a clearly better one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf, log, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from boardkit.engine import Move, Seat, State
from boardkit.engine.core.luck import Chance
from boardkit.engine.internal import as_others_see

from .judging import Judge

Policy = Callable[[Seat, Random], Move]

DEFAULT_WORK = 2500
"""Unless told how many iterations to make, it makes as many as take this many simulated moves."""
ROUNDS_AHEAD = 2
LONGEST_ROLLOUT, LONGEST_GUESSED_ROLLOUT = 200, 12
"""In moves. The second is for a game that has no `evaluates`, and may not count its turns."""
SHORTLIST = 6
GROW_AFTER = 24
"""Visits to a later decision before it tries other moves than the policy's."""
EXPLORATION = 0.1
FIRST_CUT = 6
"""Samples on which every move is tried before any is dropped."""
CAUTION, MARGIN = 1.0, 0.004
"""A move must beat the policy's by this many standard errors, and this much more."""


def prospects(state: State[Any], seat: int) -> float:
    """A seat's chance of winning, or the score that it can expect."""
    return Judge(state.game).seat(state, seat)


def ranked(worlds: Sequence[State[Any]], moves: Sequence[Move], judge: Judge) -> list[Move]:
    """The moves, first those that look best in these worlds straight after they are made."""

    def worth(state: State[Any], move: Move) -> float:
        after = state.copy()
        after.apply(move)
        return judge.seat(after, state.asked[1])

    return sorted(moves, key=lambda move: -sum(worth(world, move) for world in worlds))


def horizon(state: State[Any], judge: Judge) -> tuple[int, int]:
    """The turn at which a rollout from here ends, and the most moves that it may take."""
    longest = LONGEST_ROLLOUT if judge.evaluates else LONGEST_GUESSED_ROLLOUT
    return state.turn + ROUNDS_AHEAD * state.game.seats, longest


def mean_and_error(values: list[float]) -> tuple[float, float]:
    return fmean(values), stdev(values) / sqrt(len(values)) if len(values) > 1 else inf


@dataclass
class Node:
    """One information set: the outcomes of each move tried there."""

    outcomes: dict[Move, list[float]] = field(default_factory=dict)
    visits: int = 0

    def select(self, state: State[Any], usual: Move, moves: list[Move], judge: Judge) -> Move:
        """The policy's move at first; once the node is well visited, UCB1 on a shortlist."""
        self.visits += 1
        if self.visits < GROW_AFTER:
            return usual
        if self.visits == GROW_AFTER:
            for move in ranked([state], moves, judge)[: SHORTLIST // 2]:
                self.outcomes.setdefault(move, [])

        def bound(move: Move) -> float:
            seen = self.outcomes[move]
            reach = EXPLORATION * judge.stakes.spread
            return fmean(seen) + reach * sqrt(log(self.visits) / len(seen)) if seen else inf

        return max(self.outcomes, key=bound)


@dataclass(frozen=True)
class Estimate:
    """A move's chance of winning or its score, the standard error, and the samples behind it."""

    move: Move
    chance: float
    error: float
    samples: int


class Search:
    """One decision, thought through. With `every_move`, none is left off the shortlist."""

    def __init__(
        self, seat: Seat, rng: Random, policy: Policy, iterations: int | None, every_move: bool
    ) -> None:
        self.seat, self.policy = seat, policy
        self.usual = policy(seat, rng)
        self.tree: dict[tuple[object, ...], Node] = {}
        self.iterations = self.work = 0
        world = seat.sample(rng.randrange(1 << 30))
        self.judge = Judge(world.game)
        self.margin = MARGIN * self.judge.stakes.spread
        others = [m for m in ranked([world], seat.moves, self.judge) if m != self.usual]
        running = [self.usual, *(others if every_move else others[: SHORTLIST - 1])]
        self.outcomes: dict[Move, list[float]] = {move: [] for move in running}

        def may_go_on() -> bool:
            return self.iterations < iterations if iterations else self.work < DEFAULT_WORK

        while not self.iterations or ((len(running) > 1 or every_move) and may_go_on()):
            seed = rng.randrange(1 << 30)
            world = seat.sample(seed)
            for move in running:
                self.outcomes[move].append(self._iterate(world.copy(), move, Chance(seed)))
            if every_move:
                running = (
                    running[:1] + self._best_first(running[1:])[: max(SHORTLIST, len(running) // 3)]
                )
            elif len(self.outcomes[self.usual]) >= FIRST_CUT:
                running = [move for move in running if move == self.usual or self._has_hope(move)]

    def _iterate(self, state: State[Any], first: Move, rng: Random) -> float:
        me, (last_turn, longest) = state.asked[1], horizon(state, self.judge)
        seen: tuple[object, ...] = (first,)
        path: list[list[float]] = []
        state.apply(first)
        while not state.result and state.turn < last_turn and len(seen) < longest:
            seat = Seat(state)
            move = self.policy(seat, rng)
            if state.to_move == me and len(seat.moves) > 1:
                node = self.tree.setdefault((seen, tuple(seat.moves)), Node())
                move = node.select(state, move, seat.moves, self.judge)
                path.append(node.outcomes.setdefault(move, []))
            seen += (move if me in state.side(state.asked[1]) else as_others_see(move),)
            state.apply(move)
        outcome = self.judge.seat(state, me)
        for outcomes in path:
            outcomes.append(outcome)
        self.iterations, self.work = self.iterations + 1, self.work + len(seen)
        return outcome

    def _gain(self, move: Move) -> tuple[float, float]:
        """How much better than the policy's move, on the same samples, and the error of that."""
        pairs = zip(self.outcomes[move], self.outcomes[self.usual], strict=False)
        return mean_and_error([ours - usual for ours, usual in pairs])

    def _has_hope(self, move: Move) -> bool:
        gain, error = self._gain(move)
        return gain + 1.5 * error > self.margin

    def _best_first(self, moves: list[Move]) -> list[Move]:
        return sorted(moves, key=lambda move: -self._gain(move)[0])

    @property
    def choice(self) -> Move:
        def assured(move: Move) -> float:
            gain, error = self._gain(move)
            return self.margin if move == self.usual else gain - CAUTION * error

        return max(self.outcomes, key=assured)

    def estimates(self) -> list[Estimate]:
        """Each move tried, the best first. A move that was dropped early is measured against the
        policy's on the samples that they shared, so that a lucky sample does not flatter it."""
        base, base_error = mean_and_error(self.outcomes[self.usual])
        found = []
        for move, outcomes in self.outcomes.items():
            gain, error = self._gain(move)
            chance = base + gain if self.judge.stakes.scores else min(1.0, max(0.0, base + gain))
            found.append(Estimate(move, chance, sqrt(base_error**2 + error**2), len(outcomes)))
        return sorted(found, key=lambda one: (one.samples < FIRST_CUT, -one.chance))
