"""One agent in one world, for Gymnasium."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from fpssim._seeds import to_seed
from fpssim.envs import _setup, _spaces
from fpssim.pictures import Camera
from fpssim.task import Observed
from fpssim.world import World


class Env(gymnasium.Env[Observed, Any]):
    """`agent`, by default the first player, plays the scenario's task in `world`.

    Further keywords replace the task's own keys, and `changes` are as for `Scenario.replace`.
    `reset` takes the option "level".
    """

    # Gymnasium reads this from the class; each instance has its own, with its rate.
    metadata: dict[str, Any] = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        scenario: _setup.ScenarioSource,
        *,
        agent: str | None = None,
        flatten: bool = False,
        changes: Mapping[str, Any] | None = None,
        reward_function: _setup.RewardFunction | None = None,
        render_mode: str | None = None,
        camera: Camera | None = None,
        **task_keys: Any,
    ) -> None:
        self.render_mode = _setup.check_render_mode(render_mode)
        self.task = _setup.make_solo_task(scenario, agent, flatten, changes, task_keys)
        self.world = World(self.task.scenario, _setup.random_seed())
        self.camera = camera or Camera()
        self.observation_space = _spaces.observation_space(self.task)
        self.action_space = _spaces.action_space(self.task)
        self.metadata = _setup.render_metadata(self.task)
        self._reward_function = reward_function

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observed, dict[str, Any]]:
        """Without a seed, the episode follows from the last one."""
        (level,) = _setup.read_options(options, "level")
        self.task.reset(self.world, seed, level=level)
        super().reset(seed=None if seed is None else to_seed(seed))
        terms = dict.fromkeys(self.task.reward_terms, 0.0)
        if self._reward_function is not None:
            terms[_setup.CUSTOM_TERM] = 0.0
        return self.task.observe(self.world), {"reward_terms": terms}

    def step(self, action: Any) -> tuple[Observed, float, bool, bool, dict[str, Any]]:
        """`info["reward_terms"]` has the parts of the reward."""
        task = self.task
        result = task._agents.step_alone(self.world._core, action, task.flatten)
        if self._reward_function is None:
            return result
        observation, reward, terminated, truncated, info = result
        custom = float(self._reward_function(observation, info["reward_terms"]))
        info["reward_terms"][_setup.CUSTOM_TERM] = custom
        return observation, reward + custom, terminated, truncated, info

    def vary(self, *, levels: object = None, randomize: object = None) -> None:
        """Replaces the task's `levels` or `randomize` from the next reset on, for a curriculum."""
        self.task = _setup.varied(self.task, levels, randomize)

    def render(self) -> NDArray[np.uint8] | None:
        """What `camera` shows of the agent."""
        if self.render_mode is None:
            return None
        return self.camera.picture(self.world, self.task.agents[0])

    def close(self) -> None:
        """Finishes the world's recording, if it has one."""
        self.world.stop_recording()
