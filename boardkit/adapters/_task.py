"""What both toolkits need of a game: numbered actions, observations and rewards."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from boardkit.engine import BoardkitError, Game, IllegalMove, Move, RuleError, State
from boardkit.engine.inputs.values import brief, whole
from boardkit.engine.internal import check_playable, in_force, listed_moves

from ._layout import Layout, layout_of

MAX_MOVES = 100_000
PACKAGES = {"openspiel": "open-spiel", "pettingzoo": "pettingzoo"}


@contextmanager
def needs(extra: str, *modules: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as fault:
        if (fault.name or "").partition(".")[0] not in modules:
            raise
        raise BoardkitError(
            f'This adapter needs the extra "{extra}". In a notebook, run: '
            f"%pip install {PACKAGES[extra]}"
        ) from None


def at_least_one(value: object, what: str) -> int:
    if (number := whole(value, what)) < 1:
        raise BoardkitError(f"{what} must be at least 1, not {number}.")
    return number


@dataclass
class Task:
    """A game in a learner's terms. Action `n` is `moves[n]`."""

    game: Game
    max_moves: int

    def __post_init__(self) -> None:
        if not isinstance(self.game, Game):
            raise BoardkitError(f"Give a game, as bk.load returns it, not {brief(self.game)}.")
        self.max_moves = at_least_one(self.max_moves, "max_moves")
        self.moves = tuple(self.game.all_moves())
        self._numbers = {move: number for number, move in enumerate(self.moves)}

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.game)

    def actions(self, state: State[Any]) -> list[int]:
        """The legal actions, in rising order."""
        try:
            legal = state.moves()
        except Exception:
            with in_force(self.game).guarded():
                raise
        if not (legal or state.result):
            raise RuleError(in_force(self.game).blame(f"Seat {state.to_move} has no legal move."))
        try:
            return sorted([self._numbers[move] for move in legal])
        except KeyError as unlisted:
            raise RuleError(
                f'"{unlisted.args[0]}" is legal but is not in game.all_moves(), so it has no '
                "action. Add it in @rules.lists; bk.check(game) finds such moves."
            ) from None

    def move(self, state: State[Any], action: Any) -> Move:
        """The move of an action, if it is legal."""
        referee = in_force(state.game).referee
        number = action.item() if getattr(action, "shape", None) == () else action
        if type(number) is not int or not 0 <= number < len(self.moves):
            clause = state.result.clause if state.result else referee.asking[state.asked[0]]
            raise IllegalMove(
                f"An action is a whole number from 0 to {len(self.moves) - 1}, "
                f"not {brief(action)}. ({clause})",
                clause,
            )
        move = self.moves[number]
        return move if move in listed_moves(state) else referee.accept(state, move)

    def after(self, state: State[Any], move: Move) -> State[Any]:
        """A new state, so that a rule which raises leaves the old one whole."""
        twin = state.copy()
        try:
            in_force(state.game).referee.perform(twin, move)
            if in_force(state.game).overrides:
                check_playable(twin)
        except Exception:
            with in_force(self.game).guarded():
                raise
        return twin

    def rewards(self, state: State[Any]) -> list[float]:
        """The scores, or else 1 for each winner and -1 for the rest. 0 while nobody has won."""
        if state.result and state.result.scores is not None:
            return list(map(float, state.result.scores))
        winners = state.result.winners if state.result else ()
        lost = -1.0 if winners else 0.0
        return [1.0 if seat in winners else lost for seat in range(self.game.seats)]
