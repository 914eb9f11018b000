"""What the page shows of a replay: metadata, and tables of numbers."""

import os
import tempfile
from typing import Any

import numpy as np

from fpssim._core import ReplayHandle
from fpssim._triggers import triggers_of
from fpssim._types import Floats, Progress, Rows
from fpssim._viewer.packing import Table
from fpssim._viewer.resimulation import (
    DETAIL_NAMES,
    DETAIL_SCALES,
    OBJECT_SCALES,
    ActorDetails,
    Resimulation,
    lines_of,
)
from fpssim._viewer.variables import VariableHistory
from fpssim.enums import EVENT_KIND_BY_NUMBER, HIT_ZONE_BY_NUMBER, DrawKind, ObjectKind, word_list
from fpssim.errors import ReplayError
from fpssim.objects import _NO_TEAM
from fpssim.scenario import Scenario
from fpssim.world import World

_MAX_POSES = 10_000_000
_MILLIMETRES = 1000
_FLAGS = ("alive", "grounded", "crouched", "target_visible")
_EVENT_NAMES = ("state", "previous", "weapon")


def _with_track(replay: ReplayHandle) -> ReplayHandle:
    if replay.info("has_track"):
        return replay
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "tracked.fpsr")
        replay.record_again(None, path, True)
        return ReplayHandle.load(path)


def _first_details(replay: ReplayHandle, scenario: Scenario) -> Rows:
    """For a replay that this version plays otherwise: the sizes at its start."""
    details = ActorDetails(scenario, 1)
    details.read(0, World._wrap(replay.world_at(0), scenario))
    first = details.rows[0]
    first[first["radius"] == 0] = first[0]
    return np.broadcast_to(first, (replay.info("ticks") + 1, len(first)))


def _actor_table(track: Rows, details: Rows, origin: Floats, name_numbers: Rows) -> Table:
    """Slot after slot, each with a row for every tick."""
    used = np.flatnonzero(track["id"].any(axis=0))
    poses, extra = track[:, used].T.ravel(), details[:, used].T.ravel()
    return {
        "position": (poses["position"] - origin, _MILLIMETRES),
        **{name: (poses[name], 10) for name in ("yaw", "pitch")},
        "health": (poses["health"], 1000),
        **{name: (poses[name], 1) for name in ("id", "team", "brain_state", "level", *_FLAGS)},
        **{name: (extra[name], scale) for name, scale in DETAIL_SCALES.items()},
        **{name: (np.searchsorted(name_numbers, extra[name]), 1) for name in DETAIL_NAMES},
    }


def _event_table(replay: ReplayHandle, origin: Floats, name_numbers: Rows) -> Table:
    """A name is given as its place in `name_numbers`, since a host's signals have large ones."""
    events = replay.events()
    plain = ("kind", "actor", "other", "object", "part")
    return {
        "tick": (replay.event_ticks(), 1),
        **{name: (events[name], 1) for name in plain},
        **{name: (np.searchsorted(name_numbers, events[name]), 1) for name in _EVENT_NAMES},
        **{name: (events[name], 1000) for name in ("amount", "armor")},
        "position": (events["position"] - origin, _MILLIMETRES),
        "normal": (events["normal"], 1000),
    }


def _points(points: Any, origin: Any) -> Table:
    return {"position": (np.reshape(points, (-1, 3)) - origin, _MILLIMETRES)}


def _add_level(world: World, origin: Floats, tables: dict[str, Table]) -> dict[str, Any]:
    scenario = world.scenario
    level = scenario.level_at(world.level)
    triangles, lines = level.triangles, lines_of(world, DrawKind.NAVMESH)
    tables[f"level {level.index}"] = _points(triangles["corners"][triangles["clip"] == 0], origin)
    tables[f"navmesh {level.index}"] = _points(np.hstack([lines["start"], lines["end"]]), origin)
    objects = []
    for name, thing in world.objects.items():
        if thing.kind is ObjectKind.PLATFORM:
            tables[f"object {thing.id}"] = _points(scenario.object_triangles(name)["corners"], 0)
        looks = {key: getattr(thing, key) for key in ("id", "kind", "shape")}
        looks |= {key: thing._row[key].item() for key in OBJECT_SCALES}
        place = {"size": thing.size.tolist(), "position": (thing.position - origin).tolist()}
        objects.append(looks | place | {"subkind": thing.zone_kind or thing.pickup_kind})
    return {"bounds": (level.bounds - origin).tolist(), "objects": objects}


