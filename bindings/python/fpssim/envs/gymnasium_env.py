"""One agent in one world, for Gymnasium."""

from typing import Any

import gymnasium

from fpssim._seeds import to_seed
from fpssim.envs import _base, _spaces
from fpssim.task import Observed


class Env(_base.SingleWorldEnvironment, gymnasium.Env[Observed, Any]):
    """`agent`, by default the first player, plays the scenario's task in `world`.

    It takes `flatten`, `frame_stack`, `changes`, `reward_function`, `render_mode`, `camera`, and
    keys that replace the task's own. `reset` takes the option "level".
    """

    # Gymnasium reads this from the class; each instance has its own, with its rate.
    metadata: dict[str, Any] = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self, scenario: _base.ScenarioSource, *, agent: str | None = None, **keywords: Any
    ) -> None:
        super().__init__(scenario, _base.one_agent(agent), **keywords)
        self.observation_space = _spaces.observation_space(self.task, self.frame_stack)
        self.action_space = _spaces.action_space(self.task)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observed, dict[str, Any]]:
        """Without a seed, the episode follows from the last one, or from a new `np_random`."""
        (level,) = _base.read_options(options, "level")
        self._restart(self.world, seed, level)
        if seed is not None:
            super().reset(seed=to_seed(seed))
            self._last_np_random = self.np_random
        terms = dict.fromkeys(self._term_names(), 0.0)
        return self._frames.reset(self.task.observe(self.world)), {"reward_terms": terms}

    def step(self, action: Any) -> tuple[Observed, float, bool, bool, dict[str, Any]]:
        """`info` has `reward_terms`, and at the end `outcome`, `score`, `level` and `seed`."""
        task = self.task
        observation, reward, terminated, truncated, terms, ending = task._agents.step_single_agent(
            self.world._core, action, task.flatten
        )
        if task.flatten and task._has_camera:
            observation = task._to_observation(observation)
        if self._reward_function is not None:
            reward += _base.custom_reward(self._reward_function, observation, terms)
        info = {"reward_terms": terms}
        if ending is not None:
            info |= _base.ending_info(ending, 0)
        if self._frames.depth > 1:
            observation = self._frames.push(observation)
        return observation, reward, terminated, truncated, info
