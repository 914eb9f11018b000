"""A replay's worlds, for `Replay` and for the viewer that it calls."""

from collections.abc import Iterator

from fpssim._core import ReplayHandle
from fpssim._types import Progress
from fpssim.scenario import Scenario
from fpssim.world import World


def play_back(
    replay: ReplayHandle, scenario: Scenario, progress: Progress | None = None
) -> Iterator[World]:
    """One World over and over, as each tick from 0 left it."""
    world, playback = World(scenario), replay.playback()
    frames = replay.info("ticks") + 1
    for tick in range(frames):
        if progress is not None:
            progress("playing", tick / frames)
        playback.seek(tick, world._core)
        yield world
