"""Scenarios and helpers that the tests share."""

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import fpssim

ROOT = Path(__file__).resolve().parents[2]
LEVELS = Path(os.environ.get("FPSSIM_LEVELS", ROOT.parent / "shared" / "levels")).resolve()

FLOOR = {"min": [-20, -20, -1], "max": [20, 20, 0]}


def box(low, high):
    return {"min": list(low), "max": list(high)}


def actor(name, archetype="player", position=(0, 0, 0), **overrides):
    place = position if isinstance(position, str) else list(position)
    return {"name": name, "archetype": archetype, "position": place, **overrides}


def definition(*actors, boxes=(), mode="sandbox", **keys):
    """A scenario's dict: the actors, by default one hero, on a 40 m floor at z = 0."""
    return {
        "level": {"boxes": [FLOOR, *boxes]},
        "actors": list(actors or [actor("hero")]),
        "rules": {"mode": mode},
        **keys,
    }


def scenario_of(*actors, **keys):
    return fpssim.Scenario(definition(*actors, **keys))


def world_of(*actors, **keys):
    return fpssim.World(scenario_of(*actors, **keys))


def duel_definition():
    """A hero who looks straight at a robot 10 m away."""
    guard = actor("guard", "robot", (10, 0, 0), yaw=180)
    return definition(actor("hero"), guard, mode="eliminate", name="duel")


def fight_definition():
    """A bot against hunters placed by the seed, round a wall and a step. All last a good while."""
    return definition(
        actor("hero", position=(-6, 0, 0), brain="bot", health={"max": 40}),
        actor("hunter", "hunter", "random", count=3, health={"max": 12}),
        boxes=[box((-1, -4, 0), (1, 4, 3)), box((4, -8, 0), (9, 8, 0.2))],
        mode="eliminate",
        name="fight",
    )


def shootout_definition(red_health=3):
    """Two bots face each other, 16 m apart."""

    def bot(name, x, team, health):
        return actor(name, "bot", (x, 0, 0), team=team, yaw=180 * team, health={"max": health})

    sides = bot("red", -8, 0, red_health), bot("blue", 8, 1, 3)
    return definition(*sides, rules={"mode": "eliminate", "time_limit": 20})


def busy_input(tick):
    """Inputs that differ from tick to tick, with buttons held over several."""
    return fpssim.Input(
        forward=1 if tick % 90 < 60 else -0.5,
        right=(tick % 7 - 3) / 4,
        turn_left=1.5,
        jump=tick % 50 < 10,
        run=tick % 80 < 30,
        fire=tick % 12 < 4,
    )


def hashes_of(world, ticks, input_at=lambda tick: None):
    """Steps the world, and returns its hash after each tick."""
    hashes = []
    for _ in range(ticks):
        world.step(input_at(world.tick))
        hashes.append(world.hash())
    return hashes


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def level_file(name):
    """One of the real levels, which are not part of the repository; skips the test without it."""
    path = LEVELS / name
    if not path.exists():
        pytest.skip(f"{name} is not in FPSSIM_LEVELS")
    return path


def example(name, folder="examples"):
    """Imports one of the examples, or a script from another folder."""
    spec = importlib.util.spec_from_file_location(name, ROOT / folder / f"{name}.py")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def samples(page, language):
    """The code blocks of a page of the manual."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


def run_python(*arguments, env=None, **options):
    """Runs a new interpreter. The timeout only keeps a hang from stalling the suite."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env={**os.environ, **(env or {})},
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options},
        timeout=300,
    )


def run_cli(*arguments, **options):
    return run_python("-m", "fpssim", *arguments, **options)
