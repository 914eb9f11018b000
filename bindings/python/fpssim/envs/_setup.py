"""What all the environments do with their keywords."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from fpssim._checks import refusal
from fpssim._types import Path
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
