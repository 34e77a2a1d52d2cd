"""Was a decision a mistake? Only if another move is better by more than the estimate's noise.

A learnt judgement has quirks that no number of samples averages out: it may prize one of two cards
that are just alike. So it only raises the suspicion, and matches played to their end must agree.
"""

import sys
from collections import Counter
from math import hypot
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from boardkit.engine import Move, Seat, State
from boardkit.engine.core.luck import Chance, Luck, number
from boardkit.engine.internal import in_force

from .bots import hasty
from .judging import Judge
from .lookahead import Forecast, Lookahead
from .rollouts import played_on
from .search import FIRST_CUT, SHORTLIST, horizon, mean_and_error, ranked

SMALLEST_LOSS = 0.03
"""As a share of the whole stake. Less than this is not worth a player's attention."""
CLEAR = 3
"""Standard errors. A match has many decisions, and noise alone should blame none of them."""
JUDGEMENT_ERROR = 0.02
"""What a judgement of positions is taken to be out by, where no sampling shows it."""
SIFTING, CONFIRMING = 800, 2000
"""Simulated moves: for finding the best other move, and for measuring it."""
BATCH, FEWEST, MOST = 8, 24, 400
"""Samples for measuring it."""
TO_THE_END = sys.maxsize, 500
"""No last turn, and the moves after which a match is taken to have no end."""
RANDOM_SAMPLES, RANDOM_WORK = (25, 50, 100, 200, 400, 800), 300_000
"""Random play is weighed after each of these counts, until it has chosen among this many moves."""


class Mistake(NamedTuple):
    better: Move
    loss: float
    error: float


def _if_clear(mistake: Mistake, judge: Judge) -> Mistake | None:
    least = max(SMALLEST_LOSS * judge.stakes.spread, CLEAR * mistake.error)
    return mistake if mistake.loss > least else None


def _gain(gains: list[float], unseen: float, judge: Judge) -> tuple[float, float]:
    """The error allows for an outcome that has not come up yet, of this share of the stake."""
    gain, error = mean_and_error(gains)
    return gain, hypot(error, unseen * judge.stakes.spread / len(gains))


def _played_at_random(world: State[Any], first: Move, seed: int) -> tuple[State[Any], int]:
    """The end that a first move leads to, and how many moves were on offer on the way.

    Each seat's nth go has a seed of its own. So two lines keep the same luck, and little noise,
    though one of them takes a roll more.
    """
    state, goes, offered = world.copy(), Counter[int](), 0
    mover, rng = state.asked[1], Chance(seed)
    state.apply(first)
    for _ in range(TO_THE_END[1]):
        if state.result:
            break
        if state.asked[1] != mover:
            goes[mover := state.asked[1]] += 1
            own = number(seed, mover, goes[mover])
            state.luck, rng = Luck(own), Chance(own)
        offered += len(moves := state.moves())
        state.apply(rng.choice(moves))
    return state, offered


def _shows_in_random_play(
    state: State[Any], move: Move, better: Move, judge: Judge, rng: Random
) -> bool:
    """Does the better move clearly end better, if everybody plays on at random?

    Random play is poor, but it owes nothing to a judgement, so it treats like moves alike.
    """
    mover, stakes = state.asked[1], judge.stakes
    gains, work = list[float](), 0
    for samples in RANDOM_SAMPLES:
        while len(gains) < samples:
            world, seed = state.sample(mover, rng.randrange(1 << 30)), rng.randrange(1 << 30)
            ends = [_played_at_random(world, one, seed) for one in (move, better)]
            played, other = (stakes.payoffs(e)[mover] if e.result else None for e, _ in ends)
            gains.append(0 if played is None or other is None else other - played)
            work += sum(offered for _, offered in ends)
        gain, error = _gain(gains, 0.4, judge)
        if gain > CLEAR * error:
            return True
        if gain + 2 * error < 0 or work > RANDOM_WORK:
            break
    return False


def _is_proven(best: Forecast, played: Forecast, mover: int, judge: Judge) -> bool:
    """Were both moves seen to the end, or one of them to a sure win or a sure defeat?"""
    wins = best.is_exact and best.seats[mover] > 0.999
    loses = played.is_exact and played.seats[mover] < 0.001
    return (best.is_exact and played.is_exact) or (not judge.stakes.scores and (wins or loses))


