"""The things in a level, and debug drawing."""

from typing import Any

from fpssim._record import Field, Record, actor_name, object_name, optional_float, vector
from fpssim.enums import (
    DRAW_KIND_BY_FLAG,
    DRAWING_SHAPE_BY_NUMBER,
    OBJECT_KIND_BY_NUMBER,
    PICKUP_KIND_BY_NUMBER,
    SHAPE_BY_NUMBER,
    ZONE_KIND_BY_NUMBER,
)
from fpssim.readings import _WithActor

_NO_TEAM = -(1 << 31)


class Object(Record):
    """A prop, platform, zone, pickup, spawner or flag. `position` is the middle of its underside.

    `active` is false for whatever is disabled, destroyed, taken or spent, and for a control zone
    that is not live. `health` is None if it cannot be destroyed, and so are `shape`, `zone_kind`
    and `pickup_kind` where they do not apply.
    """

    __slots__ = ()
    _repr_fields = ("name", "kind", "position", "velocity", "health", "team", "carrier")

    id = Field(int)
    kind = Field(OBJECT_KIND_BY_NUMBER.__getitem__)
    shape = Field(SHAPE_BY_NUMBER.get)
    position = Field(vector)
    velocity = Field(vector)
    size = Field(vector)
    yaw = Field(float)
    health = Field(optional_float)
    active = Field(bool)
    asleep = Field(bool)
    zone_kind = Field(ZONE_KIND_BY_NUMBER.get)
    pickup_kind = Field(PICKUP_KIND_BY_NUMBER.get)

    @property
    def name(self) -> str | None:
        """As the scenario gives it."""
        return object_name(self, "id")

    @property
    def team(self) -> int | str | None:
        """A flag's team, or the one that holds a control zone. A team of one goes by its name."""
        team = int(self._row["team"])
        if team == _NO_TEAM:
            return None
        return team if team >= 0 else self._names.get(-team, f"#{-team}")

    @property
    def carrier(self) -> str | None:
        """The name of the actor that has a flag."""
        return actor_name(self, "carrier")


def _red_green_blue(color: Any) -> tuple[int, int, int]:
    red, green, blue = int(color).to_bytes(3, "big")
    return red, green, blue


class Drawing(_WithActor):
    """A line from `start` to `end`, or a point or a sphere at `start`. `color` is 0-255 RGB."""

    __slots__ = ()
    _repr_fields = ("kind", "shape", "actor", "start", "end", "color")

    kind = Field(DRAW_KIND_BY_FLAG.__getitem__)
    shape = Field(DRAWING_SHAPE_BY_NUMBER.__getitem__)
    start = Field(vector)
    end = Field(vector)
    radius = Field(float)
    color = Field(_red_green_blue)
