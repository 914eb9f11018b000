"""Projectiles that bounce, and fuses."""

import math

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input
from rules.stage import FIRE, RATES, TOUGH, click, dummy, hero, play, stage, until
from support import box, of_kind

WALL = box((10, -19, 0), (11, 19, 19))
BALL = {"kind": "projectile", "muzzles": [[0, 0, 1.65]], "bounce": 0.5, "lifetime": 60}


@pytest.mark.parametrize("rate", RATES)
def test_a_bounce_mirrors_the_flight_and_keeps_a_share_of_its_speed(rate):
    world = stage(hero(weapon=BALL | {"speed": 20}, yaw=30), boxes=[WALL], tick_rate=rate)
    world.step(FIRE)
    [bounce] = of_kind(play(world, 1), "bounce")
    y = 10 * math.tan(math.radians(30))
    assert (*bounce.position, *bounce.normal) == approx((10, y, 1.65, -1, 0, 0), abs=1e-3)
    assert (bounce.amount, bounce.projectile) == (approx(20), 1)
    [ball] = world.projectiles
    velocity = np.array([-10 * math.cos(math.radians(30)), 5, 0])
    assert ball.velocity == approx(velocity, abs=1e-3)
    assert ball.position == approx(bounce.position + velocity * (1 - 2 * y / 20), abs=0.02)


@pytest.mark.parametrize("bounce", [0, 0.5])
def test_a_fuse_bursts_it_wherever_it_is(bounce):
    weapon = BALL | {"bounce": bounce, "fuse": 1, "lifetime": 0.1, "splash_radius": 4, "damage": 4}
    world = stage(hero(weapon=weapon | {"muzzles": [[0, 0, 1]], "range": 1e5}), dummy((10, 1.3, 0)))
    events = world.step(FIRE) + play(world, 2)
    [burst], [damage] = of_kind(events, "hit"), of_kind(events, "damage")
    assert (burst.tick, burst.other, damage.amount) == (61, None, approx(3, abs=0.01))
    assert world.projectiles == []


def test_it_bursts_on_a_body():
    world = stage(hero(weapon="grenade_launcher"), dummy((4, 0, 0), health=TOUGH))
    events = world.step(Input(fire=True, aim=(0, -12))) + play(world, 0.5)
    assert [(e.other, e.amount) for e in of_kind(events, "hit")] == [("dummy", 5)]


def test_loft_raises_a_level_aim():
    world = stage(hero(weapon=BALL | {"loft": 20}))
    [shot] = of_kind(world.step(FIRE), "shot")
    assert math.degrees(math.asin(shot.normal[2])) == approx(20, abs=1e-3)


def test_a_muzzle_in_a_wall_does_not_set_it_off():
    world = stage(hero((9.69, 0, 0), weapon="grenade_launcher"), boxes=[WALL])
    events = click(world) + play(world, 0.5)
    assert not of_kind(events, "hit")
    assert world.projectiles[0].position[0] < 9


@pytest.mark.parametrize("how", ["set", "give"])
def test_any_scenario_can_come_to_have_grenades(how):
    world = stage(hero(weapon={"kind": "projectile"}), boxes=[WALL])
    if how == "set":
        world.set("hero", "weapon.bounce", 0.5)
    else:
        world.give("hero", "grenade_launcher")
    assert of_kind(click(world) + play(world, 1.5), "bounce")


@pytest.mark.parametrize("way", [[0, 0, 4], [4, 0, 0], [3, 1, 2]])
def test_it_rides_a_platform_and_falls_when_that_is_gone(way):
    deck = {"name": "deck", "min": [1, -2, 0.5], "max": [9, 2, 0.6], "trigger": "manual"}
    weapon = BALL | {"gravity": 9.8, "speed": 4, "bounce": 0.2}
    world = stage(hero(weapon=weapon), platforms=[deck | {"waypoints": [way]}])
    click(world), play(world, 3)
    start = world.projectiles[0].position
    assert start[2] == approx(0.6, abs=0.02)
    world.open("deck")
    play(world, 3)
    # It slides or hops on when the deck stops dead.
    assert world.projectiles[0].position == approx(start + way, abs=0.4)
    for edit in (world.close, world.open) * 3:
        edit("deck")
        play(world, 3)
    assert world.projectiles[0].position[2] == approx(start[2] + way[2], abs=0.02)
    world.disable("deck")
    play(world, 3)
    assert world.projectiles[0].position[2] == approx(0, abs=0.02)


