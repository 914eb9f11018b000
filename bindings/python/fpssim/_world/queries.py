"""Rays, sweeps, overlaps and routes in a World."""

import math
from collections.abc import Sequence

from fpssim._seeds import fold_seed
from fpssim._shapes import shape_fields
from fpssim._types import Floats, NameOrId, Vector
from fpssim._world.base import WorldBase
from fpssim.enums import LEG_KIND_BY_NUMBER
from fpssim.readings import Hit, Overlap, Route

_ALL_LAYERS = 0xFFFF_FFFF


class WorldQueries(WorldBase):
    """These change nothing."""

    __slots__ = ()

    def raycast(
        self,
        origin: Vector,
        direction: Vector,
        max_distance: float = math.inf,
        *,
        mask: int = _ALL_LAYERS,
        ignore: NameOrId | None = None,
    ) -> Hit | None:
        """The first thing along the ray on the layers of `mask`, other than the actor `ignore`.

        A ray that starts on a surface or inside an actor's hit shape hits it at distance 0, so
        one from an actor's eye needs to ignore that actor.
        """
        found = self._core.raycast(origin, direction, max_distance, mask, ignore)
        return None if found is None else self._wrap_rows(Hit, found)[0]

    def sweep(
        self,
        position: Vector,
        direction: Vector,
        max_distance: float = math.inf,
        *,
        radius: float = 0.3,
        height: float = 1.75,
        mask: int = _ALL_LAYERS,
        ignore: NameOrId | None = None,
    ) -> Hit | None:
        """As `raycast`, for an upright capsule with its feet at `position`.

        It meets solid actors' bodies. The hit's `distance` is how far the capsule gets.
        """
        found = self._core.sweep(position, radius, height, direction, max_distance, mask, ignore)
        return None if found is None else self._wrap_rows(Hit, found)[0]

    def overlap(
        self,
        *,
        sphere: tuple[Vector, float] | None = None,
        box: tuple[Vector, Vector] | tuple[Vector, Vector, float] | None = None,
        capsule: tuple[Vector, float, float] | None = None,
        cylinder: tuple[Vector, float, float] | None = None,
        hull: Sequence[Vector] | Floats | None = None,
        mask: int = _ALL_LAYERS,
    ) -> list[Overlap]:
        """What one shape touches: the level, actors' bodies, props, platforms and zones.

        Give sphere=(center, radius), box=(min, max) or (min, max, yaw), an upright capsule or
        cylinder as (feet, radius, height), or the points of a convex hull.
        """
        shape = shape_fields(sphere=sphere, box=box, capsule=capsule, cylinder=cylinder, hull=hull)
        return self._wrap_rows(Overlap, self._core.overlap(*shape, mask))

    def find_route(self, start: Vector, goal: Vector, *, actor: NameOrId | None = None) -> Route:
        """A route on the navmesh for a body of `actor`'s size, by default the first actor's."""
        points, complete, kinds = self._core.find_route(start, goal, actor)
        return Route(points, complete, tuple(LEG_KIND_BY_NUMBER[kind] for kind in kinds))

    def nearest_point(self, point: Vector, *, actor: NameOrId | None = None) -> Floats | None:
        """The nearest place on `actor`'s navmesh, on the floor; None if the navmesh is empty."""
        return self._core.nearest_point(point, actor)

    def random_point(
        self, seed: int, *, around: Vector | None = None, actor: NameOrId | None = None
    ) -> Floats | None:
        """A place on `actor`'s navmesh, drawn evenly by `seed`. The world does not change.

        It can be reached from `around`, with a way back; by default it is where a random position
        could be. None if the navmesh is empty or `around` is nowhere near it.
        """
        return self._core.random_point(fold_seed(seed), around, actor)
