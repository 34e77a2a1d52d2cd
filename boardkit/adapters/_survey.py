"""A survey of seeded matches, for what a game does not declare: how large its numbers get."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from boardkit.engine import Game, Seat, State
from boardkit.engine.core.luck import Chance
from boardkit.engine.history.steps import deal
from boardkit.engine.internal import in_force

SURVEY_MATCHES, SURVEY_MOVES, LONGEST_MATCH = 200, 8000, 500
LOOK_EVERY = 3
HEADROOM = 4
"""A bound is this many times the largest that the survey saw."""


def survey(game: Game) -> Iterator[tuple[State[Any], int | None]]:
    """States, each with a seat that looks at it. The game's own bot, if any, has a hand in every
    other match."""
    greedy, moves = in_force(game).hooks.greedy, 0
    for seed in range(SURVEY_MATCHES):
        if moves >= SURVEY_MOVES:
            return
        state, rng = deal(game, seed), Chance(seed)
        for _ in range(LONGEST_MATCH):
            seat = Seat(state)
            if not seat.moves:
                break
            if rng.random() < 1 / LOOK_EVERY:
                yield state, rng.choice([state.to_move, rng.randrange(game.seats)])
            skilled = greedy and seed % 2 and len(seat.moves) > 1 and rng.random() < 0.8
            state.apply(greedy(seat, rng) if greedy and skilled else rng.choice(seat.moves))
            moves += 1
        yield from ((state, viewer) for viewer in range(game.seats))


@lru_cache(maxsize=16)
def reward_bound(game: Game) -> float:
    """How far from 0 a reward is expected to lie, at most."""
    with in_force(game).guarded():
        results = [state.result for state, _ in survey(game) if state.result]
    scores = [abs(score) for result in results for score in result.scores or ()]
    return max(1.0, HEADROOM * max(scores, default=0))
