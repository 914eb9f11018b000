"""The base of the read-only objects that wrap one of the C API's structs.

Fields are converted when they are read, so a program pays only for those that it uses.
"""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, NoReturn, TypeAlias, TypeVar, overload

import numpy as np

from fpssim._types import Floats

T = TypeVar("T")
# Brain states, signals, reward terms, triggers, archetypes and weapons by their numbers.
States: TypeAlias = tuple[str | None, ...] | Mapping[int, str | None]


class Record:
    """A row of a structured array, with the names of the things that it mentions."""

    __slots__ = ("_names", "_objects", "_row", "_states")
    _repr_fields: ClassVar[tuple[str, ...]]
    _state_fields: ClassVar[tuple[str, ...]] = ()  # those that hold the number of a name

    def __init__(
        self,
        row: np.void,
        names: Mapping[int, str],
        states: States = (),
        objects: tuple[str | None, ...] = (),
    ) -> None:
        self._row = row
        self._names = names
        self._states = states
        self._objects = objects

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._bits() == other._bits()

    def __hash__(self) -> int:
        return hash(self._bits())

    def _bits(self) -> bytes:
        """Field by field, because NumPy does not copy the padding between them."""
        return b"".join(self._row[name].tobytes() for name in self._row.dtype.names or ())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._row, self._names, self._own_states(), self._objects)

    def _own_states(self) -> States:
        """The few that it mentions, since the rest are looked up in the library."""
        return {int(self._row[key]): state_name(self, key) for key in self._state_fields}

    def _shows_in_repr(self, value: object) -> bool:
        return value is not None

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in self._repr_fields)
        fields = (f"{name}={_brief(v)}" for name, v in values if self._shows_in_repr(v))
        return f"{type(self).__name__}({', '.join(fields)})"


def _brief(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"[{', '.join(_brief(item) for item in value.tolist())}]"
    return f"{round(value, 3) + 0.0:g}" if isinstance(value, float) else repr(value)


class Field(Generic[T]):
    """An attribute of a Record: `convert` applied to the struct's field `key`, or its namesake."""

    def __init__(self, convert: Callable[[Any], T], key: str = "") -> None:
        self._convert = convert
        self._key = key

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        self._key = self._key or name

    @overload
    def __get__(self, record: None, owner: type) -> "Field[T]": ...
    @overload
    def __get__(self, record: Record, owner: type) -> T: ...
    def __get__(self, record: Record | None, owner: type) -> "T | Field[T]":
        return self if record is None else self._convert(record._row[self._key])

    def __set__(self, record: Record, value: NoReturn) -> None:
        raise AttributeError(f"{type(record).__name__}.{self._name} is read-only")


def vector(value: Any) -> Floats:
    """A fresh array."""
    return np.array(value, np.float64)


def optional_id(value: Any) -> int | None:
    """The C API's id 0 is None."""
    return int(value) or None


def optional_int(value: Any) -> int | None:
    """The C API's negative numbers are None."""
    return int(value) if value >= 0 else None


def optional_float(value: Any) -> float | None:
    """The C API's negative numbers are None."""
    return float(value) if value >= 0 else None


def actor_name(record: Record, key: str) -> str | None:
    """The name of the actor whose id is in the field `key`."""
    return record._names.get(int(record._row[key]))


def object_name(record: Record, key: str = "object") -> str | None:
    """The name of the prop, platform, zone, pickup or spawner whose id is in the field `key`."""
    return record._objects[int(record._row[key])]


def state_name(record: Record, key: str) -> str | None:
    """The name, such as that of a brain state or a weapon, whose number is in the field `key`."""
    return record._states[int(record._row[key])]
