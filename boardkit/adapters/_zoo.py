"""The PettingZoo environment itself."""

from collections.abc import Mapping
from copy import deepcopy
from difflib import get_close_matches
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from boardkit.engine import BoardkitError, IllegalMove, Match, Move, State
from boardkit.engine.core.luck import number
from boardkit.engine.inputs.values import brief, suggest
from boardkit.engine.internal import in_force

from ._task import Task

RENDER_MODES = ["ansi"]


def _position_in(options: object) -> Any:
    """Wrappers hand on options of their own, so only a slip for "position" is refused."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise BoardkitError(f'Give options={{"position": ...}}, not {brief(options)}.')
    for key in options.keys() - {"position"}:
        if get_close_matches(str(key).strip().lower(), ["position"], cutoff=0.85):
            raise BoardkitError(f'There is no option {brief(key)}. Did you mean "position"?')
    return options.get("position")


class Environment(AECEnv):  # type: ignore[misc]
    """Agent "player_0" has seat 0.

    moves: the move of each action.
    features: the name of each number of an observation.
    """

    def __init__(self, task: Task, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            hint = suggest(render_mode, RENDER_MODES)
            raise BoardkitError(f"There is no render_mode {brief(render_mode)}.{hint}")
        self._task, self.render_mode = task, render_mode
        self._state: State[Any] | None = None
        self._opening: Match | None = None
        self._played: list[Move] = []
        self.moves, self.features = task.moves, task.layout.features
        self.metadata = {
            "name": f"boardkit_{task.game.name}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(task.game.seats)]
        self.action_spaces = {a: spaces.Discrete(len(self.moves)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(task.layout.low, task.layout.high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Begin as `game.start(seed, options["position"])` does. With no seed, and no luck in
        the position, the next seed follows from the last one."""
        position = _position_in(options)
        has_luck = isinstance(position, Mapping) and position.get("luck")
        if seed is None and self._state and not has_luck:
            seed = number("episode", self._state.luck.seed)
        self._opening = self._task.game.start(seed, position)
        self._played = []
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive(self._opening.state)

    def step(self, action: Any) -> None:
        state, agent = self._now(), self.agent_selection
        if not self.agents:
            raise BoardkitError("The match is over. Call env.reset() for the next one.")
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                clause = state.result.clause if state.result else ""
                raise IllegalMove(f"The match is over for {agent}: its action is None.", clause)
            self._was_dead_step(action)
            return
        move = self._task.move(state, action)
        later = self._task.after(state, move)
        self._played.append(move)
        self._arrive(later)

    def _arrive(self, state: State[Any]) -> None:
        self._state = state
        is_cut_off = not state.result and len(self._played) >= self._task.max_moves
        self.rewards = dict(zip(self.agents, self._task.rewards(state), strict=True))
        self.terminations = dict.fromkeys(self.agents, bool(state.result))
        self.truncations = dict.fromkeys(self.agents, is_cut_off)
        self._accumulate_rewards()
        self.agent_selection = self.agents[state.to_move or 0]

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's view as numbers, and a 1 for each action that it may take now."""
        state, seat = self._now(), self._seat(agent)
        mask = np.zeros(len(self.moves), np.int8)
        if seat == state.to_move and len(self._played) < self._task.max_moves:
            mask[self._task.actions(state)] = 1
        return {"observation": self._task.layout.observe(state.view(seat)), "action_mask": mask}

    def match(self) -> Match:
        """The episode so far as a new match, with its log and every secret, for `bk.Table`."""
        self._now()
        assert self._opening
        match = deepcopy(self._opening)
        for move in self._played:
            match.play(move)
        return match

    def render(self) -> str | None:
        """With render_mode "ansi", the log as an onlooker has seen it."""
        return "\n".join(map(str, self.match().log_for(None))) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _now(self) -> State[Any]:
        if self._state is None:
            raise BoardkitError("No match has begun. Call env.reset() first.")
        return self._state

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            hint = suggest(agent, self.possible_agents)
            raise BoardkitError(f"There is no agent {brief(agent)}.{hint}")
        return self.possible_agents.index(agent)

    def __repr__(self) -> str:
        sizes = f"{len(self.moves):,} actions, {len(self.features):,} features"
        return f"<PettingZoo environment of {in_force(self._task.game).title}: {sizes}>"
