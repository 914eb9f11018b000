"""Shared sight, last known places, and rewards that a team shares."""

import numpy as np
import pytest

import fpssim
from support import actor, box, scenario_of

FIELDS = ["present", "forward", "right", "age", "in_view"]


def behind_a_wall(**sensor):
    """A wall hides the foe from the hero, but not from the scout."""
    foes = {"kind": "actors", "team": "enemies", "count": 1, "range": 20, "fields": FIELDS}
    scenario = scenario_of(
        actor("hero", team=0),
        actor("scout", position=(10, 8, 0), team=0),
        actor("foe", position=(10, 0, 0), team=1),
        boxes=[box((4, -3, 0), (5, 3, 4))],
        task={"sensors": {"foes": foes | sensor}, "rewards": {"kill": 1}, "ticks_per_step": 4},
    )
    return fpssim.Task(scenario, flatten=True), fpssim.World(scenario)


def seen_after(task, world, steps):
    for _ in range(steps):
        task.step(world)
    return task.observe(world, "hero").tolist()


def test_an_agent_sees_what_its_mate_sees_only_if_sight_is_shared():
    assert seen_after(*behind_a_wall(), 2) == [0] * 5
    task, world = behind_a_wall(shared=True)
    assert seen_after(task, world, 2) == pytest.approx([1, 0.5, 0, 0, 0], abs=1e-3)
    world.damage("scout", 1000)
    assert seen_after(task, world, 2) == [0] * 5


def test_a_last_known_place_stays_put_ages_and_is_forgotten():
    task, world = behind_a_wall(remember=2)
    world.teleport("foe", (0, -6, 0))
    assert seen_after(task, world, 2) == pytest.approx([1, 0, 0.3, 0, 1], abs=1e-3)
    world.teleport("foe", (10, 0, 0))
    assert seen_after(task, world, 15) == pytest.approx([1, 0, 0.3, 0.5, 0], abs=0.035)
    snapshot = world.snapshot()
    assert seen_after(task, world, 17) == [0] * 5
    world.restore(snapshot)
    assert task.observe(world, "hero")[0] == 1


@pytest.mark.parametrize(("spirit", "shares"), [(0, [1, 0]), (0.5, [0.75, 0.25]), (1, [0.5, 0.5])])
def test_team_spirit_mixes_a_reward_with_the_team_s_mean(spirit, shares):
    task, world = behind_a_wall()
    world.damage("foe", 1000, other="hero")
    assert task.replace(team_spirit=spirit).step(world).rewards.tolist() == [*shares, 0]
    world.reset()
    world.damage("foe", 1000, other="hero")
    alone = task.replace(team_spirit=spirit, agents=["scout"])
    np.testing.assert_array_equal(alone.step(world).rewards, shares[1:])
