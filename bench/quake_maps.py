"""Plays a bot match in each map of a .pk3, and fails if the bots or the controller miss a mark.

The judge sees only the recorded match and the level's triangles, clips included. Nobody may pass
through a wall or be stuck, few may walk to their death, and every spawn point must be usable.

python bench/quake_maps.py
python bench/quake_maps.py oa_bases3 --seed 3 --seconds 60 --verbose
python bench/quake_maps.py --flags
"""

import argparse
import math
import sys
import tempfile
import zipfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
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

MOST_OWN_DEATHS = 0.03
LONGEST_STUCK = 10  # seconds
LEAST_MAPS_WITH_CAPTURES = 0.8


@dataclass
class Match:
    name: str
    kilometres: float
    deaths: int
    own_deaths: list[str]
    stuck: float  # seconds
    captures: int
    faults: list[str]

    def __str__(self) -> str:
        return (
            f"{self.name:16} {self.kilometres:5.1f} km {self.deaths:4} deaths,"
            f" {len(self.own_deaths):3} their own, stuck for {self.stuck:4.1f} s,"
            f" {self.captures:2} captures"
        )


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


def own_deaths(replay: fpssim.Replay) -> list[fpssim.Event]:
    """Those that no weapon dealt or led to.

    A weapon led to one if it hurt the bot between a second before it last stood on safe ground and
    the first harm of the fall or the hazard.
    """
    rate, track = replay.scenario.tick_rate, replay.track
    own = []
    for slot, actor in enumerate(track[0]["id"]):
        shot_at: list[int] = []
        harmed_from = harmed_until = -rate
        for event in (each for each in replay.events if each.actor_id == actor):
            if event.kind == "damage" and event.other_id is not None:
                shot_at.append(event.tick)
            elif event.kind in ("damage", "death") and event.other_id is None:
                harmed_from = harmed_from if event.tick - harmed_until < rate else event.tick
                harmed_until = event.tick
            if event.kind != "death":
                continue
            stood_at = np.flatnonzero(track["grounded"][:harmed_from, slot]).max(initial=0)
            was_shot = any(stood_at - rate <= tick <= harmed_from for tick in shot_at)
            if event.other_id is None and not was_shot:
                own.append(event)
            shot_at.clear()
    return own


def longest_stay(replay: fpssim.Replay) -> tuple[float, str]:
    """The most seconds that a living bot spent within 1.5 m of one spot without firing, and where.

    One that waits by its own flag is on duty.
    """
    rate, track = replay.scenario.tick_rate, replay.track
    stride = rate // 4
    busy = {(e.actor_id, e.tick // stride) for e in replay.events if e.kind in ("shot", "spawn")}
    flags = replay.world_at(0).flags
    longest = 0.0, ""
    for slot, first in enumerate(track[0]):
        posts = [flag.position for flag in flags if flag.team == first["team"]]
        poses = track[::stride, slot]
        since = 0
        for now, (alive, place) in enumerate(zip(poses["alive"], poses["position"], strict=True)):
            has_moved = math.dist(place, poses["position"][since]) > 1.5
            is_on_duty = any(math.dist(place, post) < 5 for post in posts)
            if not alive or has_moved or is_on_duty or (first["id"], now) in busy:
                since = now
            elif (seconds := (now - since) * stride / rate) > longest[0]:
                longest = seconds, f"tick {since * stride}: bot{slot} at {place.round(1)}"
    return longest


def scenario_of(options: argparse.Namespace, name: str) -> dict[str, object]:
    bot = {"archetype": "quake_player", "brain": "bot", "position": "spawn"}
    teams = 2 if options.flags else options.bots
    bots = [
        {**bot, "name": f"bot{i}", "team": i % teams, "health": {"respawn_delay": 2}}
        for i in range(options.bots)
    ]
    mode = "capture_the_flag" if options.flags else "deathmatch"
    rules = {"mode": mode, "time_limit": options.seconds}
    return {"level": {"file": options.pk3, "map": name}, "actors": bots, "rules": rules}


def judge(name: str, replay: fpssim.Replay) -> Match:
    scenario = replay.scenario
    where, starts, ends = moves_of(replay)
    faults = unusable_spawns(scenario) + [
        f"tick {where[i, 0] + 1}: bot{where[i, 1]} passes a wall from {starts[i]} to {ends[i]}"
        for i in crossings(starts, ends, scenario.level.triangles["corners"])
    ]
    travelled = np.linalg.norm(ends - starts, axis=1).sum()
    if travelled < scenario.actor_slots * replay.ticks / scenario.tick_rate:
        faults.append("the bots average under 1 m/s, which shows too little")
    stuck, place = longest_stay(replay)
    if stuck >= LONGEST_STUCK:
        faults.append(f"{place} is stuck")
    kinds = Counter(str(event.kind) for event in replay.events)
    own = [f"tick {e.tick}: {e.actor} dies at {e.position.round(1)}" for e in own_deaths(replay)]
    return Match(name, travelled / 1000, kinds["death"], own, stuck, kinds["flag_capture"], faults)


def play(options: argparse.Namespace, name: str) -> Match:
    world = fpssim.World(fpssim.Scenario(scenario_of(options, name)), options.seed)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "match.fpsr"
        with world.record(path):
            world.step(ticks=options.seconds * world.scenario.tick_rate)
        return judge(name, fpssim.Replay.load(path))


def has_flags(options: argparse.Namespace, name: str) -> bool:
    """Some maps have theirs only for other game types."""
    level = {"file": options.pk3, "map": name, "navmesh": False}
    try:
        fpssim.Scenario({**scenario_of(options, name), "level": level})
    except fpssim.ScenarioError as error:
        if 'needs "flags"' not in str(error):
            raise
        return False
    return True


def maps_in(options: argparse.Namespace) -> list[str]:
    with zipfile.ZipFile(options.pk3) as archive:
        names = sorted(Path(name).stem for name in archive.namelist() if name.endswith(".bsp"))
    return [name for name in names if not options.flags or has_flags(options, name)]


def meets_marks(matches: list[Match], with_flags: bool) -> bool:
    failed = sum(bool(match.faults) for match in matches)
    print(f"{len(matches) - failed} of {len(matches)} maps have no fault")
    deaths = sum(match.deaths for match in matches)
    own = sum(len(match.own_deaths) for match in matches) / max(deaths, 1)
    print(f"{own:.1%} of {deaths} deaths are a bot's own (under {MOST_OWN_DEATHS:.0%})")
    if not with_flags:
        return bool(matches) and not failed and own < MOST_OWN_DEATHS
    share = sum(match.captures > 0 for match in matches) / max(len(matches), 1)
    print(f"{share:.0%} of the maps saw a capture (at least {LEAST_MAPS_WITH_CAPTURES:.0%})")
    return not failed and share >= LEAST_MAPS_WITH_CAPTURES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="*", help="by default all")
    parser.add_argument("--pk3", default=OPENARENA)
    parser.add_argument("--flags", action="store_true", help="play capture the flag")
    parser.add_argument("--seconds", type=int, help="by default 300, or 600 with --flags")
    parser.add_argument("--bots", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--verbose", action="store_true", help="list the bots' own deaths")
    options = parser.parse_args()
    options.seconds = options.seconds or (600 if options.flags else 300)
    matches = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for match in pool.map(partial(play, options), options.maps or maps_in(options)):
            details = match.faults[:10] + (match.own_deaths if options.verbose else [])
            print(match, *details, sep="\n  ", flush=True)
            matches.append(match)
    return 0 if meets_marks(matches, options.flags) else 1


if __name__ == "__main__":
    sys.exit(main())