def _table_by_tick(rows: Floats | None, origin: Floats, scales: dict[str, int]) -> Table:
    """A row is a tick, an id, a position and the fields of `scales`."""
    rows = np.empty((0, 5 + len(scales))) if rows is None else rows
    fields = {name: (rows[:, 5 + i], scale) for i, (name, scale) in enumerate(scales.items())}
    return {
        "tick": (rows[:, 0], 1),
        "id": (rows[:, 1], 1),
        **_points(rows[:, 2:5], origin),
        **fields,
    }


def contents_of(
    replay: ReplayHandle, scenario: Scenario, progress: Progress | None
) -> tuple[dict[str, Any], dict[str, Table]]:
    """Positions are relative to `origin`, since a browser draws in single precision."""
    ticks = replay.info("ticks")
    if (ticks + 1) * scenario.actor_slots > _MAX_POSES:
        raise ReplayError(f"its ticks times its actor slots are past the limit of {_MAX_POSES:,}")
    verdict = replay.verify(None)
    tracked = _with_track(replay)
    # Without a track, all that can be shown is how its inputs play today.
    resimulation = (
        Resimulation(tracked, scenario, progress)
        if verdict["ok"] or not replay.info("has_track")
        else None
    )
    track = tracked.track()
    shown = np.unique(track["level"][track["id"] != 0]).tolist()
    shown = shown or [replay.world_at(0).info("level")]
    origin = np.round(scenario.level_at(shown[0]).bounds.mean(axis=0))
    details = resimulation.details.rows if resimulation else _first_details(replay, scenario)
    variables = resimulation.variables if resimulation else VariableHistory(scenario)
    events = tracked.events()
    named = [*(events[name] for name in _EVENT_NAMES), *(details[name] for name in DETAIL_NAMES)]
    name_numbers = np.unique(np.concatenate(named, axis=None))
    tables = {
        "actors": _actor_table(track, details, origin, name_numbers),
        "events": _event_table(tracked, origin, name_numbers),
        "objects": _table_by_tick(
            resimulation.objects if resimulation else None, origin, OBJECT_SCALES
        ),
        "routes": _table_by_tick(
            resimulation.routes if resimulation else None, origin, {"active": 1}
        ),
        "projectiles": _table_by_tick(
            resimulation.projectiles if resimulation else None, origin, {}
        ),
        "variables": variables.table(),
    }
    world, levels = World(scenario), {}
    for index in shown:
        world.reset(0, level=index)
        levels[index] = _add_level(world, origin, tables)
    warnings = ["The file is cut short."] * replay.info("cut_short")
    if not verdict["ok"]:
        shows = (
            "Its inputs are played under today's rules"
            if resimulation
            else "Only its track is shown"
        )
        warnings.append(f"{shows}, as it fails to verify: {verdict['message']}")
    metadata = {
        "name": scenario.name,
        "ticks": ticks,
        "tick_rate": scenario.tick_rate,
        "origin": origin.tolist(),
        "levels": levels,
        "actor_names": {id_: tracked.actor_name(id_) for id_ in np.unique(track["id"]).tolist()},
        "object_names": scenario.object_names,
        "state_names": scenario.state_names,
        "event_names": [
            tracked.state_name(number) or scenario._event_names[number]
            for number in name_numbers.tolist()
        ],
        "triggers": list(triggers_of(scenario).items()),
        "variable_ids": variables.ids,
        "no_team": _NO_TEAM,
        "event_kinds": word_list(EVENT_KIND_BY_NUMBER),
        "hit_zones": word_list(HIT_ZONE_BY_NUMBER),
        "simulated": resimulation is not None,
        "warnings": warnings,
    }
    return metadata, tables
