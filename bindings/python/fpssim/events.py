"""What happened during a step."""

from typing import Any

from fpssim._record import Field, Record, actor_name, object_name, optional_id, state_name, vector
from fpssim.enums import CAPACITY_BY_NUMBER, EVENT_KIND_BY_NUMBER, EventKind


class Event(Record):
    """One thing that happened on `tick`, which is 1 for a world's first step.

    shot           `actor` fired; `position` is the muzzle and `normal` the direction
    hit            `actor`'s shot struck `other`, or the level, at `position` and `normal`
    damage, death  `actor` suffered and `other` caused it; `amount` is the health lost
    state          `actor`'s brain left `previous` and entered `state`
    land           `amount` is the speed of the fall
    pickup         `actor` took the pickup `other`, and gained `amount`
    enter, leave   `actor` and the zone `other`
    full           something did not happen, because `capacity` is full
    """

    __slots__ = ()
    _repr_fields = ("tick", "kind", "actor", "other", "amount", "previous", "state", "capacity")

    tick = Field(int)
    kind = Field(EVENT_KIND_BY_NUMBER.__getitem__)
    actor_id = Field(optional_id, "actor")
    other_id = Field(optional_id, "other")
    position = Field(vector)
    normal = Field(vector)
    amount = Field(float)

    @property
    def actor(self) -> str | None:
        """The name of the actor, or failing that the object, that it is about."""
        return actor_name(self, "actor") if self.actor_id else self.object

    @property
    def other(self) -> str | None:
        """The name of the second actor, or the object, that is involved."""
        return self.object if self.actor_id and not self.other_id else actor_name(self, "other")

    @property
    def object(self) -> str | None:
        """The name of the prop, platform, zone, pickup or spawner concerned."""
        return object_name(self)

    @property
    def state(self) -> str | None:
        """The brain state that was entered."""
        return state_name(self, "state")

    @property
    def previous(self) -> str | None:
        """The brain state that was left."""
        return state_name(self, "previous")

    @property
    def capacity(self) -> str | None:
        """For a `full` event, which of the scenario's capacities to raise."""
        return CAPACITY_BY_NUMBER[int(self.amount)] if self.kind is EventKind.FULL else None

    def _shows_in_repr(self, value: Any) -> bool:
        return bool(value)
