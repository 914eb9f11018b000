"""Walking routes, alone and in crowds."""

import runpy

import numpy as np
import pytest
from pytest import approx

from rules.stage import RATES, TOUGH, apart, away_from, dummy, hero, play, stage, until
from support import ROOT, actor, box, level_file

# A hunter that sees through everything and never stops to shoot.
RELENTLESS = {"sight_mask": 0, "attack_inner_radius": 0}


def chaser(position, name="chaser", **overrides):
    return actor(name, "hunter", position, **{"brain": RELENTLESS, **overrides})


def wall_with_doors(*doors):
    """A wall along x = 0, with a gap for each (middle, width), in rising order."""
    edges = [-20, *(middle + side * width / 2 for middle, width in doors for side in (-1, 1)), 20]
    return [box((0, a, 0), (0.4, b, 4)) for a, b in zip(edges[::2], edges[1::2], strict=True)]


def catch(world, seconds, name="chaser", reach=1):
    until(world, lambda: apart(world, "hero", name) < reach, seconds, every=10)


@pytest.mark.parametrize("rate", RATES)
def test_a_goal_on_an_island_is_approached_to_the_nearest_point(rate):
    island = box((24, -2, -1), (28, 2, 0))
    world = stage(hero((26, 0, 0)), chaser((10, 9, 0)), boxes=[island], routes=True, tick_rate=rate)
    route = world.find_route((10, 9, 0), (26, 0, 0))
    assert not route.complete
    assert route.points[-1] == approx((19.7, 0, 0), abs=0.2)
    play(world, 6)
    for _ in range(8):
        play(world, 1)
        assert away_from(world, "chaser", route.points[-1]) < 0.2
        assert not world.actor("chaser").velocity.any()


def test_a_route_with_more_corners_than_are_stored_is_walked_to_its_end():
    walls = [
        box((x, -20 if i % 2 else -1, 0), (x + 0.2, 1 if i % 2 else 20, 3))
        for i, x in enumerate(np.arange(-18, 18, 1.5))
    ]
    sparing = chaser((-19, 0, 0), brain={**RELENTLESS, "replan_interval": 1000})
    world = stage(hero((19, 0, 0)), sparing, boxes=walls, routes=True)
    route = world.find_route((-19, 0, 0), (19, 0, 0))
    assert route.complete
    assert len(route.points) > 24
    catch(world, 1.3 * np.linalg.norm(np.diff(route.points, axis=0), axis=1).sum() / 3)


@pytest.mark.parametrize("height", [0.5, 1, 2])
def test_a_target_in_mid_jump_is_on_the_floor_beneath(height):
    ramp = {"min": [-10, 10, 0], "max": [0, 14, 3], "direction": "+x"}
    deck = box((0, -5, 2.9), (14, 14, 3))
    world = stage(hero(), boxes=[deck], level={"ramps": [ramp]}, routes=True)
    below, above = (world.find_route((-10, 0, 0), (7, 0, z)) for z in (height, 3))
    assert (below.complete, len(below.points)) == (True, 2)
    assert above.complete
    assert above.points[:, 1].max() > 10


def test_open_floor_beside_clutter_is_crossed_in_a_straight_line():
    posts = [box((x, y, 0), (x + 0.3, y + 0.3, 2)) for x in range(-8, 8, 2) for y in (2, 4)]
    world = stage(hero((15, 1, 0)), chaser((-15, -1, 0)), boxes=posts, routes=True)
    assert len(world.find_route((-15, -1, 0), (15, 1, 0)).points) == 2
    for _ in range(9):
        play(world, 1)
        x, y, _ = world.actor("chaser").position
        assert y == approx(x / 15, abs=0.02)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(
    "place", [(0, -0.35), (0, -0.6), (0, -0.9), (-3.3, -0.3), (-3, -0.45), (3.2, -0.4), (-3.6, 0.4)]
)
def test_an_idle_actor_on_the_route_by_a_wall_is_passed(rate, place):
    actors = hero((6, 4, 0)), chaser((-6, 4, 0)), dummy((*place, 0))
    world = stage(*actors, boxes=[box((-3, 0, 0), (3, 20, 3))], routes=True, tick_rate=rate)
    catch(world, 8)


@pytest.mark.parametrize("bend", [-0.3, 0, 0.3])
def test_a_row_of_idle_actors_is_walked_round(bend):
    row = [dummy((bend * abs(n), 0.7 * n, 0), f"d{n + 2}") for n in range(-2, 3)]
    catch(stage(hero((6, 0, 0)), chaser((-6, 0.1, 0)), *row, routes=True), 6)


