"""Rollouts on a Ray cluster. It needs the extra `ray`."""

from collections.abc import Iterable
from typing import Any

import ray
from ray import cloudpickle

from fpssim.episodes import SEEDS_PER_BATCH, Episode, Policy, batches_of, play_batch
from fpssim.errors import InputError
from fpssim.task import Task


def rollouts(
    task: Task,
    seeds: Iterable[int],
    policy: Policy | None = None,
    *,
    transitions: bool = False,
    seeds_per_batch: int = SEEDS_PER_BATCH,
    **ray_options: Any,
) -> list[Episode]:
    """Gives what `fpssim.rollouts` gives, with a Ray task for each batch of seeds.

    Call `ray.init` first. The compiled scenario is sent along, so workers need no level file. If
    a worker dies, its batch is played again. `ray_options` are those of `ray.remote`.
    """
    batches = batches_of(task, seeds, policy, transitions, seeds_per_batch)
    if not ray.is_initialized():
        raise InputError("call ray.init first, to say which cluster to use")
    options = {"num_cpus": 1, "max_retries": 10, **ray_options}
    play = ray.remote(**options)(_play)
    # As bytes, because Ray would hand over a policy's arrays read-only.
    job = ray.put(cloudpickle.dumps((task, policy)))
    threads = max(int(options["num_cpus"]), 1)
    played = ray.get([play.remote(job, batch, transitions, threads) for batch in batches])
    return [episode for episodes in played for episode in episodes]


def _play(job: bytes, seeds: list[int], transitions: bool, threads: int) -> list[Episode]:
    task, policy = cloudpickle.loads(job)
    return play_batch(task, seeds, policy, transitions, threads)
