"""Saved states of a world."""

from typing import Any

from fpssim._core import SnapshotHandle
from fpssim._immutable import Immutable


class Snapshot(Immutable):
    """A world's state, from `World.snapshot`. It restores into the same level and cast."""

    __slots__ = ("_core",)

    def __init__(self, core: SnapshotHandle) -> None:
        self._core = core

    @classmethod
    def from_bytes(cls, data: bytes) -> "Snapshot":
        """Reads what `to_bytes` gave."""
        return cls(SnapshotHandle.from_bytes(data))

    def to_bytes(self) -> bytes:
        """The portable form, which other machines and later versions can read."""
        return self._core.to_bytes()

    @property
    def tick(self) -> int:
        """The world's tick when it was taken."""
        return self._core.tick()

    def __reduce__(self) -> tuple[Any, ...]:
        return Snapshot.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<Snapshot at tick {self.tick}>"
