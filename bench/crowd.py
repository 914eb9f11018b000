"""Measures how a tick's time and the state's size grow with a crowd of chasing enemies.

The level is a square of equal courts, each with the same player, wall and hundred hunters, so
density, sight range and route lengths do not change with the size of the crowd.
"""

import argparse
import itertools
import math
import sys
import time

import numpy as np

import fpssim

SIZES = (100, 1000, 10_000)
COURT = 26
HUNTERS_PER_COURT = 100
MOST_GROWTH = 12
# In ticks. A run is long enough for everybody to plan twice.
RUN = 200
SLICE = 10

ARCHETYPES = {
    "bait": {"base": "player", "health": {"max": 1e6}},
    # It never stops to attack, and heads for the last place where it saw its target.
    "chaser": {
        "base": "hunter",
        "movement": {"walk_speed": 2},
        "brain": {"sight_range": 18, "memory": 1000, "attack_inner_radius": 0},
    },
}


def make_scenario(enemies: int) -> fpssim.Scenario:
    courts = enemies // HUNTERS_PER_COURT
    columns = math.ceil(math.sqrt(courts))
    # The same scatter in each court: whole metres on a ring round the player.
    ring = [(x, y) for x in range(-11, 12) for y in range(-11, 12) if 8 < math.hypot(x, y) < 12]
    places = np.random.default_rng(0).permutation(ring)[:HUNTERS_PER_COURT]
    boxes, actors = [], []
    for court in range(courts):
        x, y = COURT * (court % columns), COURT * (court // columns)
        half = COURT / 2
        boxes.append({"min": [x - half, y - half, -1], "max": [x + half, y + half, 0]})
        # Low enough to see over, so that they have to route round it.
        boxes.append({"min": [x + 3, y - 3, 0], "max": [x + 4, y + 3, 0.6]})
        # Raised above the crowd, so that everybody sees it from the start.
        boxes.append({"min": [x - 0.4, y - 0.4, 0], "max": [x + 0.4, y + 0.4, 4]})
        actors.append({"name": f"bait{court}", "archetype": "bait", "position": [x, y, 4]})
        for index, (dx, dy) in enumerate(places):
            name = f"chaser{court}_{index}"
            actors.append({"name": name, "archetype": "chaser", "position": [x + dx, y + dy, 0]})
    return fpssim.Scenario(
        {
            "level": {"boxes": boxes},
            "archetypes": ARCHETYPES,
            "actors": actors,
            "rules": {"mode": "sandbox"},
        }
    )


def timed_ticks(batch: fpssim.Batch, count: int) -> float:
    seconds = 0.0
    for _ in range(count // SLICE):
        if batch.ticks[0] == RUN:
            batch.reset(seeds=0)
        start = time.process_time()
        batch.step(ticks=SLICE)
        seconds += time.process_time() - start
    return seconds


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    batches = {n: fpssim.Batch(make_scenario(n), 1, threads=1, events=False) for n in SIZES}
    # The sizes take short turns of equal work, so that a busy machine slows them all alike.
    ticks = np.array([SLICE * max(SIZES) // n for n in SIZES])
    turns = [
        [timed_ticks(batch, count) for batch, count in zip(batches.values(), ticks, strict=True)]
        for _ in range(RUN // SLICE)
    ]
    rows = []
    print("enemies  chasing  moving  ms per tick  us per enemy  state bytes")
    for enemies, seconds in zip(SIZES, np.mean(turns, axis=0) / ticks, strict=True):
        scenario, actors = batches[enemies].scenario, batches[enemies].actors[0]
        chasing = np.sum(actors["brain_state"] == scenario.state_names.index("chase"))
        moving = np.sum(np.linalg.norm(actors["velocity"], axis=1) > 0.1)
        rows.append((seconds, scenario.state_bytes))
        print(
            f"{enemies:7} {chasing:8} {moving:7} {1e3 * seconds:12.3f}"
            f" {1e6 * seconds / enemies:13.2f} {scenario.state_bytes:12}"
        )
    growth = np.array([np.divide(large, small) for small, large in itertools.pairwise(rows)])
    for times, size in growth:
        print(f"ten times the enemies: {times:.1f} times the time, {size:.1f} times the state")
    return 0 if growth.max() <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
