"""A generated level that is new for every episode."""

import numpy as np
import pytest

import fpssim
from support import actor, hashes_of


def generated(**keys):
    generate = {"kind": "rooms", "seed": 7, "spawns": 4, "pickups": [{"kind": "health"}], **keys}
    bots = actor("bot", "bot", "spawn", count=2)
    return fpssim.Scenario(
        {
            "level": {"generate": generate},
            "actors": [bots],
            "rules": {"mode": "deathmatch", "time_limit": 60},
        }
    )


def world_on(scenario, level, seed=0):
    world = fpssim.World(scenario)
    world.reset(seed, level=level)
    return world


def length_of(route):
    return np.linalg.norm(np.diff(route.points, axis=0), axis=1).sum()


@pytest.fixture(scope="module")
def endless():
    return generated(endless=True)


@pytest.mark.parametrize("kind", ["rooms", "maze"])
def test_a_level_is_the_one_that_its_seed_makes_in_advance_and_has_its_routes(kind):
    for level in (0, 3, 2_000_000_000):
        made = world_on(generated(kind=kind, endless=True), level)
        baked = fpssim.World(generated(kind=kind, seed=7 + level))
        levels = made.scenario.level_at(level), baked.scenario.level
        np.testing.assert_array_equal(*(each.triangles["corners"] for each in levels))
        assert levels[0].spawns == levels[1].spawns
        first, *others = (each.position for each in levels[0].spawns)
        for other in others:
            ours, recast = (world.find_route(first, other) for world in (made, baked))
            assert ours.complete
            assert length_of(ours) == pytest.approx(length_of(recast), rel=0.1)


def test_each_seed_has_its_own_level(endless):
    assert len({fpssim.World(endless, seed).level for seed in range(50)}) == 50


def test_a_level_with_too_few_cells_is_drawn_again():
    crowded = {"columns": 2, "spawns": 100}
    with pytest.raises(fpssim.ScenarioError, match="101 cells"):
        generated(count=20, **crowded)
    scenario = generated(endless=True, **crowded)
    levels = [scenario.level_at(number) for number in range(20)]
    assert [len(level.spawns) for level in levels] == [100] * 20
    assert len({level.triangles["corners"].tobytes() for level in levels}) == 20


def test_a_snapshot_brings_its_level_back(endless):
    world = fpssim.World(endless, 1)
    hashes_of(world, 30)
    snapshot, expected = world.snapshot(), hashes_of(world, 200)
    other = fpssim.World(generated(endless=True), 2)
    other.restore(fpssim.Snapshot.from_bytes(snapshot.to_bytes()))
    assert hashes_of(other, 200) == expected


def test_a_replay_crosses_levels(endless, tmp_path):
    world = fpssim.World(endless, 1)
    with world.record(tmp_path / "game.fpsr"):
        for seed in (2, 3):
            hashes_of(world, 100)
            world.reset(seed)
    assert fpssim.Replay.load(tmp_path / "game.fpsr").verify()


def test_a_batch_on_threads_equals_single_worlds(endless):
    batch = fpssim.Batch(endless, 6, list(range(6)), threads=2)
    batch.step(ticks=120)
    singles = [hashes_of(fpssim.World(endless, seed), 120)[-1] for seed in range(6)]
    assert batch.hashes().tolist() == singles


def test_levels_keeps_test_maps_apart(endless):
    task, batch = fpssim.Task(endless, levels={"first": 10**9}), fpssim.Batch(endless, 20)
    task.reset(batch, 0)
    assert min(batch.world(i).level for i in range(20)) >= 10**9


@pytest.mark.parametrize(
    ("keys", "message"), [({"kind": "arena"}, "maze"), ({"count": 2}, "either")]
)
def test_what_cannot_be_endless_is_refused(keys, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        generated(endless=True, **keys)
