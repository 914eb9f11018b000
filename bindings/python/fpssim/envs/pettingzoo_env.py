"""Every player of one world, for PettingZoo."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray

from fpssim._checks import argument_error
from fpssim._types import Observations
from fpssim.envs import _base, _spaces
from fpssim.errors import InputError
from fpssim.pictures import Camera
from fpssim.task import Observed

Info = dict[str, Any]
Results = tuple[
    dict[str, Observed], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
]


class ParallelEnv(_base.SingleWorldEnvironment, pettingzoo.ParallelEnv):
    """`agents`, by default all the players, play the scenario's task in `world`.

    It takes the other keywords of the Gymnasium Env. A dead agent whose episode goes on stays in
    `agents`, and its action is ignored.
    """

    metadata: dict[str, Any] = {"name": "fpssim", "render_modes": ["rgb_array"]}  # noqa: RUF012
    np_random: Any = None
    camera = Camera("top_down")

    def __init__(
        self,
        scenario: _base.ScenarioSource,
        *,
        agents: Sequence[str] | None = None,
        **keywords: Any,
    ) -> None:
        super().__init__(scenario, agents, **keywords)
        names = self.task.agents
        self.possible_agents = list(names)
        self.agents: list[str] = []
        self.observation_spaces = {
            name: _spaces.observation_space(self.task, self.frame_stack) for name in names
        }
        self._stacks = {name: copy.copy(self._frames) for name in names}
        self.action_spaces = {name: _spaces.action_space(self.task) for name in names}
        self._state_task = self._global_state_task()
        self.state_space = _spaces.observation_space(self._state_task)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same object on each call."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same object on each call."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observed], dict[str, Info]]:
        """Without a seed, the episode follows from the last one. It takes the option "level"."""
        (level,) = _base.read_options(options, "level")
        self._restart(self.world, seed, level)
        self.agents = list(self.possible_agents)
        observations = {
            name: self._stacks[name].reset(self.task.observe(self.world, name))
            for name in self.agents
        }
        return observations, {name: {} for name in self.agents}

    def step(self, actions: Mapping[str, Any]) -> Results:
        """Takes an action for each of `agents`, and gives each the info that an Env would."""
        task = self.task
        results: Results = ({}, {}, {}, {}, {})
        if not self.agents:
            return results
        stepped = task._agents.step_world(self.world._core, self._stacked(actions), 0, None)
        flat, rewards, terms, terminated, truncated, endings, *_ = stepped
        for name in self.agents:
            row = task.agents.index(name)
            observation, reward = task._to_observation(flat[row]), float(rewards[row])
            named = dict(zip(task.reward_terms, terms[row].tolist(), strict=True))
            if self._reward_function is not None:
                reward += _base.custom_reward(self._reward_function, observation, named)
            info = {"reward_terms": named}
            if terminated[row] or truncated[row]:
                info |= _base.ending_info(endings, row)
            observation = self._stacks[name].push(observation)
            own = observation, reward, bool(terminated[row]), bool(truncated[row]), info
            by_agent: Any
            for by_agent, value in zip(results, own, strict=True):
                by_agent[name] = value
        self.agents = [name for name in self.agents if not (results[2][name] or results[3][name])]
        return results

    def state(self) -> Observations:
        """The `global` sensor, flat, as the first agent has it."""
        flat: Observations = self._state_task.observe(self.world)
        return flat

    def _stacked(self, actions: Mapping[str, Any]) -> NDArray[np.float32]:
        if not isinstance(actions, Mapping):
            raise argument_error("actions", "a dict by agent", actions)
        if unknown := [name for name in actions if name not in self.action_spaces]:
            raise InputError(f"there is no agent {unknown[0]!r}")
        width = len(self.task.action_choices)
        rows = np.zeros((len(self.possible_agents), width), np.float32)
        for name in self.agents:
            if name not in actions:
                raise InputError(f"there is no action for {name!r}")
            action = np.asarray(actions[name])
            if action.size != width or action.dtype.kind not in "biuf":
                raise argument_error(
                    f"the action of {name!r}", f"in {self.action_spaces[name]}", action
                )
            rows[self.possible_agents.index(name)] = action.ravel()
        return rows
