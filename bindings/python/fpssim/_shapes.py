"""Turns the shape arguments of `World.overlap` into the fields of the C API's shape."""

from typing import Any, NamedTuple

import numpy as np

from fpssim._checks import argument_error
from fpssim._types import Floats
from fpssim.enums import SHAPE_BY_NUMBER
from fpssim.errors import InputError

_NUMBER_BY_SHAPE: dict[str, int] = {shape: number for number, shape in SHAPE_BY_NUMBER.items()}
_FORMS = {
    "sphere": "(center, radius)",
    "box": "(min, max) or (min, max, yaw)",
    "capsule": "(feet, radius, height)",
    "cylinder": "(base, radius, height)",
    "hull": "a list of points",
}


class ShapeFields(NamedTuple):
    kind: int
    position: object = (0, 0, 0)
    size: object = (0, 0, 0)
    yaw: object = 0
    radius: object = 0
    height: object = 0
    points: Floats = np.empty((0, 3))


def _fields(name: str, value: Any) -> ShapeFields:
    kind = _NUMBER_BY_SHAPE[name]
    if name == "hull":
        points = np.array(value, np.float64, order="C")
        return ShapeFields(kind, points=points.reshape(len(points), 3))
    if name == "box":
        low, high, yaw = (*value, 0) if len(value) == 2 else value
        low, high = np.array([low, high], np.float64)
        return ShapeFields(kind, (low + high) / 2, high - low, yaw)
    position, radius, height = (*value, 0) if name == "sphere" else value
    return ShapeFields(kind, position, radius=radius, height=height)


def shape_fields(**shapes: object) -> ShapeFields:
    """Exactly one of `shapes` must not be None."""
    given = [(name, value) for name, value in shapes.items() if value is not None]
    if len(given) != 1:
        raise InputError(f"give exactly one of {', '.join(shapes)}")
    name, value = given[0]
    try:
        return _fields(name, value)
    except (TypeError, ValueError):
        raise argument_error(name, _FORMS[name], value) from None
