"""How a batch of DefendTheCenter scales, and each task's rate. All are stepped from Python."""

import ctypes
from collections.abc import Mapping
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from rates import Contest, Work, contest, on_one_core, rate

import fpssim

SOURCE = "defend_the_center_v0"
WORLDS = 1024
TICKS = 60


def from_python(worlds: int, threads: int = 1) -> Work:
    batch = fpssim.Batch(fpssim.Scenario.load(SOURCE), worlds, threads=threads)
    inputs = batch.make_inputs()
    inputs["turn_left"] = 2

    def work() -> int:
        batch.reset(seeds=0)
        for _ in range(TICKS):
            batch.step(inputs)
        return worlds * TICKS

    return work


def from_c(build: Path) -> Work:
    library = ctypes.CDLL(str(build / "libbatch_loop.so"))
    library.batch_loop_create.restype = ctypes.c_void_p
    batch = ctypes.c_void_p(library.batch_loop_create(SOURCE.encode(), WORLDS))

    def work() -> int:
        library.batch_loop(batch, TICKS)
        return WORLDS * TICKS

    return work


def measure(build: Path, rounds: int) -> dict[str, Contest]:
    """In ticks a second."""
    threads = contest(from_python(WORLDS, 2), from_python(WORLDS), rounds)
    with on_one_core():
        return {
            "threads": threads,
            "python": contest(from_python(WORLDS), from_c(build), rounds),
            "worlds": contest(from_python(10_000), from_python(1000), rounds),
        }


def random_actions(task: fpssim.Task, draw: np.random.Generator, shape: tuple[int, ...]) -> Any:
    if task.action_kind == "continuous":
        return draw.uniform(-1, 1, (*shape, len(task.action_names))).astype(np.float32)
    return draw.integers(task.action_choices, size=(*shape, len(task.action_choices)))


def task_steps(scenario: fpssim.Scenario, agents: int | None = None) -> Work:
    """The first players, by default all, take random actions and observe on each step."""
    task = fpssim.Task(scenario, agents=scenario.player_names[:agents], flatten=True)
    draw = np.random.default_rng(0)
    batch = fpssim.Batch(scenario, 256 // scenario.players, threads=1, events=False)
    shape = (50, batch.worlds, len(task.agents))
    actions = random_actions(task, draw, shape)

    def work() -> int:
        for action in actions:
            task.step(batch, action, autoreset="same_step")
        return len(actions) * batch.worlds

    return work


def task_rate(scenario: fpssim.Scenario, rounds: int) -> dict[str, float]:
    task, work = fpssim.Task(scenario), task_steps(scenario)
    with on_one_core():
        steps = median([rate(work, 0.1) for _ in range(rounds + 1)][1:])
    return {
        "steps": steps,
        "agent_steps": steps * len(task.agents),
        "ticks_per_step": task.ticks_per_step,
        "state_bytes": scenario.state_bytes,
    }


def deathmatch_on(level: Mapping[str, Any]) -> fpssim.Scenario:
    """TeamDeathmatch, with its players starting anywhere on that level's navmesh."""
    definition = fpssim.Scenario.load("team_deathmatch_v0").to_dict()
    actors = [actor | {"position": "random"} for actor in definition["actors"]]
    kept = {key: value for key, value in definition.items() if key != "pickups"}
    return fpssim.Scenario(kept | {"level": level, "actors": actors})
