"""One running game."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar

from fpssim._checks import argument_error, require
from fpssim._core import WorldHandle
from fpssim._json import to_json
from fpssim._record import Record
from fpssim._seeds import fold_seed
from fpssim._shapes import shape_fields
from fpssim._types import Floats, NameOrId, Path, Position, Rows, Vector
from fpssim.actor import Actor
from fpssim.enums import (
    DRAW_KIND_BY_FLAG,
    END_REASON_BY_NUMBER,
    LEG_KIND_BY_NUMBER,
    STATUS_BY_NUMBER,
    DrawKind,
    EndReason,
    ObjectKind,
    Status,
)
from fpssim.errors import InputError
from fpssim.events import Event
from fpssim.inputs import Input
from fpssim.objects import Drawing, Object
from fpssim.readings import Effect, Hit, Hud, Overlap, Projectile, Route
from fpssim.scenario import Scenario
from fpssim.snapshot import Snapshot

R = TypeVar("R", bound=Record)

_ALL_LAYERS = 0xFFFF_FFFF
_PLAIN_INPUTS = (Input, dict)


class World:
    """A game of a scenario. The same scenario, seed and inputs always give the same game.

    Wherever a method takes an actor, it takes a name or an id. A World belongs to one thread at a
    time: a call made while another thread's is running raises InputError.
    """

    __slots__ = ("__weakref__", "_core", "_scenario")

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
            states, objects = self._scenario.state_names, self._scenario.object_names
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

    # Reading

    def hash(self) -> int:
        """64 bits that cover all that the future depends on, except the scenario."""
        return self._core.hash()

    @property
    def scenario(self) -> Scenario:
        """The scenario that it plays."""
        return self._scenario

    @property
    def seed(self) -> int:
        """The seed in use, folded to 64 bits."""
        return self._core.info("seed")

    @property
    def level(self) -> int:
        """The index of the level in use."""
        return self._core.info("level")

    @property
    def tick(self) -> int:
        """How many ticks have finished."""
        return self._core.info("tick")

    @property
    def time(self) -> float:
        """Simulated seconds."""
        return self._core.info("time")

    @property
    def status(self) -> Status:
        """playing, won, lost or draw, as the first player's team sees it."""
        return STATUS_BY_NUMBER[self._core.info("status")]

    @property
    def end_reason(self) -> EndReason | None:
        """Why the game ended; None while it is playing."""
        return END_REASON_BY_NUMBER.get(self._core.info("end_reason"))

    @property
    def winner(self) -> int | str | None:
        """The team that won, if any. A team of one goes by its actor's name."""
        return self._core.winner()

    @property
    def scores(self) -> dict[int | str, int]:
        """Each team's score. A team of one goes by its actor's name."""
        return self._core.scores()

    def actor(self, actor: NameOrId) -> Actor:
        """A copy of one actor as it is now. One listed in the scenario is readable after death."""
        return self._to_actor(*self._core.actor(actor))

    @property
    def actors(self) -> list[Actor]:
        """The living actors, in id order."""
        return [self._to_actor(*each) for each in self._core.actors(False)]

    @property
    def all_actors(self) -> list[Actor]:
        """Every actor that can be read, the dead included, in id order."""
        return [self._to_actor(*each) for each in self._core.actors(True)]

    def _to_actor(self, named: tuple[Rows, dict[int, str]], route: Floats) -> Actor:
        rows, names = named
        return Actor(rows[0], names, self._scenario.state_names, route)

    @property
    def projectiles(self) -> list[Projectile]:
        """The shots in flight."""
        return self._wrap_rows(Projectile, self._core.projectiles())

    @property
    def effects(self) -> list[Effect]:
        """Muzzle flashes and marks, oldest first."""
        return self._wrap_rows(Effect, self._core.effects())

    def hud(self, actor: NameOrId) -> Hud:
        """What the actor's display would show."""
        return self._wrap_rows(Hud, self._core.hud(actor))[0]

    @property
    def objects(self) -> dict[str, Object]:
        """Every prop, platform, zone, pickup and spawner by name, inactive ones included."""
        found = self._wrap_rows(Object, (self._core.objects(), {}))
        return {str(each.name): each for each in found}

    @property
    def props(self) -> list[Object]:
        """The props that have not been destroyed."""
        return self._active(ObjectKind.PROP)

    @property
    def platforms(self) -> list[Object]:
        """The lifts, doors and moving floors."""
        return self._active(ObjectKind.PLATFORM)

    @property
    def pickups(self) -> list[Object]:
        """The pickups that are there to be taken."""
        return self._active(ObjectKind.PICKUP)

    def _active(self, kind: ObjectKind) -> list[Object]:
        return [each for each in self.objects.values() if each.kind is kind and each.active]

    def _wrap_rows(self, cls: type[R], named: tuple[Rows, dict[int, str]]) -> list[R]:
        rows, names = named
        return [cls(row, names, (), self._scenario.object_names) for row in rows]

    def debug_draw(self, *kinds: str) -> list[Drawing]:
        """Lines, points and spheres of the given `DrawKind`s; by default of all."""
        for kind in kinds:
            if kind not in list(DrawKind):
                raise argument_error("a kind of drawing", f"one of {', '.join(DrawKind)}", kind)
        flags = sum(flag for flag, kind in DRAW_KIND_BY_FLAG.items() if kind in kinds or not kinds)
        return self._wrap_rows(Drawing, self._core.debug_draw(flags))

    # Queries, which change nothing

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

    # Edits, which are part of the state and of a recording

    def spawn(
        self,
        archetype: str,
        position: Position,
        *,
        name: str | None = None,
        yaw: float | None = None,
        pitch: float | None = None,
        velocity: Vector | None = None,
        team: int | Literal["archetype"] | None = "archetype",
    ) -> int:
        """Adds an actor and returns its id; raises CapacityError if there is no spare slot.

        `position` may be "random" (on the navmesh) or "spawn" (one of the level's spawn points).
        The name defaults to archetype#id. `team=None` makes a team of one.
        """
        return self._core.spawn(archetype, name, team, position, yaw, pitch, velocity)

    def teleport(
        self,
        actor: NameOrId,
        position: Position,
        *,
        yaw: float | None = None,
        pitch: float | None = None,
        velocity: Vector | None = None,
    ) -> None:
        """Places an actor, as `spawn` does. By default it keeps its view and is at rest."""
        self._core.teleport(actor, position, yaw, pitch, velocity)

    def damage(self, actor: NameOrId, amount: float, other: NameOrId | None = None) -> None:
        """A hit by `other`, or by nobody. An actor left with no health dies on the next tick."""
        self._core.damage(actor, amount, other)

    def remove(self, actor: NameOrId) -> None:
        """Takes an actor out for good, with no death and no score."""
        self._core.remove(actor)

    def set(self, actor: NameOrId, parameter: str, value: object) -> None:
        """Sets one of an actor's parameters, such as "movement.walk_speed".

        "weapon.damage" means the weapon in hand, and "health" alone the present health.
        """
        self._core.set(actor, parameter, to_json(value, InputError, str(parameter)))

    def set_brain_state(self, actor: NameOrId, state: str) -> None:
        """Puts an actor's brain into one of its states."""
        self._core.set_brain_state(actor, state)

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
