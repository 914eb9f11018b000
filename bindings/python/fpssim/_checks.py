"""Checks of arguments. Numbers, vectors, names and paths are checked by the extension."""

import contextlib
import operator
import reprlib
from collections.abc import Iterator
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from fpssim.errors import InputError

T = TypeVar("T")


def describe(value: object) -> str:
    """A value in a few words, however large it is."""
    if isinstance(value, np.ndarray) and (value.size > 4 or value.dtype.names):
        kind = "records" if value.dtype.names else value.dtype
        return f"an array of {kind} with shape {value.shape}"
    if isinstance(value, int) and value.bit_length() > 128:
        return f"an integer of {value.bit_length()} bits"
    return reprlib.repr(value)


def argument_error(name: str, expected: str, value: object) -> InputError:
    """The error for a bad argument. The extension words its own with this too."""
    return InputError(f"{name} must be {expected}, not {describe(value)}")


def require(value: object, kind: type[T], name: str) -> T:
    """The value, if it is an instance of `kind`."""
    if not isinstance(value, kind):
        raise argument_error(name, f"a {kind.__name__}", value)
    return value


def to_whole(value: object, name: str, least: int, most: int) -> int:
    """An integer in that range, and not a bool."""
    with contextlib.suppress(TypeError):
        if isinstance(value, SupportsIndex) and not isinstance(value, bool | np.bool_):
            number = operator.index(value)
            if least <= number <= most:
                return number
    raise argument_error(name, f"a whole number from {least} to {most}", value)


def _to_array(value: object, kinds: str) -> NDArray[Any] | None:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        return None
    return array if array.dtype.kind in kinds else None


def to_mask(value: object, name: str, *shapes: tuple[int, ...]) -> NDArray[np.bool_]:
    """A contiguous array of flags that has one of the shapes."""
    array = _to_array(value, "biu")
    if array is not None and array.shape in shapes:
        mask = np.ascontiguousarray(array, np.bool_)
        # Numbers other than 0 and 1 are more likely meant as indices than as flags.
        if array.dtype.kind == "b" or np.array_equal(mask, array):
            return mask
    raise argument_error(name, f"booleans of shape {' or '.join(map(str, shapes))}", value)


def to_levels(value: object, worlds: int) -> NDArray[np.int32]:
    """A level's index for each world, from one for all or one for each."""
    array = _to_array(value, "iu")
    if array is not None and array.shape in ((), (worlds,)):
        levels = np.broadcast_to(array, worlds).astype(np.int32)
        if (levels == array).all():
            return levels
    raise argument_error("levels", f"a level's index, or {worlds} of them", value)


@contextlib.contextmanager
def optional_package(extra: str, purpose: str) -> Iterator[None]:
    """For imports that one of the package's extras provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"{purpose} needs {error.name}: install fpssim[{extra}]") from None


def check_player(player: str, players: tuple[str, ...]) -> None:
    if player not in players:
        raise InputError(f'there is no player "{player}"; the players are {", ".join(players)}')
