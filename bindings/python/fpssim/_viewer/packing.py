"""Tables of numbers in a form that compresses well. replay.js undoes it."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

# By name, each column's values, and its fixed-point scale. A vector is several columns.
Table: TypeAlias = Mapping[str, tuple[ArrayLike, int]]


def pack(tables: Mapping[str, Table]) -> tuple[dict[str, Any], bytes]:
    """A column becomes deltas of integers, with the lowest bytes of all of them first."""
    layout: dict[str, Any] = {}
    parts = []
    for table, columns in tables.items():
        layout[table] = {"columns": []}
        for name, (values, scale) in columns.items():
            array = np.asarray(values)
            layout[table]["rows"] = len(array)
            width = 1 if array.ndim == 1 else array.shape[1]
            layout[table]["columns"].append({"name": name, "width": width, "scale": scale})
            for column in array.reshape(len(array), width).T:
                whole = np.rint(column * float(scale)).clip(-(2**31), 2**31 - 1).astype("<i4")
                change = np.diff(whole, prepend=np.int32(0))
                # The sign goes into the lowest bit, so that small changes have zeros above.
                zigzag = (change << 1) ^ (change >> 31)
                parts.append(zigzag.view(np.uint8).reshape(-1, 4).T.tobytes())
    return layout, b"".join(parts)
