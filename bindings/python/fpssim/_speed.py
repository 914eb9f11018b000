"""A scenario's speed, measured so that a busy or another machine is not taken for a slowdown."""

import math
import platform
import random
import re
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fpssim import Batch, InputError, Scenario, Task
from fpssim._types import Progress

_SEEDS = 4
_SECONDS_OF_PLAY = 30
_SLICES = 15
# A game that costs more than this is measured on its first slices alone.
_MAX_PASS_SECONDS = 1.0


@dataclass(frozen=True)
class Speed:
    """On one thread. `yardstick_ms` is the time of some fixed work that is none of fpssim's."""

    ticks: int
    ticks_per_second: float
    yardstick_ms: float
    machine: str

    def slowdown_from(self, baseline: "Speed") -> float:
        """As a factor. On the same machine it must show both by the clock and by the yardstick."""
        by_clock = baseline.ticks_per_second / self.ticks_per_second
        by_yardstick = by_clock * baseline.yardstick_ms / self.yardstick_ms
        return min(by_clock, by_yardstick) if self.machine == baseline.machine else by_yardstick


def _machine() -> str:
    info = Path("/proc/cpuinfo")
    text = info.read_text("utf-8", "replace") if info.exists() else ""
    cpu = re.findall(r"^(?:model name|cpu family|model|CPU part)\s*: (.*)", text, re.M)
    return ", ".join([platform.machine(), *dict.fromkeys(cpu or [platform.processor()])])


@cache
def _yardstick_text() -> bytes:
    return bytes(random.Random(0).choices(b"the same work everywhere", k=30_000))


def _yardstick() -> None:
    """Compiled code that branches, and the interpreter's arithmetic."""
    zlib.compress(_yardstick_text())
    sum(math.sqrt(number) for number in range(10_000))


def _time(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return time.thread_time() - start


class Stopwatch:
    """Plays the same games again and again, and keeps the best time of each slice of them.

    Noise only ever adds time, and short slices are likely to have had one quiet try.
    `ticks` is how many an earlier measurement covered, so that this one times the same play.
    With a `task` it takes that task's steps, with its sensors and rewards.
    """

    def __init__(
        self, scenario: Scenario, ticks: int | None = None, task: Task | None = None
    ) -> None:
        self._task = task
        self._ticks = ticks
        self._batch = Batch(scenario, _SEEDS, threads=1, events=False)
        self._ticks_per_slice = _SECONDS_OF_PLAY * scenario.tick_rate // _SLICES
        self._slices: list[float] = []
        self._yardsticks: list[float] = []

    def _play_slice(self) -> None:
        if self._task is None:
            self._batch.step(ticks=self._ticks_per_slice)
            return
        for _ in range(math.ceil(self._ticks_per_slice / self._task.ticks_per_step)):
            self._task.step(self._batch)

    def _has_played_enough(self) -> bool:
        if len(self._slices) == _SLICES or not (self._batch.status == "playing").any():
            return True
        if self._ticks is None:
            return sum(self._slices) >= _MAX_PASS_SECONDS
        return int(self._batch.ticks.sum()) >= self._ticks

    def _first_pass(self, after_slice: Callable[[], object]) -> None:
        while not self._has_played_enough():
            self._slices.append(_time(self._play_slice))
            self._yardsticks.append(_time(_yardstick))
            after_slice()

    def _further_pass(self, after_slice: Callable[[], object]) -> None:
        self._batch.reset(seeds=0)
        for index in range(len(self._slices)):
            self._slices[index] = min(self._slices[index], _time(self._play_slice))
            self._yardsticks[index] = min(self._yardsticks[index], _time(_yardstick))
            after_slice()

    def measure(self, seconds: float, progress: Progress | None = None) -> Speed:
        """Goes on for about that long, and gives the best of all that it has seen."""
        deadline = time.monotonic() + seconds

        def report() -> None:
            if progress is not None:
                progress("measuring", 1 - max(deadline - time.monotonic(), 0) / seconds)

        if not self._slices:
            self._first_pass(report)
        self._further_pass(report)
        while time.monotonic() < deadline:
            self._further_pass(report)
        ticks = int(self._batch.ticks.sum())
        if ticks == 0:
            raise InputError("the game ends before its first tick")
        yardstick = 1000 * sum(self._yardsticks) / len(self._yardsticks)
        return Speed(ticks, ticks / sum(self._slices), yardstick, _machine())
