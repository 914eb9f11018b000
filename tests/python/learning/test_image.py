"""The `image` sensor, which is rasterised, against casting each of its rays."""

import numpy as np
import pytest

from fpssim import CLASS_NAMES, Scenario, Task, World
from learning.test_camera import LEVEL_FILES, level_of, showroom
from support import actor, box, definition

EYE = actor("hero", movement={"mode": "fly"}, body={"solid": False, "eye_height": 1}, weapon=None)
LENSES = [
    {"width": 171, "height": 93},
    {"width": 37, "height": 50, "fov": 170, "range": 9, "classes": ["level", "enemy", "nothing"]},
    {"width": 33, "height": 17, "fov": 3, "range": 1000, "pitch": -5},
]


def compare(keys, low, high, views):
    """Returns the classes seen. A speck just behind the eye makes the sensor cast its rays.

    Every other view is square to the level, so that pixels lie on edges and the eye in planes.
    """
    draw, poses, specks = np.random.default_rng(0), [], []
    for view in range(views):
        eye, yaw, pitch = draw.uniform(low, high), draw.uniform(-180, 180), draw.uniform(-70, 40)
        if view % 2:
            eye, yaw, pitch = eye.round(), 45 * round(yaw / 45), 0
        (cos, tilt_cos), (sin, tilt_sin) = (
            np.cos(np.radians([yaw, pitch])),
            np.sin(np.radians([yaw, pitch])),
        )
        speck = eye - 0.015 * np.array([cos * tilt_cos, sin * tilt_cos, tilt_sin])
        poses.append((eye - [0, 0, 1], yaw, pitch))
        specks.append(
            box(speck - 0.004, speck + 0.004)
            | {"name": f"speck{view}", "enabled": False, "waypoints": [[0, 0, 1]]}
        )
    scenario = Scenario(keys | {"platforms": keys.get("platforms", []) + specks})
    sensors = {str(index): {"kind": "image", **lens} for index, lens in enumerate(LENSES)}
    task, world, seen = Task(scenario, sensors=sensors), World(scenario), set()
    for view, (feet, yaw, pitch) in enumerate(poses):
        world.teleport("hero", feet, yaw=yaw, pitch=pitch)
        drawn = task.observe(world)
        world.enable(f"speck{view}")
        for name, cast in task.observe(world).items():
            assert np.array_equal(drawn[name].view("u4"), cast.view("u4")), (view, name)
        world.disable(f"speck{view}")
        seen |= {CLASS_NAMES[int(number)] for number in np.unique(drawn["0"][1])}
    return seen


def test_it_keeps_the_ray_casters_bits_among_actors_and_objects():
    keys = showroom()
    keys["actors"][0] = EYE
    seen = compare(keys, (0, -7, 0), (13, 7, 4), 40)
    assert seen >= set(CLASS_NAMES[: CLASS_NAMES.index("power_up") + 1]) - {"projectile"}


@pytest.mark.parametrize("name", LEVEL_FILES)
def test_it_keeps_the_ray_casters_bits_on_level_files(name):
    keys = definition(EYE, level=level_of(name))
    assert "level" in compare(keys, *Scenario(keys).level.bounds, 12)


def test_an_eye_on_a_surface_sees_it_at_no_distance():
    scenario = Scenario(definition(EYE | {"position": [0, 0, -1]}))
    depth, kind = Task(scenario, sensors={"a": {"kind": "image"}}).observe(World(scenario))["a"]
    assert (depth == 0).all()
    assert (kind == CLASS_NAMES.index("level")).all()
