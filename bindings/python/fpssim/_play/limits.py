"""What an agent can do in a scenario's task. limits.js holds a person to it."""

from collections.abc import Iterator, Mapping
from typing import Any

from fpssim.library import parameters
from fpssim.scenario import Scenario
from fpssim.task import Task

_OPPOSITES = {
    "backward": "forward",
    "left": "right",
    "down": "up",
    "turn_right": "turn_left",
    "look_down": "look_up",
}


def _task_keys(scenario: Scenario) -> dict[str, Any]:
    return scenario.to_dict().get("task") or {}


def has_own_actions(scenario: Scenario) -> bool:
    return _task_keys(scenario).get("actions") is not None


def _values_in(choice: str | Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    """The controls that one discrete action works."""
    if not isinstance(choice, str):
        yield from ((key, float(value or 0)) for key, value in choice.items() if key != "name")
        return
    for word in choice.replace(" ", "").lower().split("+"):
        if word in _OPPOSITES:
            yield _OPPOSITES[word], -1
        elif word.startswith("weapon_"):
            yield "weapon_slot", int(word.removeprefix("weapon_"))
        elif word != "none":
            yield word, 1


def limits_of(scenario: Scenario) -> dict[str, Any]:
    """`values` has those that each control can take, or None for any. A full turn is 1."""
    task = Task(scenario)
    actions = _task_keys(scenario).get("actions")
    keys: dict[str, Any] = actions if isinstance(actions, dict) else {"choices": actions}
    values: dict[str, Any] = {}
    if task.action_kind == "discrete":
        for choice in keys["choices"]:
            for control, value in _values_in(choice):
                values.setdefault(control, []).append(value)
    else:
        values = dict.fromkeys(task.action_names)
    usual_speed = next(each["default"] for each in parameters() if each["name"] == "turn_speed")
    return {
        "values": values,
        "turn_per_tick": (keys.get("turn_speed") or usual_speed) / scenario.tick_rate,
        "ticks": task.max_steps and task.max_steps * task.ticks_per_step,
    }
