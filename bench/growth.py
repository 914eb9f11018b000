"""Measures how time and memory grow with each thing that a scenario can have many of.

Each stands in a cell of its own, so the density is the same at any number.
"""

import argparse
import math
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import fpssim

FEW, MANY = 400, 4000
MOST_GROWTH = 13
CELL = 4  # m
TICKS = 30
ROUNDS = 5

Keys = dict[str, Any]
WALK = [{"actor": "walker", "at": 0, "forward": 1, "turn_left": 12}]


def cells(count: int, dx: float = 0, z: float = 0) -> list[list[float]]:
    side = math.ceil(math.sqrt(count))
    return [[CELL * (i % side) + dx, CELL * (i // side), z] for i in range(count)]


def blocks(count: int, dx: float, height: float, **keys: Any) -> list[Keys]:
    return [
        {"name": f"thing{i}", "min": [x, y, 0], "max": [x + 1, y + 1, height], **keys}
        for i, (x, y, _) in enumerate(cells(count, dx))
    ]


def walkers(count: int, **keys: Any) -> Keys:
    """Each walks in a small circle, at a spawn point of its own."""
    actor = {"name": "walker", "archetype": "player", "position": "spawn", "count": count}
    return {"actors": [actor | keys], "script": WALK, "level": {"spawns": cells(count)}}


def zones(count: int, **keys: Any) -> Keys:
    return walkers(count) | {"zones": blocks(count, 0.4, 2, **keys)}


def with_triggers(count: int, trigger: Callable[[int], Keys]) -> Keys:
    triggers = list(map(trigger, range(count)))
    return zones(count) | {"variables": {"world": {"total": 0}}, "triggers": triggers}


def shooters(count: int, weapon: Keys) -> Keys:
    keys = walkers(count, weapon=weapon | {"trigger": "hold", "interval": 0.1}, pitch=-30)
    return keys | {"script": [WALK[0] | {"fire": True}]}


def randomised(count: int) -> Keys:
    draws = {"walker.movement.walk_speed": [3, 4], "walker.weapon.range": [9, 10]}
    return shooters(count, {"base": "rifle", "damage": 0}) | {"task": {"randomize": draws}}


def bots(count: int) -> Keys:
    """Two teams that cannot hurt each other, with a pickup in each cell."""
    brain = {"base": "bot", "sight_range": 10}
    weapon = {"base": "rifle", "damage": 0, "range": 10, "noise": 10}
    bot = {"archetype": "bot", "position": "spawn", "count": count // 2}
    return {
        "actors": [bot | {"team": team, "brain": brain, "weapon": weapon} for team in (0, 1)],
        "level": {"spawns": cells(count)},
        "pickups": [{"kind": "ammo", "position": each} for each in cells(count, 2)],
    }


TICK_CASES: dict[str, Callable[[int], Keys]] = {
    "walkers": walkers,
    "falling props": lambda n: {"props": [{"position": each} for each in cells(n, z=2)]},
    "props among walkers": lambda n: walkers(n) | {"props": [{"position": p} for p in cells(n, 1)]},
    "platforms among walkers": lambda n: (
        walkers(n) | {"platforms": blocks(n, 0.6, 1, waypoints=[[0, 1, 0]])}
    ),
    "zones among walkers": zones,
    "water among walkers": lambda n: zones(n, kind="water"),
    "control zones among walkers": lambda n: (
        zones(n, kind="control") | {"rules": {"mode": "control", "time_limit": 60}}
    ),
    "pickups among walkers": lambda n: (
        walkers(n)
        | {"pickups": [{"kind": "item", "position": p, "respawn_delay": 0.1} for p in cells(n, 1)]}
    ),
    "flags among walkers": lambda n: (
        walkers(n) | {"flags": [{"team": 1, "position": each} for each in cells(n, 2)]}
    ),
    "spawners": lambda n: {
        "spawners": [
            {"actor": {"archetype": "robot", "brain": None, "position": each}, "mode": "keep"}
            for each in cells(n, 2)
        ]
    },
    "instant shots": lambda n: shooters(n, {"base": "rifle", "damage": 0, "range": 10}),
    "projectiles": lambda n: shooters(n, {"kind": "projectile", "damage": 0, "lifetime": 0.3}),
    "randomised shooters": randomised,
    "bots among pickups": bots,
    "triggers on each tick": lambda n: with_triggers(
        n, lambda i: {"on": "tick", "if": f"count('thing{i}') > 0", "do": "total += 1"}
    ),
    "triggers on entering": lambda n: with_triggers(
        n,
        lambda i: {"on": "enter", "if": f"object == 'thing{i}'", "do": "total += 1", "delay": 0.1},
    ),
}
RESET_CASES: dict[str, Callable[[int], Keys]] = {
    "actors at spawn points": walkers,
    "actors on one point": lambda n: walkers(n, position=[0, 0, 0]),
    "two actors to a spawn point": lambda n: walkers(n) | {"level": {"spawns": cells(n // 2)}},
    "randomised actors": randomised,
    "props": TICK_CASES["falling props"],
}


def make_batch(keys: Keys) -> fpssim.Batch:
    floor = {"min": [-60, -60, -1], "max": [270, 270, 0]}
    level = {"boxes": [floor], "navmesh": False, **keys.get("level", {})}
    onlooker = {"archetype": "player", "position": [-9, -9, 0]}
    definition = {"actors": [onlooker], "rules": {"mode": "sandbox"}} | keys | {"level": level}
    return fpssim.Batch(fpssim.Scenario(definition), 1, threads=1, events=False)


def seconds_for(batch: fpssim.Batch, times_ticks: bool) -> float:
    start = time.process_time()
    batch.reset(seeds=0)
    if not times_ticks:
        return time.process_time() - start
    start = time.process_time()
    batch.step(ticks=TICKS)
    return (time.process_time() - start) / TICKS


def measure(title: str, make: Callable[[int], Keys], times_ticks: bool) -> tuple[float, float]:
    """Prints a row, and returns the growth of the time and of the state."""
    few, many = make_batch(make(FEW)), make_batch(make(MANY))
    # The two take turns, so that a busy machine slows both alike.
    pairs = [(seconds_for(few, times_ticks), seconds_for(many, times_ticks)) for _ in range(ROUNDS)]
    slower = median(large / small for small, large in pairs)
    larger = many.scenario.state_bytes / few.scenario.state_bytes
    is_met = max(slower, larger) <= MOST_GROWTH
    print(
        title.ljust(40),
        f"{1e3 * median(pair[1] for pair in pairs):10.2f}{slower:8.1f}{larger:8.1f}",
        " met" if is_met else " short",
        flush=True,
    )
    return slower, larger


def measure_all(word: str = "") -> dict[str, tuple[float, float]]:
    print(f"from {FEW} to {MANY}".ljust(40), f"{'ms':>10}{'time':>8}{'state':>8}")
    return {
        title: measure(title, make, cases is TICK_CASES)
        for work, cases in (("a tick", TICK_CASES), ("a reset", RESET_CASES))
        for name, make in cases.items()
        if word in (title := f"{work} of {name}")
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="only the rows whose name has it")
    results = measure_all(parser.parse_args().word)
    return 0 if all(max(each) <= MOST_GROWTH for each in results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
