"""The positions and moves on which a house rule is tried. They are the same on every run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any

from boardkit.engine import Game, Move, State
from boardkit.engine.history.replay import under
from boardkit.engine.history.steps import deal
from boardkit.engine.internal import in_force
from boardkit.lab.bots import bot, chance_for, choose

POSITIONS = 2000
NEARBY, FROM_THE_DEAL = 30, 200
"""How many moves a walk makes from the exercise's position, and from a new deal."""
WALKS_PER_DEAL = 8
PER_POSITION = 2
OTHERS = 8
"""Of the moves that seem to have nothing to do with the task, one in so many is kept."""


@dataclass(frozen=True)
class Case:
    """One move tried in one position. Each of the three is a bare state, to be read only.

    after: what the student's rules make of it, or None if they refuse the move.
    usual: the same under the rules as they were.
    """

    before: Any
    move: Move
    after: Any
    usual: Any

    @property
    def allowed(self) -> bool:
        """Do the student's rules allow the move?"""
        return self.after is not None

    def under(self, game: Game) -> Any:
        """The state that this game's rules make of the move, or None if they refuse it."""
        return outcome(game, self.before, self.move)


def outcome(game: Game, before: State[Any], move: Move) -> State[Any] | None:
    state = under(game, before)
    with in_force(game).guarded():
        if state.why_not(move):
            return None
        state.apply(move)
    return state


def after_asking(game: Game, before: State[Any], move: Move) -> State[Any]:
    """The state once the move has only been judged. No condition should have changed it."""
    state = under(game, before)
    with in_force(game).guarded():
        state.why_not(move)
    return state


def _walks(start: State[Any], rng: Random) -> Iterator[tuple[State[Any], Move]]:
    """Positions near the exercise's and far from it, each with a move that a bot made there."""
    players = bot("random"), bot("greedy")
    for walk in count():
        if walk % WALKS_PER_DEAL == WALKS_PER_DEAL - 1:
            state, length = deal(start.game, walk), FROM_THE_DEAL
        else:
            state, length = start.sample(None, walk) if walk else start.copy(), NEARBY
        for _ in range(length):
            if state.result:
                break
            move = choose(rng.choice(players), state, rng)
            yield state.copy(), move
            state.apply(move)


def gather(start: State[Any], clause: str, concerns: Callable[[Case], bool]) -> list[Case]:
    """Cases under the rules as they are: many of the kinds of move that the clause or the task
    speaks of, forbidden ones included, and some of every other kind."""
    game, rng, cases = start.game, chance_for(0), []
    kinds = {
        kind
        for rule in in_force(game).rules.functions
        if rule.clause == clause
        for kind in rule.kinds
    }
    seen = set()
    for number, (state, played) in enumerate(islice(_walks(start, rng), POSITIONS)):
        offers = in_force(game).referee.candidates(state)
        if number:
            offers = [move for move in offers if isinstance(move, tuple(kinds))]
            rng.shuffle(offers)
            offers = [played, *offers[:PER_POSITION]]
        for move in dict.fromkeys(offers):
            usual = outcome(game, state, move)
            case = Case(state, move, usual, usual)
            if concerns(case):
                kinds.add(type(move))
            if isinstance(move, tuple(kinds)) or move.verb not in seen or number % OTHERS == 0:
                seen.add(move.verb)
                cases.append(case)
    return cases
