"""A match read step by step, through one seat's eyes. It needs neither numpy nor pandas.

Each step is read by itself, from the seat's samples and a seed of its own. So the steps can be read
in any order, by any worker, and nothing that the seat could not see has any say.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from statistics import fmean
from typing import Any, NamedTuple

from boardkit.engine import Match, Move, State
from boardkit.engine.core.luck import Chance, number
from boardkit.engine.history.steps import playable
from boardkit.engine.internal import as_others_see, history_of, in_force, seen_at

from .blunders import CLEAR, Mistake, Retrial, in_the_open
from .judging import Judge
from .lookahead import Lookahead
from .rollouts import corrected, played_on
from .search import mean_and_error
from .stakes import sides_of

SAMPLES = 24
TURNS_AHEAD, MOVES_AHEAD = 3, 6
FEWEST_FITTING = 4
"""A rival's choice is measured only if this many samples would have let them make it."""
BIG_SWING = 0.1
LISTED = 5
"""How many mistakes, and how many swings, a reader is shown."""


class Reading(NamedTuple):
    """One step: how things stood, and the move that was then made.

    chances: for each side, its chance of winning or the score that it could expect.
    error: the sampling error of the seat's own.
    choice: what the move was worth to the seat, before luck had its say. None if luck had no say.
    is_rough: the chances rest on a learnt judgement, whose own error is not known.
    """

    step: int
    chances: list[float]
    error: float
    choice: float | None
    mistake: Mistake | None
    is_rough: bool = False


class Swing(NamedTuple):
    """How the seat's chance changed from a step to the next, and the two parts of that."""

    step: int
    luck: float
    choice: float

    @property
    def size(self) -> float:
        return self.luck + self.choice

    @property
    def cause(self) -> str:
        return "luck" if abs(self.luck) > abs(self.choice) else "choice"


class Reader:
    """It reads the branch that the match is on now, whatever is played later."""

    def __init__(self, match: Match, seat: int, seed: int) -> None:
        self._match, self.seat, self.seed = seen_at(match, match.last_step), seat, seed
        self.line = history_of(self._match).line
        first = playable(self.line[0].state)
        self.game, self.judge, self.sides = match.game, Judge(match.game), sides_of(first)
        self.side = self.sides.index(tuple(first.side(seat)))
        self.speakers = [seat if seat in side else side[0] for side in self.sides]
        """A seat of each side."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Reader, (self._match, self.seat, self.seed)

    def move_at(self, step: int) -> str | None:
        """The move that was made from this step, as the seat saw it."""
        return self.line[step + 1].cause.as_seen(self.seat) if step + 1 < len(self.line) else None

    def read(self, step: int, *, judging: bool = True) -> Reading:
        """Without `judging`, it does not look for a mistake."""
        state = self.line[step].state.copy()
        if state.result:
            return Reading(step, self._by_side(self.judge.seats(state)), 0, None, None)
        with in_force(self.game).guarded():
            reading = self._open if self.judge.stakes.is_open else self._among_secrets
            return reading(step, state, judging and state.to_move in self.sides[self.side])

    def _by_side(self, seats: Sequence[float]) -> list[float]:
        return [seats[seat] for seat in self.speakers]

    def _fitting(self, step: int, world: State[Any]) -> Move | None:
        """A legal move in this world that would look like the one that was made."""
        seen = self.move_at(step)
        return next((m for m in world.moves() if seen in (str(m), as_others_see(m))), None)

    def _open(self, step: int, state: State[Any], judging: bool) -> Reading:
        world, rng = state.sample(self.seat, 0), Chance(number("review", self.seed, step))
        ahead, move = Lookahead(world, world.moves(), self.judge, rng), self._fitting(step, world)
        best, is_exact = ahead.after(next(iter(ahead.worths)))
        choice = mistake = None
        if move and not ahead.is_certain(move):
            choice = ahead.after(move).seats[self.seat] - best[self.seat]
        if move and judging:
            mistake = in_the_open(world, ahead, move, self.judge, rng)
        chances = [round(chance, 6) for chance in self._by_side(best)]
        return Reading(step, chances, 0, choice, mistake, not (is_exact or self.judge.evaluates))

    def _among_secrets(self, step: int, state: State[Any], judging: bool) -> Reading:
        # The same seeds at every step, so that the curve moves with the match and not the samples.
        seeds = [number("review", self.seed, "sample", n) for n in range(SAMPLES)]
        worlds = [state.sample(self.seat, seed) for seed in seeds]
        until, judge = (state.turn + TURNS_AHEAD, MOVES_AHEAD), self.judge
        outcomes, gains, is_rough = [], [], False
        for seed, world in zip(seeds, worlds, strict=True):
            end, made = played_on(world, None, seed, until)
            outcomes.append([judge.seat(end, seat) for seat in self.speakers])
            is_rough = is_rough or not (end.result or judge.evaluates)
            if (move := self._fitting(step, world)) is made[0]:
                gains.append(0.0)
            elif move:
                end, _ = played_on(world, move, seed, until)
                gains.append(judge.seat(end, self.seat) - outcomes[-1][self.side])
        choice: float | None = fmean(gains) if len(gains) >= FEWEST_FITTING else 0
        if len(gains) == SAMPLES and all(self._foretells(step, world) for world in worlds):
            choice = None
        mistake = None
        if judging and (move := self._fitting(step, state)):
            mistake = Retrial(
                state, move, judge, Chance(number("review", self.seed, step))
            ).mistake()
        if mistake and choice is not None:
            choice = -mistake.loss  # It rests on many more samples.
        _, error = mean_and_error([outcome[self.side] for outcome in outcomes])
        chances = list(map(fmean, zip(*outcomes, strict=True)))
        if judge.evaluates:
            chances = corrected(chances, self.side, self.game)
        return Reading(step, chances, error, choice, mistake, is_rough)

    def _foretells(self, step: int, world: State[Any]) -> bool:
        """Does the move lead in this world to just what the seat saw next?"""
        after, move = world.copy(), self._fitting(step, world)
        assert move
        after.apply(move)
        return after.view(self.seat) == self.line[step + 1].state.view(self.seat)

    # What the readings come to. They run from step 0, and need not reach the end.

    def swings(self, readings: Sequence[Reading]) -> list[Swing]:
        """One for each move. An edit, or rigging, is neither luck nor choice."""
        swings = []
        for before, after in pairwise(readings):
            if self.line[after.step].cause.move:
                size = after.chances[self.side] - before.chances[self.side]
                choice = size if before.choice is None else before.choice
                swings.append(Swing(before.step, size - choice, choice))
        return swings

    def big_swings(self, readings: Sequence[Reading]) -> list[Swing]:
        """The biggest few that are clear of the noise, in the order of play."""

        def is_big(swing: Swing) -> bool:
            noise = hypot(readings[swing.step].error, readings[swing.step + 1].error)
            return abs(swing.size) >= max(BIG_SWING * self.judge.stakes.spread, (CLEAR - 1) * noise)

        big = sorted(filter(is_big, self.swings(readings)), key=lambda swing: -abs(swing.size))
        return sorted(big[:LISTED])


def mistakes_in(readings: Sequence[Reading]) -> list[tuple[int, Mistake]]:
    """Each with its step, the worst first."""
    found = [(reading.step, reading.mistake) for reading in readings if reading.mistake]
    return sorted(found, key=lambda pair: -pair[1].loss)
