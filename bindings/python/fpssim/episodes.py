"""Whole episodes of a policy, one for each seed."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from fpssim._checks import argument_error, require
from fpssim._seats import seat, with_policies
from fpssim._seeds import to_seed
from fpssim._types import Floats
from fpssim.batch import Batch
from fpssim.enums import Status
from fpssim.errors import InputError
from fpssim.policy import Policy
from fpssim.task import Observed, Task, Transitions
from fpssim.world import World

# Takes observations that begin with the axes (worlds, agents), and gives their actions.
ActionFunction: TypeAlias = Callable[[Observed], ArrayLike]
Player: TypeAlias = ActionFunction | Policy

SEEDS_PER_BATCH = 64
_MAX_SECONDS = 600


@dataclass(frozen=True, eq=False)
class Episode:
    """How one seed went. `returns` has each agent's sum of rewards, and `hash` is the world's.

    `status` is as the task's first agent sees it.
    """

    seed: int
    steps: int
    status: Status
    hash: int
    returns: Floats
    transitions: Transitions | None = None


def rollouts(
    task: Task,
    seeds: Iterable[int],
    policy: Player | None = None,
    *,
    transitions: bool = False,
    seeds_per_batch: int = SEEDS_PER_BATCH,
    threads: int | None = None,
) -> list[Episode]:
    """Plays each seed to its end. Without a policy, the agents follow their scripts or brains.

    A policy that keeps state should be a callable object: each batch of seeds gets a deep copy.
    With no `max_steps` and no time limit, an episode is truncated after ten simulated minutes.
    """
    return [
        episode
        for batch in batches_of(task, seeds, policy, transitions, seeds_per_batch)
        for episode in play_batch(task, batch, copy.deepcopy(policy), transitions, threads)
    ]


def batches_of(
    task: Task, seeds: Iterable[int], policy: Player | None, transitions: bool, size: int
) -> list[list[int]]:
    """Checks the arguments of a rollout, and cuts its seeds into batches."""
    if not require(task, Task, "task").agents:
        raise InputError("the scenario has no player for an agent to be")
    if policy is not None and not callable(policy) and not isinstance(policy, Policy):
        raise argument_error("policy", "a function, a Policy or None", policy)
    if transitions and not callable(policy):
        raise argument_error(
            "policy", "a function for transitions; a replay has those of brains", policy
        )
    if not isinstance(size, int) or size < 1:
        raise argument_error("seeds_per_batch", "a whole number of at least 1", size)
    if not isinstance(seeds, Iterable):
        raise argument_error("seeds", "a list or a range", seeds)
    checked = [to_seed(seed) for seed in seeds]
    return [checked[first : first + size] for first in range(0, len(checked), size)]


def play_batch(
    task: Task, seeds: list[int], policy: Player | None, transitions: bool, threads: int | None
) -> list[Episode]:
    """One world for each seed."""
    if isinstance(policy, Policy):
        task = Task(with_policies(task.scenario, [policy]), **task._keywords())
    batch = Batch(task.scenario, len(seeds), threads=threads, events=False)
    capped = task.replace(max_steps=_max_steps(task, batch.world(0)))
    capped.reset(batch, seeds)
    if isinstance(policy, Policy):
        for agent in task.agents:
            seat(batch, agent, policy)
    seen = capped._agents.observe_batch(batch._core)
    returns, lengths = np.zeros(seen.shape[:2]), np.zeros(len(seeds), np.int64)
    playing = np.ones(len(seeds), np.bool_)
    outcomes = np.zeros(len(seeds), np.int64)
    kept = []
    while playing.any():
        actions = np.array(policy(task._to_observation(seen))) if callable(policy) else None
        step = capped._flat_step(batch, actions, "disabled", None)
        if transitions:
            terms = np.stack([step.rewards, *step.reward_terms.values()], axis=-1)
            kept.append((seen, actions, terms, step.observations, step.terminated, step.truncated))
        seen = step.observations
        returns += step.rewards
        lengths += playing
        outcomes[playing] = step.info["outcome"][playing, 0]
        playing[:] = ~(step.terminated | step.truncated).all(axis=1)
    columns = [np.stack(column, axis=1) for column in zip(*kept, strict=True)]
    statuses = map(_status_for, outcomes.tolist(), batch.status)
    ends = zip(seeds, lengths.tolist(), statuses, batch.hashes().tolist(), strict=True)
    return [
        Episode(seed, steps, status, hash_, returns[i], _cut(task, columns, i, steps))
        for i, (seed, steps, status, hash_) in enumerate(ends)
    ]


def _max_steps(task: Task, world: World) -> int | None:
    if task.max_steps or world.hud(task.agents[0]).time_left is not None:
        return task.max_steps
    return max(_MAX_SECONDS * task.scenario.tick_rate // task.ticks_per_step, 1)


def _status_for(outcome: int, game_status: str) -> Status:
    if outcome:
        return Status.WON if outcome > 0 else Status.LOST
    return Status.PLAYING if game_status == "playing" else Status.DRAW


def _cut(task: Task, columns: list[Any], world: int, steps: int) -> Transitions | None:
    if not columns:
        return None
    seen, actions, terms, after, *ended = (column[world, :steps].copy() for column in columns)
    shape = () if task.action_kind == "discrete" else (-1,)
    actions = actions.reshape(steps, len(task.agents), *shape)
    terminated, truncated = ended
    return Transitions(
        task._to_observation(seen),
        actions,
        terms[..., 0],
        task._to_observation(after),
        terminated,
        truncated,
        task._terms_by_name(terms[..., 1:]),
    )
