"""The OpenSpiel game, state and observer themselves."""

import json
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar

import numpy as np
import pyspiel

from boardkit.engine import BoardkitError, IllegalMove, Move, Seat, State
from boardkit.engine.core.luck import number
from boardkit.engine.history.position import decode, to_position
from boardkit.engine.history.steps import deal
from boardkit.engine.inputs.values import brief
from boardkit.engine.internal import in_force

from ._seating import chosen
from ._survey import reward_bound
from ._task import Task

_games: dict[str, type["SpielGame"]] = {}
"""OpenSpiel finds a game by its name, so each set of rules is registered under one of its own."""


def _code(task: Task) -> object:
    """Tells two equal games apart, if a notebook has added to their rules in between."""
    return len(in_force(task.game).rules.functions), in_force(task.game).hooks


def registered(task: Task, deals: int, max_score: float | None = None) -> "SpielGame":
    bound = float(max_score or reward_bound(task.game))
    wanted = (task, deals, bound, _code(task))
    for kind in _games.values():
        if (kind._task, kind._deals, kind._bound, _code(kind._task)) == wanted:
            return kind()
    game = task.game
    house = [override.clause for override in in_force(game).overrides]
    mark = number(json.dumps(in_force(game).values), house, task.max_moves, deals)
    name = f"boardkit_{re.sub('[^a-z0-9]', '_', game.name.lower())}_{mark:012x}"
    while name in _games:  # Other code for the same clauses, as when a cell is run again.
        name += "x"
    types = pyspiel.GameType
    game_type = types(
        short_name=name,
        long_name=f"boardkit {in_force(game).title}",
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=types.Information.IMPERFECT_INFORMATION,
        utility=types.Utility.GENERAL_SUM,
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=game.seats,
        min_num_players=game.seats,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
    )
    parts = {"_task": task, "_deals": deals, "_bound": bound, "_type": game_type, "_name": name}
    _games[name] = type("SpielGame", (SpielGame,), parts)
    pyspiel.register_game(game_type, _games[name])
    return _games[name]()


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """moves: the move of each action. features: the name of each number of a tensor."""

    _task: ClassVar[Task]
    _deals: ClassVar[int]
    _bound: ClassVar[float]
    _type: ClassVar[Any]
    _name: ClassVar[str]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self._task.moves),
            max_chance_outcomes=self._deals,
            num_players=self._task.game.seats,
            min_utility=-self._bound,
            max_utility=self._bound,
            utility_sum=None,
            max_game_length=self._task.max_moves,
        )
        super().__init__(self._type, info, params or {})

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._task.moves

    @property
    def features(self) -> tuple[str, ...]:
        return self._task.layout.features

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return 1

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        private = getattr(iig_obs_type, "private_info", pyspiel.PrivateInfoType.SINGLE_PLAYER)
        is_a_view = private == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (is_a_view and getattr(iig_obs_type, "public_info", True)):
            raise BoardkitError("The only observation is a seat's view, and it has no parameters.")
        return _Observer(self._task)

    def __reduce__(self) -> tuple[Any, ...]:
        return registered, (Task(self._task.game, self._task.max_moves), self._deals, self._bound)

    def __repr__(self) -> str:
        return f"<OpenSpiel game of {in_force(self._task.game).title}: {len(self.moves):,} actions>"


@dataclass(frozen=True)
class _Moment:
    """Our state inside theirs. It never changes, so clones share it, and it pickles as a position:
    OpenSpiel copies and pickles every attribute, and the rules must stay out of that."""

    name: str
    state: State[Any] | None = None
    moves: int = 0

    @property
    def task(self) -> Task:
        return _games[self.name]._task

    @property
    def dealt(self) -> State[Any]:
        if self.state is None:
            raise BoardkitError("Nothing is dealt yet. Apply one of chance_outcomes() first.")
        return self.state

    @cached_property
    def player(self) -> int:
        if self.state is None:
            return int(pyspiel.PlayerId.CHANCE)
        if self.state.to_move is None or self.moves >= self.task.max_moves:
            return int(pyspiel.PlayerId.TERMINAL)
        return self.state.to_move

    @cached_property
    def actions(self) -> list[int]:
        return self.task.actions(self.dealt)

    def __deepcopy__(self, memo: object) -> "_Moment":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.name, self.state and to_position(self.state), self.moves)