def sealed_room(random, centre):
    """A convex room of bare triangles, and for each face a point and its inward normal."""
    sizes = random.uniform(3, 7, (3, 2)) * [1, -1]
    turn, _ = np.linalg.qr(random.normal(size=(3, 3)))
    corners = np.array([size * turn[axis] for axis in range(3) for size in sizes[axis]])
    faces = [[a, b, c] for a in (0, 1) for b in (2, 3) for c in (4, 5)]
    if random.random() < 0.4:
        corners = np.array([[x, y, z] for x in sizes[0] for y in sizes[1] for z in sizes[2]])
        quads = [(0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6), (0, 2, 6, 4), (1, 3, 7, 5)]
        faces = [face for a, b, c, d in quads for face in ([a, b, c], [a, c, d])]
    points = corners[faces]
    normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    normals /= -np.sum(normals * points[:, 0], axis=1, keepdims=True)
    mesh = {"vertices": (corners + centre).tolist(), "triangles": faces}
    return mesh, points[:, 0] + centre, normals / np.linalg.norm(normals, axis=1, keepdims=True)


def check_sealed_room(seed):
    random = np.random.default_rng(seed)
    centre = random.uniform(-1, 1, 3) * random.choice([0, 5000])
    mesh, points, normals = sealed_room(random, centre)
    gravity, rate = float(random.choice([3, 9.8, 25])), int(random.choice([10, 30, 60]))
    weapon = {
        "kind": "projectile",
        "muzzles": [[0, 0, 0.1]],
        "pellets": 24,
        "spread": 90,
        "speed": 10 ** random.uniform(0, 3),
        "gravity": gravity,
        "bounce": random.uniform(0.1, 0.8),
        "lifetime": 200,
    }
    body = {"radius": 0.1, "height": 0.2, "solid": False}
    thrower = hero(centre.tolist(), weapon=weapon, body=body, movement={"mode": "fly"})
    level = {"meshes": [mesh], "navmesh": False}
    definition = {"level": level, "actors": [thrower], "tick_rate": rate}
    definition |= {"rules": {"mode": "sandbox"}, "capacity": {"projectiles": 24}}
    world = fpssim.World(fpssim.Scenario(definition), seed=seed)
    world.step(Input(fire=True, aim=(random.uniform(0, 360), random.uniform(-80, 80))))
    energy = np.inf
    for _ in range(150 * rate):
        balls = world._core.projectiles()[0]
        assert len(balls) == 24
        places, speeds = balls["position"], np.linalg.norm(balls["velocity"], axis=1)
        assert (np.einsum("bfk,fk->bf", places[:, None] - points, normals) > 0).all()
        before, energy = (
            energy,
            0.5 * speeds.astype(float) ** 2 + gravity * (places[:, 2] - centre[2]),
        )
        # Heights are rounded by up to a tenth of a millimetre.
        assert (energy <= before + gravity * 1e-4 + 1e-6 * abs(before)).all()
        if not speeds.any() and (energy == before).all():
            break
        world.step()
    play(world, 1)
    assert np.array_equal(world._core.projectiles()[0]["position"], places)
    assert not speeds.any()


@pytest.mark.parametrize("seed", range(12))
def test_it_never_leaves_a_sealed_room_or_gains_energy_and_comes_to_rest(seed):
    check_sealed_room(seed)


def test_a_snapshot_in_flight_goes_on_alike():
    world = stage(hero(weapon="grenade_launcher"), boxes=[WALL])
    click(world)
    copy = fpssim.World(world.scenario)
    copy.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    events = until(world, lambda: not world.projectiles, 3)
    assert until(copy, lambda: not copy.projectiles, 3) == events
    assert of_kind(events, "bounce")


def test_a_fuse_on_a_weapon_with_no_projectiles_is_noted():
    (note,) = stage(hero(weapon={"fuse": 2})).scenario.notes
    assert 'its "kind" is not "projectile"' in note
