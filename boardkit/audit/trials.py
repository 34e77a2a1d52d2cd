"""Trials: the moments of seeded matches at which properties are tried."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from inspect import isfunction
from random import Random
from typing import Any, NamedTuple

from boardkit.engine import BoardkitError, Game, Match, Move, Seat, State
from boardkit.engine.core.events import StoredEvent
from boardkit.engine.history.changes import differences
from boardkit.engine.history.steps import deal
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import hooks_of, in_force, journal_of, keep_journal
from boardkit.engine.rules.hooks import Hooks
from boardkit.lab import bots
from boardkit.lab.playout import MAX_DECISIONS

STRIDE = 100
"""How many moves are made at a go, once a match is only watched for its end."""


class Fault(Exception):
    """A property does not hold. The message says how, and what to do."""


@dataclass
class Trial:
    """A match after the first `step` moves of `line`. Properties work on copies of its states.

    before: the state before the last of those moves.
    salt: fixes a property's own random choices, so that they stay while the moves are shrunk.
    thorough: look from every seat, not from just one.
    """

    game: Game
    seed: int
    line: Sequence[Move]
    step: int = 0
    before: State[Any] | None = None
    salt: int = 0
    thorough: bool = True

    @property
    def moves(self) -> Sequence[Move]:
        return self.line[: self.step]

    @property
    def move(self) -> Move:
        return self.line[self.step - 1]

    def again(self) -> State[Any]:
        """Make the last move, or the deal, afresh."""
        if self.before is None:
            return deal(self.game, self.seed, logged=True)
        return after(self.before, self.move)

    @cached_property
    def state(self) -> State[Any]:
        return self.again()

    @property
    def events(self) -> Sequence[StoredEvent]:
        return journal_of(self.state)

    @cached_property
    def legal(self) -> list[Move]:
        with in_force(self.game).guarded():
            return self.state.copy().moves()

    @cached_property
    def offered(self) -> list[Move]:
        return in_force(self.game).referee.candidates(self.state.copy())

    def rng(self) -> Random:
        return bots.chance_for(self.salt)

    def viewers(self) -> list[int | None]:
        everyone = [*range(self.game.seats), None]
        return everyone if self.thorough else [self.rng().choice(everyone)]

    def match(self) -> Match:
        match = self.game.start(self.seed)
        for move in self.moves:
            match.play(move)
        return match


@dataclass(frozen=True)
class Property:
    """What must hold, and the function that raises if it does not.

    every: it is tried at one in so many of a match's early moves, and wherever something new
        happens. 0 is at every move, however late; None is once in each of the first matches.
    vital: if it fails, no other property can be trusted.
    needs: the property without which this one cannot be tried.
    """

    name: str
    claim: str
    test: Callable[[Trial], None]
    every: int | None = 0
    vital: bool = False
    needs: str = ""

    def fault(self, trial: Trial) -> str | None:
        try:
            self.test(trial)
        except (Fault, BoardkitError) as fault:
            return str(fault)
        except Exception as fault:
            return _raised(trial.game, fault)
        return None


def _raised(game: Game, fault: Exception) -> str:
    """An error in words, with the last line of the game's own code that it came through."""
    functions = [
        *vars(in_force(game).hooks).values(),
        *(rule.function for rule in in_force(game).rules.functions),
    ]
    files = {function.__code__.co_filename for function in functions if isfunction(function)}
    frames = traceback.extract_tb(fault.__traceback__)
    frame = next((frame for frame in reversed(frames) if frame.filename in files), frames[-1])
    line = f", `{frame.line}`" if frame.line else ""
    return f"{frame.name} failed at line {frame.lineno}{line}: {type(fault).__name__}: {fault}"


def after(state: State[Any], move: Move) -> State[Any]:
    """A copy of the state after a legal move, with that move's events in its journal."""
    twin = state.copy()
    keep_journal(twin, [])
    with in_force(state.game).guarded():
        in_force(state.game).referee.perform(twin, move)
    return twin


def difference(one: Any, other: Any) -> str:
    """The first place where two positions or views differ, in words."""
    for path, this, that in differences(one, other):
        return f"{path} is {brief(this)} in one and {brief(that)} in the other"
    return "they differ in a way that a position does not show"


def has_own_bot(hooks: Hooks) -> bool:
    """Otherwise greedy is none of the game's code, and would first spend seconds on learning."""
    return bool(hooks.greedy or hooks.evaluates)


def _mixed(seat: Seat, rng: Random) -> Move:
    """Half greedy, half random: this reaches the most situations."""
    if has_own_bot(hooks_of(seat)) and rng.random() < 0.5:
        with suppress(Exception):  # A broken bot is another property's to report.
            if (move := bots.greedy(seat, rng)) in seat.moves:
                return move
    return rng.choice(seat.moves)


def _first(seat: Seat, rng: Random) -> Move:
    return seat.moves[0]


def _last(seat: Seat, rng: Random) -> Move:
    return seat.moves[-1]


class Style(NamedTuple):
    """Who plays a match, and for how many moves each one is a trial.

    habit: what a stubborn player always picks.
    """

    player: bots.Bot
    watched: int = 10_000
    habit: str = ""


MIXED = Style(_mixed)
STYLES = (Style(bots.random), MIXED) * 3 + (Style(_first, 150, "first"), Style(_last, 150, "last"))
"""How the matches are played, in turn. Stubborn players find the loops that chance would leave."""


def walk(game: Game, seed: int, style: Style, patience: int | None = None) -> Iterator[Trial]:
    """The moments of one match, up to its end, to where the rules cannot go on, or to the move
    at which `patience` runs out."""
    last = MAX_DECISIONS if patience is None else min(patience, MAX_DECISIONS - 1)
    line: list[Move] = []
    trial, rng = Trial(game, seed, line, salt=seed), bots.chance_for(seed)
    while True:
        yield trial
        if trial.step == last or not goes_on(trial):
            return
        state = trial.state
        if trial.step == style.watched:
            state = _hurry(state, line, style.player, rng, last)
        line.append(style.player(Seat(state.copy()), rng))
        trial = Trial(game, seed, line, len(line), state, salt=rng.randrange(1 << 30))


def _hurry(
    state: State[Any], line: list[Move], player: bots.Bot, rng: Random, last: int
) -> State[Any]:
    """Play on unwatched, adding to `line`, until the end or an error is less than a stride away."""
    with suppress(Exception):  # After the end, or an error, the player has no move to choose.
        while len(line) + STRIDE < last:
            ahead, moves = state.copy(), []
            for _ in range(STRIDE):
                moves.append(player(Seat(ahead), rng))
                ahead.apply(moves[-1])
            if not ahead.moves():
                break
            state = ahead
            line += moves
    return state


def replay(like: Trial, moves: Iterable[Move]) -> Trial:
    """The end of the same match with these moves instead, less any that are not legal there."""
    line: list[Move] = []
    trial = Trial(like.game, like.seed, line, salt=like.salt)
    for move in moves:
        if not goes_on(trial):
            break
        if move in trial.legal:
            line.append(move)
            trial = Trial(like.game, like.seed, line, len(line), trial.state, like.salt)
    return trial


def goes_on(trial: Trial) -> bool:
    try:
        return bool(trial.legal)
    except Exception:
        return False
