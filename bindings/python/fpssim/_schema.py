"""The JSON Schema of scenario files, from the library's parameter table."""

import ast
from collections.abc import Sequence
from typing import Any

from fpssim.enums import EventKind, Status
from fpssim.library import parameters

Schema = dict[str, Any]

_NULL: Schema = {"type": "null"}


def _list(item: Schema, length: int | None = None) -> Schema:
    bounds = {} if length is None else {"minItems": length, "maxItems": length}
    return {"type": "array", "items": item, **bounds}


def _words(*words: str) -> Schema:
    return {"enum": list(words)}


def _either(*choices: Schema) -> Schema:
    """With nested choices flattened, and neighbouring words in one list."""
    merged: list[Schema] = []
    for option in (option for choice in choices for option in choice.get("anyOf", [choice])):
        if merged and "enum" in option and "enum" in merged[-1]:
            merged[-1] = _words(*merged[-1]["enum"], *option["enum"])
        else:
            merged.append(option)
    return {"anyOf": merged} if len(merged) > 1 else merged[0]


_TERMS: dict[str, Schema] = {
    "text": {"type": "string"},
    "number": {"type": "number"},
    "whole": {"type": "integer", "minimum": 0},
    "flag": {"type": "boolean"},
    "point": _list({"type": "number"}, 3),
    "object": {"type": "object"},
    "any": {},
    "event_kind": _words(*map(str, EventKind)),
    "status": _words(*map(str, Status)),
}


def _from_shape(shape: ast.expr, tables: Sequence[str]) -> Schema:
    """The notation is described at `custom` in the library's parameter_rows.hpp."""
    match shape:
        case ast.Constant(str(word)):
            return _words(word)
        case ast.BinOp(left, ast.BitOr(), right):
            return _either(_from_shape(left, tables), _from_shape(right, tables))
        case ast.Subscript(ast.Name("list"), ast.Tuple([item, ast.Constant(int(length))])):
            return _list(_from_shape(item, tables), length)
        case ast.Subscript(ast.Name("list"), item):
            return _list(_from_shape(item, tables))
        case ast.Subscript(ast.Name("map"), item):
            value = _either(_from_shape(item, tables), _NULL)
            return {"type": "object", "additionalProperties": value}
    name = ast.unparse(shape)
    if name in _TERMS:
        return _TERMS[name]
    meant = [name] if name in tables else [t for t in tables if t.startswith(f"{name}.")]
    if not meant:
        raise ValueError(f"the parameter table has the unknown shape {name!r}")
    return _either(*({"$ref": f"#/$defs/{table}"} for table in meant))


def _from_type(row: dict[str, Any]) -> Schema:
    if row["type"] in ("choice", "boolean"):
        return _words(*row["choices"]) if "choices" in row else _TERMS["flag"]
    kind = "integer" if row["type"] in ("integer", "layers") else "number"
    number = {"type": kind, "minimum": row["min"], "maximum": row["max"]}
    if "parts" in row:
        parts = dict.fromkeys(row["parts"], number)
        named = {"type": "object", "additionalProperties": False, "properties": parts}
        return _either(named, _list(number, 3))
    shapes = {
        "layers": _either(number, _words("all")),
        "vector": _list(number, 3),
        "vectors": _list(_list(number, 3)),
    }
    return shapes.get(row["type"], number)


def _property(row: dict[str, Any], tables: Sequence[str]) -> Schema:
    if "shape" in row:
        shape = _from_shape(ast.parse(row["shape"], mode="eval").body, tables)
    else:
        shape = _from_type(row)
    if shape and row.get("nullable", True):
        shape = _either(shape, _NULL)
    unit = f" ({row['unit']})" if row["unit"] else ""
    default = {} if row["default"] is None else {"default": row["default"]}
    return {"description": row["help"] + unit, **shape, **default}


def scenario_schema() -> Schema:
    """It wants keys and words in lower case, though the library takes any."""
    rows = [row | {"group": row["group"].replace("*", "any")} for row in parameters()]
    groups: dict[str, Schema] = {
        row["group"]: {"type": "object", "additionalProperties": False, "properties": {}}
        for row in rows
    }
    for row in rows:
        group = groups[row["group"]]
        group["properties"][row["name"]] = _property(row, list(groups))
        if row.get("required") or row["help"].endswith("Required."):
            group.setdefault("required", []).append(row["name"])
    # Triggers name further terms.
    groups["task.rewards"]["additionalProperties"] = _either(_TERMS["number"], _NULL)
    shared = groups["archetypes.any"]["properties"]
    groups["actors"]["properties"] |= {key: shared[key] for key in shared if key != "base"}
    heading = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "fpssim scenario",
    }
    return heading | groups.pop("") | {"$defs": groups}
