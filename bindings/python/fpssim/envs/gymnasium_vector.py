"""One agent in each of many worlds, for Gymnasium."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import vector
from numpy.typing import NDArray

from fpssim._checks import refusal, to_mask
from fpssim._seeds import to_seed
from fpssim._types import Floats, Observations, Path
from fpssim.batch import Batch
from fpssim.envs import _setup, _spaces
from fpssim.errors import InputError
from fpssim.pictures import Camera
from fpssim.task import Observed, autoreset_number

Flags = NDArray[np.bool_]
_Mode = vector.AutoresetMode


class VectorEnv(vector.VectorEnv[Observed, Any, NDArray[Any]]):
    """Gives what SyncVectorEnv would give for Envs, from one call into C++. `batch` has the worlds.

    It takes Env's keywords. Lane i of a reset has the seed + i, so runs that are seeded 0 and 1
    share all but one of their first episodes. With `copy=False`, each step overwrites the last
    one's observations. `reset` takes the options "reset_mask" and "level".
    """

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "autoreset_mode": _Mode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        scenario: _setup.ScenarioSource,
        num_envs: int = 1,
        *,
        threads: int | None = None,
        autoreset_mode: _Mode | str = _Mode.NEXT_STEP,
        copy: bool = True,
        max_episode_steps: int | None = None,
        agent: str | None = None,
        flatten: bool = False,
        changes: Mapping[str, Any] | None = None,
        reward_function: _setup.RewardFunction | None = None,
        render_mode: str | None = None,
        camera: Camera | None = None,
        **task_keys: Any,
    ) -> None:
        if max_episode_steps is not None:
            task_keys["max_steps"] = max_episode_steps
        self.render_mode = _setup.check_render_mode(render_mode)
        self.autoreset_mode = _to_mode(autoreset_mode)
        self.task = _setup.make_solo_task(scenario, agent, flatten, changes, task_keys)
        self.batch = Batch(self.task.scenario, num_envs, _setup.random_seed(), threads, False)
        self.num_envs = self.batch.worlds
        self.camera = camera or Camera()
        self.single_observation_space = _spaces.observation_space(self.task)
        self.single_action_space = _spaces.action_space(self.task)
        self.observation_space = vector.utils.batch_space(self.single_observation_space, num_envs)
        self.action_space = vector.utils.batch_space(self.single_action_space, num_envs)
        self.metadata = _setup.render_metadata(self.task) | {"autoreset_mode": self.autoreset_mode}
        self._mode = autoreset_number(self.autoreset_mode.name.lower())
        self._reward_function = reward_function
        self._copy = copy
        self._reused: Observations | None = None

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observed, dict[str, Any]]:
        """`seed` may be a list, in which None lets that lane's episode follow from its last."""
        mask, level = _setup.read_options(options, "reset_mask", "level")
        lanes = np.ones(self.num_envs, np.bool_)
        if mask is not None:
            lanes = to_mask(mask, "reset_mask", lanes.shape).copy()
        if isinstance(seed, Sequence):
            if len(seed) != self.num_envs:
                raise refusal("seed", f"a seed, or {self.num_envs} of them", seed)
            seeded = np.array([item is not None for item in seed])
            self.task.reset(
                self.batch, [item or 0 for item in seed], level=level, mask=lanes & seeded
            )
            self.task.reset(self.batch, level=level, mask=lanes & ~seeded)
        else:
            self.task.reset(self.batch, seed, level=level, mask=lanes)
            super().reset(seed=None if seed is None or np.ndim(seed) else to_seed(seed))
        flat = self.task._agents.observe_batch(self.batch._core)[:, 0]
        return self.task._shaped(flat), _info_of(self._zero_terms(), lanes)

    def step(self, actions: Any) -> tuple[Observed, Floats, Flags, Flags, dict[str, Any]]:
        """`info["reward_terms"]` has the parts of the rewards."""
        if actions is None:
            raise refusal("actions", "numbers", actions)
        task = self.task
        results = task._agents.step_batch(self.batch._core, actions, self._mode, self._reused)
        flat, rewards, all_terms, terminated, truncated, final, restarted = results
        if not self._copy:
            self._reused = flat
        flat, rewards, terms = flat[:, 0], rewards[:, 0], task._named(all_terms[:, 0])
        if final is not None:
            final = final[:, 0]
        if self._reward_function is not None:
            rewards += _setup.custom_rewards(
                self._reward_function, task, flat, final, restarted, terms
            )
        if final is not None and restarted.any():
            info = self._info_with_endings(terms, final, restarted)
        else:
            info = _info_of(terms, np.ones(self.num_envs, np.bool_))
        return task._shaped(flat), rewards, terminated[:, 0], truncated[:, 0], info

    def record(self, lane: int, path: Path, *, track: bool = True) -> None:
        """Records the rest of the lane's episode; or, if that is over, all of its next one."""
        self.batch.record(lane, path, track=track)

    def vary(self, *, levels: object = None, randomize: object = None) -> None:
        """Replaces the task's `levels` or `randomize` from the next reset on, for a curriculum."""
        self.task = _setup.varied(self.task, levels, randomize)

    def render(self) -> tuple[NDArray[np.uint8], ...] | None:
        """What `camera` shows of each lane's agent."""
        if self.render_mode is None:
            return None
        worlds = map(self.batch.world, range(self.num_envs))
        return tuple(self.camera.picture(world, self.task.agents[0]) for world in worlds)

    def close_extras(self, **kwargs: Any) -> None:
        """Finishes the recordings, and ends the threads."""
        if hasattr(self, "batch"):
            self.batch.close()

    def _zero_terms(self) -> dict[str, Floats]:
        custom = () if self._reward_function is None else (_setup.CUSTOM_TERM,)
        return {name: np.zeros(self.num_envs) for name in (*self.task.reward_terms, *custom)}

    def _info_with_endings(
        self, terms: dict[str, Floats], final: Observations, ended: Flags
    ) -> dict[str, Any]:
        """A lane that was reset has that reset's info, and its step's is the final one."""
        lanes = np.flatnonzero(ended)
        last_seen = np.full(self.num_envs, None, object)
        for lane, flat in zip(lanes, final[lanes], strict=True):
            last_seen[lane] = self.task._shaped(flat)
        going_on = {name: np.where(ended, 0.0, values) for name, values in terms.items()}
        ending = {name: np.where(ended, values, 0.0) for name, values in terms.items()}
        return {
            "final_obs": last_seen,
            "_final_obs": ended,
            "final_info": _info_of(ending, ended),
            "_final_info": ended,
            **_info_of(going_on, np.ones(self.num_envs, np.bool_)),
        }


def _info_of(terms: dict[str, Floats], lanes: Flags) -> dict[str, Any]:
    """In Gymnasium's form, where a flag beside each key says which lanes have it."""
    flagged = {**terms, **{f"_{name}": lanes for name in terms}}
    return {"reward_terms": flagged, "_reward_terms": lanes}


def _to_mode(mode: _Mode | str) -> _Mode:
    for known in _Mode:
        if mode in (known, known.value, known.name.lower()):
            return known
    raise InputError(f"autoreset_mode must be one of {[m.value for m in _Mode]}, not {mode!r}")
