"""Plays a bot match in each map of a .pk3, and fails if anybody passes through a wall.

The judge sees only the recorded track and the level's triangles, clips included. It also tries
every spawn point.

python bench/quake_maps.py
python bench/quake_maps.py oa_bases3 --seed 3 --seconds 60
"""

import argparse
import sys
import tempfile
import zipfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import fpssim

Floats = NDArray[np.float64]

OPENARENA = "/usr/share/games/openarena/baseoa/pak6-patch088.pk3"
# From the feet to a point that is deep inside the body, crouched or not.
TO_MIDDLE = np.array([0, 0, 0.625])
CELL = 4.0


def pierces(starts: Floats, ends: Floats, corners: Floats) -> NDArray[np.bool_]:
    """Whether each segment meets the triangle of the same index, by signed volumes."""
    a, b, c = (corners[:, k] - starts for k in range(3))
    way = ends - starts
    normal = np.cross(b - a, c - a)
    before, after = (a * normal).sum(axis=1), ((a - way) * normal).sum(axis=1)
    turns = np.array([(np.cross(p, q) * way).sum(axis=1) for p, q in ((a, b), (b, c), (c, a))])
    within = (turns >= 0).all(axis=0) | (turns <= 0).all(axis=0)
    crossing: NDArray[np.bool_] = (before * after <= 0) & (before != after) & within
    return crossing


def crossings(starts: Floats, ends: Floats, corners: Floats) -> list[int]:
    """The indices of the segments that meet any of the triangles."""
    low, high = corners.min(axis=1).T.copy(), corners.max(axis=1).T.copy()
    cells = np.floor(starts / CELL) @ [1, 1e4, 1e8]
    order = np.argsort(cells, kind="stable")
    found: set[int] = set()
    for group in np.split(order, np.flatnonzero(np.diff(cells[order])) + 1) if len(order) else ():
        first = np.minimum(starts[group], ends[group])[:, :, None]
        last = np.maximum(starts[group], ends[group])[:, :, None]
        near = np.flatnonzero(((low <= last.max(axis=0)) & (high >= first.min(axis=0))).all(axis=0))
        segment, triangle = np.nonzero(
            ((low[:, near] <= last) & (high[:, near] >= first)).all(axis=1)
        )
        tried = group[segment]
        found.update(tried[pierces(starts[tried], ends[tried], corners[near[triangle]])].tolist())
    return sorted(found)


def moves_of(replay: fpssim.Replay) -> tuple[NDArray[np.intp], Floats, Floats]:
    """Each move of a living actor: its tick and slot, its start, and its end."""
    track = replay.track
    slots = {int(actor): slot for slot, actor in enumerate(track[0]["id"])}
    starts = track["position"][:-1].astype(np.float64)
    ends = track["position"][1:].astype(np.float64)
    counts = track["alive"][:-1] != 0
    for event in reversed(replay.events):
        if event.kind == "spawn":
            counts[event.tick - 1, slots[event.actor_id or 0]] = False
        elif event.kind == "enter":
            # The zone may be a teleporter, so the move ends where the zone noticed it.
            ends[event.tick - 1, slots[event.actor_id or 0]] = event.position
    counts &= (starts != ends).any(axis=2)
    return np.argwhere(counts), starts[counts] + TO_MIDDLE, ends[counts] + TO_MIDDLE


def unusable_spawns(scenario: fpssim.Scenario) -> list[str]:
    world = fpssim.World(scenario)
    faults = []
    for spawn in scenario.level.spawns:
        try:
            world.teleport("bot0", spawn.position)
        except fpssim.Error as error:
            faults.append(f"the spawn point at {spawn.position}: {error}")
    return faults


def play(options: argparse.Namespace, name: str) -> tuple[str, list[str]]:
    """A line about the match, and its faults."""
    bot = {"archetype": "quake_player", "brain": "bot", "position": "spawn"}
    bots = [
        {**bot, "name": f"bot{i}", "team": i, "health": {"respawn_delay": 2}}
        for i in range(options.bots)
    ]
    rules = {"mode": "deathmatch", "time_limit": options.seconds}
    level = {"file": options.pk3, "map": name}
    scenario = fpssim.Scenario({"level": level, "actors": bots, "rules": rules})
    world = fpssim.World(scenario, options.seed)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "match.fpsr"
        with world.record(path):
            events = world.step(ticks=options.seconds * scenario.tick_rate)
        where, starts, ends = moves_of(fpssim.Replay.load(path))
    faults = unusable_spawns(scenario) + [
        f"tick {where[i, 0] + 1}: bot{where[i, 1]} passes a wall from {starts[i]} to {ends[i]}"
        for i in crossings(starts, ends, scenario.level.triangles["corners"])
    ]
    travelled = np.linalg.norm(ends - starts, axis=1).sum()
    if travelled < options.bots * options.seconds:
        faults.append("the bots average under 1 m/s, which shows too little")
    deaths = [event for event in events if event.kind == "death"]
    kills = sum(death.other_id not in (None, death.actor_id) for death in deaths)
    line = f"{name:16} {travelled / 1000:5.1f} km {kills:4} kills {len(deaths) - kills:4} accidents"
    return line, faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="*", help="by default all")
    parser.add_argument("--pk3", default=OPENARENA)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--bots", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    with zipfile.ZipFile(options.pk3) as archive:
        packed = sorted(Path(name).stem for name in archive.namelist() if name.endswith(".bsp"))
    names = options.maps or packed
    failed = 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for line, faults in pool.map(partial(play, options), names):
            print(line, *faults[:10], sep="\n  ", flush=True)
            failed += bool(faults)
    print(f"{len(names) - failed} of {len(names)} maps pass")
    return 1 if failed or not names else 0


if __name__ == "__main__":
    sys.exit(main())
