"""What the `actor` and `field` of an expectation name."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fpssim import Actor, Animation, InputError, Object, Scenario, World
from fpssim._text import suggestion
from fpssim._triggers import names_given_to

Reader = Callable[[World], Any]

_AXES = {"x": 0, "y": 1, "z": 2}
_WORLD_FIELDS: dict[str, Reader] = {
    "tick": lambda world: world.tick,
    "time": lambda world: world.time,
    "level": lambda world: world.level,
    "round": lambda world: world.round,
    "status": lambda world: world.status,
    "end_reason": lambda world: world.end_reason,
    "winner": lambda world: world.winner,
    "hash": lambda world: f"{world.hash():016x}",
    "scores": lambda world: {str(team).lower(): score for team, score in world.scores.items()},
    "actors": lambda world: len(world.actors),
    "projectiles": lambda world: len(world.projectiles),
    "props": lambda world: len(world.props),
    "pickups": lambda world: len(world.pickups),
}


class Absent:
    """The value of a field whose owner is not in the world."""

    def __repr__(self) -> str:
        return "not there"


def names_in(scenario: Scenario) -> list[str]:
    """Those of its listed actors and its objects, and those that a `spawn` statement quotes."""
    quoted = names_given_to(("spawn",), scenario)
    return [*scenario.actor_names, *(name for name in scenario.object_names if name), *quoted]


def _attributes(kind: type) -> list[str]:
    return [name for name in dir(kind) if not name.startswith("_")]


def _part_of(value: Any, step: str) -> Any:
    """Raises ValueError for a step that this kind of value never has."""
    if value is None or isinstance(value, Absent):
        return value
    if isinstance(value, dict):
        return value.get(step, Absent())
    if isinstance(value, np.ndarray) and (step in _AXES or step.isdecimal()):
        index = _AXES[step] if step in _AXES else int(step)
        return value[index] if index < len(value) else Absent()
    if isinstance(value, np.ndarray) and step == "length":
        return np.linalg.norm(value) if value.ndim == 1 else len(value)
    known = _attributes(type(value)) if isinstance(value, Actor | Animation | Object) else []
    if step in known:
        return getattr(value, step)
    known = [*_AXES, "length"] if isinstance(value, np.ndarray) else known
    raise ValueError(
        f'there is no "{step}"' + (f"; {suggestion(step, known)}" if known else " in it")
    )


def _owner_reader(scenario: Scenario, name: str) -> Reader:
    if name in scenario.object_names:
        return lambda world: world.objects.get(name, Absent())
    if name not in names_in(scenario) and "#" not in name:
        raise ValueError(f'nobody is called "{name}"; {suggestion(name, names_in(scenario))}')

    def read(world: World) -> Actor | Absent:
        try:
            return world.actor(name)
        except InputError:
            return Absent()

    return read


def field_reader(scenario: Scenario, owner: str | None, path: str) -> Reader:
    """Its values are plain Python ones. Raises ValueError for an unknown owner or field."""
    steps = path.lower().replace("[", ".").replace("]", "").split(".")
    if owner is not None:
        first = _owner_reader(scenario, owner)
    elif steps[0] in _WORLD_FIELDS:
        first = _WORLD_FIELDS[steps[0]]
        steps = [".".join(steps[1:])] if steps[1:] else []
    else:
        advice = suggestion(steps[0], _WORLD_FIELDS)
        raise ValueError(f'with no "actor", there is no field "{steps[0]}"; {advice}')

    def read(world: World) -> Any:
        value = first(world)
        for step in steps:
            value = _part_of(value, step)
        return value.tolist() if isinstance(value, np.ndarray | np.generic) else value

    return read
