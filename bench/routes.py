"""Sends an actor along random routes of a level, and lists those on which it is late or lost.

python bench/routes.py dungeon.obj
python bench/routes.py sauerbraten_fdm6.obj --scale 0.05
"""

import argparse
import math
import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import fpssim

# Of the routes, at least this share must be walked in time.
REQUIRED_SHARE = 0.995


@dataclass
class Trip:
    seed: int
    start: NDArray[np.float64]
    goal: NDArray[np.float64]
    end: NDArray[np.float64]
    length: float
    seconds: float
    arrived: bool

    def __str__(self) -> str:
        start, goal, end = (np.round(p, 2).tolist() for p in (self.start, self.goal, self.end))
        return f"seed {self.seed}: {self.length:.0f} m from {start} to {goal}, ended at {end}"


def make_scenario(
    level: dict[str, object], speed: float = 4.0, tick_rate: int = 60
) -> fpssim.Scenario:
    # A random position becomes its home, so after a teleport it has a route to walk.
    walker = {
        "name": "walker",
        "archetype": "robot",
        "position": "random",
        "movement": {"walk_speed": speed},
        "brain": {"start": "walk", "states": {"walk": {"do": "go_home"}}},
    }
    return fpssim.Scenario(
        {"level": level, "actors": [walker], "rules": {"mode": "sandbox"}, "tick_rate": tick_rate}
    )


def walk(world: fpssim.World, seed: int, speed: float) -> Trip | None:
    """The trip for a seed, or None if its route is not complete."""
    world.reset(seed)
    goal = world.actor("walker").position
    world.teleport("walker", "random")
    start = end = world.actor("walker").position
    route = world.find_route(start, goal)
    if not route.complete:
        return None
    length = float(np.linalg.norm(np.diff(route.points, axis=0), axis=1).sum())
    last_tick = int((2 * length / speed + 3) * world.scenario.tick_rate)
    while world.tick < last_tick and math.dist(end, goal) > 0.5:
        world.step(ticks=min(10, last_tick - world.tick))
        end = world.actor("walker").position
    return Trip(seed, start, goal, end, length, world.time, math.dist(end, goal) <= 0.5)


def walk_routes(
    level: dict[str, object], count: int, speed: float = 4.0, tick_rate: int = 60, seed: int = 0
) -> list[Trip]:
    world = fpssim.World(make_scenario(level, speed, tick_rate))
    trips: list[Trip] = []
    while len(trips) < count:
        if trip := walk(world, seed, speed):
            trips.append(trip)
        seed += 1
    return trips


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level", help="a level file")
    parser.add_argument("--scale", type=float, default=1, help="metres in one of the file's units")
    parser.add_argument("--routes", type=int, default=1000)
    parser.add_argument("--speed", type=float, default=4, help="in m/s")
    parser.add_argument("--tick-rate", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0, help="of the first route")
    options = parser.parse_args()

    level = {"file": options.level, "scale": options.scale}
    trips = walk_routes(level, options.routes, options.speed, options.tick_rate, options.seed)
    arrived = [trip for trip in trips if trip.arrived]
    for trip in trips:
        if not trip.arrived:
            print(trip)
    print(f"{len(arrived)} of {len(trips)} arrived within twice length / speed + 3 s")
    if arrived:
        length = sum(trip.length for trip in arrived)
        pace = length / sum(trip.seconds for trip in arrived)
        print(f"their mean length was {length / len(arrived):.0f} m, walked at {pace:.2f} m/s")
    return 0 if len(arrived) >= REQUIRED_SHARE * len(trips) else 1


if __name__ == "__main__":
    sys.exit(main())
