"""Measures fpssim against its peers, and prints each ratio beside its target."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import batches
import cameras
import growth
import versus_envpool
import versus_release
import versus_vizdoom
from rates import Contest

import fpssim

# For each kind of work on a level: its description, and the target by level.
ON_LEVELS: dict[str, tuple[str, dict[str, float]]] = {
    "move": ("character move / Bullet", {"dungeon.obj": 35, "nav_test.obj": 25}),
    "ray": ("single rays / Embree", {"dungeon.obj": 1.3, "nav_test.obj": 1.3, "zdm2.glb": 1.3}),
    "fan": ("fan of 32 rays / Embree", {"dungeon.obj": 1.5, "nav_test.obj": 1.5, "zdm2.glb": 1.5}),
    "image": ("64 x 48 image / Embree", {"dungeon.obj": 1.5, "nav_test.obj": 1.5, "zdm2.glb": 1.5}),
}
# Each has a description, a unit and a target.
CONTESTS: dict[str, tuple[str, str, float | None]] = {
    "camera": ("DefendTheCenter, camera / ViZDoom", "steps", 6),
    "camera_bots": ("TeamDeathmatch with bots, camera / ViZDoom", "steps", 3),
    "camera_zdm2": ("self-play on zdm2.glb, camera / ViZDoom", "steps", 4),
    "camera_openarena": ("self-play on aggressor, camera / ViZDoom", "steps", 4),
    "camera_pixels": ("ten times the pixels / 160x120", "steps", 1 / 12),
    "camera_lanes": ("80 cameras / 8", "steps", 10 / 12),
    "vector": ("DefendTheCenter, no picture, 1 tick / ViZDoom", "steps", 100),
    "vector_4": ("the same, 4 ticks / ViZDoom", "steps", 50),
    "bots": ("TeamDeathmatch with bots, no picture / ViZDoom", "steps", 14),
    "image": ("160x120 depth and classes, 4 ticks / ViZDoom", "steps", 1),
    "single": ("one env, no picture, 1 tick / ViZDoom", "steps", 20),
    "snapshot": ("snapshot and restore / ViZDoom", "pairs", 2000),
    "envpool_camera": ("DefendTheCenter, camera / EnvPool", "steps", None),
    "envpool": ("the same, no picture / EnvPool", "steps", None),
    "self_play": ("TeamDeathmatch in self-play / release 0.1", "steps", 2),
    "crowd": ("a crowd of 10,000 / release 0.1", "ticks", 2.5),
    "threads": ("batch on 2 threads / on 1", "ticks", 1.85),
    "python": ("batch from Python / from C", "ticks", 0.95),
    "worlds": ("10,000 worlds / 1,000", "ticks", 10 / 11),
}


class Row(NamedTuple):
    """`own` and `peer` are units a second."""

    work: str
    unit: str
    own: float
    peer: float
    ratio: float
    target: float | None


def default_levels() -> list[Path]:
    folder = Path(os.environ.get("FPSSIM_LEVELS", "levels"))
    return [path for name in ON_LEVELS["ray"][1] for path in folder.glob(f"*/{name}")]


def rows_on(level: Path, options: argparse.Namespace) -> Iterator[Row]:
    with tempfile.NamedTemporaryFile() as report:
        flags = [f"--benchmark_repetitions={options.rounds}", "--benchmark_filter=-^(tick|batch)/"]
        command = [options.build / "fpssim_bench", level, "--json", report.name, *flags]
        run = subprocess.run(command, capture_output=True, text=True)
        if run.returncode != 0:
            sys.exit(run.stderr)
        results = json.load(report)["results"]
    for result in results:
        if result["ratio"] is not None:
            work, targets = ON_LEVELS[result["work"]]
            own, *peers = (1e9 / each["nanoseconds"] for each in result["contenders"])
            unit = "moves" if result["work"] == "move" else "rays"
            target = targets.get(level.name)
            yield Row(f"{work}, {level.name}", unit, own, max(peers), result["ratio"], target)


def rows_of(results: dict[str, Contest]) -> Iterator[Row]:
    for key, result in results.items():
        work, unit, target = CONTESTS[key]
        yield Row(work, unit, *result, target)


def rollback_rates(build: Path) -> dict[str, tuple[float, float]]:
    lines = subprocess.check_output([build / "rollback_cost"], text=True).splitlines()
    return {name: (float(own), float(peer)) for name, own, peer in map(str.split, lines)}


def all_rows(options: argparse.Namespace) -> Iterator[Row]:
    yield from rows_of(cameras.measure(options.rounds))
    for level in options.levels:
        yield from rows_on(level, options)
        image = cameras.image_against_rays(level, options.rounds)
        yield Row(f"160x120 image / cast rays, {level.name}", "views", *image, 3)
    yield from rows_of(versus_vizdoom.measure(options.rounds))
    yield from rows_of(versus_envpool.measure(options.rounds))
    if options.release:
        yield from rows_of(versus_release.measure(options.release, options.rounds))
    yield from rows_of(batches.measure(options.build, options.rounds))
    for name, (recorded, plain) in rollback_rates(options.build).items():
        work = f"rolling back {name}, recorded / not"
        yield Row(work, "frames", recorded, plain, recorded / plain, 0.5)


def task_scenarios(levels: list[Path]) -> Iterator[tuple[str, fpssim.Scenario]]:
    for name in fpssim.bundled_scenarios():
        if name.endswith("_v0"):
            yield name, fpssim.Scenario.load(name)
    for level in levels:
        yield f"team_deathmatch_v0 on {level.name}", batches.deathmatch_on({"file": str(level)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Path, help="by default three from FPSSIM_LEVELS")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--release", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=9, help="for each row (default: 9)")
    parser.add_argument("--json", type=Path, metavar="FILE", help="default: build/bench.json")
    options = parser.parse_args()
    options.levels = options.levels or default_levels()
    if not options.levels:
        print("no level was named or found, so moves and rays are left out", file=sys.stderr)

    report: dict[str, Any] = {"version": fpssim.__version__, "rows": [], "tasks": {}}
    print(f"{'a second':<55}{'fpssim':>12}{'peer':>12}{'ratio':>9}{'target':>8}")
    for row in all_rows(options):
        verdict = (
            row.target and f"{row.target:8.4g}  {'met' if row.ratio >= row.target else 'short'}"
        )
        figures = f"{row.own:12,.0f}{row.peer:12,.0f}{row.ratio:9.2f}{verdict or ''}"
        print(f"{row.work:<48}{row.unit:<7}{figures}", flush=True)
        report["rows"].append(row._asdict())
    print(f"\n{'a second':<40}{'steps':>12}{'agent steps':>14}{'ticks a step':>14}{'state':>10}")
    for name, scenario in task_scenarios(options.levels):
        rates = report["tasks"][name] = batches.task_rate(scenario, min(options.rounds, 3))
        print("{:<40}{:12,.0f}{:14,.0f}{:14}{:8,} B".format(name, *rates.values()), flush=True)
    print()
    report["growth"] = growth.measure_all()
    output = options.json or Path(__file__).resolve().parents[1] / "build/bench.json"
    output.write_text(json.dumps(report, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
