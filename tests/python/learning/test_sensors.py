"""Each sensor against geometry worked out by hand, or against the world's own queries."""

import math

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import CLASS_NAMES, Input, Task
from rules.stage import until
from support import actor, box, busy_input, world_of

WALL = box((10, -20, 0), (11, 20, 30))
GOAL = {"name": "goal", "kind": "goal", **box((5.5, -0.5, 0), (6.5, 0.5, 2))}
EVERY_SENSOR = {kind: {"kind": kind} for kind in ("self", "rays", "image", "actors", "global")} | {
    kind: {"kind": kind} for kind in ("projectiles", "pickups")
}


def dummy(name, position, **keys):
    return actor(name, "robot", position, brain=None, **keys)


def sense(world, who="hero", **sensor):
    return Task(world.scenario, sensors={"it": sensor}).observe(world, who)["it"]


def named(world, **sensor):
    task = Task(world.scenario, sensors={"it": sensor})
    values = np.moveaxis(task.observe(world)["it"], -1, 0)
    return dict(zip(task.sensors["it"].fields, values, strict=True))


def test_self():
    hero = actor("hero", position=(10, -5, 0), yaw=90, pitch=45, weapon="rifle")
    world = world_of(hero, rules={"mode": "sandbox", "time_limit": 4})
    world.damage("hero", 1)
    world.step(Input(right=1, fire=True))
    world.step(Input(right=1), ticks=59)
    expected = {
        "alive": 1, "health": 4 / 5, "ammo": 119 / 120, "magazine": 29 / 30, "ready": 1,
        "weapon_slot": 1 / 8, "velocity_forward": 0, "velocity_right": 0.4, "velocity_up": 0,
        "grounded": 1, "crouched": 0, "pitch": 0.5, "yaw_cos": 0, "yaw_sin": 1,
        "x": world.actor("hero").position[0] / 20, "y": -0.25, "z": -1 / 3, "time_left": 0.75,
    }  # fmt: skip
    assert named(world, kind="self") == approx(expected, abs=1e-3)


def test_a_fan_measures_a_wall_from_left_to_right():
    world = world_of(actor("hero", yaw=10), boxes=[WALL])
    distances, classes = sense(world, kind="rays", columns=8, fov=80, range=20)
    angles = np.radians(10 + np.arange(35, -36, -10))
    assert distances[0] * 20 == approx(10 / np.cos(angles), rel=1e-5)
    assert (classes == CLASS_NAMES.index("level")).all()


def test_a_grid_of_rays_begins_at_the_top():
    grid = {"columns": 1, "rows": 3, "vertical_fov": 90, "range": 10, "classes": ["nothing"]}
    distances, nothing = sense(world_of(), kind="rays", **grid)[..., 0]
    assert distances == approx([1, 1, 1.65 / math.sin(math.radians(30)) / 10], abs=1e-3)
    assert nothing.tolist() == [1, 1, 0]


@pytest.mark.parametrize("size", [(1, 1), (13, 7), (64, 48)])
def test_an_image_of_a_facing_wall_has_one_depth(size):
    world = world_of(actor("hero", position=(9, 0, 0)), boxes=[WALL])
    depth, _ = sense(world, kind="image", width=size[0], height=size[1], range=4)
    assert depth.shape == size[::-1]
    assert depth == approx(0.25, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_an_image_agrees_with_single_rays(seed):
    world = fpssim.World(fpssim.Scenario.load("six_a_side"), seed)
    world.step(ticks=400)
    until(world, lambda: any(each.target_visible for each in world.actors), 30)
    viewer = next(each for each in world.actors if each.target_visible)
    depth, classes = sense(world, viewer.id, kind="image", width=37, height=21, range=100)
    yaw, pitch = np.radians([viewer.yaw, viewer.pitch])
    forward = np.array([np.cos(yaw) * np.cos(pitch), np.sin(yaw) * np.cos(pitch), np.sin(pitch)])
    right = np.array([np.sin(yaw), -np.cos(yaw), 0])
    for (row, column), share in np.ndenumerate(depth):
        ray = forward + (right * (2 * column - 36) + np.cross(right, forward) * (20 - 2 * row)) / 37
        hit, seen = world.raycast(viewer.eye, ray, ignore=viewer.id), classes[row, column]
        if CLASS_NAMES[int(seen)] == "projectile":
            continue
        assert share * 100 == approx(hit.distance / np.linalg.norm(ray) if hit else 100, abs=0.01)
        team = hit and hit.actor and ("friend" if hit.actor[0] == viewer.name[0] else "enemy")
        assert CLASS_NAMES[int(seen)] == (team or ("level" if hit else "nothing"))


@pytest.mark.parametrize(
    ("expected", "things"),
    [
        ("prop", {"props": [{"position": [6, 0, 0], "size": [1, 1, 2]}]}),
        ("platform", {"platforms": [{**box((5, -1, 0), (6, 1, 3)), "waypoints": [[0, 0, 1]]}]}),
        ("health", {"pickups": [{"position": [6, 0, 1.4]}]}),
        ("ammo", {"pickups": [{"kind": "ammo", "position": [6, 0, 1.4]}]}),
        ("weapon", {"pickups": [{"weapon": "rifle", "position": [6, 0, 1.4]}]}),
        ("goal", {"zones": [GOAL]}),
        ("level", {"zones": [{**GOAL, "kind": "hurt"}]}),
    ],
)
def test_what_a_ray_hits(expected, things):
    _, seen = sense(world_of(boxes=[WALL], **things), kind="rays", columns=1)
    assert CLASS_NAMES[int(seen.item())] == expected


def test_rays_pass_clips_and_other_layers():
    glass = [
        {**box((3, -2, 0), (4, 2, 3)), "clip": True},
        {**box((5, -2, 0), (6, 2, 3)), "layers": 2},
    ]
    world = world_of(boxes=[WALL, *glass])
    assert sense(world, kind="rays", columns=1, range=20)[0] == approx(0.25)
    assert sense(world, kind="rays", columns=1, range=20, mask=1)[0] == approx(0.5)


def test_actors_come_nearest_first_in_the_agent_s_frame():
    others = dummy("far", (-8, 0, 0)), dummy("near", (3, 4, 0), team=0, yaw=180)
    seen = named(world_of(actor("hero", yaw=90), *others), kind="actors", count=3, range=10)
    assert seen["present"].tolist() == [1, 1, 0]
    assert seen["enemy"].tolist() == [0, 1, 0]
    assert seen["forward"] == approx([0.4, 0, 0], abs=1e-5)
    assert seen["right"] == approx([0.3, -0.8, 0], abs=1e-5)
    assert seen["up"] == approx([(1.75 / 2 - 1.65) / 10] * 2 + [0], abs=1e-3)
    assert seen["bearing"] * 180 == approx([-math.degrees(math.atan2(3, 4)), 90, 0], abs=1e-3)
    assert seen["facing_right"] == approx([-1, 1, 0], abs=1e-5)


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ({}, 2),
        ({"visible_only": False}, 3),
        ({"fov": 90}, 1),
        ({"range": 5}, 1),
        ({"team": "friends"}, 1),
    ],
)
def test_who_is_left_out(keys, count):
    others = dummy("a", (8, 0, 0)), dummy("hidden", (14, 0, 0)), dummy("c", (-3, 0, 0), team=0)
    world = world_of(actor("hero"), *others, boxes=[WALL])
    assert named(world, kind="actors", **keys)["present"].sum() == count


