"""The levels of a compiled scenario."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from fpssim._core import ScenarioHandle
from fpssim._record import Field, Record, optional_int, vector
from fpssim._types import Floats, Rows


class _Scenario(Protocol):
    """What a Level reads of its Scenario."""

    _core: ScenarioHandle


class SpawnPoint(Record):
    """A place for `"position": "spawn"`. `team` is None if any team may use it."""

    __slots__ = ()
    _repr_fields = ("position", "yaw", "team")

    position = Field(vector)
    yaw = Field(float)
    team = Field(optional_int)


@dataclass(frozen=True, repr=False)
class Level:
    """One level. `index` is its number in the scenario."""

    _scenario: _Scenario
    index: int

    @property
    def _info(self) -> np.void:
        info: np.void = self._scenario._core.level_info(self.index)[0]
        return info

    @property
    def triangle_count(self) -> int:
        """How many triangles were given, those of no area included."""
        return int(self._info["triangle_count"])

    @property
    def navmesh_polygons(self) -> int:
        """The size of the first actor's navmesh."""
        return int(self._info["navmesh_polygons"])

    @property
    def bounds(self) -> Floats:
        """The lowest and the highest corner, with shape (2, 3)."""
        return vector([self._info["min"], self._info["max"]])

    @property
    def triangles(self) -> Rows:
        """The fixed triangles that have an area: `corners` (3, 3), `layers` and `clip`."""
        return self._scenario._core.level_triangles(self.index)

    @property
    def spawns(self) -> list[SpawnPoint]:
        """Its spawn points."""
        return [SpawnPoint(row, {}) for row in self._scenario._core.level_spawns(self.index)]

    @property
    def left_out(self) -> tuple[str, ...]:
        """What its file holds that was not imported."""
        return self._scenario._core.level_left_out(self.index)

    def __repr__(self) -> str:
        return f"<Level {self.index}, {self.triangle_count} triangles>"
