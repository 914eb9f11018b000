"""Timing for the benchmarks that run from Python."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import NamedTuple

# Does some work, and returns how many units of it that was.
Work = Callable[[], float]
Clock = Callable[[], float]


class Contest(NamedTuple):
    """Units a second, and the median of the rounds' own ratios."""

    own: float
    peer: float
    ratio: float


def rate(work: Work, seconds: float, clock: Clock = time.perf_counter) -> float:
    """By default by the wall clock, since ViZDoom does its work in a second process."""
    units, start = 0.0, clock()
    while (elapsed := clock() - start) < seconds:
        units += work()
    return units / elapsed


def contest(
    own: Work, peer: Work, rounds: int, seconds: float = 0.3, clock: Clock = time.perf_counter
) -> Contest:
    """Runs the two in turn, after a round to warm up."""
    pairs = [(rate(own, seconds, clock), rate(peer, seconds, clock)) for _ in range(rounds + 1)][1:]
    own_rates, peer_rates = zip(*pairs, strict=True)
    return Contest(median(own_rates), median(peer_rates), median(a / b for a, b in pairs))


@contextlib.contextmanager
def on_one_core() -> Iterator[None]:
    """Processes that start meanwhile inherit it."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
