"""One agent in each of many worlds, for Stable-Baselines3."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common import vec_env

from fpssim._seeds import fold_seeds
from fpssim.envs import _base
from fpssim.envs.gymnasium_vector import VectorEnv
from fpssim.task import Observed

Lanes = int | Iterable[int] | None


class VecEnv(vec_env.VecEnv):
    """Takes the keywords of the native VectorEnv, which it keeps as `vector`.

    It flattens by default, for "MlpPolicy", or for "CnnPolicy" if the only sensor is a camera.
    Lanes have attributes and methods as `vector`'s do.
    """

    def __init__(self, scenario: _base.ScenarioSource, num_envs: int = 1, **keywords: Any) -> None:
        # Stable-Baselines3 stores an observation only after the next step, so it needs a copy.
        keywords = {"flatten": True, **keywords, "copy": True}
        self.vector = vector = VectorEnv(scenario, num_envs, autoreset_mode="same_step", **keywords)
        super().__init__(num_envs, vector.single_observation_space, vector.single_action_space)
        self.metadata = {**vector.metadata}
        self._actions: NDArray[Any] | None = None

    def seed(self, seed: int | None = None) -> Sequence[int]:
        """Gives each lane an unrelated seed for the next reset, and returns them."""
        first = super().seed()[0] if seed is None else seed
        self._seeds = fold_seeds(first, self.num_envs).tolist()
        return list(self._seeds)

    def reset(self) -> Observed:
        """Uses what `seed` and `set_options` were last given, once."""
        levels = [options.get("level", -1) for options in self._options]
        observations, _ = self.vector.reset(seed=self._seeds, options={"level": levels})
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        """The step itself is made by `step_wait`."""
        self._actions = actions

    def step_wait(self) -> tuple[Observed, NDArray[np.float32], NDArray[np.bool_], list[Any]]:
        """Each lane's info is an Env's, and at an end it has the `terminal_observation`."""
        observations, rewards, terminated, truncated, info = self.vector.step(self._actions)
        done = terminated | truncated
        terms = {name: values for name, values in info["reward_terms"].items() if name[0] != "_"}
        if "final_info" in info:
            ending = info["final_info"]["reward_terms"]
            terms = {name: values + ending[name] for name, values in terms.items()}
        columns = {name: values.tolist() for name, values in terms.items()}
        infos: list[dict[str, Any]] = [
            {
                "reward_terms": {name: column[lane] for name, column in columns.items()},
                "TimeLimit.truncated": cut_short,
            }
            for lane, cut_short in enumerate((truncated & ~terminated).tolist())
        ]
        for lane in np.flatnonzero(done).tolist():
            if "_outcome" in (final := info["final_info"]) and final["_outcome"][lane]:
                infos[lane] |= _base.ending_info(final, lane)
            infos[lane]["terminal_observation"] = info["final_obs"][lane]
        return observations, rewards.astype(np.float32), done, infos

    def close(self) -> None:
        """Finishes the recordings, and ends the threads."""
        self.vector.close()

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        """A picture of each lane, with render_mode="rgb_array"."""
        return self.vector.render() or [None] * self.vector.num_envs

    def get_attr(self, attr_name: str, indices: Lanes = None) -> list[Any]:
        """For each of the lanes."""
        return self.vector._attributes.get(self.vector, self._lanes(indices), attr_name)

    def set_attr(self, attr_name: str, value: Any, indices: Lanes = None) -> None:
        """What the lanes share can be set only for all of them."""
        values = dict.fromkeys(self._lanes(indices), value)
        self.vector._attributes.set(self.vector, attr_name, values)

    def env_method(
        self, method_name: str, *method_args: Any, indices: Lanes = None, **method_kwargs: Any
    ) -> list[Any]:
        """A method that the lanes share, such as `vary`, is called once, for all of them."""
        return self.vector._attributes.call(
            self.vector, self._lanes(indices), method_name, method_args, method_kwargs
        )

    def env_is_wrapped(self, wrapper_class: type, indices: Lanes = None) -> list[bool]:
        """No lane has a wrapper of its own."""
        return [False for _ in self._lanes(indices)]

    def _lanes(self, indices: Lanes) -> list[int]:
        return [range(self.vector.num_envs)[index] for index in self._get_indices(indices)]