def in_the_open(
    state: State[Any], ahead: Lookahead, move: Move, judge: Judge, rng: Random
) -> Mistake | None:
    """Short of the end, the noise is the judgement's, and how the loss shifts with the depth."""
    better, mover = next(iter(ahead.worths)), state.asked[1]
    best, played = ahead.after(better), ahead.after(move)
    loss, error = best.seats[mover] - played.seats[mover], 0.0
    if not (best.is_exact and played.is_exact):
        nearer = ahead.after(better, less=1).seats[mover] - ahead.after(move, less=1).seats[mover]
        error = hypot(JUDGEMENT_ERROR * judge.stakes.spread, (loss - nearer) / CLEAR / 2)
    found = _if_clear(Mistake(better, loss, error), judge)
    if not found or judge.evaluates or _is_proven(best, played, mover, judge):
        return found
    return found if _shows_in_random_play(state, move, better, judge, rng) else None


class Retrial:
    """A decision among secrets, tried again on samples of what the mover could not see."""

    def __init__(self, state: State[Any], move: Move, judge: Judge, rng: Random) -> None:
        self._seat, self._move, self._judge, self._rng = Seat(state), move, judge, rng
        self._state, self._mover, self._horizon = state, state.asked[1], horizon(state, judge)
        self._least = SMALLEST_LOSS * judge.stakes.spread
        self._work = 0

    def mistake(self) -> Mistake | None:
        """The best of many moves is flattered by its samples, so it is measured on fresh ones."""
        better = self._best_other() if len(self._seat.moves) > 1 else None
        if not better:
            return None
        if not self._judge.evaluates and not _shows_in_random_play(
            self._state, self._move, better, self._judge, self._rng
        ):
            return None
        found, pairs = self._measured(better)
        return found if found and not self._is_excused(better, pairs) else None

    def _world(self) -> Any:
        return self._seat.sample(self._rng.randrange(1 << 30))

    def _outcomes(
        self, moves: list[Move], until: tuple[int, int], careless: list[int]
    ) -> list[float]:
        """What each move comes to, with the same secrets and the same luck."""
        world, seed, outcomes = self._world(), self._rng.randrange(1 << 30), []
        for move in moves:
            end, made = played_on(world, move, seed, until, careless)
            outcomes.append(self._judge.seat(end, self._mover))
            self._work += len(made)
        return outcomes

    def _best_other(self) -> Move | None:
        likely = ranked([self._world(), self._world()], self._seat.moves, self._judge)
        others = dict.fromkeys([hasty(self._seat, self._rng), *likely[:SHORTLIST]])
        gains: dict[Move, list[float]] = {move: [] for move in others if move != self._move}
        for tried in range(1, MOST):
            played, *outcomes = self._outcomes([self._move, *gains], self._horizon, [])
            for listed, outcome in zip(gains.values(), outcomes, strict=True):
                listed.append(outcome - played)
            if tried >= FIRST_CUT:
                found = {move: _gain(listed, 0.1, self._judge) for move, listed in gains.items()}
                bar = max(self._least, *(gain - error for gain, error in found.values()))
                gains = {m: gains[m] for m, (gain, error) in found.items() if gain + error >= bar}
            if tried >= FIRST_CUT and (len(gains) < 2 or self._work > SIFTING):
                break
        return max(gains, key=lambda move: fmean(gains[move]), default=None)

    def _measured(
        self, better: Move, careless: list[int] | None = None
    ) -> tuple[Mistake | None, list[list[float]]]:
        """It may give up early, but it never stops early to blame."""
        pairs: list[list[float]] = []
        moves, self._work = [self._move, better], 0
        until = self._horizon if self._judge.evaluates else TO_THE_END
        while len(pairs) < FEWEST or (len(pairs) < MOST and self._work < CONFIRMING):
            pairs += [self._outcomes(moves, until, careless or []) for _ in range(BATCH)]
            loss, error = _gain([other - played for played, other in pairs], 0.4, self._judge)
            if loss + error < self._least:
                break
        return _if_clear(Mistake(better, loss, error), self._judge), pairs

    def _is_excused(self, better: Move, pairs: list[list[float]]) -> bool:
        """Rivals with secrets can be read and bluffed, and the samples know nothing of either.

        So a move is excused if it is right when things stand badly, as a rival's play may have
        shown. Where the rivals' play is the kit's own guess, the loss must also hold against rivals
        who play at random.
        """
        world = self._world()
        rivals = [seat for seat in range(world.game.seats) if seat not in world.side(self._mover)]
        public = world.view(None)
        if all(world.view(rival) | {"viewer": None} == public for rival in rivals):
            return False
        worse = sorted(pairs, key=sum)[: len(pairs) // 2]
        if fmean(other - played for played, other in worse) < -self._least:
            return True
        return not (in_force(world.game).hooks.greedy or self._measured(better, rivals)[0])
