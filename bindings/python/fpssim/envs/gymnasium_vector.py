"""One agent in each of many worlds, for Gymnasium."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import vector
from numpy.typing import NDArray

from fpssim._checks import argument_error, to_mask
from fpssim._seeds import is_seed_list, to_seed
from fpssim._types import Floats, Mask, Observations, Path, Rows
from fpssim.envs import _base, _spaces
from fpssim.envs._batched import Batched
from fpssim.envs._lanes import LaneAttributes
from fpssim.errors import InputError
from fpssim.pictures import Picture
from fpssim.task import Observed, autoreset_number

Flags = NDArray[np.bool_]
Info = dict[str, Any]
_Mode = vector.AutoresetMode


class VectorEnv(_base.RenderingEnvironment, Batched, vector.VectorEnv[Observed, Any, NDArray[Any]]):
    """Gives what SyncVectorEnv would give for Envs, from one call into C++. `batch` has the worlds.

    It takes Env's keywords. With `copy=False`, each step overwrites the last one's observations.
    `reset` takes the options "reset_mask" and "level". It has a Batch's edits, where `mask`
    chooses lanes.
    """

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "autoreset_mode": _Mode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        scenario: _base.ScenarioSource,
        num_envs: int = 1,
        *,
        threads: int | None = None,
        autoreset_mode: _Mode | str = _Mode.NEXT_STEP,
        copy: bool = True,
        max_episode_steps: int | None = None,
        agent: str | None = None,
        events: bool = False,
        **keywords: Any,
    ) -> None:
        self.autoreset_mode = _to_mode(autoreset_mode)
        self._step_limit = _to_step_limit(max_episode_steps)
        super().__init__(scenario, _base.one_agent(agent), **keywords)
        self._start_batch(num_envs, threads, events)
        self.num_envs = self.batch.worlds
        self.single_observation_space = _spaces.observation_space(self.task, self.frame_stack)
        self.single_action_space = _spaces.action_space(self.task)
        self.observation_space = vector.utils.batch_space(self.single_observation_space, num_envs)
        self.action_space = vector.utils.batch_space(self.single_action_space, num_envs)
        self.metadata["autoreset_mode"] = self.autoreset_mode
        self._mode = autoreset_number(self.autoreset_mode.name.lower())
        self._copy = copy
        self._reused: Observations | None = None
        self._reused_frame: Observed = None
        self._every_lane = np.ones(self.num_envs, np.bool_)
        self._term_flags = [f"_{name}" for name in self._term_names()]
        self._attributes = LaneAttributes()

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observed, Info]:
        """One seed gives each lane an unrelated one. In a list, None leaves that lane unseeded."""
        mask, level = _base.read_options(options, "reset_mask", "level")
        lanes = to_mask(self._every_lane if mask is None else mask, "reset_mask", (self.num_envs,))
        if is_seed_list(seed):
            if len(seed) != self.num_envs:
                raise argument_error("seed", f"a seed, or {self.num_envs} of them", seed)
            seeded = np.array([item is not None for item in seed])
            seeds = [0 if item is None else item for item in seed]
            self.task.reset(self.batch, seeds, level=level, mask=lanes & seeded)
            self._restart(self.batch, None, level, lanes & ~seeded)
        else:
            self._restart(self.batch, seed, level, lanes)
            if seed is not None:
                super().reset(seed=to_seed(seed))
                self._last_np_random = self.np_random
        self._take_seats(lanes)
        flat = self.task._agents.observe_batch(self.batch._core)[:, 0]
        terms = {name: np.zeros(self.num_envs) for name in self._term_names()}
        observations = self._frames.reset(self.task._to_observation(flat), lanes)
        return observations, self._info(terms, lanes.copy())

    def step(self, actions: Any) -> tuple[Observed, Floats, Flags, Flags, Info]:
        """`info` has `reward_terms`, and for lanes that end `outcome`, `score`, `level`, `seed`."""
        if actions is None:
            raise argument_error("actions", "numbers", actions)
        task = self.task
        flat, rewards, all_terms, terminated, truncated, endings, final, restarted = (
            task._agents.step_batch(
                self.batch._core, actions, self._mode, self._step_limit, self._reused, self._control
            )
        )
        self._take_seats(restarted)
        if not self._copy:
            self._reused = flat
        flat, rewards, terms = flat[:, 0], rewards[:, 0], task._terms_by_name(all_terms[:, 0])
        terminated, truncated = terminated[:, 0], truncated[:, 0]
        if final is not None:
            final = final[:, 0]
        if self._reward_function is not None:
            rewards += _base.custom_rewards(
                self._reward_function, task, flat, final, restarted, terms
            )
        ended = terminated | truncated
        if not np.count_nonzero(ended):
            info = self._info(terms, self._every_lane.copy())
        elif final is None:
            info = self._info(terms, self._every_lane.copy()) | _ending_info(endings[:, 0])
        else:
            info = self._info_after_resets(terms, endings[:, 0], final, ended)
        frame = task._to_observation(flat, self._reused_frame)
        if not self._copy and not task.flatten:
            self._reused_frame = frame
        observations = self._frames.push(frame, restarted)
        return observations, rewards, terminated, truncated, info

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each lane, what an Env's method would give, or its attribute.

        A method that the lanes share, such as `vary`, is called once.
        """
        return tuple(self._attributes.call(self, range(self.num_envs), name, args, kwargs))

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """As `call` with no arguments. A lane's `world` is a copy."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Takes a list or tuple with a value for each lane, or one value for all."""
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise argument_error("values", f"one value, or {self.num_envs} of them", values)
        self._attributes.set(self, name, dict(enumerate(values)))

    def record(self, lane: int, path: Path, *, track: bool = True) -> None:
        """Records the rest of the lane's episode; or, if that is over, all of its next one."""
        self.batch.record(lane, path, track=track)

    def render(self) -> tuple[Picture, ...] | None:
        """What `camera` shows of each lane's agent."""
        if self.render_mode is None:
            return None
        return tuple(self._picture(self.batch.world(lane)) for lane in range(self.num_envs))

    def suggest(self) -> NDArray[Any]:
        """What the bot would do in each lane, as `Task.suggest` gives it."""
        return self.task.suggest(self.batch)[:, 0]

    def close(self, platform: str | None = None, *, mask: Mask = None, **kwargs: Any) -> None:
        """Closes the environment. With a platform's name, it is the edit that sends that home."""
        if platform is None and mask is None:
            vector.VectorEnv.close(self, **kwargs)
        else:
            self.batch.close(platform, mask=mask)

    def close_extras(self, **kwargs: Any) -> None:
        """Finishes the recordings, and ends the threads."""
        if hasattr(self, "batch"):
            self.batch.close()

    def _info(self, terms: dict[str, Floats], lanes: Flags) -> Info:
        """In Gymnasium's form, where a flag beside each key says which lanes have it."""
        flagged = terms | dict.fromkeys(self._term_flags, lanes)
        return {"reward_terms": flagged, "_reward_terms": lanes}

    def _info_after_resets(
        self, terms: dict[str, Floats], endings: Rows, final: Observations, ended: Flags
    ) -> Info:
        """A lane that was reset has that reset's info, and its step's is the final one."""
        lanes = np.flatnonzero(ended)
        final_observations = np.full(self.num_envs, None, object)
        last = self._frames.peek(self.task._to_observation(final[lanes]), ended)
        for row, lane in enumerate(lanes):
            final_observations[lane] = (
                last[row] if self.task.flatten else {name: last[name][row] for name in last}
            )
        going_on = {name: np.where(ended, 0.0, values) for name, values in terms.items()}
        ending = {name: np.where(ended, values, 0.0) for name, values in terms.items()}
        return {
            "final_obs": final_observations,
            "_final_obs": ended,
            "final_info": self._info(ending, ended) | _ending_info(endings),
            "_final_info": ended,
            **self._info(going_on, self._every_lane.copy()),
        }


def _ending_info(endings: Rows) -> Info:
    """`max_episode_steps` adds nothing to it: an Env never learns that its wrapper cut it off."""
    ended = endings["ended"].astype(np.bool_)
    if not np.count_nonzero(ended):
        return {}
    numbers = {key: endings[key].astype(int) for key in _base.ENDING_KEYS}
    return numbers | {"seed": endings["seed"].copy()} | {f"_{key}": ended for key in numbers}


def _to_mode(mode: _Mode | str) -> _Mode:
    for known in _Mode:
        if mode in (known, known.value, known.name.lower()):
            return known
    raise InputError(f"autoreset_mode must be one of {[m.value for m in _Mode]}, not {mode!r}")


def _to_step_limit(steps: int | None) -> int:
    """The C API's number. As for `gymnasium.make`, -1 is no limit."""
    if steps is None or steps == -1:
        return 0
    if not isinstance(steps, int | np.integer) or not 0 < steps < 1 << 32:
        raise argument_error(
            "max_episode_steps", "a whole number from 1 to 2**32 - 1, or None", steps
        )
    return int(steps)
