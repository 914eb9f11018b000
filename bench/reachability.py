"""Compares routes on OpenArena's maps with the game's own, and has a brain travel them.

python bench/reachability.py openarena_reachability.json
python bench/reachability.py openarena_reachability.json --trips 10 --maps aggressor delta
"""

import argparse
import json
import math
import random
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

import fpssim

# Each is averaged over the maps.
REQUIRED = {"walk": 0.98, "any": 0.90, "travelled": 0.995}
TRAVELLED_ON_EACH_MAP = 0.95
UNITS_PER_METRE = 32
ORIGIN_ABOVE_FEET = 24
SPEED = 10

Point = tuple[float, float, float]
Pair = tuple[int, int]


@dataclass
class Outcome:
    """For each key of REQUIRED, the pairs of spawn points that were tried and those that failed."""

    tried: dict[str, list[Pair]]
    failed: dict[str, list[Pair]]

    def share(self, key: str) -> float | None:
        return 1 - len(self.failed[key]) / len(self.tried[key]) if self.tried[key] else None


def make_world(package: Path, name: str) -> fpssim.World:
    # Its home is where it is spawned, so after a teleport it has a route to travel.
    brain = {"start": "travel", "states": {"travel": {"do": "go_home"}}}
    scenario = {
        "level": {"file": str(package), "map": name},
        "archetypes": {"walker": {"base": "quake_player", "player": False, "brain": brain}},
        "actors": [{"name": "walker", "archetype": "walker", "position": "spawn"}],
        "rules": {"mode": "sandbox"},
    }
    return fpssim.World(fpssim.Scenario(scenario))


def place_walker(world: fpssim.World, home: Point) -> None:
    world.reset(0)
    world.remove("walker")
    world.spawn("walker", home, name="traveller")


def floor_under(world: fpssim.World, origin: list[float]) -> Point:
    """Spawn points may hang in the air, over a clip that a ray would pass through."""
    x, y, z = (value / UNITS_PER_METRE for value in origin)
    feet = z - ORIGIN_ABOVE_FEET / UNITS_PER_METRE
    hit = world.sweep((x, y, z), (0, 0, -1), max_distance=30, radius=0.01, height=0.02)
    return x, y, hit.point[2] if hit and hit.actor is None else feet


def travels(world: fpssim.World, start: Point, goal: Point) -> bool:
    """Whether it gets there alive, within three times the route's length at full speed and 10 s."""
    points = world.find_route(start, goal).points
    length = float(np.linalg.norm(np.diff(points, axis=0), axis=1).sum())
    try:
        place_walker(world, goal)
        world.teleport("traveller", start)
    except fpssim.Error:
        return False
    while world.time < 3 * length / SPEED + 10:
        if any(event.kind == "death" for event in world.step(ticks=15)):
            return False
        position = world.actor("traveller").position
        if math.dist(position[:2], goal[:2]) < 1 and -3 < position[2] - goal[2] < 1:
            return True
    return False


def check_map(world: fpssim.World, facts: dict[str, Any], trips: int | None) -> Outcome:
    spawns = [floor_under(world, origin) for origin in facts["spawn_origins"]]
    pairs = [(i, j) for i in range(len(spawns)) for j in range(len(spawns)) if i != j]
    found = {(i, j) for i, j in pairs if world.find_route(spawns[i], spawns[j]).complete}
    tried = {key: [(i, j) for i, j in pairs if facts[key][i][j] == "1"] for key in ("walk", "any")}
    failed = {key: [pair for pair in tried[key] if pair not in found] for key in tried}
    count = len(found) if trips is None else min(trips, len(found))
    tried["travelled"] = sorted(random.Random(0).sample(sorted(found), count))
    failed["travelled"] = [
        (i, j) for i, j in tried["travelled"] if not travels(world, spawns[i], spawns[j])
    ]
    return Outcome(tried, failed)


def percent(share: float | None) -> str:
    return "     -" if share is None else f"{100 * share:5.1f}%"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("facts", type=Path, help="which spawn point reaches which, in each map")
    parser.add_argument("--game", type=Path, default=Path("/usr/share/games/openarena/baseoa"))
    parser.add_argument("--maps", nargs="+", help="only these")
    parser.add_argument("--trips", type=int, help="routes to travel in each map; by default all")
    parser.add_argument("--failures", action="store_true", help="list the pairs that fail")
    options = parser.parse_args()

    outcomes = []
    for facts in json.loads(options.facts.read_text())["files"]:
        if options.maps and facts["map"] not in options.maps:
            continue
        began = time.process_time()
        world = make_world(options.game / facts["pk3"], facts["map"])
        seconds = time.process_time() - began
        outcome = check_map(world, facts, options.trips)
        outcomes.append(outcome)
        shares = "  ".join(f"{key} {percent(outcome.share(key))}" for key in REQUIRED)
        print(f"{facts['map']:16} {shares}  compiled in {seconds:.1f} s", flush=True)
        for key, pairs in outcome.failed.items():
            if options.failures and pairs:
                print(f"  {key}: {' '.join(f'{i}>{j}' for i, j in pairs)}")

    travelled = [share for each in outcomes if (share := each.share("travelled")) is not None]
    is_met = bool(outcomes) and min(travelled, default=1) >= TRAVELLED_ON_EACH_MAP
    for key, required in REQUIRED.items():
        shares_by_map = [share for each in outcomes if (share := each.share(key)) is not None]
        if shares_by_map:
            print(f"{key}: {percent(mean(shares_by_map))}, of which {required:.1%} is required")
            is_met = is_met and mean(shares_by_map) >= required
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
