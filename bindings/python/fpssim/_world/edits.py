"""A World's edits, which are part of the state and of a recording."""

from fpssim._edits import Edits, SpawnTeam
from fpssim._json import to_json
from fpssim._types import Mask, NameOrId, Position, Vector
from fpssim._world.reading import WorldReading
from fpssim.errors import InputError


class WorldEdits(WorldReading, Edits):
    """Six edits of actors have calls of their own, which are faster and give closer errors."""

    __slots__ = ()

    def run(self, statement: str, *, mask: Mask = None) -> None:
        """Makes the edit that one statement describes, such as "actor('hero').keys += 1"."""
        if mask is not None:
            raise InputError("a mask chooses among the worlds of a Batch; a World takes none")
        self._core.run(statement)

    def set_user_bytes(self, data: bytes | bytearray | memoryview, offset: int = 0) -> None:
        """Writes into `user_bytes`; raises CapacityError if the data go past their end."""
        self._core.set_user_bytes(data, offset)

    def spawn(  # type: ignore[override]
        self,
        archetype: str,
        position: Position,
        *,
        name: str | None = None,
        yaw: float | None = None,
        pitch: float | None = None,
        velocity: Vector | None = None,
        team: SpawnTeam = "archetype",
    ) -> int:
        """Adds an actor and returns its id; raises CapacityError if there is no spare slot.

        `position` may be "random" (on the navmesh), "spawn" (one of the level's spawn points), or
        the name of an actor or object. `name` defaults to archetype#id. `team=None` makes a team
        of one.
        """
        return self._core.spawn(archetype, name, team, self._place(position), yaw, pitch, velocity)

    def teleport(  # type: ignore[override]
        self,
        actor: NameOrId,
        position: Position,
        *,
        yaw: float | None = None,
        pitch: float | None = None,
        velocity: Vector | None = None,
    ) -> None:
        """Places an actor as `spawn` does, or moves a prop, a pickup or a zone.

        By default an actor keeps its view and is at rest.
        """
        if self._is_object(actor):
            super().teleport(actor, position, yaw=yaw, pitch=pitch, velocity=velocity)
        else:
            self._core.teleport(actor, self._place(position), yaw, pitch, velocity)

    def damage(  # type: ignore[override]
        self, actor: NameOrId, amount: float, other: NameOrId | None = None
    ) -> None:
        """A hit on an actor or a prop by `other`, or by nobody.

        An actor left with no health dies on the next tick.
        """
        (super().damage if self._is_object(actor) else self._core.damage)(actor, amount, other)

    def remove(self, actor: NameOrId) -> None:  # type: ignore[override]
        """Takes an actor or an object out for good, with no death and no score."""
        (super().remove if self._is_object(actor) else self._core.remove)(actor)

    def set(self, actor: NameOrId, parameter: str, value: object) -> None:  # type: ignore[override]
        """Sets one of an actor's parameters, such as "movement.walk_speed".

        "weapon.damage" means the weapon in hand, and "health" alone the present health, which a
        prop has too.
        """
        if self._is_object(actor):
            super().set(actor, parameter, value)
        else:
            self._core.set(actor, parameter, to_json(value, InputError, str(parameter)))

    def set_brain_state(self, actor: NameOrId, state: str) -> None:  # type: ignore[override]
        """Puts an actor's brain into one of its states."""
        self._core.set_brain_state(actor, state)

    def _is_object(self, name: object) -> bool:
        """An actor comes before an object of the same name, as in a statement."""
        if not isinstance(name, str) or name not in self._scenario.object_names:
            return False
        return all(each.name != name for each in self.all_actors)

    def _place(self, position: Position) -> Position:
        if not isinstance(position, str) or position in ("random", "spawn"):
            return position
        points = {each.name: each.position for each in self.all_actors}
        points |= {name: each.position for name, each in self.objects.items()}
        return points.get(position, position)
