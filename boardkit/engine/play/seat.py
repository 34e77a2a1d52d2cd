"""A bot's window on a match."""

from collections.abc import Sequence
from typing import Any

from ..core import covering
from ..core.move import Move
from ..core.state import State
from ..rules.hooks import Hooks
from ..rules.house import Override
from ..rules.in_force import RulesInForce


class Seat:
    """All that a bot may use: its legal `moves`, its `view`, and `sample(seed)` to think ahead."""

    __slots__ = ("__state", "__view", "moves")

    def __init__(self, state: State[Any]) -> None:
        self.__state = state
        self.__view: dict[str, Any] | None = None
        self.moves: list[Move] = state.moves()

    @property
    def view(self) -> dict[str, Any]:
        if self.__view is None:
            self.__view = self.__state.view(self.__state.to_move)
        return self.__view

    def sample(self, seed: int) -> Any:
        """A whole state that fits the view. What the seat cannot see is made up from `seed`."""
        return self.__state.sample(self.__state.to_move, seed)

    def _covered(self) -> Any:
        return covering.covered(self.__state, self.__state.to_move)

    @property
    def _in_force(self) -> RulesInForce:
        return self.__state.game._in_force

    @property
    def _hooks(self) -> Hooks:
        return self.__state.game._in_force.hooks

    def __repr__(self) -> str:
        return f"<Seat {self.__state.to_move}: {len(self.moves)} legal moves>"


def covered(seat: Seat) -> Any:
    """A state with "?" for what the seat cannot see. It is much quicker to make than a sample, and
    serves a bot that looks at no secret, while no house rule might. It is only to be looked at,
    or copied."""
    return seat._covered()


def house_rules(seat: Seat) -> Sequence[Override]:
    return seat._in_force.overrides
