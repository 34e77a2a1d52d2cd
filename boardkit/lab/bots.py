"""Bots: functions `(seat, rng) -> Move` that see only what their seat sees."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from boardkit.engine import BoardkitError, Move, Seat, State
from boardkit.engine.core.luck import Chance, number
from boardkit.engine.inputs.values import brief, suggest, whole
from boardkit.engine.internal import hooks_of, in_force
from boardkit.engine.rules.house import check_takes, name_of

from .search import Estimate, Search, ranked

Bot = Callable[[Seat, Random], Move]


def random(seat: Seat, rng: Random) -> Move:
    """Any legal move."""
    return rng.choice(seat.moves)


def greedy(seat: Seat, rng: Random) -> Move:
    """The game's own judgement. For a game that has none, the move that looks best at once."""
    if len(seat.moves) == 1:
        return seat.moves[0]
    if own := hooks_of(seat).greedy:
        chosen: Move = own(seat, rng)
        return chosen
    moves = list(seat.moves)
    rng.shuffle(moves)
    return ranked(seat.sample(rng.randrange(1 << 30)), moves)[0]


@dataclass(frozen=True)
class Searcher:
    """Tree search over what the seat cannot see, with greedy play in its rollouts."""

    iterations: int | None = None

    def __call__(self, seat: Seat, rng: Random) -> Move:
        if len(seat.moves) == 1:
            return seat.moves[0]
        return Search(seat, rng, greedy, self.iterations, every_move=False).choice

    @property
    def __name__(self) -> str:
        return f"search({self.iterations})" if self.iterations else "search"


def hint(state: State[Any], rng: Random) -> list[Estimate]:
    """The search bot's estimate for each legal move, from what the mover knows."""
    return Search(Seat(state), rng, greedy, None, every_move=True).estimates()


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
