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
    state_name,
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
    _repr_fields = ("id", "actor", "weapon", "position", "velocity", "time_left")
    _state_fields = ("weapon",)

    id = Field(int)
    position = Field(vector)
    velocity = Field(vector)
    damage = Field(float)
    time_left = Field(float)

    @property
    def weapon(self) -> str | None:
        """The name of the weapon that fired it."""
        return state_name(self, "weapon")


class PowerUp(_WithActor):
    """The effect of a `pickup`, which `actor` has for `time_left` more seconds."""

    __slots__ = ()
    _repr_fields = ("actor", "pickup", "effect", "time_left")
    _state_fields = ("effect",)

    time_left = Field(float)

    @property
    def pickup(self) -> str | None:
        """The name of the pickup that gave it."""
        return object_name(self)

    @property
    def effect(self) -> str | None:
        """The name of the built-in effect, if it is one."""
        return state_name(self, "effect")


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
    `crosshair_distance` when nothing is in view, not even the level. `spread` is in degrees, and
    `power_up_time` is how long the last of its power-ups lasts.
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
    _state_fields = ("weapon",)

    health = Field(float)
    max_health = Field(float)
    armor = Field(float)
    max_armor = Field(float)
    power_up_time = Field(float)
    spread = Field(float)
    weapon_slot = Field(int)
    ammo = Field(optional_int)
    magazine = Field(optional_int)
    score = Field(int)
    time = Field(float)
    time_left = Field(optional_float)
    enemies_left = Field(int)
    crosshair_distance = Field(optional_float)

    @property
    def weapon(self) -> str | None:
        """The name of the weapon in hand."""
        return state_name(self, "weapon")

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
