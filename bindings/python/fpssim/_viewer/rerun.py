"""What a replay's track does not hold, found by simulating it again."""

from typing import Any

import numpy as np

from fpssim._types import Floats, Rows
from fpssim.batch import Batch
from fpssim.enums import DRAW_KIND_BY_FLAG, DrawKind
from fpssim.replay import Replay
from fpssim.world import World

_FLAGS = {kind: flag for flag, kind in DRAW_KIND_BY_FLAG.items()}
_ROUTE_LOOKS_PER_SECOND = 10
_KEPT = ("velocity", "max_health", "radius", "height", "ammo", "score", "animation_weights")


def lines_of(world: World, kind: DrawKind) -> Rows:
    """Debug drawing as an array, which is far quicker than as objects."""
    return world._core.debug_draw(_FLAGS[kind])[0]


def details_of(actors: Rows) -> Floats:
    """The columns that `Rerun.details` has."""
    eye_height = actors["eye"][:, 2] - actors["position"][:, 2]
    return np.column_stack([*(actors[name] for name in _KEPT), eye_height])


def _stacked(rows: list[Any], width: int) -> Floats:
    return np.vstack([np.empty((0, width)), *rows])


class Rerun:
    """`objects`, `projectiles` and `routes` have rows that begin with their tick."""

    def __init__(self, replay: Replay) -> None:
        scenario = replay.scenario
        self.details = np.empty((replay.ticks + 1, scenario.actor_slots, 15), np.float32)
        self._objects: list[Any] = []
        self._projectiles: list[Any] = []
        self._routes: list[Any] = []
        self._last_objects = np.full((len(scenario.object_names), 4), np.nan)
        self._last_routes: dict[int, Floats] = {}
        # A batch gives all of the actors as one array, by slot.
        lane = Batch(scenario, 1, threads=1, events=False)
        ticks_between_routes = max(scenario.tick_rate // _ROUTE_LOOKS_PER_SECOND, 1)
        for tick, world in enumerate(replay.worlds()):
            lane.restore(world.snapshot())
            self.details[tick] = details_of(lane.actors[0])
            self._note_objects(tick, world._core.objects())
            if len(flying := world._core.projectiles()[0]):
                self._projectiles.append(np.insert(flying["position"], 0, tick, axis=1))
            if tick % ticks_between_routes == 0:
                self._note_routes(tick, lines_of(world, DrawKind.ROUTE))
        self.objects = _stacked(self._objects, 6)
        self.projectiles = _stacked(self._projectiles, 4)
        self.routes = _stacked(self._routes, 6)

    def _note_objects(self, tick: int, objects: Rows) -> None:
        """A row for each change: the id, the position, and whether it is active."""
        if len(objects) == 0:
            return
        ids, now = objects["id"], np.column_stack([objects["position"], objects["active"]])
        changed = np.flatnonzero((now != self._last_objects[ids]).any(axis=1))
        self._last_objects[ids] = now
        self._objects += ([tick, ids[index], *now[index]] for index in changed)

    def _note_routes(self, tick: int, lines: Rows) -> None:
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
