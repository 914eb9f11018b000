"""What a play-test reports."""

import math
from dataclasses import dataclass, replace

from fpssim import Input, Scenario, Snapshot, World

Point = tuple[float, float, float]

_SAME_PLACE = 4.0


@dataclass(frozen=True)
class InputSequence:
    """Inputs that lead on from a saved state, each held for `ticks`."""

    scenario: Scenario
    start: Snapshot
    ticks: int
    inputs: tuple[Input, ...] = ()

    def then(self, *inputs: Input) -> "InputSequence":
        """A longer sequence."""
        return InputSequence(self.scenario, self.start, self.ticks, self.inputs + inputs)

    def record(self, path: str) -> None:
        """Plays it into a replay."""
        world = World(self.scenario)
        world.restore(self.start)
        with world.record(path):
            for held in self.inputs:
                world.step(held, self.ticks)


@dataclass(frozen=True)
class Finding:
    """One fault in a level. `count` is how many like it were merged."""

    kind: str
    level: int
    position: Point
    message: str
    name: str | None = None
    count: int = 1
    history: InputSequence | None = None


def merge_falls(falls: list[Finding]) -> list[Finding]:
    """One finding for each chain of near places, such as a hole's rim or an open edge."""
    merged = []
    while falls:
        chain, falls = falls[:1], falls[1:]
        for link in chain:
            near = [math.dist(link.position, fall.position) < _SAME_PLACE for fall in falls]
            chain.extend(fall for fall, is_near in zip(falls, near, strict=True) if is_near)
            falls = [fall for fall, is_near in zip(falls, near, strict=True) if not is_near]
        message = chain[0].message + (f", {len(chain)} times near here" if len(chain) > 1 else "")
        merged.append(replace(chain[0], count=len(chain), message=message))
    return merged
