"""Caches are outside hashes and files, and wiping them changes no result."""

import random

import pytest

from fpssim import Input, Scenario, Snapshot, World
from support import actor, level_file


def rough_ground(draw, offset):
    """Ramps, low kerbs and walls on a floor of small tiles that may lean."""

    def place(height):
        x, y = offset + draw.uniform(-8, 6), draw.uniform(-8, 6)
        top = [x + draw.uniform(0.5, 4), y + draw.uniform(0.5, 4), height]
        return {"min": [x, y, 0], "max": top, "yaw": draw.choice([0, draw.uniform(0, 90)])}

    lean, side = draw.choice([0, 0.03, 0.2]), range(-12, 13)
    points = [[offset + x, y, lean * (x - 12)] for x in side for y in side]
    corners = [25 * x + y for x in range(24) for y in range(24)]
    triangles = [t for i in corners for t in ([i, i + 25, i + 26], [i, i + 26, i + 1])]
    return {
        "meshes": [{"vertices": points, "triangles": triangles}],
        "ramps": [place(draw.uniform(0.1, 1.5)) for _ in range(5)],
        "boxes": [place(draw.choice([0.0003, 0.01, 0.2, 3])) for _ in range(6)],
        "navmesh": False,
    }


def assert_wiping_changes_nothing(scenario, draw, ticks):
    kept, wiped, inputs = World(scenario), World(scenario), {}
    for tick in range(ticks):
        if tick % 20 == 0:
            inputs = {
                name: Input(
                    forward=draw.choice([0, 0.1, 1, 1]),
                    turn_left=draw.uniform(-4, 4),
                    run=draw.random() < 0.3,
                    crouch=draw.random() < 0.1,
                )
                for name in scenario.actor_names
            }
        wiped.restore(Snapshot.from_bytes(wiped.snapshot().to_bytes()))
        kept.step(inputs)
        wiped.step(inputs)
        assert wiped.hash() == kept.hash(), tick


@pytest.mark.parametrize("seed", range(6))
def test_on_rough_ground(seed):
    draw = random.Random(seed)
    offset = draw.choice([0, 240])
    actors = [
        actor(f"a{i}", position=(offset + i % 4 * 3 - 5, i // 4 * 3 - 5, 3.1)) for i in range(16)
    ]
    level = rough_ground(draw, offset)
    scenario = Scenario({"level": level, "actors": actors, "rules": {"mode": "sandbox"}})
    assert_wiping_changes_nothing(scenario, draw, 600)


def test_on_a_real_level():
    actors = [actor("a", position="random", count=20)]
    level = {"file": level_file("obj/dungeon.obj")}
    scenario = Scenario({"level": level, "actors": actors, "rules": {"mode": "sandbox"}})
    assert_wiping_changes_nothing(scenario, random.Random(0), 1000)
