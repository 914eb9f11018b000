"""Nothing acts through a solid, and cover takes nothing that it does not hide."""

import math

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input
from rules.stage import FIRE, TOUGH, aim_at, click, dummy, heading, hero, play, stage
from support import actor, box, of_kind

WEAPONS = [
    {"pellets": 12, "spread": 25},
    {"splash_radius": 4},
    {"kind": "projectile", "speed": 30, "pellets": 6, "spread": 20, "muzzles": [[1.1, 0.3, 1.4]]},
    {"kind": "projectile", "speed": 400, "splash_radius": 4},
    {"kind": "touch", "range": 3, "splash_radius": 2},
]
SENSORS = {
    "rays": {"kind": "rays", "fov": 360, "columns": 48, "rows": 12, "vertical_fov": 180},
    "image": {"kind": "image", "width": 24, "height": 24, "fov": 120},
    "actors": {"kind": "actors"},
    "pickups": {"kind": "pickups"},
}
SCENERY = {"nothing", "level", "prop", "platform"}
BOXED = {"hit_box": [1, 1, 2]}
THIN_WALL = box((0, -20, 0), (0.02, 20, 4))


def classes_seen(world, name="hero"):
    seen = fpssim.Task(world.scenario, sensors=SENSORS).observe(world, name)
    numbers = {*seen["rays"][1].ravel(), *seen["image"][1].ravel()}
    listed = {kind for kind in ("actors", "pickups") if seen[kind].any()}
    return {fpssim.CLASS_NAMES[int(number)] for number in numbers} | listed


