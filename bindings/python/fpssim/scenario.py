"""Compiled scenarios."""

import contextlib
import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, SupportsIndex, TypeVar

from fpssim._checks import argument_error, describe, to_whole
from fpssim._core import BatchHandle, ScenarioHandle, TaskHandle
from fpssim._immutable import Immutable
from fpssim._json import to_json
from fpssim._level_match import DEFAULT_BOTS, is_level_file, level_keys, match_definition
from fpssim._types import Path, Progress, Rows
from fpssim.enums import ACTOR_SCOPE, TEAM_SCOPE, WORLD_SCOPE
from fpssim.errors import ScenarioError
from fpssim.events import EventNames
from fpssim.level import Level
from fpssim.library import task_ids

T = TypeVar("T")


class Scenario(Immutable):
    """A compiled scenario: immutable, and shared by any number of worlds and threads.

    `definition` has the shape of a scenario file. Tuples and NumPy arrays serve as lists, and
    Paths as strings. Level files are looked for in `folder`, by default the current one.
    While it compiles, `progress` is called now and then with a stage's name and a fraction.
    """

    def __init__(
        self,
        definition: Mapping[str, Any],
        *,
        folder: Path | None = None,
        progress: Progress | None = None,
    ) -> None:
        if not isinstance(definition, Mapping):
            raise ScenarioError(
                f"a scenario must be a dict, not {describe(definition)}; "
                "Scenario.load takes a bundled name or a path"
            )
        self._core = ScenarioHandle.from_bytes(
            to_json(definition, ScenarioError).encode(), folder, progress
        )

    @classmethod
    def _wrap(cls, core: ScenarioHandle) -> "Scenario":
        scenario = cls.__new__(cls)
        scenario._core = core
        return scenario

    @classmethod
    def load(cls, source: Path, *, progress: Progress | None = None) -> "Scenario":
        """Loads a bundled name, a scenario file, a compiled .fpsm, or a level as `from_level`."""
        if is_level_file(source):
            return cls.from_level(source, progress=progress)
        return cls._wrap(ScenarioHandle.load(source, progress))

    @classmethod
    def from_level(
        cls,
        path: Path,
        *,
        bots: int = DEFAULT_BOTS,
        map: str | None = None,
        up: str | None = None,
        scale: float | None = None,
        progress: Progress | None = None,
    ) -> "Scenario":
        """A five-minute deathmatch in an .obj, .gltf, .glb, .bsp, .pk3 or .map file.

        The bots are players, so an Input takes one over. They start at the level's spawn points,
        or at random if it has none. `map`, `up` and `scale` are the level's keys.
        """
        if not isinstance(path, str | os.PathLike):
            raise ScenarioError(f"path must be a string or a Path, not {describe(path)}")
        if isinstance(bots, bool) or not isinstance(bots, SupportsIndex) or bots < 1:
            raise ScenarioError(f"bots must be a whole number of at least 1, not {describe(bots)}")
        folder, level = level_keys(path, map=map, up=up, scale=scale)
        # Without a navmesh this costs little, and tells where the bots can start.
        bare = cls({"level": level | {"navmesh": False}, "actors": []}, folder=folder)
        definition = match_definition(level, bots, "spawn" if bare.level.spawns else "random")
        try:
            return cls(definition, folder=folder, progress=progress)
        except ScenarioError as error:
            advice = "check its `up` and `scale`"
            raise ScenarioError(f"{os.fsdecode(path)}: {error}; {advice}") from None

    @classmethod
    def from_bytes(
        cls, data: bytes, *, folder: Path | None = None, progress: Progress | None = None
    ) -> "Scenario":
        """Loads the content of a scenario file or of a compiled .fpsm."""
        return cls._wrap(ScenarioHandle.from_bytes(data, folder, progress))

    def save(self, path: Path) -> None:
        """Writes the compiled form, a .fpsm, which gives the same bits on every machine."""
        self._core.save(path)

    def to_bytes(self) -> bytes:
        """What `save` writes."""
        return self._core.to_bytes()

    def to_dict(self) -> dict[str, Any]:
        """The scenario in the shape of a scenario file."""
        definition: dict[str, Any] = json.loads(self._core.to_json())
        return definition

    def replace(
        self, changes: Mapping[str, Any], *, progress: Progress | None = None
    ) -> "Scenario":
        """A new scenario with values changed by path: {"archetypes.robot.weapon.damage": 2}.

        It reuses the baked level where it can.
        """
        if not isinstance(changes, Mapping):
            raise ScenarioError(f"changes must be a dict, not {describe(changes)}")
        return self._wrap(self._core.replace(to_json(changes, ScenarioError), progress))

    @property
    def name(self) -> str:
        """The `name` that the scenario gives itself."""
        return self._core.name()

    @property
    def description(self) -> str:
        """The `description` that the scenario gives itself."""
        return self._core.description()

    @property
    def hash(self) -> int:
        """64 bits that identify the compiled content."""
        return self._core.info("hash")

    @property
    def tick_rate(self) -> int:
        """Ticks in a second."""
        return self._core.info("tick_rate")

    @property
    def players(self) -> int:
        """How many players a world has room for: the columns of a batch's inputs."""
        return self._core.info("players")

    @property
    def actor_slots(self) -> int:
        """How many actors a world has room for: the columns of `Batch.actors`."""
        return self._core.info("actor_slots")

    @property
    def state_bytes(self) -> int:
        """The size of one world's state."""
        return self._core.info("state_bytes")

    @property
    def actor_names(self) -> tuple[str, ...]:
        """The listed actors, in order: the first has id 1."""
        return self._core.actor_names()

    @cached_property
    def player_names(self) -> tuple[str, ...]:
        """The listed actors that are players, in the order of a batch's inputs."""
        players = BatchHandle.create(self._core, 1, 0, 1, False).actors()[0]["player"]
        return tuple(
            name for name, player in zip(self.actor_names, players, strict=False) if player >= 0
        )

    @cached_property
    def state_names(self) -> tuple[str | None, ...]:
        """Brain states by the numbers that arrays hold; number 0 is None.

        The scenario's signals, reward terms and triggers, and the causes of errors, are here too.
        """
        return (None, *self._core.state_names())

    def state_name(self, number: int) -> str | None:
        """As `state_names`, but also for a host's own signals. An unknown number gives None."""
        return self._core.state_name(number)

    @cached_property
    def weapon_names(self) -> tuple[str, ...]:
        """Those of the built-in weapons and of its own, sorted."""
        return tuple(sorted(self._core.weapon_names()))

    @cached_property
    def _event_names(self) -> EventNames:
        return EventNames(self._core.state_name)

    @cached_property
    def _variable_names(self) -> dict[int, tuple[str, ...]]:
        scopes = (WORLD_SCOPE, TEAM_SCOPE, ACTOR_SCOPE)
        return {scope: self._core.variable_names(scope) for scope in scopes}

    def _variables(self, scope: int, values: Iterable[T]) -> dict[str, T]:
        return dict(zip(self._variable_names[scope], values, strict=True))

    @cached_property
    def object_names(self) -> tuple[str | None, ...]:
        """Props, platforms, zones, pickups, spawners and flags by their ids; id 0 is None."""
        return (None, *self._core.object_names())

    def object_triangles(self, name: str) -> Rows:
        """A platform's shape, relative to its position, in the form of `Level.triangles`."""
        if name is None or name not in self.object_names:
            raise argument_error("name", "that of an object", name)
        return self._core.object_triangles(self.object_names.index(name))

    @property
    def notes(self) -> tuple[str, ...]:
        """Compromises made in compiling, such as a cropped navmesh, and likely mistakes."""
        return self._core.notes()

    @property
    def levels(self) -> list[Level]:
        """Every level; or if they are endless, the first."""
        return [Level(self, index) for index in range(self._core.info("levels"))]

    def level_at(self, index: int) -> Level:
        """The level that has this number, even among endless ones."""
        self._core.level_info(index := to_whole(index, "index", 0, (1 << 31) - 1))
        return Level(self, index)

    @property
    def level(self) -> Level:
        """The first level."""
        return Level(self, 0)

    def __eq__(self, other: object) -> bool:
        return self.hash == other.hash if isinstance(other, Scenario) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.hash)

    def _load_looks(self) -> None:
        """Reads its level files' textures, which are stored with it from then on."""
        TaskHandle.create(self._core, '{"sensors": {"view": {"kind": "camera"}}}')

    def __reduce__(self) -> tuple[Any, ...]:
        # The copy has to draw the same pictures, unless this one can draw none.
        with contextlib.suppress(ScenarioError):
            self._load_looks()
        return Scenario.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}, {len(self.actor_names)} actors, hash {self.hash:016x}>"


def to_scenario(source: Scenario | Mapping[str, Any] | Path) -> Scenario:
    """From what `Scenario` or `Scenario.load` takes, or from a task's id such as "Duel-v0"."""
    if isinstance(source, Mapping):
        return Scenario(source)
    if isinstance(source, str):
        source = task_ids().get(source) or task_ids().get(f"fpssim/{source}", source)
    return source if isinstance(source, Scenario) else Scenario.load(source)
