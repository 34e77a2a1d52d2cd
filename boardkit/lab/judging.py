"""How each seat stands, in any game: its chance of winning, or the score that it can expect."""

from typing import Any

from boardkit.engine import Game, State
from boardkit.engine.internal import in_force

from .learning import learnt
from .stakes import stakes_of


class Judge:
    """It uses the game's `evaluates`. Without one, or for scores, it uses what it has learnt."""

    def __init__(self, game: Game) -> None:
        self.game, self.stakes = game, stakes_of(game)
        self.evaluates = None if self.stakes.scores else in_force(game).hooks.evaluates

    def seat(self, state: State[Any], seat: int) -> float:
        if state.result:
            return self.stakes.payoffs(state)[seat]
        if self.evaluates:
            return float(self.evaluates(state, seat))
        return learnt(self.game)(state)[seat]

    def seats(self, state: State[Any]) -> list[float]:
        if state.result:
            return self.stakes.payoffs(state)
        if self.evaluates:
            return [float(self.evaluates(state, seat)) for seat in range(self.game.seats)]
        return learnt(self.game)(state)
