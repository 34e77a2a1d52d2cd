"""Information-set Monte Carlo tree search, for any game.

Each iteration takes a `sample` of what the seat cannot see, walks down a tree of the seat's own
decisions, lets a rollout policy play everybody else, and after a few turns asks the game how the
seat stands. Luck is large in our games, so the moves at the root are all tried on the same samples
and compared pair by pair, and the policy's own move is given up only for a clearly better one.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf, log, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from boardkit.engine import Move, Seat, State
from boardkit.engine.core.luck import Chance
from boardkit.engine.internal import as_others_see, in_force

Policy = Callable[[Seat, Random], Move]

DEFAULT_WORK = 2500
"""Unless told how many iterations to make, it makes as many as take this many simulated moves."""
ROUNDS_AHEAD = 2
LONGEST_ROLLOUT = 200
SHORTLIST = 6
GROW_AFTER = 24
"""Visits to a later decision before it tries other moves than the policy's."""
EXPLORATION = 0.1
FIRST_CUT = 6
"""Samples on which every move is tried before any is dropped."""
CAUTION, MARGIN = 1.0, 0.004
"""A move must beat the policy's by this many standard errors, and this much more."""


def prospects(state: State[Any], seat: int) -> float:
    """A seat's chance of winning, as the game judges it."""
    if state.result:
        return float(seat in state.result.winners)
    evaluates = in_force(state.game).hooks.evaluates
    return float(evaluates(state, seat)) if evaluates else 0.5


def ranked(state: State[Any], moves: list[Move]) -> list[Move]:
    """The moves, those that look best straight after they are made first."""

    def worth(move: Move) -> float:
        after = state.copy()
        after.apply(move)
        return prospects(after, state.asked[1])

    return sorted(moves, key=worth, reverse=True)


def _mean_and_error(values: list[float]) -> tuple[float, float]:
    return fmean(values), stdev(values) / sqrt(len(values)) if len(values) > 1 else inf


@dataclass
class Node:
    """One information set: the outcomes of each move tried there."""

    outcomes: dict[Move, list[float]] = field(default_factory=dict)
    visits: int = 0

    def select(self, state: State[Any], usual: Move, moves: list[Move]) -> Move:
        """The policy's move at first; once the node is well visited, UCB1 on a shortlist."""
        self.visits += 1
        if self.visits < GROW_AFTER:
            return usual
        if self.visits == GROW_AFTER:
            for move in ranked(state, moves)[: SHORTLIST // 2]:
                self.outcomes.setdefault(move, [])

        def bound(move: Move) -> float:
            seen = self.outcomes[move]
            return fmean(seen) + EXPLORATION * sqrt(log(self.visits) / len(seen)) if seen else inf

        return max(self.outcomes, key=bound)


@dataclass(frozen=True)
class Estimate:
    """A move's chance of winning, the standard error of that, and the samples behind it."""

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
        others = [
            m for m in ranked(seat.sample(rng.randrange(1 << 30)), seat.moves) if m != self.usual
        ]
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
        me, game = state.asked[1], state.game
        horizon = state.turn + ROUNDS_AHEAD * game.seats if in_force(game).hooks.evaluates else inf
        seen: tuple[object, ...] = (first,)
        path: list[list[float]] = []
        state.apply(first)
        while not state.result and state.turn < horizon and len(seen) < LONGEST_ROLLOUT:
            seat = Seat(state)
            move = self.policy(seat, rng)
            if state.to_move == me and len(seat.moves) > 1:
                node = self.tree.setdefault((seen, tuple(seat.moves)), Node())
                move = node.select(state, move, seat.moves)
                path.append(node.outcomes.setdefault(move, []))
            seen += (move if me in state.side(state.asked[1]) else as_others_see(move),)
            state.apply(move)
        outcome = prospects(state, me)
        for outcomes in path:
            outcomes.append(outcome)
        self.iterations, self.work = self.iterations + 1, self.work + len(seen)
        return outcome

    def _gain(self, move: Move) -> tuple[float, float]:
        """How much better than the policy's move, on the same samples, and the error of that."""
        pairs = zip(self.outcomes[move], self.outcomes[self.usual], strict=False)
        return _mean_and_error([ours - usual for ours, usual in pairs])

    def _has_hope(self, move: Move) -> bool:
        gain, error = self._gain(move)
        return gain + 1.5 * error > MARGIN

    def _best_first(self, moves: list[Move]) -> list[Move]:
        return sorted(moves, key=lambda move: -self._gain(move)[0])

    @property
    def choice(self) -> Move:
        def assured(move: Move) -> float:
            gain, error = self._gain(move)
            return MARGIN if move == self.usual else gain - CAUTION * error

        return max(self.outcomes, key=assured)

    def estimates(self) -> list[Estimate]:
        """Each move tried, the best first. A move that was dropped early is measured against the
        policy's on the samples that they shared, so that a lucky sample does not flatter it."""
        base, base_error = _mean_and_error(self.outcomes[self.usual])
        found = []
        for move, outcomes in self.outcomes.items():
            gain, error = self._gain(move)
            chance = min(1.0, max(0.0, base + gain))
            found.append(Estimate(move, chance, sqrt(base_error**2 + error**2), len(outcomes)))
        return sorted(found, key=lambda one: (one.samples < FIRST_CUT, -one.chance))
