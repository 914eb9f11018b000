"""Seeds of any size, folded to the library's 64 bits."""

import hashlib
import operator
from collections.abc import Collection
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from fpssim._checks import argument_error
from fpssim._core import batch_seeds

SEED_RANGE = 1 << 64


def to_seed(value: Any) -> int:
    """The seed as an int, not yet folded."""
    try:
        seed = operator.index(value)
    except TypeError:
        seed = -1
    if seed < 0 or isinstance(value, bool):
        raise argument_error("seed", "a whole number of at least 0", value)
    return seed


def fold_seed(value: object) -> int:
    """A seed below 2**64 stays as it is. Higher bits shift it, so 2**64 is not 0 again."""
    high, low = divmod(to_seed(value), SEED_RANGE)
    if not high:
        return low
    digest = hashlib.sha256(high.to_bytes((high.bit_length() + 7) // 8, "little")).digest()
    return (low + int.from_bytes(digest[:8], "little")) % SEED_RANGE


def is_seed_list(value: object) -> TypeGuard[Collection[Any]]:
    """Whether it is meant as a seed for each world."""
    return isinstance(value, Collection) and getattr(value, "ndim", 1) != 0


def fold_seeds(value: object, worlds: int) -> NDArray[np.uint64]:
    """A seed for each world, from one for each, or from one for all."""
    if not is_seed_list(value):
        return batch_seeds(fold_seed(value), worlds)
    if len(value) != worlds or isinstance(value, str | bytes):
        raise argument_error("seeds", f"a seed, or {worlds} of them", value)
    if _is_folded_array(value):
        return np.array(value, np.uint64)
    return np.array([fold_seed(seed) for seed in value], np.uint64)


def _is_folded_array(value: object) -> bool:
    if not isinstance(value, np.ndarray) or value.ndim != 1 or value.dtype.kind not in "iu":
        return False
    return bool(value.min() >= 0)
