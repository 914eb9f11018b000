"""Times the compiling of each level in a folder's manifest, and of ten copies of it side by side.

python bench/compile_levels.py FOLDER
"""

import argparse
import ctypes
import json
import multiprocessing
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import fpssim

YARDSTICK = "dungeon.obj"
MAX_RATIO = 40
COPIES = 10
MAX_GROWTH = 12
COPIES_IN_A_ROW = 5
GAP = 2.0
RESET_PEAK = "5"

Definition = dict[str, Any]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def definition_of(level: dict[str, object], position: list[float]) -> Definition:
    actor = {"name": "hero", "archetype": "player", "position": position}
    return {"level": level, "actors": [actor], "rules": {"mode": "sandbox"}}


def memory(field: str) -> float:
    """In MiB."""
    (kibibytes,) = re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text("utf-8"))
    return int(kibibytes) / 1024


def measure_here(definition: Definition) -> Cost:
    # This pages in the library's code, which would otherwise count as the level's memory.
    floor = {"min": [-1, -1, -1], "max": [1, 1, 0]}
    fpssim.Scenario(definition_of({"boxes": [floor]}, [0, 0, 0]))
    # Freed memory that the process still holds would hide much of a small level's.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text(RESET_PEAK, "utf-8")
    before, start = memory("VmRSS"), time.process_time()
    fpssim.Scenario(definition)
    return Cost(time.process_time() - start, memory("VmHWM") - before)


def measure(definition: Definition, rounds: int) -> Cost:
    """The least of several rounds, each in a new process."""
    costs = []
    for _ in range(rounds):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            costs.append(pool.submit(measure_here, definition).result())
    return Cost(min(cost.seconds for cost in costs), min(cost.mebibytes for cost in costs))


def write_copies(path: Path, level: fpssim.Level, count: int) -> None:
    """As an OBJ file, Z up. They spread towards the origin, to stay within the world's limits."""
    points, faces = np.unique(
        level.triangles["corners"].reshape(-1, 3), axis=0, return_inverse=True
    )
    low, high = level.bounds
    step = (high - low + GAP) * np.where(low + high > 0, -1, 1)
    with path.open("w", encoding="utf-8") as file:
        for copy in range(count):
            row, column = divmod(copy, COPIES_IN_A_ROW)
            np.savetxt(file, points + step * [column, row, 0], "v %.6f %.6f %.6f")
            np.savetxt(file, faces.reshape(-1, 3) - len(points), "f %d %d %d")


def growth(level: fpssim.Level, position: list[float], rounds: int) -> Cost:
    """What the copies cost, in multiples of one copy that is written in the same way."""
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "copies.obj"
        for count in (1, COPIES):
            write_copies(path, level, count)
            costs.append(measure(definition_of({"file": str(path), "up": "z"}, position), rounds))
    one, many = costs
    return Cost(many.seconds / one.seconds, many.mebibytes / one.mebibytes)


def read_manifest(folder: Path) -> dict[str, Definition]:
    return {
        Path(entry["file"]).name: definition_of(
            {"file": str(folder / entry["file"]), "scale": entry["scale"]},
            entry["standing_points"][0],
        )
        for entry in json.loads((folder / "manifest.json").read_text("utf-8"))["files"]
        if "standing_points" in entry
    }


def report(name: str, definition: Definition, yardstick: Cost, rounds: int) -> bool:
    """Prints a level's row, and returns whether it met the marks."""
    try:
        scenario = fpssim.Scenario(definition)
    except fpssim.ScenarioError as error:
        print(f"{name:<30} refused: {error}")
        return "compressed" in str(error)
    cost = measure(definition, rounds)
    ratio = cost.seconds / yardstick.seconds
    grown = growth(scenario.level, definition["actors"][0]["position"], rounds)
    met = ratio < MAX_RATIO and max(grown) <= MAX_GROWTH
    print(
        f"{name:<30}{cost.seconds:8.3f}{cost.mebibytes:8.1f}{ratio:8.1f}"
        f"{grown.seconds:12.1f}{grown.mebibytes:12.1f}{'' if met else '  missed'}",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", default=os.environ.get("FPSSIM_LEVELS"), type=Path)
    parser.add_argument("--only", default="", help="part of the names of the levels to time")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if not options.folder or not (options.folder / "manifest.json").is_file():
        parser.error("name a folder that holds a manifest.json, or set FPSSIM_LEVELS")

    # NumPy's threads spin for a while after it starts, and would count as CPU time.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    levels = read_manifest(options.folder)
    if YARDSTICK not in levels:
        parser.error(f"the manifest does not list {YARDSTICK}")
    yardstick = measure(levels[YARDSTICK], options.rounds)
    print(f"{'level':<30}{'s':>8}{'MiB':>8}{'ratio':>8}{'ten: time':>12}{'memory':>12}")
    names = [name for name in levels if options.only in name]
    met = [report(name, levels[name], yardstick, options.rounds) for name in names]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
