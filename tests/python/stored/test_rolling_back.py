"""A recording of a world that goes back holds the game as it was last played."""

import random

import numpy as np
import pytest

import fpssim
from support import actor, busy_input, scenario_of


@pytest.mark.parametrize("deepest", [1, 8, 300])
def test_it_equals_the_recording_of_a_world_that_never_went_back(tmp_path, deepest):
    scenario = scenario_of(actor("hero"), actor("guard", "robot", (9, 0, 0), health={"max": 999}))

    def play(world, tick, input):
        if tick % 37 == 5:
            world.signal(f"edit{tick}", "hero")
        if tick == 100:
            world.spawn("ghost", (0, 9, 0), name="late")
        world.step(input)

    straight, rolling, draw = fpssim.World(scenario), fpssim.World(scenario), random.Random(0)
    with straight.record(tmp_path / "a.fpsr"), rolling.record(tmp_path / "b.fpsr"):
        for tick in range(600):
            play(straight, tick, busy_input(tick))
            if draw.random() < 2 / deepest:
                saved = rolling.snapshot()
                for ahead in range(draw.randint(1, deepest)):
                    play(rolling, tick + ahead, fpssim.Input(right=1))
                rolling.restore(saved)
            play(rolling, tick, busy_input(tick))
    first, second = (fpssim.Replay.load(tmp_path / name) for name in ("a.fpsr", "b.fpsr"))
    assert second.verify().ok
    assert first.diff(second).ok
    assert np.array_equal(first.track, second.track)
    assert list(map(repr, first.events)) == list(map(repr, second.events))
