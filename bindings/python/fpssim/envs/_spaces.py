"""One agent's Gymnasium spaces."""

from typing import Any

import numpy as np
from gymnasium import spaces

from fpssim.task import Task


def observation_space(task: Task) -> spaces.Space[Any]:
    """A Dict of Boxes by sensor, or one Box if the task flattens."""
    bounds = {name: sensor.bounds for name, sensor in task.sensors.items()}
    if not task.flatten:
        return spaces.Dict({name: spaces.Box(low, high) for name, (low, high) in bounds.items()})
    low, high = (np.concatenate(ends, axis=None) for ends in zip(*bounds.values(), strict=True))
    return spaces.Box(low, high)


def action_space(task: Task) -> spaces.Space[Any]:
    """A Box from -1 to 1, a MultiDiscrete or a Discrete."""
    if task.action_kind == "continuous":
        return spaces.Box(-1, 1, (len(task.action_names),), np.float32)
    if task.action_kind == "multi_discrete":
        return spaces.MultiDiscrete(list(task.action_choices))
    return spaces.Discrete(task.action_choices[0])
