"""Type aliases that the package's signatures share."""

import os
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Observations: TypeAlias = NDArray[np.float32]
Rows: TypeAlias = NDArray[np.void]
Vector: TypeAlias = Sequence[float] | NDArray[Any]
# A point, or the name of the actor or object that is there; for an actor also "random" or "spawn".
Position: TypeAlias = Vector | str
Path: TypeAlias = str | os.PathLike[str]
NameOrId: TypeAlias = str | SupportsIndex
# A number, or the name of an actor, which stands for its team.
Team: TypeAlias = str | SupportsIndex
# A flag for each of many worlds; None is all of them.
Mask: TypeAlias = ArrayLike | None
# Takes the name of a stage and the fraction of the whole job that is done.
Progress: TypeAlias = Callable[[str, float], object]
