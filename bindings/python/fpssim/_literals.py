"""Python values as text in the triggers' language. `what` names the argument for an error."""

import math
import re
from typing import Any, SupportsFloat, SupportsIndex

import numpy as np

from fpssim._checks import argument_error, to_whole

_MAX_INT32 = (1 << 31) - 1


def call(edit: str, *arguments: str, **keywords: str | None) -> str:
    """A keyword with None is left out."""
    given = (f"{key}={text}" for key, text in keywords.items() if text is not None)
    return f"{edit}({', '.join((*arguments, *given))})"


def name(value: object, what: str) -> str:
    """In quotes, whatever it holds."""
    if not isinstance(value, str):
        raise argument_error(what, "a string", value)
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"


def word(value: object, what: str) -> str:
    """A variable's name, which has no quotes."""
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z_]\w*", value, re.ASCII):
        raise argument_error(what, "the name of a variable", value)
    return value


def _to_float(value: object) -> float:
    """NaN for what is no real number."""
    if (
        not isinstance(value, SupportsFloat)
        or getattr(value, "ndim", 0) != 0
        or isinstance(value, complex | np.complexfloating)
    ):
        return math.nan
    try:
        return float(value)
    except (OverflowError, TypeError, ValueError):
        return math.nan


def number(value: object, what: str) -> str:
    """With every bit of a float."""
    converted = math.nan if isinstance(value, str | bytes) else _to_float(value)
    if not math.isfinite(converted):
        raise argument_error(what, "a finite number", value)
    return repr(converted).removesuffix(".0")


def whole(value: object, what: str) -> str:
    """Of either sign."""
    return str(to_whole(value, what, -_MAX_INT32, _MAX_INT32))


def vector(value: Any, what: str) -> str:
    """[x, y, z]."""
    is_list = hasattr(value, "__getitem__") and not isinstance(value, str | bytes | dict)
    try:
        if is_list and len(value) == 3:
            return f"[{', '.join(number(item, what) for item in value)}]"
    except (TypeError, ValueError):
        pass
    raise argument_error(what, "3 finite numbers", value)


def place(value: object, what: str) -> str:
    """A point, or a name that stands for one."""
    return name(value, what) if isinstance(value, str) else vector(value, what)


def actor(value: object, what: str = "actor") -> str:
    """An id, or a name. The language says whether that may be an object's."""
    if isinstance(value, str):
        return name(value, what)
    if not isinstance(value, SupportsIndex):
        raise argument_error(what, "an actor's name or id", value)
    return f"actor({to_whole(value, what, 1, _MAX_INT32)})"


def actor_or_place(value: object, what: str) -> str:
    """An order's target."""
    is_list = hasattr(value, "__len__") and not isinstance(value, str)
    return vector(value, what) if is_list else actor(value, what)


def team(value: object, what: str = "team") -> str:
    """A number, or the name of one of its actors."""
    if isinstance(value, str):
        return name(value, what)
    return str(to_whole(value, what, 0, _MAX_INT32))


def parameter_value(value: object, what: str) -> str:
    """None, a choice, a vector, a flag or a number."""
    if value is None:
        return "None"
    is_number = isinstance(value, SupportsFloat) and not isinstance(value, str)
    return (
        number(value, what) if is_number and getattr(value, "ndim", 0) == 0 else place(value, what)
    )
