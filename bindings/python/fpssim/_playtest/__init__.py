"""Play-tests levels. The navmesh only suggests ways: a finding always rests on real attempts."""

import random

from fpssim import Scenario, World
from fpssim._playtest.explorer import Explorer
from fpssim._playtest.findings import Finding, merge_falls
from fpssim._playtest.gates import Gates
from fpssim._playtest.reach import find_unreachable
from fpssim._playtest.setup import starts_of, targets_of, walker_scenario
from fpssim._playtest.traps import find_traps
from fpssim._playtest.walking import roam
from fpssim._types import Progress

__all__ = ["Finding", "playtest"]


def playtest(
    scenario: Scenario, seed: int, walkers: int, seconds: int, progress: Progress
) -> list[Finding]:
    """What is wrong with each level, for the first player's body."""
    game = World(scenario, seed)
    gates = Gates(scenario)
    world = World(walker_scenario(game, gates, progress), seed)
    findings: list[Finding] = []
    levels = scenario.levels
    for level in levels:
        game.reset(seed, level=level.index)
        world.reset(seed, level=level.index)
        gates.open_in(world)
        targets = targets_of(world)
        explorer = Explorer(world, random.Random(f"{seed} {level.index}"))
        starts, refused = explorer.start_at(starts_of(game))
        findings += refused
        if not starts:
            continue
        for walker in range(walkers):
            progress("walking", (level.index + walker / walkers) / len(levels))
            roam(explorer, starts[walker % len(starts)].place, seconds)
        findings += find_unreachable(explorer, starts, targets)
        # A body that flies can go back the way that it came.
        findings += [] if explorer.flies else find_traps(explorer, starts)
        findings += merge_falls(explorer.falls)
    return findings
