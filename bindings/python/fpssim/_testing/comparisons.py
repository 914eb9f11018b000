"""The `equals`, `near`, `at_least` and `at_most` of an expectation."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

KEYS = ("equals", "near", "within", "at_least", "at_most")


def show(value: Any) -> str:
    """As a scenario would write it. Numbers that came from the simulation have seven digits."""
    if isinstance(value, list):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, float):
        is_single = abs(value) < 1e30 and float(np.float32(value)) == value
        return (str(np.float32(value)) if is_single else repr(value)).removesuffix(".0")
    is_plain = value is None or isinstance(value, str | int)
    return json.dumps(value, ensure_ascii=False) if is_plain else repr(value)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _as_point(value: Any) -> list[float] | None:
    parts = value if isinstance(value, list) else [value]
    return parts if parts and all(map(_is_number, parts)) else None


def _is_equal(actual: Any, wanted: Any) -> bool:
    if isinstance(actual, list) and isinstance(wanted, list):
        return len(actual) == len(wanted) and all(map(_is_equal, actual, wanted))
    if isinstance(actual, float) and _is_number(wanted):
        # The simulation holds 0.1 as the nearest float32.
        return actual == wanted or (abs(wanted) < 1e30 and actual == float(np.float32(wanted)))
    if isinstance(actual, str) and isinstance(wanted, str):
        return actual.lower() == wanted.lower()
    return bool(actual == wanted) and isinstance(actual, bool) == isinstance(wanted, bool)


@dataclass(frozen=True)
class Comparison:
    """All of `terms` must hold."""

    terms: Mapping[str, Any]

    def __post_init__(self) -> None:
        if not self.terms:
            raise ValueError('it needs "equals", "near", "at_least" or "at_most"')
        if ("near" in self.terms) != ("within" in self.terms):
            raise ValueError('"near" and "within" go together')
        for key, value in self.terms.items():
            if key != "equals" and not (_as_point(value) if key == "near" else _is_number(value)):
                raise ValueError(f'"{key}" must be a number, not {show(value)}')

    def holds(self, actual: Any) -> bool:
        """A value of the wrong kind fails."""
        terms = self.terms
        if "equals" in terms and not _is_equal(actual, terms["equals"]):
            return False
        if "near" in terms:
            here, there = _as_point(actual) or [], _as_point(terms["near"]) or []
            if len(here) != len(there) or math.dist(here, there) > terms["within"]:
                return False
        return all(
            _is_number(actual)
            and (sign * actual > sign * terms[key] or _is_equal(actual, terms[key]))
            for key, sign in (("at_least", 1), ("at_most", -1))
            if key in terms
        )

    @property
    def most(self) -> float:
        """The greatest number that could hold."""
        terms = self.terms
        limits = [terms[key] for key in ("equals", "at_most") if _is_number(terms.get(key))]
        if "near" in terms:
            limits.append(max(_as_point(terms["near"]) or ()) + terms["within"])
        return float(min(limits, default=math.inf))

    def __str__(self) -> str:
        words = {"equals": "", "at_least": "at least ", "at_most": "at most "}
        parts = [words[key] + show(value) for key, value in self.terms.items() if key in words]
        if "near" in self.terms:
            parts.append(f"within {show(self.terms['within'])} of {show(self.terms['near'])}")
        return " and ".join(parts)
