"""A judgement of positions for a game that has none, learnt by playing the game.

It is a regression on the numbers and words in the state. The first matches are played at random.
Later ones are played by the judgement so far, and each position learns from those that came after
it. The work is counted, not timed, so the result is always the same.
"""

import warnings
from collections.abc import Hashable
from functools import lru_cache
from math import exp
from random import Random
from typing import Any, NamedTuple

from boardkit.engine import Game, Move, State
from boardkit.engine.core.luck import Chance
from boardkit.engine.internal import in_force

from .dice import sequels
from .features import BY_SEAT, Facts, Features, Path, facts_of
from .regression import Design
from .stakes import practice, stakes_of

RANDOM_POSITIONS = 2500
ROUNDS, WORK_IN_A_ROUND = 6, 3000
"""The work is the number of positions that are judged."""
MOST_MATCHES, LONGEST_MATCH = 400, 500
EXPLORING = 0.08
"""The share of moves that are still made at random."""
HINDSIGHT = 0.8
"""How much of a later surprise is put down to the position before it."""
GUESSES = 3
REMEMBERED = 700
"""Positions from earlier rounds that are learnt again."""
ASYMMETRY_DOUBT, DOUBT = 0.5, 0.1


class Observation(NamedTuple):
    """A position, and what each seat came to get from it."""

    mover: int
    facts: Facts
    payoffs: list[float]


class Judgement:
    """Call it with a state for each seat's prospects. Until it has learnt, all are level."""

    def __init__(self, game: Game) -> None:
        self._game, self._stakes = game, stakes_of(game)
        self._features = Features([])
        self._slopes: list[dict[Hashable, float]] = [{}] * game.seats
        """For each seat, from the mover on."""
        self._work = 0

    def __call__(self, state: State[Any]) -> list[float]:
        self._work += 1
        if state.result:
            return self._stakes.payoffs(state)
        return [self._payoff(lead) for lead in self._leads(state.asked[1], self._facts(state))]

    def _facts(self, state: State[Any]) -> Facts:
        """A score still to come depends on the turns that are left."""
        return facts_of(state, with_turn=bool(self._stakes.scores))

    def _leads(self, mover: int, facts: Facts) -> list[float]:
        """By seat."""
        row = self._features.row(mover, facts).items()
        leads = [sum([by.get(name, 0) * amount for name, amount in row]) for by in self._slopes]
        return leads[-mover:] + leads[:-mover]

    def _payoff(self, lead: float) -> float:
        if self._stakes.scores:
            return self._stakes.middle + self._stakes.spread * lead
        return 1 / (1 + exp(-max(-8, min(8, lead))))

    # Playing.

    def random_matches(self, rng: Random) -> list[Observation]:
        examples: list[Observation] = []
        played = 0
        for _ in range(MOST_MATCHES):
            seen = []
            for state in practice(self._game, rng, lambda s: rng.choice(s.moves()), 2000):
                played += 1
                if not state.result:
                    seen.append((state.asked[1], self._facts(state)))
                else:
                    examples += [Observation(*one, self(state)) for one in seen]
            if played > RANDOM_POSITIONS:
                break
        return examples

    def own_matches(self, rng: Random) -> list[Observation]:
        examples: list[Observation] = []
        self._work = 0
        for _ in range(MOST_MATCHES):
            examples += self._own_match(rng)
            if self._work > WORK_IN_A_ROUND:
                break
        return examples

    def _own_match(self, rng: Random) -> list[Observation]:
        expected: list[list[float] | None] = []

        def pick(state: State[Any]) -> Move:
            move, prospects = self._best(state, rng)
            # With secrets, these prospects are what the mover believes, not what is so.
            expected.append(prospects if self._stakes.is_open else None)
            return rng.choice(state.moves()) if rng.random() < EXPLORING else move

        seen = [
            (None if state.result else (state.asked[1], self._facts(state)), self(state))
            for state in practice(self._game, rng, pick, LONGEST_MATCH)
        ]
        examples, surprise = [], [0.0] * self._game.seats
        for step in reversed(range(len(seen) - 1)):
            (position, judged), ahead = seen[step], expected[step] or seen[step + 1][1]
            assert position
            payoffs = [a + HINDSIGHT * s for a, s in zip(ahead, surprise, strict=True)]
            surprise = [p - j for p, j in zip(payoffs, judged, strict=True)]
            examples.append(Observation(*position, payoffs))
        return examples

    def _best(self, state: State[Any], rng: Random) -> tuple[Move, list[float]]:
        """The move that looks best to the mover, and each seat's prospects after it."""
        mover, seed, moves = state.asked[1], rng.randrange(1 << 30), state.moves()
        worlds = [state]
        if not self._stakes.is_open:
            worlds = [state.sample(mover, seed + n) for n in range(GUESSES)]
        rng.shuffle(moves)
        prospects = {move: [0.0] * self._game.seats for move in moves}
        for move, totals in prospects.items():
            for after, probability, _ in (s for w in worlds for s in sequels(w, move, seed)):
                for seat, payoff in enumerate(self(after)):
                    totals[seat] += payoff * probability / len(worlds)
        return max(prospects.items(), key=lambda pair: pair[1][mover])

    # Learning.

    def learn(self, examples: list[Observation]) -> None:
        """One step of Newton's method, from what it has judged so far."""
        leads = [self._leads(one.mover, one.facts) for one in examples]
        self._features, self._slopes = Features([one.facts for one in examples]), []
        design = Design([self._features.row(one.mover, one.facts) for one in examples])
        doubts = [_doubt(*name) for name in design.names]
        for place in range(self._game.seats):
            seats = [(one.mover + place) % self._game.seats for one in examples]
            aims = [
                self._aim(lead[seat], one.payoffs[seat])
                for one, lead, seat in zip(examples, leads, seats, strict=True)
            ]
            slopes = design.fit([aim for aim, _ in aims], [say for _, say in aims], doubts)
            self._slopes.append(dict(zip(design.names, slopes, strict=True)))

    def _aim(self, lead: float, payoff: float) -> tuple[float, float]:
        """The lead that would have foretold a payoff, and how much say that gets."""
        if self._stakes.scores:
            return (payoff - self._stakes.middle) / self._stakes.spread, 1
        chance = self._payoff(lead)
        say = max(chance * (1 - chance), 0.02)
        return lead + (min(1, max(0, payoff)) - chance) / say, say


def _doubt(mover: int | None, path: Path) -> float:
    """Seats are mostly alike, so it takes much evidence to show that one of them is not."""
    if mover is None:
        return 0
    return ASYMMETRY_DOUBT if path[:1] in ((), (BY_SEAT,)) else DOUBT


@lru_cache(maxsize=32)
def learnt(game: Game) -> Judgement:
    judgement, rng = Judgement(game), Chance(1)
    examples = judgement.random_matches(rng)
    if len({tuple(one.payoffs) for one in examples}) < 2:
        warnings.warn(
            f"Random matches of {in_force(game).title} never end, or always end alike, so the bots "
            "cannot learn what a good position is. Until the end is in sight, greedy and search "
            "play at random. Give the game a function marked @rules.evaluates.",
            stacklevel=2,
        )
        return judgement
    judgement.learn(examples)
    last: list[Observation] = examples[::8]
    for _ in range(ROUNDS):
        examples = judgement.own_matches(rng)
        last = last[-REMEMBERED:] + examples
        judgement.learn(last)
    return judgement
