"""Memory stays flat, and input past a limit is refused before it is taken."""

import json
import os

import pytest

from support import FLOOR, actor, definition, run_python

pytestmark = pytest.mark.unsanitized

# Prints by how many MiB the peak rises when `work` is given much more to do.
GROWTH = """
import re, sys
import fpssim, gymnasium
def peak():
    return int(re.findall(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[0]) / 1024
exec(sys.argv[1])
work(1)
before = peak()
work(30)
print(peak() - before)
"""

WORK = {
    "an hour-long replay": """
scenario = fpssim.Scenario.load("arena").replace({"rules": {"mode": "sandbox"}})
def work(size):
    world = fpssim.World(scenario)
    with world.record("a.fpsr"):
        for second in range(120 * size):
            world.step(fpssim.Input(forward=1, turn_left=second % 5), ticks=60)
    replay = fpssim.Replay.load("a.fpsr")
    assert replay.verify().ok and replay.ticks == 7200 * size
""",
    "two million steps": """
envs = gymnasium.make_vec("fpssim/Basic-v0", 256, ticks_per_step=1, sensors={"a": {"kind": "self"}})
envs.reset(seed=0)
def work(size):
    for _ in range(260 * size):
        envs.step(envs.action_space.sample())
""",
    "thousands of environments": """
scenario = fpssim.Scenario.load("basic_v0")
from fpssim.envs.gymnasium_vector import VectorEnv
def work(size):
    for _ in range(70 * size):
        envs = VectorEnv(scenario, 4, threads=2)
        envs.reset(seed=0)
        envs.step([0, 1, 2, 3])
        envs.batch.world(0).snapshot().to_bytes()
        envs.close()
""",
}


@pytest.mark.parametrize("name", WORK)
def test_memory_stays_flat(name, tmp_path):
    result = run_python("-c", GROWTH, WORK[name], cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert float(result.stdout) < 3


CAPPED = """
import resource, sys
from fpssim.cli import main
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
sys.exit(main(["run", sys.argv[1], "--ticks", "1"]))
"""

STAIRS = {"min": [0, 0, 0], "max": [9000, 1, 900], "steps": 1000}
PAST_A_LIMIT = {
    "coordinate": (definition(actor("hero", position=(10_001, 0, 0))), "10000"),
    "triangles": (definition(level={"stairs": [STAIRS] * 2000}), "5000000"),
    "actors": (definition(actor("many", "ghost", "random", count=10**9)), "16384"),
    "actors in all": (
        definition(*(actor(n, "ghost", "random", count=9000) for n in "ab")),
        "16384",
    ),
    "capacity": (definition(capacity={"projectiles": 2 * 10**9}), "capacity.projectiles"),
    "tick rate": (definition(tick_rate=1001), "1000"),
    "nesting": ('{"level":' + "[" * 10**6, "64"),
    "cells": (definition(level={"boxes": [FLOOR], "navmesh": {"max_cells": 10**6}}), "8000"),
    "levels": (definition(level={"generate": {"kind": "maze", "count": 10**6}}), "10000"),
    "text": (None, "256MiB"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_under_a_cap(name, tmp_path):
    content, limit = PAST_A_LIMIT[name]
    path = tmp_path / "big.json"
    path.write_text(content if isinstance(content, str) else json.dumps(content or {}), "utf-8")
    if content is None:
        os.truncate(path, 900 * 2**20)
    result = run_python("-c", CAPPED, path, env={"OPENBLAS_NUM_THREADS": "1"})
    assert result.returncode == 2, result.stderr
    assert limit in result.stderr.replace(",", "").replace(" ", "")
