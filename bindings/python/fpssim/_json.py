"""Python and NumPy values as JSON, with errors that say where a bad one is."""

import json
import os
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

from fpssim._checks import describe
from fpssim.errors import Error

_MAX_DEPTH = 64

_Keys = tuple[str | int, ...]


class _NotJsonError(Exception):
    def __init__(self, keys: _Keys, problem: str) -> None:
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)
        super().__init__(f"{path.removeprefix('.')}: {problem}" if keys else problem)


def to_json(value: object, error: type[Error], *keys: str) -> str:
    """Raises `error` for what JSON cannot hold, with a path that begins with `keys`."""
    try:
        return json.dumps(_plain(value, keys), separators=(",", ":"))
    except _NotJsonError as problem:
        raise error(str(problem)) from None


def _plain(value: Any, keys: _Keys) -> object:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return _plain_text(value, keys)
    if isinstance(value, int | float):
        return _plain_number(value, keys)
    if len(keys) > _MAX_DEPTH:
        raise _NotJsonError(keys[:4], f"nested more than {_MAX_DEPTH} deep")
    if isinstance(value, list | tuple | range):
        return [_plain(item, (*keys, index)) for index, item in enumerate(value)]
    if isinstance(value, Mapping):
        return {_plain_key(key, keys): _plain(item, (*keys, key)) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return _plain_array(np.asarray(value), keys)
    if isinstance(value, os.PathLike):
        return _plain_text(os.fsdecode(value), keys)
    # A Policy.
    if isinstance(definition := getattr(value, "_json", None), dict):
        return definition
    expected = "a number, string, boolean, list, dict or None"
    raise _NotJsonError(keys, f"expected {expected}, not {describe(value)}")


def _plain_number(value: float, keys: _Keys) -> float:
    if not abs(value) <= sys.float_info.max:
        raise _NotJsonError(keys, f"expected a finite number, not {describe(value)}")
    return value


def _plain_text(text: str, keys: _Keys) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise _NotJsonError(keys, f"expected valid Unicode, not {describe(text)}") from None
    return text


def _plain_key(key: object, keys: _Keys) -> str:
    if not isinstance(key, str):
        raise _NotJsonError(keys, f"expected a string as a key, not {describe(key)}")
    return _plain_text(key, keys)


def _plain_array(array: Any, keys: _Keys) -> object:
    if array.dtype.kind == "f":
        array = array.astype(np.float64)
    # A mesh of a million vertices is checked at once, not number by number.
    if array.dtype.kind in "biuf" and np.isfinite(array).all():
        return array.tolist()
    if array.dtype.kind not in "fOU":
        raise _NotJsonError(keys, f"expected numbers or strings, not {array.dtype}")
    return _plain(array.tolist(), keys)
