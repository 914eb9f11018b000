"""The six layers, against the formulas worked out here in double precision."""

import numpy as np
import pytest
from pytest import approx

from fpssim import Input
from rules.stage import RATES, heading, hero, play, stage
from support import of_kind

DEFAULTS = {
    "move_fps": 30,
    "move_frames": 30,
    "shoot_fps": 30,
    "shoot_frames": 30,
    "idle_walk_damping": 5,
    "walk_damping": 5,
    "shoot_damping": 1,
}
CHANGED = dict(zip(DEFAULTS, (45, 20, 15, 7, 100, 2, 9), strict=True))


class Reference:
    def __init__(self, settings, dt):
        self.settings, self.dt = settings, dt
        self.walk = self.shoot = self.move_frame = self.shoot_frame = 0
        self.directions = np.zeros(4)

    def eased(self, value, target, damping):
        return value + (target - value) * min(1, self.settings[damping] * self.dt)

    def tick(self, forward, right, fired):
        if fired:
            self.shoot, self.shoot_frame = 1, 0
        rest = 1 - self.shoot
        weights = [rest * (1 - self.walk), *(rest * self.walk * self.directions), self.shoot]
        frames = [self.move_frame] * 5 + [self.shoot_frame]

        s = self.settings
        self.move_frame = round(self.move_frame + s["move_fps"] * self.dt, 9) % s["move_frames"]
        self.shoot_frame = min(self.shoot_frame + s["shoot_fps"] * self.dt, s["shoot_frames"])
        self.walk = self.eased(self.walk, forward**2 + right**2 > 1e-6, "idle_walk_damping")
        speeds = np.maximum(0, [forward, -forward, right, -right])
        self.directions = self.eased(self.directions, speeds, "walk_damping")
        self.shoot = self.eased(self.shoot, 0, "shoot_damping")
        return weights, frames


def dance(time):
    forward, right = [(0, 0), (1, 0), (0.5, 1), (-1, 0), (0, -1), (0, 0)][int(time / 0.5)]
    fire = 0.7 < time < 0.8 or 1.9 < time < 2
    return Input(forward=forward, right=right, aim=(40 * time, 30), fire=fire, jump=time > 1.2)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("changes", [{}, CHANGED])
def test_weights_and_frames_follow_the_formulas(rate, changes):
    world = stage(hero(animation=changes), tick_rate=rate)
    reference = Reference(DEFAULTS | changes, 1 / rate)
    largest = np.zeros(6)
    for tick in range(3 * rate):
        fired = bool(of_kind(world.step(dance(tick / rate)), "shot"))
        now = world.actor("hero")
        along = now.velocity @ heading(now.yaw), now.velocity @ heading(now.yaw - 90)
        weights, frames = reference.tick(*along, fired)
        assert list(now.animation.weights) == approx(weights, abs=1e-4), tick
        assert list(now.animation.frames) == approx(frames, abs=1e-3), tick
        assert now.animation.normalized_weights.sum() == approx(1)
        largest = np.maximum(largest, weights)
    assert largest.min() > 0.2


def test_weights_settle_exactly():
    world = stage(hero())
    play(world, 1, Input(forward=1, fire=True))
    play(world, 20)
    assert list(world.actor("hero").animation.weights) == [1, 0, 0, 0, 0, 0]


def test_null_turns_it_off():
    assert stage(hero(animation=None)).actor("hero").animation is None
