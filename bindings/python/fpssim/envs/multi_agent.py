"""Every player of many worlds, as arrays. It needs only NumPy."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from fpssim._types import Observations
from fpssim.batch import Batch
from fpssim.envs import _setup
from fpssim.task import Autoreset, Observed, Step, autoreset_number


class MultiAgentBatch:
    """For self-play: `agents`, by default all the players, play the task in each world of `batch`.

    Arrays begin with the axes (worlds, agents), and `teams` has each agent's team. It takes the
    other keywords of the Gymnasium Env, but for those of rendering. World i has the seed + i.
    """

    def __init__(
        self,
        scenario: _setup.ScenarioSource,
        worlds: int,
        *,
        threads: int | None = None,
        autoreset: Autoreset = "same_step",
        agents: Sequence[str] | None = None,
        flatten: bool = False,
        changes: Mapping[str, Any] | None = None,
        reward_function: _setup.RewardFunction | None = None,
        **task_keys: Any,
    ) -> None:
        autoreset_number(autoreset)
        self.autoreset = autoreset
        self.task = _setup.make_task(scenario, agents, flatten, changes, task_keys)
        self.batch = Batch(self.task.scenario, worlds, _setup.random_seed(), threads, False)
        self.agents = self.task.agents
        first = self.batch.world(0)
        self.teams = tuple(first.actor(name).team for name in self.agents)
        self._overseer = _setup.overseer_of(self.task)
        self._flat = self.task.replace(flatten=True)
        self._reward_function = reward_function

    def reset(
        self,
        seed: int | Sequence[int] | None = None,
        *,
        level: ArrayLike | None = None,
        mask: ArrayLike | None = None,
    ) -> Observed:
        """Starts the worlds in `mask` again, by default all, and gives every observation."""
        self.task.reset(self.batch, seed, level=level, mask=mask)
        return self.task.observe(self.batch)

    def step(self, actions: ArrayLike) -> Step:
        """A world's episode is over once all of its agents are terminated or truncated."""
        step = self._flat.step(self.batch, actions, autoreset=self.autoreset)
        flat, final = step.observations, step.final_observations
        if self._reward_function is not None:
            custom = _setup.custom_rewards(
                self._reward_function, self.task, flat, final, step.restarted, step.reward_terms
            )
            step.rewards += custom
        step.observations = self.task._shaped(flat)
        step.final_observations = None if final is None else self.task._shaped(final)
        return step

    def state(self) -> Observations:
        """The `global` sensor, flat, for centralised critics."""
        flat: Observations = self._overseer.observe(self.batch)
        return flat

    def vary(self, *, levels: object = None, randomize: object = None) -> None:
        """Replaces the task's `levels` or `randomize` from the next reset on, for a curriculum."""
        self.task = _setup.varied(self.task, levels, randomize)
        self._flat = self.task.replace(flatten=True)

    def close(self) -> None:
        """Finishes the recordings, and ends the threads."""
        self.batch.close()
