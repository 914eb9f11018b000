"""Every player of one world, for PettingZoo."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray

from fpssim._checks import refusal
from fpssim._types import Observations
from fpssim.envs import _setup, _spaces
from fpssim.errors import InputError
from fpssim.pictures import Camera
from fpssim.task import Observed
from fpssim.world import World

Info = dict[str, Any]
Results = tuple[
    dict[str, Observed], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
]


class ParallelEnv(pettingzoo.ParallelEnv):
    """`agents`, by default all the players, play the scenario's task in `world`.

    It takes the other keywords of the Gymnasium Env. An agent that will respawn stays in `agents`
    while it is dead, and its action is ignored.
    """

    def __init__(
        self,
        scenario: _setup.ScenarioSource,
        *,
        agents: Sequence[str] | None = None,
        flatten: bool = False,
        changes: Mapping[str, Any] | None = None,
        reward_function: _setup.RewardFunction | None = None,
        render_mode: str | None = None,
        camera: Camera | None = None,
        **task_keys: Any,
    ) -> None:
        self.render_mode = _setup.check_render_mode(render_mode)
        self.task = _setup.make_task(scenario, agents, flatten, changes, task_keys)
        self.world = World(self.task.scenario, _setup.random_seed())
        self.camera = camera or Camera("top_down")
        self.possible_agents = list(self.task.agents)
        self.agents: list[str] = []
        self.observation_spaces = {
            name: _spaces.observation_space(self.task) for name in self.task.agents
        }
        self.action_spaces = {name: _spaces.action_space(self.task) for name in self.task.agents}
        self._overseer = _setup.overseer_of(self.task)
        self.state_space = _spaces.observation_space(self._overseer)
        self.metadata = {"name": "fpssim", **_setup.render_metadata(self.task)}
        self._reward_function = reward_function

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
        (level,) = _setup.read_options(options, "level")
        self.task.reset(self.world, seed, level=level)
        self.agents = list(self.possible_agents)
        seen = {name: self.task.observe(self.world, name) for name in self.agents}
        return seen, {name: {} for name in self.agents}

    def step(self, actions: Mapping[str, Any]) -> Results:
        """Takes an action for each of `agents`. Each info has the agent's `reward_terms`."""
        task = self.task
        results: Results = ({}, {}, {}, {}, {})
        if not self.agents:
            return results
        stepped = task._agents.step_world(self.world._core, self._stacked(actions), 0)
        flat, rewards, terms, terminated, truncated, *_ = stepped
        for name in self.agents:
            row = task.agents.index(name)
            seen, reward = task._shaped(flat[row]), float(rewards[row])
            named = dict(zip(task.reward_terms, terms[row].tolist(), strict=True))
            if self._reward_function is not None:
                named[_setup.CUSTOM_TERM] = float(self._reward_function(seen, named))
                reward += named[_setup.CUSTOM_TERM]
            own = seen, reward, bool(terminated[row]), bool(truncated[row]), {"reward_terms": named}
            by_agent: Any
            for by_agent, value in zip(results, own, strict=True):
                by_agent[name] = value
        self.agents = [name for name in self.agents if not (results[2][name] or results[3][name])]
        return results

    def state(self) -> Observations:
        """The `global` sensor, flat, as the first agent has it."""
        flat: Observations = self._overseer.observe(self.world)
        return flat

    def vary(self, *, levels: object = None, randomize: object = None) -> None:
        """Replaces the task's `levels` or `randomize` from the next reset on, for a curriculum."""
        self.task = _setup.varied(self.task, levels, randomize)

    def render(self) -> NDArray[np.uint8] | None:
        """What `camera` shows of the first agent."""
        if self.render_mode is None:
            return None
        return self.camera.picture(self.world, self.task.agents[0])

    def close(self) -> None:
        """Finishes the world's recording, if it has one."""
        self.world.stop_recording()

    def _stacked(self, actions: Mapping[str, Any]) -> NDArray[np.float32]:
        if not isinstance(actions, Mapping):
            raise refusal("actions", "a dict by agent", actions)
        if strangers := [name for name in actions if name not in self.action_spaces]:
            raise InputError(f"there is no agent {strangers[0]!r}")
        width = len(self.task.action_choices)
        rows = np.zeros((len(self.possible_agents), width), np.float32)
        for name in self.agents:
            if name not in actions:
                raise InputError(f"there is no action for {name!r}")
            action = np.asarray(actions[name])
            if action.size != width or action.dtype.kind not in "biuf":
                raise refusal(f"the action of {name!r}", f"in {self.action_spaces[name]}", action)
            rows[self.possible_agents.index(name)] = action.ravel()
        return rows
