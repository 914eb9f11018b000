"""`frame_stack` and `observation_delay`: an agent's earlier observations."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fpssim._checks import argument_error, to_whole
from fpssim.task import Observed, Task

Array = NDArray[Any]
_MOST_FRAMES = 64
# NumPy copies a short last axis much faster one index at a time.
_SHORT_AXIS = 8


class FrameStack:
    """Joins frames, oldest first, along the axis that a sensor's fields name.

    The newest `delay` are kept, but not yet shown.
    An episode begins with copies of its first frame. Arrays may begin with axes of worlds and
    agents, and masks are by world. What it returns is the caller's to change.
    """

    def __init__(self, task: Task, count: int, delay: int = 0) -> None:
        if not isinstance(count, int | np.integer) or not 1 <= count <= _MOST_FRAMES:
            raise argument_error("frame_stack", f"a whole number from 1 to {_MOST_FRAMES}", count)
        self.count = int(count)
        self.delay = to_whole(delay, "observation_delay", 0, _MOST_FRAMES)
        self.depth = self.count + self.delay
        self._axes = {
            name: -3 if sensor.kind in ("rays", "image") else -1
            for name, sensor in task.sensors.items()
        }
        self._kept: Observed = None

    def repeated(self, frame: Observed, count: int | None = None) -> Observed:
        """A stack that has only that frame."""
        times = count or self.count
        return self._each(
            lambda axis, new: np.ascontiguousarray(np.concatenate([new] * times, axis)), frame
        )

    def reset(self, frame: Observed, mask: NDArray[np.bool_] | None = None) -> Observed:
        """Begins again in the worlds of `mask`, by default all. The rest stay as they were."""
        if self.depth == 1:
            return frame
        if mask is None or self._kept is None:
            self._kept = self.repeated(frame, self.depth)
        elif mask.any():
            first = self.repeated(self._each(lambda _, new: new[mask], frame), self.depth)
            self._each(lambda _, kept, new: kept.__setitem__(mask, new), self._kept, first)
        return self._each(self._shown, self._kept)

    def peek(self, frame: Observed, mask: NDArray[np.bool_]) -> Observed:
        """What `push` would give the worlds of `mask`, whose frames these are."""
        if self.depth == 1 or self._kept is None:
            return self.repeated(frame)
        pushed = self._each(lambda axis, kept, new: _push(axis, kept[mask], new), self._kept, frame)
        return self._each(self._shown, pushed)

    def final(self, frame: Observed, mask: NDArray[np.bool_]) -> Observed:
        """As `peek`, but it takes and gives every world, with zeros for those outside `mask`."""

        def spread(_: int, rows: Array) -> Array:
            every = np.zeros((len(mask), *rows.shape[1:]), rows.dtype)
            every[mask] = rows
            return every

        return self._each(spread, self.peek(self._each(lambda _, new: new[mask], frame), mask))

    def push(self, frame: Observed, restarted: NDArray[np.bool_] | None = None) -> Observed:
        """Adds a step's frame. The worlds of `restarted` begin again with it."""
        if self.depth == 1 or self._kept is None:
            return self.reset(frame)
        self._each(_push, self._kept, frame)
        return self.reset(frame, np.zeros(0, np.bool_) if restarted is None else restarted)

    def _shown(self, axis: int, stack: Array) -> Array:
        end = stack.shape[axis] // self.depth * self.count
        return np.split(stack, [end], axis)[0].copy()

    def _each(self, work: Callable[..., Any], *observed: Observed) -> Observed:
        if not isinstance(observed[0], dict):
            return work(-1, *observed)
        return {
            name: work(axis, *(each[name] for each in observed))
            for name, axis in self._axes.items()
        }


def _push(axis: int, stack: Array, frame: Array) -> Array:
    """In place. All of the memory moves along by one frame, and the new one fills the gaps."""
    depth = frame.shape[axis]
    step = int(np.prod(frame.shape[axis:]))
    numbers = stack.reshape(-1)
    numbers[:-step] = numbers[step:]
    if axis == -1 and depth <= _SHORT_AXIS:
        for index in range(-depth, 0):
            stack[..., index] = frame[..., index]
    else:
        np.moveaxis(stack, axis, 0)[-depth:] = np.moveaxis(frame, axis, 0)
    return stack