def sheet(centre, along, across):
    corners = [centre + along * i + across * j for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return {"vertices": np.array(corners).tolist(), "triangles": [[0, 1, 2], [0, 2, 3]]}


def sealed_wall(random, kind):
    """Scenario keys for a wall through the origin, and a place on either side that touches it."""
    yaw = random.uniform(-180, 180)
    normal, along = heading(yaw), heading(yaw + 90)
    half = 0 if kind == "sheet" else random.choice([0.005, 0.02, 0.1])
    slab = {**box((-half, -15, 0), (half, 15, 8)), "yaw": yaw}
    door = {"boxes": [slab], "waypoints": [(along * 3).tolist()]}
    keys = {
        "sheet": {"level": {"meshes": [sheet(np.zeros(3), along * 15, np.array([0, 0, 8]))]}},
        "wall": {"boxes": [slab]},
        "door": {"platforms": [door]},
        "prop": {"props": [{**slab, "mass": 1e9}]},
    }[kind]
    near = -normal * (half + 0.3 + random.choice([0, 0.3, 1])) + along * random.uniform(-1, 1)
    return keys, near, normal * (half + 0.3), normal * (half + 0.05)


def sealed_floor(random, kind):
    """The same for a floor that is just above the head of whoever is under it."""
    low = random.uniform(1.76, 1.9)
    top = low if kind == "ceiling sheet" else low + 0.02
    flat = sheet(np.array([0, 0, low]), heading(0) * 15, heading(90) * 15)
    slab = box((-15, -15, low), (15, 15, top))
    keys = {"level": {"meshes": [flat]}} if kind == "ceiling sheet" else {"boxes": [slab]}
    upstairs = np.array([*random.uniform(-0.6, 0.6, 2), top])
    if random.random() < 0.5:
        return keys, upstairs, np.zeros(3), np.array([*upstairs[:2], low - 0.32])
    return keys, np.zeros(3), upstairs, np.array([0, 0, top])


@pytest.mark.parametrize("kind", ["sheet", "wall", "door", "prop", "ceiling", "ceiling sheet"])
def test_nothing_is_hurt_seen_or_taken_across_a_sealed_partition(kind):
    random = np.random.default_rng(len(kind))
    for trial in range(15):
        build = sealed_floor if "ceiling" in kind else sealed_wall
        keys, near, far, shelf = build(random, kind)
        tall = {"eye_height": random.choice([1.65, 1.75, 2.2]), **BOXED}
        large = {"hit_box": random.choice([[1, 1, 2], [2.5, 1, 2], [1, 1, 5]]).tolist()}
        world = stage(
            hero(near, weapon=WEAPONS[trial % 5], body=tall, health={"max": 1e5}),
            actor("guard", "robot", far, body=large, weapon=None, yaw=random.uniform(0, 360)),
            pickups=[{"weapon": "rifle", "position": shelf.tolist(), "radius": 2}],
            **keys,
        )
        events = []
        for _ in range(12):
            point = far + random.uniform((-0.7, -0.7, 0), (0.7, 0.7, 2))
            events += world.step({"hero": aim_at(world, point, fire=True)})
            events += world.step({"hero": Input(), "guard": Input(turn_left=9)}, ticks=3)
            assert world.hud("hero").crosshair_actor is None, trial
        assert world.actor("guard").health == 5, trial
        assert of_kind(events, "pickup") == of_kind(events, "state") == [], trial
        assert classes_seen(world) <= SCENERY | {"projectile"}, trial
        assert classes_seen(world, "guard") & {"enemy", "actors", "projectile"} == set(), trial


@pytest.mark.parametrize("weapon", WEAPONS)
def test_each_of_those_weapons_and_sensors_works_in_the_open(weapon):
    pickups = [{"weapon": "rifle", "position": [1, 1, 0]}]
    world = stage(hero(weapon=weapon), dummy((2, 0, 0), body=BOXED, health=TOUGH), pickups=pickups)
    assert {"enemy", "weapon", "actors", "pickups"} <= classes_seen(world)
    world.step(FIRE, ticks=10)
    assert world.actor("dummy").health < 1000


def test_a_hit_box_keeps_all_that_is_on_its_bodys_side():
    world = stage(hero((0.32, 0, 0)), boxes=[box((0, -20, 0), (0.02, 20, 4))])
    for x, is_hit in ((-0.1, False), (0.03, True), (0.81, True), (0.83, False)):
        hit = world.raycast((x, -3, 1.9), (0, 1, 0))
        assert (hit and hit.distance) == (approx(2.5, abs=1e-3) if is_hit else None), x


def test_a_ray_through_a_hidden_part_of_a_hit_box_hits_where_it_comes_into_the_open():
    wall = box((0.35, -5, 0), (0.4, 0, 4))
    world = stage(hero(body={"hit_box": [2, 2, 2]}), boxes=[wall])
    assert world.raycast((0.8, -3, 1), (0, 1, 0)).point == approx((0.8, 0, 1), abs=0.005)


def test_a_wall_that_a_shot_passes_does_not_cut_the_hit_box():
    world = stage(hero((0.32, 0, 0)), boxes=[{**THIN_WALL, "layers": 2}])
    assert world.raycast((-0.1, -3, 1), (0, 1, 0), mask=1).actor == "hero"


def test_a_ghost_is_hit_where_its_body_sticks_out_of_a_wall():
    ghost = dummy((0.2, 0, 0), body={"solid": False})
    world = stage(hero((-3, 0, 0)), ghost, boxes=[THIN_WALL])
    assert world.raycast((-2, 0, 1), (1, 0, 0)).actor == "dummy"


@pytest.mark.parametrize("speed", [5, 20, 300])
def test_a_moving_wall_shields_the_one_who_rides_behind_it(speed):
    parts = [box((5, -2, 0.01), (7, 2, 0.1)), box((5, -2, 0.1), (5.02, 2, 3))]
    for start in np.arange(10) * 0.023:
        world = stage(
            hero((-start, 0, 0), weapon={"kind": "projectile", "speed": speed}),
            dummy((5.33, 0, 0.1), body=BOXED),
            platforms=[{"name": "cabin", "boxes": parts, "waypoints": [[-4, 0, 0]], "speed": 8}],
        )
        hits = of_kind(world.step(FIRE, ticks=28), "hit")
        assert [hit.other for hit in hits] == ["cabin"]


def test_a_prop_is_not_shot_blasted_or_pushed_through_a_sheet():
    wall = sheet(np.zeros(3), heading(90) * 15, np.array([0, 0, 8]))
    crate = {"name": "crate", "position": [0.5, 0, 0], "size": [1, 3, 2], "health": 5, "mass": 1}
    gun = {"splash_radius": 3, "pellets": 30, "spread": 20, "impulse": 10}
    shooter = hero((-1, 0, 0), weapon=gun, health=TOUGH)
    world = stage(shooter, level={"meshes": [wall]}, props=[crate])
    click(world)
    play(world, 1, Input(forward=1))
    assert world.props[0].health == 5
    assert world.props[0].position == approx((0.5, 0, 0), abs=1e-3)


def test_a_goal_made_of_points_is_not_seen_through_a_slanting_wall():
    wall = {**box((-0.05, -25, 0), (0.05, 25, 9)), "yaw": 45}
    points = [[x, y, z] for x, y in ((3, -2), (-2, 3), (3, 3)) for z in (0, 2)]
    keys = {"zones": [{"kind": "goal", "points": points}]}
    assert "goal" in classes_seen(stage(hero((-4, -4, 0), yaw=45), **keys))
    assert "goal" not in classes_seen(stage(hero((-4, -4, 0), yaw=45), boxes=[wall], **keys))


@pytest.mark.parametrize("weapon", [{}, {"kind": "projectile"}, {"pellets": 20, "spread": 8}])
@pytest.mark.parametrize("pitch", [-89, -45, 0, 45])
def test_a_shot_spares_whoever_is_behind_the_shooter(weapon, pitch):
    world = stage(hero(weapon=weapon), dummy((5, 0, 0), body=BOXED))
    for bearing in range(95, 270, 17):
        for yaw in (0, 20, 45, 70):
            world.reset(0)
            world.teleport("dummy", heading(bearing) * 0.61, yaw=bearing + yaw)
            events = world.step(Input(aim=(0, pitch), fire=True), ticks=15)
            assert of_kind(events, "damage") == [], (bearing, yaw)


@pytest.mark.parametrize("weapon", [{}, {"kind": "projectile"}])
def test_a_shot_from_within_the_hit_box_of_somebody_in_front_hits(weapon):
    world = stage(hero(weapon=weapon), dummy((0.61, 0, 0), body=BOXED, yaw=45))
    world.step(Input(aim=(35, 0), fire=True))
    assert world.actor("dummy").health == 4


def test_somebody_close_behind_does_not_blind():
    behind = actor("friend", "robot", (-0.61, 0, 0), brain=None, body=BOXED, yaw=45)
    world = stage(actor("guard", "robot", weapon=None), behind, hero((4, 0, 0)))
    seen = fpssim.Task(world.scenario, sensors=SENSORS).observe(world, "guard")["image"][1]
    assert {fpssim.CLASS_NAMES[int(n)] for n in seen.ravel()} == {"nothing", "level", "enemy"}
    assert [event.state for event in of_kind(world.step(ticks=2), "state")][:1] == ["chase"]


def test_a_high_eye_stays_under_the_ceiling():
    world = stage(hero(body={"eye_height": 2.5}), boxes=[box((2, -5, 2), (9, 5, 2.1))])
    assert world.actor("hero").eye[2] == approx(2.5, abs=1e-3)
    world.teleport("hero", (5, 0, 0))
    assert 1.98 < world.actor("hero").eye[2] < 2


@pytest.mark.parametrize("steps", [5, 10, 20])
def test_splash_on_any_part_of_a_flight_of_stairs_reaches_whoever_is_on_it(steps):
    flight = {**box((6, -2, 0), (9, 2, 2)), "steps": steps}
    gun = {"splash_radius": 3, "damage": 3}
    victim = dummy((7.55, 1, 1.25), health=TOUGH)
    world = stage(hero(weapon=gun), victim, level={"stairs": [flight]})
    play(world, 0.5)
    x, y, z = world.actor("dummy").position
    for height in np.arange(0.03, 1.9, 0.06):
        events = world.step(aim_at(world, (6 + 1.5 * height, 0, height), fire=True)) + world.step()
        point = of_kind(events, "hit")[0].position
        gap = math.dist(point, (x, y, np.clip(point[2], z + 0.3, z + 1.45))) - 0.3
        assert [e.amount for e in of_kind(events, "damage")] == [approx(3 - gap, abs=0.01)], height


@pytest.mark.parametrize(("height", "is_hurt"), [(0.5, True), (2, False)])
def test_splash_gets_over_a_kerb_but_not_over_a_wall(height, is_hurt):
    cover = box((5, -5, 0), (5.2, 5, height))
    world = stage(hero(weapon={"splash_radius": 3}), dummy((6, 0, 0)), boxes=[cover])
    world.step(aim_at(world, (5, 0, 0.3), fire=True))
    assert (world.actor("dummy").health < 5) == is_hurt


def test_a_pickup_that_is_sunk_into_the_floor_is_taken():
    world = stage(hero(), pickups=[{"weapon": "rifle", "position": [2, 0, -0.1]}])
    assert len(of_kind(play(world, 1, Input(forward=1)), "pickup")) == 1
