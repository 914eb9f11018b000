"""Every player of many worlds, as arrays. It needs only NumPy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fpssim._checks import to_mask
from fpssim._types import Mask, Observations
from fpssim.envs import _base
from fpssim.envs._batched import Batched
from fpssim.errors import InputError
from fpssim.task import Autoreset, Observed, Step, autoreset_number


class MultiAgentBatch(_base.Environment, Batched):
    """For self-play: `agents`, by default all the players, play the task in each world of `batch`.

    Arrays begin with the axes (worlds, agents), and `teams` has each agent's team. It takes the
    other keywords of the Gymnasium Env, but for those of rendering, and has a Batch's edits.
    """

    np_random: Any = None

    def __init__(
        self,
        scenario: _base.ScenarioSource,
        worlds: int,
        *,
        threads: int | None = None,
        autoreset: Autoreset = "same_step",
        agents: Sequence[str] | None = None,
        events: bool = False,
        **keywords: Any,
    ) -> None:
        autoreset_number(autoreset)
        super().__init__(scenario, agents, **keywords)
        self.autoreset = autoreset
        self._start_batch(worlds, threads, events)
        self.agents = self.task.agents
        first = self.batch.world(0)
        self.teams = tuple(first.actor(name).team for name in self.agents)
        self._state_task = self._global_state_task()

    def reset(
        self,
        seed: int | Sequence[int] | None = None,
        *,
        level: ArrayLike | None = None,
        mask: ArrayLike | None = None,
    ) -> Observed:
        """Starts the worlds in `mask` again, by default all, and gives every observation."""
        self._restart(self.batch, seed, level, mask)
        worlds = None if mask is None else to_mask(mask, "mask", (self.batch.worlds,))
        self._take_seats(np.ones(self.batch.worlds, np.bool_) if worlds is None else worlds)
        return self._frames.reset(self.task.observe(self.batch), worlds)

    def step(self, actions: ArrayLike, *, out: Observed = None) -> Step:
        """A world's episode is over once all of its agents are terminated or truncated.

        `out` is an earlier step's observations, to write into.
        """
        if out is not None and self._frames.depth > 1:
            raise InputError("`out` does not go with `frame_stack` or `observation_delay`")
        self.task._check_out(out, self.task._rows_in(self.batch))
        step = self.task._flat_step(self.batch, actions, self.autoreset, self._control)
        self._take_seats(step.restarted)
        if self._reward_function is not None:
            flat, final = step.observations, step.final_observations
            step.rewards += _base.custom_rewards(
                self._reward_function, self.task, flat, final, step.restarted, step.reward_terms
            )
        step = self.task._with_observations(step, out)
        if self._frames.depth > 1:
            if step.final_observations is not None:
                step.final_observations = self._frames.final(
                    step.final_observations, step.restarted
                )
            step.observations = self._frames.push(step.observations, step.restarted)
        return step

    def suggest(self) -> NDArray[Any]:
        """What the bot would do in each agent's place, as `Task.suggest` gives it."""
        return self.task.suggest(self.batch)

    def state(self) -> Observations:
        """The `global` sensor, flat, for centralised critics."""
        if self._state_task.scenario is not self.task.scenario:
            self._state_task = self._global_state_task()
        flat: Observations = self._state_task.observe(self.batch)
        return flat

    def close(self, platform: str | None = None, *, mask: Mask = None) -> None:
        """As `Batch.close`."""
        self.batch.close(platform, mask=mask)
