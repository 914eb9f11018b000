"""What drives an actor: one Input, or a structured array of many."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from fpssim._checks import argument_error
from fpssim._core import INPUT_DTYPE, set_input_class
from fpssim._types import Rows, Vector
from fpssim.errors import InputError


@dataclass(slots=True, repr=False)
class Input:
    """An actor's controls for one call of `World.step`, which checks the values.

    `forward`, `right` and `up` (for flying) are clamped to [-1, 1]. `turn_left` and `look_up` are
    degrees added on each tick, and `aim=(yaw, pitch)` sets the view outright. Buttons mean "held".
    `weapon_slot` counts from 1, and 0 keeps the weapon in hand. With `fresh`, held buttons count as
    pressed anew, even if they were held on the last tick. `displacement` is metres to move on each
    tick, in place of the three axes. With `lag`, an instant shot meets the others where they were
    that many ticks before its own.
    """

    forward: float = 0
    right: float = 0
    up: float = 0
    turn_left: float = 0
    look_up: float = 0
    aim: Vector | None = None
    jump: bool = False
    run: bool = False
    crouch: bool = False
    fire: bool = False
    reload: bool = False
    weapon_slot: int = 0
    fresh: bool = False
    use: bool = False
    displacement: Vector | None = None
    lag: float = 0

    @classmethod
    def from_row(cls, row: np.void) -> "Input":
        """The Input in one item of `Replay.inputs` or `Batch.make_inputs()`."""
        if not isinstance(row, np.void) or row.dtype != INPUT_DTYPE:
            raise argument_error("row", "one item of an array of inputs", row)
        values: dict[str, Any] = {field.name: row[field.name].tolist() for field in fields(cls)}
        for name in ("aim", "displacement"):
            values[name] = tuple(values[name]) if row[f"use_{name}"] else None
        values["fresh"] = bool(values["fresh"])
        return cls(**values)

    def __repr__(self) -> str:
        values = ((field, getattr(self, field.name)) for field in fields(self))
        changed = (f"{f.name}={value!r}" for f, value in values if np.any(value != f.default))
        return f"Input({', '.join(changed)})"


set_input_class(Input)


def to_input_array(inputs: object, shape: tuple[int, int]) -> Rows:
    """A contiguous array in the C API's layout, from one with any of its fields."""
    if not isinstance(inputs, np.ndarray) or inputs.shape != shape or not inputs.dtype.names:
        raise argument_error("inputs", f"an array from make_inputs(), with shape {shape}", inputs)
    if inputs.dtype is INPUT_DTYPE or inputs.dtype == INPUT_DTYPE:
        return np.ascontiguousarray(inputs)
    converted = np.zeros(shape, INPUT_DTYPE)
    for name in inputs.dtype.names:
        _copy_field(inputs, converted, name)
    return converted


def _copy_field(source: Rows, target: Rows, name: str) -> None:
    if name not in (INPUT_DTYPE.names or ()):
        raise InputError(f"inputs has an unknown field {name!r}")
    values, wanted = source[name], target[name]
    if values.shape == wanted.shape and values.dtype.kind in "biuf":
        with np.errstate(all="ignore"):
            wanted[...] = values
        if wanted.dtype.kind == "f" or np.array_equal(wanted, values):
            return
    raise argument_error(f"inputs[{name!r}]", f"values that fit {INPUT_DTYPE[name]}", values)
