"""What happened during a step."""

from collections.abc import Callable
from typing import Any

from fpssim._record import Field, Record, actor_name, object_name, optional_id, state_name, vector
from fpssim.enums import CAPACITY_BY_NUMBER, EVENT_KIND_BY_NUMBER, HIT_ZONE_BY_NUMBER, EventKind

_NAMED_KINDS = {EventKind.SIGNAL, EventKind.REWARD, EventKind.TRIGGER, EventKind.TRIGGER_ERROR}


class EventNames(dict[int, str | None]):
    """The names in events by their numbers, each asked for once.

    No list holds them all, because a host may signal a name that the scenario never mentions.
    """

    def __init__(self, look_up: Callable[[int], str | None]) -> None:
        self._look_up = look_up

    def __missing__(self, number: int) -> str | None:
        name = self._look_up(number)
        if name is not None or number == 0:
            self[number] = name
        return name


class Event(Record):
    """One thing that happened on `tick`, which is 1 for a world's first step.

    shot           `actor` fired; `position` is the muzzle and `normal` the direction
    hit            `actor`'s shot struck `other`'s `part`, or the level, at `position` and `normal`
    damage, death  `actor` suffered and `other` caused it; `amount` of health and `armor` are lost
    bounce         `actor`'s `projectile` bounced at the speed `amount`
    state          `actor`'s brain left `previous` and entered `state`
    land           `amount` is the speed of the fall
    pickup         `actor` took the pickup `other`, and gained `amount`
    enter, leave   `actor` and the zone `other`
    full           something did not happen, because `capacity` is full
    use            `actor` used `other`
    arrive         `actor` has carried out an order to go somewhere
    signal         the signal `name`, with its `actor` and `amount`
    reward         `actor` earned `amount` of the term `name`
    trigger        the trigger `name` ran
    trigger_error  it stopped at its statement `amount`, or at 0 for its `if`, because of `cause`
    round          the round `amount` is over
    flag_take, flag_drop, flag_return, flag_capture    `actor` and the flag `object`
    """

    __slots__ = ()
    _state_fields = ("state", "previous", "weapon")
    _repr_fields = (
        "tick",
        "kind",
        "name",
        "actor",
        "other",
        "amount",
        "armor",
        "part",
        "previous",
        "state",
        "cause",
        "capacity",
    )

    tick = Field(int)
    kind = Field(EVENT_KIND_BY_NUMBER.__getitem__)
    actor_id = Field(optional_id, "actor")
    other_id = Field(optional_id, "other")
    position = Field(vector)
    normal = Field(vector)
    amount = Field(float)
    armor = Field(float)
    part = Field(HIT_ZONE_BY_NUMBER.get)
    projectile = Field(optional_id)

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
        """The name of the prop, platform, zone, pickup, spawner or flag concerned."""
        return object_name(self)

    @property
    def state(self) -> str | None:
        """The brain state that was entered."""
        return state_name(self, "state") if self.kind is EventKind.STATE else None

    @property
    def previous(self) -> str | None:
        """The brain state that was left."""
        return state_name(self, "previous") if self.kind is EventKind.STATE else None

    @property
    def name(self) -> str | None:
        """The name of the signal, the reward term or the trigger."""
        return state_name(self, "state") if self.kind in _NAMED_KINDS else None

    @property
    def cause(self) -> str | None:
        """For a `trigger_error`, why the trigger stopped, such as "division_by_zero"."""
        return state_name(self, "previous") if self.kind is EventKind.TRIGGER_ERROR else None

    @property
    def capacity(self) -> str | None:
        """For a `full` event, which of the scenario's capacities to raise."""
        return CAPACITY_BY_NUMBER[int(self.amount)] if self.kind is EventKind.FULL else None

    @property
    def weapon(self) -> str | None:
        """The name of the weapon behind a shot, hit, damage or bounce."""
        return state_name(self, "weapon")

    def _shows_in_repr(self, value: Any) -> bool:
        return bool(value)
