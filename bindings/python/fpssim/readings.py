"""What a World's lists and queries return, apart from actors and events."""

from dataclasses import dataclass
from typing import ClassVar

from fpssim._record import (
    Field,
    Record,
    actor_name,
    object_name,
    optional_float,
    optional_id,
    optional_int,
    vector,
)
from fpssim._types import Floats
from fpssim.enums import EFFECT_KIND_BY_NUMBER, LegKind


class _WithActor(Record):
    __slots__ = ()

    actor_id = Field(optional_id, "actor")

    @property
    def actor(self) -> str | None:
        """The name that goes with `actor_id`."""
        return actor_name(self, "actor")


class Overlap(_WithActor):
    """An `actor` or an `object` that was touched; the level if both are None."""

    __slots__ = ()
    _repr_fields: ClassVar[tuple[str, ...]] = ("actor", "object")

    @property
    def object(self) -> str | None:
        """The name of the prop, platform or zone."""
        return object_name(self)


class Projectile(_WithActor):
    """A shot in flight, which `actor` fired."""

    __slots__ = ()
    _repr_fields = ("actor", "position", "velocity", "time_left")

    position = Field(vector)
    velocity = Field(vector)
    damage = Field(float)
    time_left = Field(float)


class Effect(_WithActor):
    """A muzzle flash, or the mark of a hit, from a shot by `actor`. It never influences play."""

    __slots__ = ()
    _repr_fields = ("kind", "actor", "position", "time_left")

    kind = Field(EFFECT_KIND_BY_NUMBER.__getitem__)
    position = Field(vector)
    normal = Field(vector)
    time_left = Field(float)


class Hit(Overlap):
    """Where a ray or a swept capsule met something. `normal` faces it."""

    __slots__ = ()
    _repr_fields = ("distance", "point", "normal", "actor", "object")

    distance = Field(float)
    point = Field(vector)
    normal = Field(vector)
    layers = Field(int)


class Hud(Record):
    """What an actor's display would show. `score` is its team's.

    `ammo` is None when endless, `magazine` without one, `time_left` without a time limit, and
    `crosshair_distance` when nothing is in view, not even the level.
    """

    __slots__ = ()
    _repr_fields = (
        "health",
        "ammo",
        "score",
        "time",
        "time_left",
        "enemies_left",
        "crosshair_actor",
    )

    health = Field(float)
    max_health = Field(float)
    weapon_slot = Field(int)
    ammo = Field(optional_int)
    magazine = Field(optional_int)
    score = Field(int)
    time = Field(float)
    time_left = Field(optional_float)
    enemies_left = Field(int)
    crosshair_distance = Field(optional_float)

    @property
    def crosshair_actor(self) -> str | None:
        """The name of the actor under the crosshair."""
        return actor_name(self, "crosshair_actor")

    @property
    def crosshair_object(self) -> str | None:
        """The name of the prop or platform under the crosshair."""
        return object_name(self, "crosshair_object")


@dataclass(frozen=True, eq=False)
class Route:
    """`points` has shape (n, 3) and begins at the start.

    Unless it is `complete`, the goal cannot be reached and the route ends as near as it can.
    `kinds` says how the leg from each point to the next is travelled.
    """

    points: Floats
    complete: bool
    kinds: tuple[LegKind, ...]
