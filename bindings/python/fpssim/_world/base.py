"""What the parts of a World share."""

from typing import TypeVar

from fpssim._core import WorldHandle
from fpssim._record import Record
from fpssim._types import Rows
from fpssim.scenario import Scenario

R = TypeVar("R", bound=Record)


class WorldBase:
    """The library's world, and the scenario that names what is in it."""

    __slots__ = ("__weakref__", "_core", "_scenario")
    _core: WorldHandle
    _scenario: Scenario

    def _wrap_rows(self, cls: type[R], named: tuple[Rows, dict[int, str]]) -> list[R]:
        rows, names = named
        states, objects = self._scenario._event_names, self._scenario.object_names
        return [cls(row, names, states, objects) for row in rows]
