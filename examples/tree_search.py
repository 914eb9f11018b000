"""Plays TakeCover with no learning: before each move it tries futures from a snapshot.

python examples/tree_search.py
"""

import numpy as np

import fpssim

FUTURES = 48
# Each action of a plan is held for several steps, so that a plan gets somewhere.
PLAN_LENGTH, HOLD = 5, 4


def best_action(
    task: fpssim.Task, world: fpssim.World, futures: fpssim.Batch, draw: np.random.Generator
) -> int:
    """The first action of the branch whose futures turn out best."""
    futures.restore(world.snapshot())
    choices = task.action_choices[0]
    plans = draw.integers(choices, size=(PLAN_LENGTH, FUTURES))
    plans[0] = np.arange(FUTURES) % choices
    values = np.zeros(FUTURES)
    for actions in np.repeat(plans, HOLD, axis=0):
        values += task.step(futures, actions).observations["self"][:, 0, 0]  # its health
    return int(np.argmax([values[plans[0] == first].mean() for first in range(choices)]))


def main() -> None:
    task = fpssim.Task(fpssim.Scenario.load("take_cover_v0"))
    futures = fpssim.Batch(task.scenario, FUTURES, events=False)
    draw = np.random.default_rng(0)
    idle, searching = fpssim.World(task.scenario), fpssim.World(task.scenario)
    while idle.status == "playing":
        task.step(idle, 0)
    while searching.status == "playing":
        task.step(searching, best_action(task, searching, futures, draw))
    print(f"standing still lasts {idle.time:.1f} s, and searching {searching.time:.1f} s")


if __name__ == "__main__":
    main()
