"""A replay's worlds, for `Replay` and for the viewer that it calls."""

from collections.abc import Iterator

from fpssim._core import ReplayHandle
from fpssim.scenario import Scenario
from fpssim.world import World


def play_back(replay: ReplayHandle, scenario: Scenario) -> Iterator[World]:
    """One World over and over, as each tick from 0 left it."""
    world, playback = World(scenario), replay.playback()
    for tick in range(replay.info("ticks") + 1):
        playback.seek(tick, world._core)
        yield world
