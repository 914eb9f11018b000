"""The JSON Schema of scenario files: the parameter table, and the shapes of its other keys."""

from typing import Any

from fpssim.enums import EventKind, Status
from fpssim.library import parameters

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_NUMBER: Schema = {"type": "number"}
_WHOLE: Schema = {"type": "integer", "minimum": 0}
_FLAG: Schema = {"type": "boolean"}
_OBJECT: Schema = {"type": "object"}
_NULL: Schema = {"type": "null"}


def _group(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name.replace('*', 'any')}"}


def _list(item: Schema, length: int | None = None) -> Schema:
    bounds = {} if length is None else {"minItems": length, "maxItems": length}
    return {"type": "array", "items": item, **bounds}


def _by_name(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": _either(value, _NULL)}


def _either(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


def _words(*words: str) -> Schema:
    return {"enum": list(words)}


_POINT = _list(_NUMBER, 3)
_PLACE = _either(_POINT, _words("random", "spawn"))
_WEAPON = _either(_TEXT, _group("weapon"))
_SENSORS = [row["group"] for row in parameters() if row["group"].startswith("task.sensors.")]

# For keys that the table leaves open: by "group.key", or else by the key alone.
_SHAPES: dict[str, Schema] = {
    **dict.fromkeys(("$schema", "name", "description", "file", "map", "archetype", "base"), _TEXT),
    **dict.fromkeys(("start", "do", "go", "zone", "actor", "other", "field", "state"), _TEXT),
    **dict.fromkeys(("yaw", "pitch", "at", "at_least", "at_most"), _NUMBER),
    **dict.fromkeys(("format", "count", "team", "weapon_slot"), _WHOLE),
    **dict.fromkeys(("player", "run"), _FLAG),
    **dict.fromkeys(("velocity", "position", "min", "max", "target", "origin"), _POINT),
    **dict.fromkeys(("vertices", "markers", "waypoints", "points"), _list(_POINT)),
    **dict.fromkeys(("fields", "classes", "controls", "rows"), _list(_TEXT)),
    **dict.fromkeys(("include", "exclude", "clip"), _either(_TEXT, _list(_TEXT))),
    **{key: _group(key) for key in ("body", "movement", "health", "animation", "rules")},
    **{key: _group(key) for key in ("capacity", "task", "test")},
    **{key: _list(_group(key)) for key in ("actors", "props", "platforms", "zones", "pickups")},
    **{key: _list(_group(key)) for key in ("spawners", "script", "expect")},
    **{key: _list(_group(f"level.{key}")) for key in ("boxes", "ramps", "stairs", "meshes")},
    "level": _either(_group("level"), _list(_group("level"))),
    "archetypes": _by_name(_group("archetypes.*")),
    "nodes": _group("level.nodes"),
    "level.nodes.layers": _OBJECT,
    "grid": _either(_list(_TEXT), _group("level.grid")),
    "legend": _list(_OBJECT),
    "generate": _group("level.generate"),
    "level.generate.pickups": _either(_WHOLE, _list(_OBJECT)),
    "spawns": _list(_either(_POINT, _group("level.spawns"))),
    "navmesh": _either(_FLAG, _group("level.navmesh")),
    "triangles": _list(_list(_WHOLE, 3)),
    "actors.position": _PLACE,
    "pickups.position": _either(_POINT, _words("random")),
    "spawners.actor": _group("actors"),
    "weapon": _WEAPON,
    "weapons": _list(_WEAPON),
    "brain": _either(_TEXT, _group("brain")),
    "states": _by_name(_group("brain.states.*")),
    "next": _list(_group("brain.states.*.next")),
    "if": _OBJECT,
    "aim": _list(_NUMBER, 2),
    "event": _words(*map(str, EventKind)),
    "status": _words(*map(str, Status)),
    "equals": {},
    "near": _either(_NUMBER, _list(_NUMBER)),
    "seeds": _list(_WHOLE),
    "seed": _WHOLE,
    "actions": _either(
        _words("continuous", "multi_discrete"),
        _list(_either(_TEXT, _OBJECT)),
        _group("task.actions"),
    ),
    "choices": _list(_either(_TEXT, _OBJECT)),
    "sensors": _by_name(_either(*map(_group, dict.fromkeys(_SENSORS)))),
    **{f"{group}.kind": _words(group.rpartition(".")[2]) for group in _SENSORS},
    "rewards": _group("task.rewards"),
    "randomize": _by_name(_either(_NUMBER, _list(_NUMBER, 2))),
    "levels": _either(_list(_WHOLE), _OBJECT),
}


def _typed(row: dict[str, Any]) -> Schema:
    if row["type"] in ("choice", "boolean"):
        return _words(*row["choices"]) if "choices" in row else _FLAG
    kind = "integer" if row["type"] in ("integer", "layers") else "number"
    number = {"type": kind, "minimum": row["min"], "maximum": row["max"]}
    shapes = {
        "layers": _either(number, _words("all")),
        "vector": _list(number, 3),
        "vectors": _list(_list(number, 3)),
    }
    return shapes.get(row["type"], number)


def _property(row: dict[str, Any]) -> Schema:
    is_open = row["type"] == "other"
    own = f"{row['group']}.{row['name']}"
    shape = _SHAPES.get(own) or _SHAPES[row["name"]] if is_open else _typed(row)
    if shape and (is_open or row["nullable"]):
        shape = _either(*shape.get("anyOf", [shape]), _NULL)
    unit = f" ({row['unit']})" if row["unit"] else ""
    default = {} if row["default"] is None else {"default": row["default"]}
    return {"description": row["help"] + unit, **shape, **default}


def scenario_schema() -> Schema:
    """It wants keys and words in lower case, though the library takes any."""
    groups: dict[str, Schema] = {}
    for row in parameters():
        blank = {"type": "object", "additionalProperties": False, "properties": {}}
        group = groups.setdefault(row["group"].replace("*", "any"), blank)
        group["properties"][row["name"]] = _property(row)
        if row.get("required") or row["help"].endswith("Required."):
            group.setdefault("required", []).append(row["name"])
    shared = groups["archetypes.any"]["properties"]
    groups["actors"]["properties"] |= {key: shared[key] for key in shared if key != "base"}
    heading = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "fpssim scenario",
    }
    return heading | groups.pop("") | {"$defs": groups}