def _restored(name: str, position: dict[str, Any] | None, moves: int) -> _Moment:
    return _Moment(name, decode(_games[name]._task.game, position, 0) if position else None, moves)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._now = _Moment(game._name)

    def current_player(self) -> int:
        return self._now.player

    def is_terminal(self) -> bool:
        return bool(self._now.player == int(pyspiel.PlayerId.TERMINAL))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        deals = _games[self._now.name]._deals
        return [(seed, 1 / deals) for seed in range(deals)]

    def _legal_actions(self, player: int) -> list[int]:
        return self._now.actions

    def _apply_action(self, action: int) -> None:
        now, task = self._now, self._now.task
        if now.state is None:
            if not 0 <= action < (deals := _games[now.name]._deals):
                raise IllegalMove(f"Chance picks a seed from 0 to {deals - 1}, not {action}.")
            self._now = _Moment(now.name, deal(task.game, action))
        elif self.is_terminal() and not now.state.result:
            raise IllegalMove(f"The match was cut off after {task.max_moves:,} moves.")
        else:
            later = task.after(now.state, task.move(now.state, action))
            self._now = _Moment(now.name, later, now.moves + 1)

    def _action_to_string(self, player: int, action: int) -> str:
        is_chance = player == int(pyspiel.PlayerId.CHANCE)
        return f"seed {action}" if is_chance else str(self._now.task.moves[action])

    def returns(self) -> list[float]:
        task, state = self._now.task, self._now.state
        rewards = task.rewards(state) if state else [0.0] * task.game.seats
        if max(map(abs, rewards)) > (bound := _games[self._now.name]._bound):
            warnings.warn(
                f"A score lies beyond ±{bound:g}, the bounds that OpenSpiel was told. "
                "Give the true bound: openspiel.game(game, max_score=...).",
                stacklevel=2,
            )
        return rewards

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that the player cannot tell from this one, with other secrets and fresh luck."""
        twin: SpielState = self.clone()
        now = self._now
        twin._now = _Moment(now.name, now.dealt.sample(player, int(sampler() * 2**48)), now.moves)
        return twin

    def __str__(self) -> str:
        return json.dumps(to_position(self._now.state)) if self._now.state else "Not yet dealt."


class SpielBot:
    """One of the toolkit's policies or bots, as a bot of ours. It is shown a sample."""

    def __init__(self, game: SpielGame, player: Any) -> None:
        if not isinstance(game, SpielGame):
            raise BoardkitError(f"Give the game that openspiel.game made, not {brief(game)}.")
        if not (hasattr(player, "action_probabilities") or hasattr(player, "step")):
            raise BoardkitError(
                "Give a policy, which has action_probabilities(state), or a bot, which has "
                f"step(state), not {brief(player)}."
            )
        self._game, self._player, self.__name__ = game, player, type(player).__name__

    def __call__(self, seat: Seat, rng: Random) -> Move:
        state = self._game.new_initial_state()
        state._now = _Moment(self._game._name, seat.sample(rng.randrange(1 << 30)))
        if hasattr(self._player, "action_probabilities"):
            chances = self._player.action_probabilities(state)
            [action] = rng.choices(list(chances), list(chances.values()))
        else:
            action = self._player.step(state)
        return chosen(action, self._game.moves, seat)


class _Observer:
    """A seat's view, which serves as both observation and information state."""

    def __init__(self, task: Task) -> None:
        self._task = task

    @cached_property
    def tensor(self) -> Any:
        return np.zeros(len(self._task.layout.features), np.float32)

    @cached_property
    def dict(self) -> Any:
        return {"view": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        ours = state._now.state
        self.tensor[:] = self._task.layout.observe(ours.view(player)) if ours else 0

    def string_from(self, state: SpielState, player: int) -> str:
        ours = state._now.state
        return json.dumps(ours.view(player) if ours else {"viewer": player}, sort_keys=True)
