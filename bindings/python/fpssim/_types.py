"""Type aliases that the package's signatures share."""

import os
from collections.abc import Callable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Observations: TypeAlias = NDArray[np.float32]
Rows: TypeAlias = NDArray[np.void]
Vector: TypeAlias = Sequence[float] | NDArray[Any]
Position: TypeAlias = Vector | Literal["random", "spawn"]
Path: TypeAlias = str | os.PathLike[str]
NameOrId: TypeAlias = str | SupportsIndex
# Takes the name of a stage and the fraction of the whole job that is done.
Progress: TypeAlias = Callable[[str, float], object]