@pytest.mark.parametrize("yaw", [0, 30, 90])
@pytest.mark.parametrize("size", [(1, 1, 1), (0.3, 5, 1)])
def test_a_prop_is_walked_round_and_left_alone(yaw, size):
    crate = {"shape": "box", "size": size, "position": (0, 0.2, 0), "yaw": yaw, "mass": 1}
    world = stage(hero((6, 0, 0)), chaser((-6, 0, 0)), routes=True, props=[crate])
    catch(world, 6)
    assert world.raycast((0, 0.2, 5), (0, 0, -1)).point[2] == approx(1, abs=0.01)


def test_a_prop_that_fills_a_door_is_pushed_through():
    crate = {"shape": "box", "size": (0.9, 0.9, 0.9), "position": (0.2, 0, 0), "mass": 5}
    actors = hero((6, 0, 0)), chaser((-4, 0, 0))
    catch(stage(*actors, boxes=wall_with_doors((0, 1.2)), routes=True, props=[crate]), 15)


def test_walkers_who_meet_on_a_bridge_do_not_step_off_it():
    def walker(name, side):
        brain = {"base": "patroller", "aggro_range": 0, "markers": [(25 + 9 * side, 0, 0)]}
        return chaser((25 - 8 * side, 0, 0), name, count=3, brain=brain)

    far_side = box((20, -0.5, -1), (30, 0.5, 0)), box((30, -5, -1), (40, 5, 0))
    world = stage(walker("east", 1), walker("west", -1), boxes=far_side, routes=True)
    play(world, 20)
    assert [(a.position[0] > 25, a.grounded) for a in world.actors] == [(True, True)] * 3 + [
        (False, True)
    ] * 3


@pytest.mark.parametrize(("width", "rate"), [(0.9, 60), (1.2, 30), (1.2, 240), (1.5, 60), (2, 60)])
@pytest.mark.parametrize("start", [(-5, 0, 0), (-3, 6, 0)])
def test_twenty_chasers_share_one_door(width, rate, start):
    actors = hero((15, 0, 0), health=TOUGH), chaser(start, count=20)
    world = stage(*actors, boxes=wall_with_doors((0, width)), routes=True, tick_rate=rate)
    until(world, lambda: all(each.position[0] > 1 for each in world.actors), 20, every=rate)


@pytest.mark.parametrize("width", [0.9, 1.5])
def test_two_groups_pass_a_door_in_opposite_directions(width):
    def group(name, side):
        brain = {"base": "patroller", "aggro_range": 0, "markers": [(15 * side, 0, 0)]}
        return chaser((-4 * side, 0, 0), name, count=8, brain=brain)

    world = stage(
        group("east", 1), group("west", -1), boxes=wall_with_doors((0, width)), routes=True
    )

    def all_through():
        return all(a.position[0] * (1 if "east" in a.name else -1) > 1 for a in world.actors)

    until(world, all_through, 20, every=60)


@pytest.mark.parametrize("delay", [0.5, 1.5, 2.5, 3.5])
def test_a_goal_that_changes_in_mid_route_leaves_no_stale_corner(delay):
    block = box((-4, -6, 0), (4, 6, 3))
    world = stage(hero((8, 4, 0)), chaser((-8, 2, 0)), boxes=[block], routes=True)
    play(world, delay)
    world.teleport("hero", (0, -9, 0))
    play(world, 3)
    now = world.actor("chaser")
    route = world.find_route(now.position, (0, -9, 0))
    assert now.route[-1] == approx((0, -9, 0), abs=0.01)
    assert len(now.route) <= len(route.points)
    catch(world, np.linalg.norm(np.diff(route.points, axis=0), axis=1).sum() / 3 + 0.5)


def test_each_size_of_body_takes_a_door_that_it_fits():
    giant = chaser((-5, 2, 0), "giant", body={"radius": 0.9, "height": 3})
    rat = chaser((-5, -2, 0), "rat", body={"radius": 0.12, "height": 0.4, "eye_height": 0.3})
    doors = {"rat": (0, 0.45), "chaser": (6, 1.1), "giant": (14, 2.8)}
    actors = hero((8, 0, 0)), chaser((-5, 0, 0)), giant, rat
    world = stage(*actors, boxes=wall_with_doors(*doors.values()), routes=True)
    for name, (middle, width) in doors.items():
        until(world, lambda name=name: world.actor(name).position[0] > 0.2, 10)
        assert world.actor(name).position[1] == approx(middle, abs=width / 2), name
    catch(world, 10, "giant", reach=2.5)


@pytest.mark.parametrize(
    ("name", "scale"), [("dungeon", 1), ("nav_test", 1), ("sauerbraten_fdm6", 0.05)]
)
def test_random_routes_on_real_levels_are_walked_in_time(name, scale):
    walk_routes = runpy.run_path(ROOT / "bench" / "routes.py")["walk_routes"]
    trips = walk_routes({"file": level_file(f"obj/{name}.obj"), "scale": scale}, 60)
    assert [str(trip) for trip in trips if not trip.arrived] == []
    assert np.mean([trip.length for trip in trips]) > 10
