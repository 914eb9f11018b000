"""Rollouts and tournaments on a Ray cluster. It needs the extra `ray`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import ray
from ray import cloudpickle

from fpssim._jobs import Runner
from fpssim._types import Progress
from fpssim.episodes import SEEDS_PER_BATCH, Episode, Player, batches_of, play_batch
from fpssim.errors import InputError
from fpssim.task import Task


def rollouts(
    task: Task,
    seeds: Iterable[int],
    policy: Player | None = None,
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
    jobs = [partial(play_batch, task, batch, policy, transitions) for batch in batches]
    return [episode for episodes in runner(**ray_options)(jobs, None) for episode in episodes]


def runner(**ray_options: Any) -> Runner:
    """For `fpssim.tournament`: it plays each batch of games as a Ray task."""
    if not ray.is_initialized():
        raise InputError("call ray.init first, to say which cluster to use")
    options = {"num_cpus": 1, "max_retries": 10, **ray_options}
    remote = ray.remote(**options)(_run)
    threads = max(int(options["num_cpus"]), 1)

    def run(jobs: Sequence[Any], progress: Progress | None) -> list[Any]:
        # What several jobs share is sent once.
        parts = {id(part): part for job in jobs for part in job.args}
        # As bytes, because Ray would hand over a policy's arrays read-only.
        sent = {key: ray.put(cloudpickle.dumps(part)) for key, part in parts.items()}
        waiting = started = [
            remote.remote(job.func, threads, *(sent[id(part)] for part in job.args)) for job in jobs
        ]
        while waiting and progress is not None:
            _, waiting = ray.wait(waiting)
            progress("games", 1 - len(waiting) / len(started))
        return list(ray.get(started))

    return run


def _run(function: Callable[..., Any], threads: int, *parts: bytes) -> Any:
    return function(*map(cloudpickle.loads, parts), threads)
