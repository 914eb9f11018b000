"""One actor on its own, for a client that predicts it."""

from fpssim._types import NameOrId
from fpssim._world.base import WorldBase
from fpssim.events import Event
from fpssim.inputs import Input


class WorldPrediction(WorldBase):
    """A server gets an actor's state, and a client sets it and steps that actor alone."""

    __slots__ = ()

    def actor_state(self, actor: NameOrId, *, objects: bool = False) -> bytes:
        """All that the actor's own next ticks depend on. Equal states give equal bytes.

        With `objects` it also holds the props, platforms and zones.
        """
        return self._core.actor_state(actor, objects)

    def set_actor_state(self, state: bytes | bytearray | memoryview) -> int:
        """Makes that actor as it was, with the world's tick and seed, and returns its id."""
        return self._core.set_actor_state(state)

    def step_actor(self, actor: NameOrId, input: Input) -> list[Event]:
        """One tick for this actor and the platforms alone.

        The events tell what it would do to others, but they stay as they are.
        """
        return self._wrap_rows(Event, self._core.step_actor(actor, input))
