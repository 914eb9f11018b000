"""A map of where a walker has really been, and of which places led to which."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from fpssim import EventKind, Input, InputError, Snapshot, World, ZoneKind
from fpssim._playtest.findings import Finding, InputSequence, Point
from fpssim._playtest.setup import WALKER, Target, to_point
from fpssim._types import Floats

_STEPS_PER_SECOND = 8
_MAX_AIRBORNE_STEPS = 20 * _STEPS_PER_SECOND
_MAX_HISTORY_STEPS = 5 * _STEPS_PER_SECOND
_REGION_SIZE = (3, 3, 1)
# A longer step went through a teleporter.
_MAX_STEP_METRES = 6.0

GridCell = tuple[int, ...]


def _grid_cell(position: Point, size: Iterable[float]) -> GridCell:
    return tuple(round(value / side) for value, side in zip(position, size, strict=True))


@dataclass(eq=False)
class Place:
    """A body's width of ground. It is safe if it has led to a start, a goal or a death."""

    position: Point
    snapshot: Snapshot
    history: InputSequence
    region: GridCell
    safe: bool = False
    # Dicts, because unlike sets they keep their order.
    predecessors: dict["Place", None] = field(default_factory=dict)
    successors: dict["Place", None] = field(default_factory=dict)

    def mark_safe(self) -> None:
        """And with it every place that has led here."""
        waiting = [self]
        while waiting:
            place = waiting.pop()
            if not place.safe:
                place.safe = True
                waiting.extend(place.predecessors)


@dataclass(frozen=True)
class Start:
    """A spawn point or a player's start, the place that a walker has there, and where it lands."""

    target: Target
    place: Place
    landing: Point

    @property
    def home(self) -> Target:
        """What a walker has to get back to, since a start may be up in the air."""
        return replace(self.target, position=self.landing)


def reachable_from(places: Iterable[Place]) -> list[Place]:
    """The places, and all that they have led to."""
    found = list(dict.fromkeys(places))
    seen = set(found)
    for place in found:
        fresh = [each for each in place.successors if each not in seen]
        seen.update(fresh)
        found.extend(fresh)
    return found


def _can_fly(world: World) -> bool:
    """Whether `up` makes any difference to the walker."""
    rising, sinking = world.clone(), world.clone()
    rising.step(Input(up=1))
    sinking.step(Input(up=-1))
    return bool(rising.actor(WALKER).position[2] != sinking.actor(WALKER).position[2])


