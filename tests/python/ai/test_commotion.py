"""Random props, platforms and players together: nothing may end a tick inside anything else.

The judge is libccd, through `overlap`, which shares no code with what moves them.
"""

import numpy as np
import pytest

from fpssim import Input
from rules.stage import stage
from support import actor, box

DEPTH = 0.01


def random_room(rng):
    spots = iter(rng.permutation([(x, y) for x in range(-6, 7, 2) for y in range(-6, 7, 2)]))

    def block(height):
        x, y = next(spots)
        return {**box((x - 0.6, y - 0.6, 0), (x + 0.6, y + 0.6, height)), "yaw": rng.uniform(0, 90)}

    def prop():
        form = rng.choice(
            [
                {"size": rng.uniform(0.3, 1.2, 3), "yaw": rng.uniform(0, 90)},
                {"shape": "sphere", "radius": rng.uniform(0.15, 0.6)},
                {
                    "shape": "cylinder",
                    "radius": rng.uniform(0.2, 0.6),
                    "height": rng.uniform(0.2, 2),
                },
            ]
        )
        thrown = {"position": [*next(spots), rng.uniform(0, 3)], "velocity": rng.normal(0, 4, 3)}
        return {**form, **thrown, "mass": rng.uniform(2, 30), "friction": rng.uniform(0, 0.7)}

    def platform():
        offsets = rng.uniform((-5, -5, 0), (5, 5, 1), (2, 3)) * (1, 1, rng.choice([0, 2]))
        part = block(rng.choice([0.2, 2]))
        return {"boxes": [part], "waypoints": offsets, "speed": rng.uniform(1, 5)}

    walls = [box((x, -8, 0), (x, 8, 30)) for x in (-8, 8)]
    walls += [box((-8, y, 0), (8, y, 30)) for y in (-8, 8)]
    weapon = {"base": "rocket_launcher", "damage": 0, "ammo": None, "impulse": 60}
    return stage(
        *(actor(f"p{i}", position=(*next(spots), 0), weapon=weapon) for i in range(4)),
        boxes=walls + [block(rng.uniform(0.1, 2)) for _ in range(4)],
        level={"ramps": [block(rng.uniform(0.2, 1.5)) for _ in range(4)]},
        props=[prop() for _ in range(16)],
        platforms=[platform() for _ in range(3)],
        tick_rate=rng.choice([30, 60, 240]),
    )


def core_of(prop):
    middle = prop.position + prop.size * (0, 0, 0.5)
    half = prop.size / 2 - DEPTH
    if prop.shape == "box":
        return {"box": (middle - half, middle + half, prop.yaw)}
    if prop.shape == "sphere":
        return {"sphere": (middle, half[0])}
    return {"cylinder": (middle - half * (0, 0, 1), half[0], 2 * half[2])}


@pytest.mark.parametrize("seed", range(12))
def test_nothing_ends_up_inside_anything(seed):
    rng = np.random.default_rng(seed)
    world = random_room(rng)
    for _ in range(100):
        inputs = {
            player.id: Input(
                forward=1,
                turn_left=rng.normal(0, 3),
                **{button: rng.random() < 0.2 for button in ("jump", "run", "crouch", "fire")},
            )
            for player in world.actors
        }
        world.step(inputs, ticks=12)
        cores = {prop.name: core_of(prop) for prop in world.props}
        for player in world.actors:
            feet = player.position + np.array([0, 0, DEPTH])
            cores[player.name] = {
                "capsule": (feet, player.radius - DEPTH, player.height - 2 * DEPTH)
            }
        assert len(cores) == 20
        for name, core in cores.items():
            assert [each.actor or each.object for each in world.overlap(**core)] == [name], (
                world.tick
            )
