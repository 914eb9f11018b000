"""A list of layers over one row of values, and tensors whose items are places in that row."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fpssim.errors import InputError


@dataclass(frozen=True)
class Places:
    """A tensor that is known only at run time. Reshaping or slicing one needs no layer."""

    at: NDArray[np.int64]

    @property
    def shape(self) -> tuple[int, ...]:
        """As an array's."""
        return self.at.shape

    @property
    def size(self) -> int:
        """As an array's."""
        return self.at.size


# An array or a number is a constant.
Tensor: TypeAlias = Any


class Program:
    """Each method adds the layers that it needs, and gives their results."""

    def __init__(self, inputs: int) -> None:
        self.count = inputs
        self.layers: list[dict[str, Any]] = []

    def reserve(self, shape: tuple[int, ...]) -> Places:
        """The next values of the row."""
        first, self.count = self.count, self.count + int(np.prod(shape))
        return Places(np.arange(first, self.count).reshape(shape))

    def places(self, tensor: Tensor) -> Places:
        """Puts a constant into the row."""
        if isinstance(tensor, Places):
            return tensor
        return self._add("constant", np.shape(tensor), weights=_numbers(tensor))

    def start_of(self, tensor: Tensor) -> int:
        """Of the tensor's items as one run, in order."""
        at = self.places(tensor).at.ravel()
        if (np.diff(at) != 1).any():
            at = self._add("gather", at.shape, weights=at.tolist()).at
        return int(at[0])

    def each(self, kind: str, *operands: Tensor) -> Places:
        """Item by item, with NumPy's broadcasting."""
        shape = np.broadcast_shapes(*(getattr(operand, "shape", ()) for operand in operands))
        starts = (
            self.start_of(
                Places(np.broadcast_to(operand.at, shape))
                if isinstance(operand, Places)
                else np.broadcast_to(operand, shape)
            )
            for operand in operands
        )
        return self._add(kind, shape, **dict(zip(("first", "second"), starts, strict=False)))

    def dense(self, tensor: Tensor, matrix: Tensor, bias: Tensor = 0.0) -> Places:
        """tensor @ matrix + bias, where the last two are constants."""
        if isinstance(matrix, Places) or isinstance(bias, Places) or np.ndim(matrix) != 2:
            raise InputError("a product needs a constant matrix on its right")
        inputs, size = matrix.shape
        weights = _numbers(np.vstack([matrix, np.broadcast_to(bias, (1, size))]))
        at = self.places(tensor).at
        rows = [
            self._add(
                "dense", (size,), first=self.start_of(Places(row)), inputs=inputs, weights=weights
            ).at
            for row in at.reshape(-1, inputs)
        ]
        return Places(np.reshape(rows, (*at.shape[:-1], size)))

    def reduce(self, kind: str, tensor: Places, axis: int) -> Places:
        """By "sum", "largest" or "argmax". The axis stays, with a length of 1."""
        last = Places(np.moveaxis(tensor.at, axis, -1))
        if kind == "sum":
            result = self.dense(last, np.ones((last.shape[-1], 1)))
        else:
            result = self._add(
                kind, (*last.shape[:-1], 1), first=self.start_of(last), inputs=last.size
            )
        return Places(np.moveaxis(result.at, -1, axis))

    def _add(self, kind: str, shape: tuple[int, ...], **keys: Any) -> Places:
        result = self.reserve(shape)
        self.layers.append({"kind": kind, "size": result.size, **keys})
        return result


def _numbers(array: Tensor) -> list[float]:
    """With the fewest digits that give the same float32. An infinity becomes the largest."""
    if np.isnan(array).any():
        raise InputError("a weight is not a number")
    most = 3e38
    return [float(str(each)) for each in np.clip(np.ravel(array), -most, most).astype(np.float32)]
