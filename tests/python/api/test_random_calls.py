"""Seeded random edits, extreme parameters and restores: the state stays sound and replays."""

import random

import pytest

import fpssim
from fpssim import Input

GROUPS = ("body", "movement", "health", "weapon", "brain", "animation")
SETTINGS = [
    row
    for row in fpssim.parameters()
    if row["group"] in GROUPS and row["type"] not in ("other", "vectors")
]
ARCHETYPES = ("player", "bot", "robot", "hunter", "ghost", "charger", "patroller")


def random_value(rng, row):
    if row["type"] == "boolean":
        return rng.random() < 0.5
    if row["type"] == "choice":
        return rng.choice(row["choices"])
    if row["nullable"] and rng.random() < 0.2:
        return None
    value = rng.choice([row["min"], row["max"], min(row["min"] + rng.expovariate(0.3), row["max"])])
    if row["type"] == "vector":
        return [value] * 3
    return int(value) if row["type"] in ("integer", "layers") else value


def random_call(rng, world, snapshots):
    who = rng.choice(world.all_actors).id
    place = rng.choice(["random", [rng.uniform(-15, 15), rng.uniform(-15, 15), rng.uniform(0, 3)]])
    row = rng.choice(SETTINGS)
    buttons = {name: rng.random() < 0.4 for name in ("jump", "run", "crouch", "fire", "reload")}
    pressed = Input(
        *(rng.uniform(-2, 2) for _ in range(5)), weapon_slot=rng.randrange(4), **buttons
    )
    calls = {
        lambda: world.step({who: pressed}, ticks=rng.randrange(20)): 30,
        lambda: world.set(who, f"{row['group']}.{row['name']}", random_value(rng, row)): 40,
        lambda: world.spawn(rng.choice(ARCHETYPES), place, team=rng.choice([0, 1, 2, None])): 6,
        lambda: world.teleport(who, place, velocity=[rng.gauss(0, 50) for _ in range(3)]): 6,
        lambda: world.damage(who, rng.choice([0, 1, 1e30]), rng.choice([None, 1])): 4,
        lambda: world.set_brain_state(who, rng.choice(["idle", "chase", "attack"])): 2,
        lambda: world.remove(who): 1,
        lambda: world.reseed(rng.getrandbits(64)): 1,
        lambda: world.restore(rng.choice(snapshots)): 2,
        lambda: (world.debug_draw(), world.hud(who)): 2,
        world.reset: 30 if world.status != "playing" else 0.5,
    }
    rng.choices(list(calls), list(calls.values()))[0]()


@pytest.mark.parametrize("seed", range(9))
def test_any_history_is_sound_and_replays(seed, tmp_path):
    rng = random.Random(seed)
    scenario = fpssim.Scenario.load(("arena", "horde", "obstacle_course")[seed % 3])
    world, twin = fpssim.World(scenario, seed), fpssim.World(scenario)
    snapshots = [world.snapshot()]
    with world.record(tmp_path / "random.fpsr"):
        for _ in range(300):
            before = world.hash()
            try:
                random_call(rng, world, snapshots)
            except fpssim.InputError:
                assert world.hash() == before
            # Loading refuses any number that is not finite and any index out of range.
            snapshots.append(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
            twin.restore(snapshots[-1])
            assert twin.hash() == world.hash()
    replay = fpssim.Replay.load(tmp_path / "random.fpsr")
    assert replay.verify().ok, replay.verify().message
    assert replay.world_at(replay.ticks).hash() == world.hash()
