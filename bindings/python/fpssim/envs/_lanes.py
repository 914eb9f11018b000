"""A VectorEnv's lanes, as though each were an Env with attributes and methods of its own."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from fpssim.batch import Batch
from fpssim.errors import InputError

_SINGLE = {"observation_space": "single_observation_space", "action_space": "single_action_space"}


class _VectorEnv(Protocol):
    batch: Batch
    num_envs: int

    def render(self) -> Sequence[Any] | None: ...


class LaneAttributes:
    """Keeps what users add to lanes. The lanes share whatever the VectorEnv itself has."""

    def __init__(self) -> None:
        self._added: dict[str, dict[int, Any]] = {}

    def get(self, envs: _VectorEnv, lanes: Sequence[int], name: str) -> list[Any]:
        """The attribute of each of the lanes."""
        if name == "world":
            return [envs.batch.world(lane) for lane in lanes]
        added = self._added.get(name, {})
        shared = _SINGLE.get(name, name)
        return [added[lane] if lane in added else getattr(envs, shared) for lane in lanes]

    def set(self, envs: _VectorEnv, name: str, values: Mapping[int, Any]) -> None:
        """Takes the values by lane."""
        if name == "world":
            raise InputError("a lane's world cannot be set; use batch.restore")
        if not hasattr(envs, name):
            self._added.setdefault(name, {}).update(values)
            return
        _require_all(envs, list(values), name)
        if any(value is not values[0] and value != values[0] for value in values.values()):
            raise InputError(f"the lanes share {name!r}, so it takes one value for all")
        setattr(envs, _SINGLE.get(name, name), values[0])

    def call(
        self,
        envs: _VectorEnv,
        lanes: Sequence[int],
        name: str,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
    ) -> list[Any]:
        """What the method gives for each of the lanes, or the attribute if it is no method."""
        if name in ("reset", "step"):
            raise InputError(f"call {name} on the environment itself, for all of its lanes")
        if name == "render":
            pictures = envs.render()
            return [pictures[lane] if pictures else None for lane in lanes]
        if name not in self._added and callable(method := getattr(envs, name, None)):
            _require_all(envs, lanes, name)
            return [method(*args, **kwargs)] * len(lanes)
        found = self.get(envs, lanes, name)
        return [value(*args, **kwargs) if callable(value) else value for value in found]


def _require_all(envs: _VectorEnv, lanes: Sequence[int], name: str) -> None:
    if sorted(lanes) != list(range(envs.num_envs)):
        raise InputError(f"the lanes share {name!r}, so it cannot be used for only some of them")
