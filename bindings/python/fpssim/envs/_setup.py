"""What all the environments do with their keywords."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fpssim._checks import refusal
from fpssim._types import Floats, Observations, Path
from fpssim.envs._registry import task_ids
from fpssim.errors import InputError
from fpssim.scenario import Scenario
from fpssim.task import Observed, Task

ScenarioSource: TypeAlias = Scenario | Mapping[str, Any] | Path
# Takes a step's observations and reward terms, and gives a further term.
RewardFunction: TypeAlias = Callable[[Observed, Mapping[str, Any]], Any]

CUSTOM_TERM = "custom"


def make_task(
    source: ScenarioSource,
    agents: Sequence[str] | None,
    flatten: bool,
    changes: Mapping[str, Any] | None,
    task_keys: Mapping[str, Any],
) -> Task:
    """The keys go into the scenario itself, so that a replay holds the task that was played."""
    if isinstance(source, Mapping):
        source = Scenario(source)
    if isinstance(source, str):
        source = task_ids().get(source) or task_ids().get(f"fpssim/{source}", source)
    scenario = source if isinstance(source, Scenario) else Scenario.load(source)
    wanted = {**(changes or {}), **{f"task.{key}": value for key, value in task_keys.items()}}
    if wanted:
        scenario = scenario.replace(wanted)
    if not scenario.player_names:
        raise InputError("the scenario has no player for an agent to be")
    return Task(scenario, agents=agents, flatten=flatten)


def make_solo_task(
    source: ScenarioSource,
    agent: str | None,
    flatten: bool,
    changes: Mapping[str, Any] | None,
    task_keys: Mapping[str, Any],
) -> Task:
    """For one agent, by default the first player."""
    task = make_task(source, None if agent is None else [agent], flatten, changes, task_keys)
    return task if len(task.agents) == 1 else task.replace(agents=task.agents[:1])


def varied(task: Task, levels: object, randomize: object) -> Task:
    """The task with other draws at a reset; None keeps them as they are."""
    given = {"levels": levels, "randomize": randomize}
    return task.replace(**{key: value for key, value in given.items() if value is not None})


def overseer_of(task: Task) -> Task:
    """The same agents, with only the flat global state to observe."""
    return task.replace(sensors={"state": {"kind": "global"}}, flatten=True)


def custom_rewards(
    function: RewardFunction,
    task: Task,
    flat: Observations,
    final: Observations | None,
    restarted: NDArray[np.bool_],
    terms: dict[str, Floats],
) -> Floats:
    """Calls the function on what a batch saw before any reset, and adds its result to `terms`."""
    last = flat
    if final is not None and restarted.any():
        last = flat.copy()
        last[restarted] = final[restarted]
    custom: Floats = np.zeros(flat.shape[:-1]) + function(task._shaped(last), terms)
    if final is None:
        custom[restarted] = 0
    terms[CUSTOM_TERM] = custom
    return custom


def render_metadata(task: Task) -> dict[str, Any]:
    """A fresh dict, so that no two environments share one."""
    fps = task.scenario.tick_rate / task.ticks_per_step
    return {"render_modes": ["rgb_array"], "render_fps": fps}


def random_seed() -> int:
    """For an environment that is never given one."""
    return secrets.randbits(63)


def read_options(options: Mapping[str, Any] | None, *known: str) -> list[Any]:
    """The value of each of a reset's options, or None. Unknown ones are for wrappers."""
    if options is not None and not isinstance(options, Mapping):
        raise refusal("options", "a dict", options)
    return [(options or {}).get(name) for name in known]


def check_render_mode(mode: str | None) -> str | None:
    """The mode, if it is one that the environments have."""
    if mode not in (None, "rgb_array"):
        raise refusal("render_mode", '"rgb_array" or None', mode)
    return mode