def test_a_projectile_is_sensed_with_its_velocity():
    world = world_of(actor("hero"), actor("guard", "robot", (4.9, 0, 0), yaw=180))
    while not world.projectiles:
        world.step()
    (shot,) = world.projectiles
    seen = named(world, kind="projectiles", count=1, range=10, max_speed=20)
    assert seen["forward"] * 10 == approx(shot.position[0], abs=1e-4)
    assert seen["velocity_forward"] * 20 == approx(shot.velocity[0], abs=1e-4)
    assert seen["enemy"] == 1


def test_a_taken_pickup_is_not_sensed():
    world = world_of(pickups=[{"position": [2, 0, 0]}, {"kind": "ammo", "position": [0, 9, 0]}])
    assert named(world, kind="pickups", count=2)["health"].tolist() == [1, 0]
    world.damage("hero", 1)
    world.step(Input(forward=1), ticks=60)
    assert named(world, kind="pickups", count=2)["ammo"].tolist() == [1, 0]


def test_the_route_goes_round_a_wall():
    world = world_of(boxes=[box((2, -20, 0), (3, 4, 3))], zones=[GOAL])
    seen = named(world, kind="route", range=20)
    tight = math.hypot(2, 4) + 1 + math.hypot(3, 4)
    assert seen["reachable"] == 1
    assert tight < seen["distance"] * 20 < tight + 2
    assert seen["right"] < -0.8


def test_the_global_state_has_everyone_by_slot():
    world = world_of(actor("hero"), dummy("hidden", (14, 0, 0)), boxes=[WALL])
    seen = named(world, kind="global")
    assert seen["alive"].tolist() == [1, 1] + [0] * (world.scenario.actor_slots - 2)
    assert (seen["self"][0], seen["enemy"][1], seen["x"][1]) == approx((1, 1, 0.7))


def test_a_batch_senses_what_its_worlds_do_within_the_bounds(fight):
    task = Task(fight, sensors=EVERY_SENSOR)
    batch = fpssim.Batch(fight, 5, threads=2)
    batch.step(ticks=200)
    together = task.observe(batch)
    for index in range(5):
        for name, alone in task.observe(batch.world(index)).items():
            low, high = task.sensors[name].bounds
            assert np.array_equal(together[name][index, 0], alone)
            assert (low <= alone).all()
            assert (alone <= high).all()


def test_sensing_moves_no_hash(fight):
    task = Task(fight, sensors=EVERY_SENSOR)
    watched, plain = fpssim.World(fight), fpssim.World(fight)
    for tick in range(200):
        task.observe(watched)
        for world in (watched, plain):
            world.step(busy_input(tick))
        assert watched.hash() == plain.hash()


@pytest.mark.parametrize(
    ("sensor", "message"),
    [
        ({"kind": "ray"}, "rays"),
        ({"kind": "rays", "colums": 3}, "columns"),
        ({"kind": "self", "fields": ["helth"]}, "health"),
        ({"kind": "route"}, "goal"),
        ({"kind": "image", "width": 4096, "height": 4096}, "limit"),
    ],
)
def test_a_bad_sensor_is_explained(duel, sensor, message):
    with pytest.raises(fpssim.ScenarioError, match=rf"task.sensors.it.*{message}"):
        Task(duel, sensors={"it": sensor})
