"""Measures how well and how fairly the bot plays, and fails if it misses a mark.

python bench/bot.py
python bench/bot.py ladder tricks --duels 100
python bench/bot.py speed --before ../older/.venv/bin/python
"""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fpssim

Array = NDArray[Any]
Policy = Callable[[dict[str, Array]], Array]
# A line of the report, and whether it meets its mark.
Results = Iterator[tuple[str, bool]]

SKILLS = (0, 0.2, 0.4, 0.6, 0.8, 1)
LEVELS = (
    {"kind": "arena", "seed": 1, "columns": 7, "rows": 7, "floors": 1, "pickups": 4},
    {"kind": "arena", "seed": 2, "columns": 9, "rows": 9, "floors": 2, "pickups": 6},
    {"kind": "arena", "seed": 3, "columns": 11, "rows": 8, "floors": 1, "pickups": 6},
    {"kind": "rooms", "seed": 4, "columns": 2, "rows": 2, "pickups": 4},
)
TIMED_MATCHES = """
import time, fpssim
batch = fpssim.Batch(fpssim.Scenario.load("six_a_side"), 16, threads=1, events=False)
start = time.process_time()
batch.step(ticks=1800)
print((time.process_time() - start) / 16 / 1800)
"""


def duel(changes: dict[str, Any]) -> fpssim.Scenario:
    return fpssim.Scenario.load("duel_v0").replace(changes)


def leads(scenario: fpssim.Scenario, games: int, seed: int = 0) -> Array:
    """By how many points team 0 wins each game."""
    batch = fpssim.Batch(scenario, games, seed=seed, threads=1, events=False)
    batch.step(ticks=300 * scenario.tick_rate)
    actors = batch.actors
    points: Array = (actors["score"] * np.where(actors["team"] == 0, 1, -1)).sum(axis=1)
    return points


def share_won(skill: float, other: float, duels: int, levels: int = len(LEVELS)) -> float:
    """On each level in turn, half of them from each side. A draw is no win."""
    wins: list[Array] = []
    for level in LEVELS[:levels]:
        for side, (red, blue) in ((1, (skill, other)), (-1, (other, skill))):
            changes = {"actors.red.brain": {"skill": red}, "actors.blue.brain": {"skill": blue}}
            scenario = duel({"level.generate": level, "rules.time_limit": 300} | changes)
            wins.append(side * leads(scenario, duels // levels // 2, seed=len(wins)) > 0)
    return float(np.mean(wins))


def trick(name: str) -> Policy:
    """A simple policy for Duel. Each turns to an enemy as fast as it can, and fires at once."""

    def policy(seen: dict[str, Array]) -> Array:
        present, distance, bearing = np.moveaxis(seen["enemy"][:, :, 0, :3] * [1, 30, 180], -1, 0)
        sees = present > 0
        rays = seen["rays"].reshape(*sees.shape, -1) * 30
        is_blocked = rays[..., 7:9].min(axis=-1) < 1.5
        aim = np.select([bearing > 7, bearing < -7, bearing > 1.5, bearing < -1.5], [1, 2, 3, 4])
        explore = np.where(is_blocked, 1, 0)
        circling = np.select([~sees, distance > 9, distance < 5], [1, 1, 2])
        moves: dict[str, tuple[Array | int, Array | int, Array | int]] = {
            "stand-and-shoot": (0, 0, 0),
            "circle-strafe": (circling, sees, explore),
            "rush": (1, 0, explore),
            # It backs into a corner, and waits there.
            "hide": (2, 1, 0),
        }
        forward, right, turn = moves[name]
        controls = forward, right, np.where(sees, aim, turn), sees & (abs(bearing) < 8)
        return np.stack(np.broadcast_arrays(*controls), axis=-1).astype(int)

    return policy


TRICKS = ("stand-and-shoot", "circle-strafe", "rush", "hide")


def share_won_by_trick(name: str, duels: int, skill: float = 0.7) -> float:
    task = fpssim.Task(duel({"archetypes.duellist.brain.skill": skill}), agents=["red"])
    episodes = fpssim.rollouts(task, range(duels), trick(name))
    return float(np.mean([episode.status == "won" for episode in episodes]))


def ladder(options: argparse.Namespace) -> Results:
    for lower, higher in pairwise(SKILLS):
        share = share_won(higher, lower, options.duels)
        yield f"skill {higher} beats {lower} in {share:.0%} (at least 60%)", share >= 0.6


def tricks(options: argparse.Namespace) -> Results:
    for name in TRICKS:
        share = share_won_by_trick(name, options.duels)
        yield f"{name} beats skill 0.7 in {share:.1%} (under 25%)", share < 0.25


def sides(options: argparse.Namespace) -> Results:
    for name, games in (("duel_v0", 2 * options.duels), ("team_deathmatch_v0", options.duels // 2)):
        lead = leads(fpssim.Scenario.load(name), games)
        error = lead.std() / games**0.5
        line = f"{name}: red leads by {lead.mean():.2f} ± {error:.2f} (within three errors of 0)"
        yield line, abs(lead.mean()) < 3 * error


def speed(options: argparse.Namespace) -> Results:
    pythons = [sys.executable, *filter(None, [options.before])]
    runs = [
        [float(subprocess.check_output([python, "-c", TIMED_MATCHES])) for python in pythons]
        for _ in range(7)
    ]
    now, *before = np.min(runs, axis=0) * 1e6
    mark = f"at most {before[0]:.1f}" if before else "give --before to compare"
    yield f"a tick of six_a_side takes {now:.1f} µs ({mark})", not before or now <= before[0]


def main() -> int:
    measures = {each.__name__: each for each in (ladder, tricks, sides, speed)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(measures)}; by default all")
    parser.add_argument("--duels", type=int, default=400)
    parser.add_argument("--before", help="the Python of the build to compare the speed with")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(measures):
        parser.error(f"unknown measure: {', '.join(sorted(unknown))}")
    misses = 0
    for name in options.measures or measures:
        for line, is_met in measures[name](options):
            print(line if is_met else f"{line}: MISSED", flush=True)
            misses += not is_met
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
