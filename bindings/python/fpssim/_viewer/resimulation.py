"""What a replay's track does not hold, found by simulating it again."""

from typing import Any

import numpy as np

from fpssim._core import ReplayHandle
from fpssim._playback import play_back
from fpssim._types import Floats, Progress, Rows
from fpssim._viewer.variables import VariableHistory
from fpssim.batch import Batch
from fpssim.enums import DRAW_KIND_BY_FLAG, DrawKind
from fpssim.scenario import Scenario
from fpssim.world import World

_FLAGS = {kind: flag for flag, kind in DRAW_KIND_BY_FLAG.items()}
_ROUTE_SAMPLES_PER_SECOND = 10
# The actors' fields that the page shows and a track lacks, with their fixed-point scales.
DETAIL_SCALES = {
    "velocity": 100,
    "max_health": 1000,
    "armor": 1000,
    "radius": 1000,
    "height": 1000,
    "ammo": 1,
    "score": 1,
    "animation_weights": 100,
    "eye_height": 1000,
}
# These hold the numbers of names.
DETAIL_NAMES = ("archetype", "weapon")
# As DETAIL_SCALES, for objects, after their id and position.
OBJECT_SCALES = {"active": 1, "yaw": 10, "team": 1, "carrier": 1}


def lines_of(world: World, kind: DrawKind) -> Rows:
    """Debug drawing as an array, which is far quicker than as objects."""
    return world._core.debug_draw(_FLAGS[kind])[0]


class ActorDetails:
    """`rows` has the fields of DETAIL_SCALES and DETAIL_NAMES, with shape (ticks, actor slots)."""

    def __init__(self, scenario: Scenario, ticks: int) -> None:
        # A batch gives all of the actors as one array, by slot.
        self._batch = Batch(scenario, 1, threads=1, events=False)
        fields = [
            (name, "u4" if name in DETAIL_NAMES else "f4", values.shape[1:])
            for name, values in self._columns().items()
        ]
        self.rows: Rows = np.empty((ticks, scenario.actor_slots), fields)

    def read(self, tick: int, world: World) -> None:
        """Fills that tick's row."""
        self._batch.restore(world.snapshot())
        for name, values in self._columns().items():
            self.rows[name][tick] = values

    def _columns(self) -> dict[str, Any]:
        actors = self._batch.actors[0]
        eye_height = actors["eye"][:, 2] - actors["position"][:, 2]
        return {
            name: eye_height if name == "eye_height" else actors[name]
            for name in (*DETAIL_SCALES, *DETAIL_NAMES)
        }


def _stacked(rows: list[Any], width: int) -> Floats:
    return np.vstack([np.empty((0, width)), *rows])


class Resimulation:
    """`objects`, `projectiles` and `routes` have rows that begin with their tick."""

    def __init__(self, replay: ReplayHandle, scenario: Scenario, progress: Progress | None) -> None:
        self._objects: list[Any] = []
        self._projectiles: list[Any] = []
        self._routes: list[Any] = []
        self._last_objects = np.full((len(scenario.object_names), 3 + len(OBJECT_SCALES)), np.nan)
        self._last_routes: dict[int, Floats] = {}
        self.details = ActorDetails(scenario, replay.info("ticks") + 1)
        self.variables = VariableHistory(scenario)
        ticks_between_routes = max(scenario.tick_rate // _ROUTE_SAMPLES_PER_SECOND, 1)
        for tick, world in enumerate(play_back(replay, scenario, progress)):
            self.details.read(tick, world)
            self.variables.read(tick, world)
            self._record_objects(tick, world._core.objects())
            if len(flying := world._core.projectiles()[0]):
                ticks = np.full(len(flying), tick)
                self._projectiles.append(np.column_stack([ticks, flying["id"], flying["position"]]))
            if tick % ticks_between_routes == 0:
                self._record_routes(tick, lines_of(world, DrawKind.ROUTE))
        self.objects = _stacked(self._objects, 5 + len(OBJECT_SCALES))
        self.projectiles = _stacked(self._projectiles, 5)
        self.routes = _stacked(self._routes, 6)

    def _record_objects(self, tick: int, objects: Rows) -> None:
        """A row for each change: the id, the position, and the fields of OBJECT_SCALES."""
        if len(objects) == 0:
            return
        ids = objects["id"]
        now = np.column_stack([objects[name] for name in ("position", *OBJECT_SCALES)])
        changed = np.flatnonzero((now != self._last_objects[ids]).any(axis=1))
        self._last_objects[ids] = now
        self._objects += ([tick, ids[index], *now[index]] for index in changed)

    def _record_routes(self, tick: int, lines: Rows) -> None:
        """For each change, a row for each corner: the actor, the corner and 1; or 0 for none."""
        lines = lines[(lines["start"] != lines["end"]).any(axis=1)]
        owners, ends = lines["actor"], lines["end"]
        routes = {actor: ends[owners == actor] for actor in set(owners.tolist())}
        for actor in self._last_routes.keys() - routes.keys():
            self._routes.append([tick, actor, 0, 0, 0, 0])
        for actor, corners in routes.items():
            if not np.array_equal(corners, self._last_routes.get(actor, ())):
                self._routes += ([tick, actor, *corner, 1] for corner in corners.tolist())
        self._last_routes = routes
