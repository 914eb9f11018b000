"""Who walks, where from, and what must be within reach."""

from dataclasses import dataclass
from typing import Any

from fpssim import ObjectKind, Scenario, World, ZoneKind
from fpssim._playtest.findings import Point
from fpssim._playtest.gates import Gates
from fpssim._types import Floats, Progress

WALKER = "walker"

_DROPPED_KEYS = ("script", "triggers", "spawners", "expect", "task", "capacity")
_DROPPED_RULES = ("time_limit", "rounds", "control_rotation")


@dataclass(frozen=True)
class Target:
    """Something to get to: a box, by the middle of its underside."""

    kind: str
    name: str
    position: Point
    size: Point = (1, 1, 0.5)


def to_point(vector: Floats) -> Point:
    """Plain floats."""
    x, y, z = vector.tolist()
    return x, y, z


def _walker_entry(game: World) -> dict[str, Any]:
    """That of the first player, or else of the first actor."""
    entries = game.scenario.to_dict()["actors"]
    counts = [1 if entry.get("count") is None else int(entry["count"]) for entry in entries]
    listed = [entry for entry, count in zip(entries, counts, strict=True) for _ in range(count)]
    if not listed:
        position = "spawn" if game.scenario.level.spawns else "random"
        return {"name": WALKER, "archetype": "player", "position": position}
    first = next((actor.id for actor in game.all_actors if actor.player is not None), 1)
    entry = {key: value for key, value in listed[first - 1].items() if key != "count"}
    health = (entry.get("health") or {}) | {"respawn_delay": None}
    return entry | {"name": WALKER, "player": True, "health": health}


def walker_scenario(game: World, gates: Gates, progress: Progress) -> Scenario:
    """The same levels and objects with one actor, in a game that never ends."""
    original = game.scenario.to_dict()
    dropped = dict.fromkeys(key for key in _DROPPED_KEYS if key in original)
    wanted = gates.without_logic(original | dropped | {"actors": [_walker_entry(game)]})
    changes = {key: value for key, value in wanted.items() if value != original[key]}
    changes |= {f"rules.{key}": None for key in _DROPPED_RULES} | {"rules.mode": "sandbox"}
    return game.scenario.replace(changes, progress=progress)


def starts_of(game: World) -> list[Target]:
    """The level's spawn points, and wherever else players begin."""
    spawns = game.scenario.level_at(game.level).spawns
    starts = [
        Target("spawn", f"spawn point {index}", to_point(spawn.position))
        for index, spawn in enumerate(spawns)
    ]
    entries = game.scenario.to_dict()["actors"]
    if all(str(entry.get("position")).lower() == "spawn" for entry in entries) and starts:
        return starts
    players = [actor for actor in game.actors if actor.player is not None] or game.actors[:1]
    return starts + [
        Target("spawn", f"the start of {actor.name}", to_point(actor.position))
        for actor in players
        if all(abs(actor.position - spawn.position).max() > 1 for spawn in spawns)
    ]


def targets_of(world: World) -> list[Target]:
    """The pickups, flags, goals and control zones that are in play."""
    targets = []
    for name, thing in world.objects.items():
        if not thing.active:
            continue
        if thing.kind in (ObjectKind.PICKUP, ObjectKind.FLAG):
            targets.append(Target(str(thing.kind), name, to_point(thing.position)))
        elif thing.zone_kind in (ZoneKind.GOAL, ZoneKind.CONTROL):
            kind = "goal" if thing.zone_kind is ZoneKind.GOAL else "zone"
            targets.append(Target(kind, name, to_point(thing.position), to_point(thing.size)))
    return targets
