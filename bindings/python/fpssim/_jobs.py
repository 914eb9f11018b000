"""Many games, cut into jobs that run here or on a cluster."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from fpssim._types import Progress
from fpssim.batch import Batch

# It lacks only its last argument: the number of threads that it may use, or None for all.
Job: TypeAlias = "partial[Any]"
# Gives the jobs' results in order.
Runner: TypeAlias = Callable[[Sequence[Job], Progress | None], list[Any]]

GAMES_PER_JOB = 32
# Simulated seconds after which a game is cut off, without a time limit and with one.
_LONGEST_GAME, _LONGEST_TIMED_GAME = 600, 36_000


def local_runner(threads: int | None) -> Runner:
    """One job after another, each on all the threads."""
    return partial(_run_here, threads)


def _run_here(threads: int | None, jobs: Sequence[Job], progress: Progress | None) -> list[Any]:
    results = []
    for job in jobs:
        results.append(job(threads))
        if progress is not None:
            progress("games", len(results) / len(jobs))
    return results


def in_jobs(seeds: Sequence[int]) -> list[Sequence[int]]:
    """The seeds of each job."""
    return [seeds[first : first + GAMES_PER_JOB] for first in range(0, len(seeds), GAMES_PER_JOB)]


def last_tick(batch: Batch) -> int:
    """After which a game that has not ended counts as a draw."""
    world = batch.world(0)
    is_timed = any(world.hud(each.id).time_left is not None for each in world.all_actors[:1])
    return (_LONGEST_TIMED_GAME if is_timed else _LONGEST_GAME) * batch.scenario.tick_rate


def play_to_the_end(batch: Batch) -> Iterator[None]:
    """With no inputs. It pauses after each stretch, while the batch has that one's events."""
    stretch = 5 * batch.scenario.tick_rate
    for _ in range(int(batch.ticks.max()), last_tick(batch), stretch):
        if not (batch.status == "playing").any():
            return
        batch.step(ticks=stretch)
        yield
