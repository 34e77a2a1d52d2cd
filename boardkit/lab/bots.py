"""Bots: functions `(seat, rng) -> Move` that see only what their seat sees."""

from collections.abc import Callable
from random import Random
from typing import Any

from boardkit.engine import BoardkitError, Move, Seat, State
from boardkit.engine.checking import brief, suggest
from boardkit.engine.house import name_of
from boardkit.engine.luck import Chance, number

Bot = Callable[[Seat, Random], Move]


def random(seat: Seat, rng: Random) -> Move:
    """Any legal move."""
    return rng.choice(seat.moves)


def greedy(seat: Seat, rng: Random) -> Move:
    """The game's own judgement. For a game that has none, the move that looks best at once."""
    if len(seat.moves) == 1:
        return seat.moves[0]
    if own := seat._hooks.get("greedy"):
        chosen: Move = own(seat, rng)
        return chosen
    guess = seat.sample(rng.randrange(1 << 30))

    def worth(move: Move) -> tuple[float, float]:
        after = guess.copy()
        after.apply(move)
        return prospects(after, guess.to_move), rng.random()

    return max(seat.moves, key=worth)


def prospects(state: State[Any], seat: int) -> float:
    """A seat's chance of winning, as the game judges it."""
    if state.result:
        return float(seat in state.result.winners)
    evaluates = state.game._rules.hooks.get("evaluates")
    return float(evaluates(state, seat)) if evaluates else 0.5


BOTS: dict[str, Bot] = {"random": random, "greedy": greedy}


def bot(name: str | Bot) -> Bot:
    """A bot by name: "random" or "greedy"."""
    if callable(name):
        return name
    meant = name.strip().lower() if isinstance(name, str) else None
    if meant not in BOTS:
        raise BoardkitError(f"There is no bot {brief(name)}.{suggest(name, BOTS)}")
    return BOTS[meant]


def choose(player: Bot, state: State[Any], rng: Random) -> Move:
    """The bot's move in this state, checked."""
    seat = Seat(state)
    legal = tuple(seat.moves)
    move = player(seat, rng)
    if move in legal:
        return move
    if isinstance(move, str) and not state.why_not(move):
        return state.game._referee.accept(state, move)
    raise BoardkitError(f"The bot {name_of(player)} chose {brief(move)}: not one of seat.moves.")


def chance_for(seed: int, *place: int) -> Random:
    """A bot's randomness, apart from the match's luck but fixed by its seed."""
    return Chance(number("bot", seed, *place))
