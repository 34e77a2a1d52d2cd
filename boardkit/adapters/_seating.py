"""A trained policy as a bot: it gets what an agent observes, and gives an action."""

import inspect
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np

from boardkit.engine import BoardkitError, Move, Seat
from boardkit.engine.inputs.values import brief
from boardkit.engine.rules.house import check_takes, name_of

from ._task import Task


def chosen(action: Any, moves: Sequence[Move | str], seat: Seat) -> Move:
    """The seat's own move for an action. It goes by notation, which outlasts a change of knobs."""
    number = action.item() if getattr(action, "shape", None) in ((), (1,)) else action
    if type(number) is not int or not 0 <= number < len(moves):
        raise BoardkitError(
            f"The policy returned {brief(action)}. An action is a whole number from 0 to "
            f"{len(moves) - 1}."
        )
    for move in seat.moves:
        if str(move) == str(moves[number]):
            return move
    raise BoardkitError(
        f'The policy chose action {number}, "{moves[number]}", which is not legal now. '
        "It must choose among the legal actions, where action_mask is 1."
    )


def _needs_rng(policy: Callable[..., Any]) -> bool:
    try:
        inspect.signature(policy).bind("seen")
    except (TypeError, ValueError):
        check_takes(policy, "A policy, unless it takes only (seen),", "seen", "rng")
        return True
    return False


class PolicyBot:
    """It keeps the actions and features of the game that it was trained on."""

    def __init__(self, task: Task, policy: Callable[..., Any]) -> None:
        self._policy, self._needs_rng = policy, _needs_rng(policy)
        self._layout, self._moves = task.layout, list(map(str, task.moves))
        self._actions = {move: action for action, move in enumerate(self._moves)}
        self._trained_on, self.__name__ = repr(task.game), name_of(policy)

    def __call__(self, seat: Seat, rng: Random) -> Move:
        mask = np.zeros(len(self._moves), np.int8)
        mask[[self._actions[move] for move in map(str, seat.moves) if move in self._actions]] = 1
        if not mask.any():
            raise BoardkitError(
                f'The policy is for {self._trained_on}, which has no action for "{seat.moves[0]}".'
            )
        seen = {"observation": self._layout.observe(seat.view), "action_mask": mask}
        action = self._policy(seen, rng) if self._needs_rng else self._policy(seen)
        return chosen(action, self._moves, seat)
