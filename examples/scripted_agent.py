"""Scripted experts for some tasks, scored against a random policy.

python examples/scripted_agent.py

Each takes what the task's sensors give, for any number of worlds at once.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fpssim

Seen = dict[str, NDArray[np.float32]]
Actions = NDArray[Any]

TEST_SEEDS = range(10**9, 10**9 + 512)


def basic(seen: Seen) -> Actions:
    """Steps toward the rays that show the target, and fires once the middle ones do."""
    none, left, right, fire = range(4)
    on_target = seen["rays"][..., 1, 0, :]
    middle = on_target.shape[-1] // 2
    is_in_line = on_target[..., middle - 1 : middle + 1].all(axis=-1)
    is_ready = seen["self"][..., 0] > 0
    is_left = on_target[..., :middle].sum(axis=-1) > on_target[..., middle:].sum(axis=-1)
    return np.select([is_in_line & is_ready, is_in_line, is_left], [fire, none, left], right)


def defend_the_center(seen: Seen) -> Actions:
    """Turns to the enemy that is nearest, counting the turn, and fires only when it will hit."""
    none, turn_left, turn_right, fire = range(4)
    present, distance, bearing, forward, right = np.moveaxis(seen["actors"], -1, 0)
    is_in_line = (present > 0) & (forward > 0) & (np.abs(right) * 12 < 0.48)
    urgency = np.where(present > 0, distance + np.abs(bearing), np.inf)
    way = np.take_along_axis(bearing, urgency.argmin(axis=-1)[..., None], axis=-1)[..., 0]
    is_ready = seen["self"][..., 2] > 0
    lined_up = is_in_line.any(axis=-1)
    return np.select([lined_up & is_ready, lined_up, way > 0], [fire, none, turn_left], turn_right)


def health_gathering(seen: Seen) -> Actions:
    """Walks to the nearest kit in view, and turns on the spot while there is none."""
    forward, veer_left, veer_right, turn_left, turn_right = range(5)
    present, _, bearing = np.moveaxis(seen["pickups"][..., 0, :], -1, 0)
    degrees = bearing * 180
    return np.select(
        [(present == 0) | (degrees > 40), degrees < -40, degrees > 7, degrees < -7],
        [turn_left, turn_right, veer_left, veer_right],
        forward,
    )


def predict_position(seen: Seen, lead: float = 1) -> Actions:
    """Aims at where the rocket will meet the runner, and fires once that is up to speed."""
    none, turn_left, turn_right, fire = range(4)
    _, distance, _, forward, right, _, pace = np.moveaxis(seen["actors"][..., 0, :], -1, 0)
    # The sensor's `max_speed` is 5 m/s, and the rocket flies at 12.
    miss = np.degrees(np.arctan2(right + lead * pace * distance * 5 / 12, forward))
    is_in_line = (np.abs(miss) < 2) & (np.abs(pace) > 0.35)
    return np.select([is_in_line, miss > 2, miss < -2], [fire, turn_right, turn_left], none)


EXPERTS: dict[str, Callable[[Seen], Actions]] = {
    "basic_v0": basic,
    "defend_the_center_v0": defend_the_center,
    "health_gathering_v0": health_gathering,
}


def score(task: fpssim.Task, policy: Callable[[Any], Any]) -> float:
    """The mean return on the test seeds."""
    return float(np.mean([each.returns for each in fpssim.rollouts(task, TEST_SEEDS, policy)]))


def baselines(name: str) -> tuple[float, float]:
    """The scores of the random policy and of the expert."""
    task = fpssim.Task(fpssim.Scenario.load(name))
    draw, choices = np.random.default_rng(0), task.action_choices[0]
    at_random = score(task, lambda seen: draw.integers(choices, size=len(seen["self"])))
    return at_random, score(task, EXPERTS[name])


if __name__ == "__main__":
    for name in EXPERTS:
        print("{}: random {:.2f}, scripted {:.2f}".format(name, *baselines(name)))
