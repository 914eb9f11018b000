"""One agent's Gymnasium spaces."""

from typing import Any

import numpy as np
from gymnasium import spaces

from fpssim.envs._frames import FrameStack
from fpssim.task import Task


def observation_space(task: Task, frame_stack: int = 1) -> spaces.Space[Any]:
    """A Dict of Boxes by sensor, or one Box if the task flattens."""
    frames = FrameStack(task, frame_stack)

    def bound(end: int) -> Any:
        ends = {name: sensor.bounds[end] for name, sensor in task.sensors.items()}
        if not task.flatten:
            return frames.repeated(ends)
        if task._has_camera and len(ends) == 1:
            return frames.repeated(ends.popitem()[1])
        return frames.repeated(np.concatenate([*ends.values()], axis=None, dtype=np.float32))

    low, high = bound(0), bound(1)
    if task.flatten:
        return spaces.Box(low, high, dtype=low.dtype)
    return spaces.Dict({key: spaces.Box(low[key], high[key], dtype=low[key].dtype) for key in low})


def action_space(task: Task) -> spaces.Space[Any]:
    """A Box from -1 to 1, a MultiDiscrete or a Discrete."""
    if task.action_kind == "continuous":
        return spaces.Box(-1, 1, (len(task.action_names),), np.float32)
    if task.action_kind == "multi_discrete":
        return spaces.MultiDiscrete(list(task.action_choices))
    return spaces.Discrete(task.action_choices[0])
