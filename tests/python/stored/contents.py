"""What the library reads from a stored file, in a form that two releases can be compared by."""

import hashlib

import numpy as np

import fpssim
from fpssim import Policy, Replay, Scenario, Snapshot, Task, World

POSE = [
    "id",
    "position",
    "yaw",
    "pitch",
    "health",
    "team",
    "brain_state",
    "level",
    "alive",
    "grounded",
    "crouched",
]
INPUT = [
    "forward",
    "right",
    "up",
    "turn_left",
    "look_up",
    "aim",
    "jump",
    "run",
    "crouch",
    "fire",
    "reload",
    "weapon_slot",
]
EVENT = [
    "tick",
    "kind",
    "actor",
    "other",
    "object",
    "state",
    "previous",
    "amount",
    "position",
    "normal",
]
ACTOR = [
    "name",
    "team",
    "alive",
    "health",
    "max_health",
    "radius",
    "height",
    "ammo",
    "position",
    "velocity",
    "yaw",
]


def digest(values):
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def plain(value):
    return value.tolist() if hasattr(value, "tolist") else str(value)


def digest_of_items(items, names):
    return digest([[plain(getattr(item, name)) for name in names] for item in items])


def scenario_contents(scenario):
    task = Task(scenario)
    return {
        "hash": f"{scenario.hash:016x}",
        "actor_slots": scenario.actor_slots,
        "names": digest([scenario.actor_names, scenario.state_names, scenario.object_names]),
        "triangles": digest([level.triangles["corners"].tolist() for level in scenario.levels]),
        "sensors": digest([(n, s.shape, s.fields) for n, s in task.sensors.items()]),
    }


def replay_contents(replay):
    contents = scenario_contents(replay.scenario) | {
        "ticks": replay.ticks,
        "inputs": digest([replay.inputs[name].tolist() for name in INPUT]),
        "keyframes": [
            digest_of_items(replay.world_at(tick).all_actors, ACTOR)
            for tick in range(0, replay.ticks, 256)
        ],
    }
    if replay.has_track:
        contents["track"] = digest([replay.track[name].tolist() for name in POSE])
        contents["events"] = digest_of_items(replay.events, EVENT)
    return contents


def world_contents(world):
    return {"tick": world.tick, "actors": digest_of_items(world.all_actors, ACTOR)}


def restored(path, scenario):
    world = World(scenario)
    world.restore(Snapshot.from_bytes(path.read_bytes()))
    return world


def contents_of(path):
    if path.suffix == ".fpsr":
        return replay_contents(Replay.load(path))
    scenario = Scenario.load(path.with_suffix(".fpsm"))
    if path.suffix == ".fpsm":
        return scenario_contents(scenario)
    if path.suffix == ".fpsp":
        observation = np.linspace(-1, 1, Task(scenario).observation_size, dtype=np.float32)
        return {"outputs": digest([plain(part) for part in Policy.load(path).run(observation)])}
    return world_contents(restored(path, scenario))


def ranges():
    """For each table, what its keys accept: [lowest, highest], or a list of words."""
    tables = {}
    for key in fpssim.parameters():
        accepts = key.get("choices") or [key[end] for end in ("min", "max") if end in key]
        tables.setdefault(key["group"], {})[key["name"]] = list(accepts)
    return tables
