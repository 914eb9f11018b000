"""What `randomize` draws from, and for whom."""

import numpy as np
import pytest

import fpssim


def worlds(randomize, count=200):
    task = fpssim.Task(fpssim.Scenario.load("zone_control_v0"), randomize=randomize)
    world = fpssim.World(task.scenario)
    for seed in range(count):
        task.reset(world, seed)
        yield world


def drawn_health(spread):
    return [world.actor("red.0").health for world in worlds({"red.0.health.max": spread})]


def test_choices_are_equally_likely():
    values = drawn_health({"choices": [10, 50, 70]})
    kinds, counts = np.unique(values, return_counts=True)
    assert kinds.tolist() == [10, 50, 70]
    assert counts.min() > 45


def test_a_log_range_has_as_many_in_each_decade():
    values = drawn_health({"log": [1, 10_000]})
    counts, _ = np.histogram(np.log10(values), range(5))
    assert counts.sum() == 200
    assert counts.min() > 30


@pytest.mark.parametrize("path", ["archetypes.soldier.weapon.ammo", "weapons.rifle.ammo"])
def test_an_archetype_or_a_weapon_has_one_draw_for_all(path):
    values = [
        {world.actor(name).ammo for name in ("red.0", "red.5", "blue.2")}
        for world in worlds({path: [1000, 9000]}, 10)
    ]
    assert all(len(each) == 1 for each in values)
    assert len(set.union(*values)) == 10
    assert all(1000 <= each <= 9000 for each in set.union(*values))


def test_a_drawn_time_limit_ends_the_game_even_after_a_snapshot():
    ends = set()
    for world in worlds({"rules.time_limit": {"choices": [0.5, 1]}}, 12):
        other = fpssim.World(world.scenario)
        other.restore(world.snapshot())
        while other.status == "playing":
            other.step()
        ends.add(other.tick)
    assert ends == {30, 60}


@pytest.mark.parametrize(
    ("path", "spread", "message"),
    [
        ("red.health.max", {"log": [0, 1]}, "log"),
        ("red.health.max", {"choices": []}, "choices"),
        ("archetypes.soldeir.health.max", [1, 2], "soldier"),
        ("weapons.rilfe.damage", [1, 2], "rifle"),
        ("rules.time_limt", [1, 2], "time_limit"),
        ("rules.mode", [1, 2], "cannot be drawn"),
    ],
)
def test_a_mistake_is_named(path, spread, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        next(worlds({path: spread}))
