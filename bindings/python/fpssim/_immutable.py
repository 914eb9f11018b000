"""The base of the classes whose handle never changes."""

from typing import TypeVar

T = TypeVar("T")


class Immutable:
    """A copy is the object itself."""

    __slots__ = ()

    def __copy__(self: T) -> T:
        return self

    def __deepcopy__(self: T, memo: object) -> T:
        return self
