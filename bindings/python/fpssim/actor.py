"""A copy of one actor."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from fpssim._record import Field, Record, States, actor_name, optional_int, state_name, vector
from fpssim._types import Floats


class Animation(Record):
    """The `weights` and `frames` of six layers: idle, forward, backward, right, left and shoot."""

    __slots__ = ()
    _repr_fields = ("weights", "frames")

    weights = Field(vector, "animation_weights")
    frames = Field(vector, "animation_frames")

    @property
    def normalized_weights(self) -> Floats:
        """The weights scaled to sum to 1; all idle while they are all zero."""
        weights = self.weights
        if not weights.any():
            weights[0] = 1
        weights /= weights.sum()
        return weights


class Actor(Record):
    """An actor as it was when it was read. To change one, use the World's edits.

    `position` is at its feet. `team` is None for a team of one, `player` (its column in a batch's
    inputs) for one that is no player, and `ammo` when it is endless. `weapon_slot` counts from 1.
    `ground_normal` is zero in the air, and `height` shrinks when it crouches.
    """

    __slots__ = ("_route", "_variables")
    _state_fields = ("brain_state", "archetype", "weapon")
    _repr_fields = ("name", "id", "team", "alive", "health", "position", "yaw", "brain_state")

    id = Field(int)
    team = Field(optional_int)
    player = Field(optional_int)
    score = Field(int)
    alive = Field(bool)
    health = Field(float)
    max_health = Field(float)
    armor = Field(float)
    max_armor = Field(float)
    position = Field(vector)
    velocity = Field(vector)
    yaw = Field(float)
    pitch = Field(float)
    eye = Field(vector)
    radius = Field(float)
    height = Field(float)
    solid = Field(bool)
    grounded = Field(bool)
    ground_normal = Field(vector)
    sliding = Field(bool)
    crouched = Field(bool)
    weapon_slot = Field(int)
    ammo = Field(optional_int)
    reloading = Field(bool)
    target_visible = Field(bool)

    def __init__(
        self,
        row: np.void,
        names: Mapping[int, str],
        states: States,
        route: Floats,
        variables: Mapping[str, float],
    ) -> None:
        super().__init__(row, names, states)
        self._route = route
        self._variables = variables

    def __reduce__(self) -> tuple[Any, ...]:
        return Actor, (self._row, self._names, self._own_states(), self._route, self._variables)

    @property
    def name(self) -> str:
        """Its name in the scenario, or the one that it was spawned with."""
        return self._names[self.id]

    @property
    def archetype(self) -> str | None:
        """The name of the archetype that it was made from."""
        return state_name(self, "archetype")

    @property
    def weapon(self) -> str | None:
        """The name of the weapon in hand."""
        return state_name(self, "weapon")

    @property
    def brain_state(self) -> str | None:
        """The state that its brain is in; None without a brain."""
        return state_name(self, "brain_state")

    @property
    def target(self) -> str | None:
        """The name of its brain's target."""
        return actor_name(self, "target")

    @property
    def route(self) -> Floats:
        """The corners that its brain has still to pass, with shape (n, 3)."""
        return self._route.copy()

    @property
    def variables(self) -> dict[str, float]:
        """Its own variables by name."""
        return dict(self._variables)

    @property
    def animation(self) -> Animation | None:
        """None if the scenario turns its animation off."""
        return Animation(self._row, {}) if self._row["animated"] else None
