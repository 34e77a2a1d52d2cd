"""Bots: functions `(seat, rng) -> Move` that see only what their seat sees."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from boardkit.engine import BoardkitError, Game, Move, Seat, State
from boardkit.engine.core.luck import Chance, number
from boardkit.engine.inputs.values import brief, suggest, whole
from boardkit.engine.internal import hooks_of, in_force
from boardkit.engine.rules.house import check_takes, name_of

from .judging import Judge
from .learning import learnt
from .lookahead import Lookahead
from .search import FIRST_CUT, Estimate, Search, ranked

Bot = Callable[[Seat, Random], Move]

GLANCE = 120
"""The positions that greedy may look at, in an open game that gives it no rules of thumb."""
GUESSES, GUESSES_IN_A_ROLLOUT = 12, 2
"""The samples that it tries its moves on, if that game has secrets."""
POSITIONS_AN_ITERATION = 10


def random(seat: Seat, rng: Random) -> Move:
    """Any legal move."""
    return rng.choice(seat.moves)


def greedy(seat: Seat, rng: Random) -> Move:
    """The game's own judgement. For a game that has none, the move that looks best at a glance."""
    return _greedy(seat, rng, GUESSES)


def hasty(seat: Seat, rng: Random) -> Move:
    """Greedy as it plays in a rollout."""
    return _greedy(seat, rng, GUESSES_IN_A_ROLLOUT)


def _greedy(seat: Seat, rng: Random, guesses: int) -> Move:
    if len(seat.moves) == 1:
        return seat.moves[0]
    if own := hooks_of(seat).greedy:
        chosen: Move = own(seat, rng)
        return chosen
    world = seat.sample(rng.randrange(1 << 30))
    judge = Judge(world.game)
    if judge.stakes.is_open:
        return Lookahead(world, seat.moves, judge, rng, GLANCE).choice
    moves = list(seat.moves)
    rng.shuffle(moves)
    worlds = [world, *(seat.sample(rng.randrange(1 << 30)) for _ in range(guesses - 1))]
    return ranked(worlds, moves, judge)[0]


def _looking_ahead(seat: Seat, rng: Random, iterations: int | None) -> Lookahead | None:
    """None in a game with secrets."""
    world = seat.sample(0)
    judge, positions = Judge(world.game), iterations and iterations * POSITIONS_AN_ITERATION
    return Lookahead(world, seat.moves, judge, rng, positions) if judge.stakes.is_open else None


@dataclass(frozen=True)
class Searcher:
    """It looks ahead through an open game, and through any other it plays out samples."""

    iterations: int | None = None

    def __call__(self, seat: Seat, rng: Random) -> Move:
        if len(seat.moves) == 1:
            return seat.moves[0]
        ahead = _looking_ahead(seat, rng, self.iterations)
        return (ahead or Search(seat, rng, hasty, self.iterations, every_move=False)).choice

    @property
    def __name__(self) -> str:
        return f"search({self.iterations})" if self.iterations else "search"


def hint(state: State[Any], rng: Random) -> list[Estimate]:
    """The search bot's estimate for each legal move, from what the mover knows."""
    seat = Seat(state)
    if ahead := _looking_ahead(seat, rng, None):
        return [Estimate(move, worth, 0, FIRST_CUT) for move, worth in ahead.worths.items()]
    return Search(seat, rng, hasty, None, every_move=True).estimates()


def prepare(player: Bot, game: Game) -> None:
    """Let a built-in bot get to know a game, so that its first move is no slower than the rest."""
    is_generic = player is greedy and not in_force(game).hooks.greedy
    if (is_generic or isinstance(player, Searcher)) and not Judge(game).evaluates:
        learnt(game)


BOTS: dict[str, Bot] = {"random": random, "greedy": greedy, "search": Searcher()}


def bot(name: str | Bot, *, iterations: int | None = None) -> Bot:
    """A bot by name: "random", "greedy" or "search", which takes a number of `iterations`."""
    meant = name.strip().lower() if isinstance(name, str) else None
    if meant not in BOTS and not callable(name):
        raise BoardkitError(f"There is no bot {brief(name)}.{suggest(name, BOTS)}")
    if callable(name):
        check_takes(name, "A bot", "seat", "rng")
    if iterations is None:
        return name if callable(name) else BOTS[str(meant)]
    if meant != "search":
        raise BoardkitError('Only the bot "search" takes iterations.')
    if whole(iterations, "iterations") < 1:
        raise BoardkitError(f"iterations must be at least 1, not {iterations}.")
    return Searcher(int(iterations))


def choose(player: Bot, state: State[Any], rng: Random) -> Move:
    """The bot's move in this state, checked."""
    seat = Seat(state)
    legal = tuple(seat.moves)
    move = player(seat, rng)
    if move in legal:
        return move
    if isinstance(move, str) and not state.why_not(move):
        return in_force(state.game).referee.accept(state, move)
    raise BoardkitError(f"The bot {name_of(player)} chose {brief(move)}: not one of seat.moves.")


def chance_for(seed: int, *place: int) -> Random:
    """A bot's randomness, apart from the match's luck but fixed by its seed."""
    return Chance(number("bot", seed, *place))