class Explorer:
    """Moves the walker a step at a time, and can put it back at any place that it has been."""

    def __init__(self, world: World, rng: random.Random) -> None:
        self.world = world
        self.rng = rng
        self.body = world.actor(WALKER)
        self.places: dict[GridCell, Place] = {}
        self.falls: list[Finding] = []
        self.visits: dict[GridCell, int] = {}
        # Every step, as the last place before it, and its two ends.
        self.steps: list[tuple[Place, Point, Point]] = []
        self.position = to_point(self.body.position)
        self.grounded = True
        self.flies = _can_fly(world)
        self._place_size = (2 * self.body.radius, 2 * self.body.radius, 0.5)
        self._ticks = max(1, round(world.scenario.tick_rate / _STEPS_PER_SECOND))
        self._goals = {o.name for o in world.objects.values() if o.zone_kind is ZoneKind.GOAL}
        self._bottom = float(world.scenario.level_at(world.level).bounds[0, 2])

    def steps_in(self, seconds: float) -> int:
        """How many steps take that long."""
        return math.ceil(seconds * self.world.scenario.tick_rate / self._ticks)

    def is_walled_off(self, start: Floats, end: Floats) -> bool:
        """By the level itself: a door or a prop may be elsewhere at another time."""
        distance = math.dist(start, end)
        hit = self.world.raycast(start, end - start, distance, ignore=WALKER) if distance else None
        return hit is not None and hit.object is None

    def start_at(self, targets: list[Target]) -> tuple[list[Start], list[Finding]]:
        """Makes each safe, with the ground below it, or a finding if the body has no room there."""
        starts, refused = [], []
        fresh = self.world.snapshot()
        for target in targets:
            self.world.restore(fresh)
            try:
                self.world.teleport(WALKER, target.position)
            except InputError:
                message = f"{target.name} has no room for a body"
                refused.append(self.finding("blocked", target.position, message, target.name))
                continue
            self.position = to_point(self.world.actor(WALKER).position)
            place = self._arrive(self._new_history())
            landing = self.walk(place, [Input()])[-1]
            landing.mark_safe()
            starts.append(Start(target, place, landing.position))
        return starts, refused

    def finding(
        self,
        kind: str,
        position: Point,
        message: str,
        name: str | None = None,
        history: InputSequence | None = None,
    ) -> Finding:
        """One on this level."""
        return Finding(kind, self.world.level, position, message, name, history=history)

    def walk(
        self, place: Place, inputs: Iterable[Input], until: Callable[[Place], bool] | None = None
    ) -> list[Place]:
        """Plays the inputs from a place, and then on until it lands. Gives the places passed."""
        self.world.restore(place.snapshot)
        self.position, self.grounded = place.position, True
        passed, history = [place], self._new_history()
        hurt, sank_at = False, None
        for held in self._until_landed(inputs):
            before, history = self.position, history.then(held)
            hurt |= self._step(held, passed[-1])
            if sank_at is None and self.position[2] < passed[-1].position[2] - 0.5:
                sank_at = self.position
            if not self.body.alive:
                self._end(passed[-1], None if hurt else sank_at, history)
                break
            # A body that is wedged between slopes rests without being grounded.
            rests = math.dist(before, self.position) < 1e-3
            self.grounded = self.body.grounded or rests or self.flies
            if self.grounded:
                passed.append(self._link(passed[-1], self._arrive(history)))
                hurt, sank_at = False, None
                if until is not None and until(passed[-1]):
                    break
                if len(history.inputs) > _MAX_HISTORY_STEPS:
                    history = self._new_history()
        return passed

    def _until_landed(self, inputs: Iterable[Input]) -> Iterator[Input]:
        held = Input()
        for held in inputs:
            yield held
        for _ in range(_MAX_AIRBORNE_STEPS):
            if self.grounded:
                return
            yield Input(forward=held.forward, run=held.run)

    def _step(self, held: Input, last: Place) -> bool:
        """Returns whether it was hurt. What hurts is there on purpose, and is a way out too."""
        events = self.world.step(held, self._ticks)
        self.body = self.world.actor(WALKER)
        before, self.position = self.position, to_point(self.body.position)
        if math.dist(before, self.position) < _MAX_STEP_METRES:
            self.steps.append((last, before, self.position))
        hurt = any(event.kind is EventKind.DAMAGE for event in events)
        if hurt or any(event.object in self._goals for event in events):
            last.mark_safe()
        return hurt

    def _end(self, last: Place, sank_at: Point | None, history: InputSequence) -> None:
        last.mark_safe()
        if self.position[2] < self._bottom and sank_at is not None:
            message = "a walker fell out of the level"
            self.falls.append(self.finding("fall", sank_at, message, history=history))

    def _new_history(self) -> InputSequence:
        return InputSequence(self.world.scenario, self.world.snapshot(), self._ticks)

    def _arrive(self, history: InputSequence) -> Place:
        key = _grid_cell(self.position, self._place_size)
        if key not in self.places:
            region = _grid_cell(self.position, _REGION_SIZE)
            self.places[key] = Place(self.position, self.world.snapshot(), history, region)
        place = self.places[key]
        self.visits[place.region] = self.visits.get(place.region, 0) + 1
        return place

    @staticmethod
    def _link(before: Place, after: Place) -> Place:
        before.successors[after] = after.predecessors[before] = None
        if after.safe:
            before.mark_safe()
        return after
