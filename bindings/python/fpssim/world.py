"""One running game."""

from collections.abc import Mapping
from typing import Any

from fpssim._checks import argument_error, require
from fpssim._core import WorldHandle
from fpssim._seeds import fold_seed
from fpssim._types import Path, Rows
from fpssim._world.edits import WorldEdits
from fpssim._world.prediction import WorldPrediction
from fpssim._world.queries import WorldQueries
from fpssim._world.reading import WorldReading
from fpssim.events import Event
from fpssim.inputs import Input
from fpssim.scenario import Scenario
from fpssim.snapshot import Snapshot

_PLAIN_INPUTS = (Input, dict)


class World(WorldEdits, WorldPrediction, WorldQueries, WorldReading):
    """A game of a scenario. The same scenario, seed and inputs always give the same game.

    Wherever a method takes an actor, it takes a name or an id. A World belongs to one thread at a
    time: a call made while another thread's is running raises InputError.
    """

    __slots__ = ()

    def __init__(self, scenario: Scenario, seed: int = 0) -> None:
        self._scenario = require(scenario, Scenario, "scenario")
        self._core = WorldHandle.create(scenario._core, fold_seed(seed))

    @classmethod
    def _wrap(cls, core: WorldHandle, scenario: Scenario) -> "World":
        world = cls.__new__(cls)
        world._core = core
        world._scenario = scenario
        return world

    # Playing

    def step(
        self, inputs: Input | Mapping[Any, Input] | None = None, ticks: int = 1
    ) -> list[Event]:
        """Advances by `ticks`, or until the game ends, and returns what happened.

        One Input drives the first player, and a dict drives any actors. Everyone else follows
        their script or brain. Ctrl-C stops a long step after a whole tick, and so does a failed
        recording; the next step then returns those ticks' events first, even with `ticks=0`.
        """
        if inputs is not None and not isinstance(inputs, _PLAIN_INPUTS):
            if not isinstance(inputs, Mapping):
                raise argument_error("inputs", "an Input, a dict of them by actor, or None", inputs)
            inputs = dict(inputs)
        event_lists: list[tuple[Rows, dict[int, str]]] = []
        try:
            self._core.step(inputs, ticks, event_lists)
            if not event_lists:
                return []
            states, objects = self._scenario._event_names, self._scenario.object_names
            return [
                Event(rows[index], names, states, objects)
                for rows, names in event_lists
                for index in range(len(rows))
            ]
        except BaseException:
            self._core.hold_events(event_lists)
            raise

    def reset(self, seed: int | None = None, *, level: int | None = None) -> None:
        """Starts again. By default the seed follows from the last one, and picks the level."""
        self._core.reset(None, None if seed is None else fold_seed(seed), level)

    def reseed(self, seed: int) -> None:
        """Takes new random streams, in the same situation."""
        self._core.reseed(fold_seed(seed))

    # Copying and recording

    def snapshot(self) -> Snapshot:
        """A copy of the state."""
        return Snapshot(self._core.snapshot())

    def restore(self, snapshot: Snapshot) -> None:
        """Takes the state of a snapshot of this scenario. A recording rewinds with it."""
        self._core.restore(require(snapshot, Snapshot, "snapshot")._core)

    def clone(self) -> "World":
        """An independent world in the same state, which does not record."""
        return self._wrap(self._core.clone(), self._scenario)

    def record(self, path: Path, *, track: bool = True) -> "Recording":
        """Records a replay from now until the end of a `with` block, or `stop_recording`.

        `track=False` leaves out the events and poses, which makes the file smaller.
        """
        self._core.record(path, track)
        return Recording(self)

    def stop_recording(self) -> None:
        """Finishes the replay that is being recorded, if there is one."""
        self._core.stop_recording()

    @property
    def recording(self) -> bool:
        """Whether a replay is being recorded."""
        return bool(self._core.info("recording"))

    def __reduce__(self) -> tuple[Any, ...]:
        return World, (self._scenario,), self.snapshot()

    def __setstate__(self, snapshot: Snapshot) -> None:
        self.restore(snapshot)

    def __repr__(self) -> str:
        return f"<World of {self._scenario.name!r} at tick {self.tick}, {self.status}>"


class Recording:
    """What `World.record` returns: leaving its `with` block finishes the file."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self._world.stop_recording()
