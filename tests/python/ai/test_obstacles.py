"""Routes that know what is in the way now, and what would hurt."""

import math

import numpy as np
import pytest

import fpssim
from ai.walkers import scenario_with, stragglers, walker, wall, world_with
from rules.stage import dummy, play
from support import box, hashes_of, of_kind

WEST, EAST = (-6, 0, 0), (6, 0, 0)
NEAR_GAP, FAR_GAP = (0, 1.2), (7, 2)
DOOR = {**box((0.1, -0.6, 0), (0.3, 0.6, 2.5)), "waypoints": [[0, 0, 2.4]], "wait": 1}


def crate(mass=2000, size=(1, 1, 1.5), position=(0.2, 0, 0), **more):
    return {"name": "crate", "position": position, "size": size, "mass": mass, **more}


def door_with_sensor(low, high, **more):
    return {
        "platforms": [{**DOOR, "trigger": "zone", "zone": "sensor"}],
        "zones": [{"name": "sensor", **box(low, high), **more}],
    }


WIDE_CRATE = crate(5, (0.6, 2, 1.5), (-0.32, 0, 0))
STOPS = [{**crate(size=(0.6, 1, 1.5), position=(-0.32, y, 0)), "name": f"stop{y}"} for y in (-2, 2)]

# Each fills the near gap. The second item is for `actors`.
BLOCKERS = {
    "heavy_crate": ({"props": [crate()]}, ()),
    "turned_crate": ({"props": [crate(size=(0.7, 0.7, 1), yaw=30)]}, ()),
    "heavy_barrel": ({"props": [{"shape": "cylinder", "position": (0.2, 0, 0), "mass": 900}]}, ()),
    "wedged_light_crate": ({"props": [WIDE_CRATE, *STOPS]}, ()),
    "door_with_a_far_switch": (door_with_sensor((-15, -15, 0), (-14, -14, 2)), ()),
    "door_that_opens_from_behind": (door_with_sensor((0.5, -1, 0), (2, 1, 2)), ()),
    "another_teams_door": (door_with_sensor((-2, -1, 0), (2, 1, 2), team=7), ()),
    "door_to_stand_on": ({"platforms": [{**DOOR, "trigger": "stand"}]}, ()),
    "idle_actor": ({}, (dummy((0.2, 0, 0)),)),
}
PASSABLE = {
    "light_crate": {"props": [crate(5, (0.9, 0.9, 0.9))]},
    "low_slab": {"props": [crate(size=(1, 1, 0.2))]},
    "crate_on_another_layer": {"props": [crate(layers=2)]},
    "door_that_opens": {"platforms": [{**DOOR, "trigger": "near"}]},
    "slow_door": {"platforms": [{**DOOR, "trigger": "near", "speed": 0.4}]},
    "door_with_a_sensor": door_with_sensor((-2, -1, 0), (2, 1, 2)),
}


def length_of(route):
    return np.linalg.norm(np.diff(route.points, axis=0), axis=1).sum()


@pytest.mark.parametrize("kind", BLOCKERS)
def test_a_blocked_gap_is_left_for_an_open_one(kind):
    keys, others = BLOCKERS[kind]
    world = world_with(walker("w", WEST, EAST), *others, boxes=wall(0, NEAR_GAP, FAR_GAP), **keys)
    route = world.find_route(WEST, EAST)
    assert route.complete
    # By the nearer jamb of the far gap, and a body's radius from it.
    assert length_of(route) == pytest.approx(2 * math.hypot(6, 6.3), abs=0.8)
    assert not stragglers(world, {"w": EAST}, 9)


@pytest.mark.parametrize("kind", BLOCKERS)
def test_with_no_other_way_the_route_is_not_complete(kind):
    keys, others = BLOCKERS[kind]
    world = world_with(walker("w", WEST, EAST), *others, boxes=wall(0, NEAR_GAP), **keys)
    route = world.find_route(WEST, EAST, actor="w")
    assert not route.complete
    assert -1.7 < route.points[-1][0] < 0
    play(world, 6)
    assert -1.7 < world.actor("w").position[0] < 0
    assert not world.actor("w").velocity.any()


@pytest.mark.parametrize("kind", PASSABLE)
def test_what_gives_way_is_no_obstacle(kind):
    one = walker("w", WEST, EAST, body={"collision_mask": 1})
    world = world_with(one, boxes=wall(0, NEAR_GAP, FAR_GAP), **PASSABLE[kind])
    route = world.find_route(WEST, EAST)
    assert (route.complete, len(route.points)) == (True, 2)
    assert not stragglers(world, {"w": EAST}, 12)


@pytest.mark.parametrize(("force", "complete"), [(480, False), (500, True)])
def test_a_prop_is_too_heavy_when_friction_beats_the_push(force, complete):
    # 0.5 * 9.8 * 100 = 490 N.
    one = walker("w", WEST, EAST, movement={"push_force": force})
    world = world_with(one, boxes=wall(0, NEAR_GAP), props=[crate(100)])
    assert world.find_route(WEST, EAST).complete == complete


@pytest.mark.parametrize("goal", [(6, 0, 0), (1, 9, 0), (1.5, -4, 0)])
@pytest.mark.parametrize("start", [WEST, (-1, 5, 0), (-3, -3, 0)])
def test_a_light_crate_is_pushed_out_of_a_gap_from_any_side(start, goal):
    world = world_with(walker("w", start, goal), boxes=wall(0, NEAR_GAP), **PASSABLE["light_crate"])
    assert world.find_route(start, goal).complete
    assert not stragglers(world, {"w": goal}, 15)


def test_a_way_that_clears_is_used():
    world = world_with(walker("w", WEST, EAST), dummy((0.2, 0, 0)), boxes=wall(0, NEAR_GAP))
    play(world, 5)
    world.teleport("dummy", (10, 10, 0))
    assert world.find_route(WEST, EAST).complete
    assert not stragglers(world, {"w": EAST}, 3)


def test_a_door_that_somebody_else_opens_is_used():
    keys, _ = BLOCKERS["door_with_a_far_switch"]
    world = world_with(walker("w", WEST, EAST), dummy((-9, 9, 0)), boxes=wall(0, NEAR_GAP), **keys)
    play(world, 4)
    world.teleport("dummy", (-14.5, -14.5, 0))
    assert not stragglers(world, {"w": EAST}, 4)


@pytest.mark.parametrize("missing", [None, 3, 14])
def test_a_row_of_crates_across_open_floor_is_passed_only_at_a_gap(missing):
    row = [
        {"position": (0, 2 * i - 19, 0), "size": (1, 1.9, 1.5), "mass": 2000}
        for i in range(20)
        if i != missing
    ]
    world = world_with(walker("w", WEST, EAST), props=row)
    assert world.find_route(WEST, EAST).complete == (missing is not None)
    assert stragglers(world, {"w": EAST}, 9) == ([] if missing else ["w"])


def test_a_crate_on_another_storey_is_not_in_the_way():
    roof = box((-2, -3, 3), (2, 3, 3.2))
    boxes = [*wall(0, NEAR_GAP), roof]
    world = world_with(walker("w", WEST, EAST), boxes=boxes, props=[crate(position=(0.2, 0, 3.2))])
    assert len(world.find_route(WEST, EAST).points) == 2


def test_a_goal_beside_a_crate_is_reached_from_the_far_side():
    goal = (0.8, 0, 0)
    world = world_with(walker("w", WEST, goal), props=[crate(size=(1, 6, 1.5), position=(0, 0, 0))])
    assert world.find_route(WEST, goal).complete
    assert not stragglers(world, {"w": goal}, 5)


def test_a_snapshot_keeps_a_detour_exact():
    actors = walker("w", WEST, EAST), walker("v", EAST, WEST), dummy((0.2, 0, 0))
    scenario = scenario_with(*actors, boxes=wall(0, NEAR_GAP, (7, 1)))
    world, other = fpssim.World(scenario), fpssim.World(scenario)
    for _ in range(12):
        other.restore(world.snapshot())
        assert hashes_of(other, 40) == hashes_of(world, 40)


def pool(half_width, damage, depth=2, **more):
    low, high = (-depth / 2, -half_width, 0), (depth / 2, half_width, 0.05)
    return {"kind": "hurt", "damage": damage, **box(low, high), **more}


@pytest.mark.parametrize(
    ("half_width", "health", "crosses"),
    [(2, 100, False), (12, 100, True), (12, 20, False), (2, 10_000, True)],
)
def test_a_hazard_is_crossed_only_if_the_way_round_costs_more(half_width, health, crosses):
    # Crossing takes 0.7 s and is reckoned at 1.7 blows of 4; all of one's health is worth 100 m.
    way_round = 2 * math.hypot(5, half_width + 0.4) + 2 - 12
    assert crosses == (100 * 1.7 * 4 / health < way_round)
    one = walker("w", WEST, EAST, health={"max": health})
    world, events = world_with(one, zones=[pool(half_width, 4)]), []
    assert not stragglers(world, {"w": EAST}, 10, events)
    assert bool(of_kind(events, "damage")) == crosses


def test_a_hazard_is_crossed_where_it_is_narrow():
    wide = {**pool(1, 4), **box((-4, -20, 0), (4, 3, 0.05))}
    narrow = {**pool(1, 4), **box((-0.5, 3, 0), (0.5, 20, 0.05))}
    one = walker("w", WEST, EAST, health={"max": 30})
    world = world_with(one, zones=[wide, narrow])
    assert not stragglers(world, {"w": EAST}, 8)
    assert world.actor("w").health == 26


@pytest.mark.parametrize(("depth", "complete"), [(2, True), (10, False)])
def test_a_route_that_would_kill_is_not_complete(depth, complete):
    world = world_with(walker("w", WEST, EAST), zones=[pool(20, 2, depth)])
    assert world.find_route(WEST, EAST).complete == complete
    assert stragglers(world, {"w": EAST}, 6) == ([] if complete else ["w"])
    assert world.actor("w").health == (3 if complete else 5)


@pytest.mark.parametrize("damage", [1, 100])
@pytest.mark.parametrize("count", [1, 4])
def test_walkers_who_meet_between_pools_keep_out_of_them(damage, count):
    pools = [
        {"kind": "hurt", "damage": damage, **box((-3, a, 0), (3, b, 0.3))}
        for a, b in ((-20, -0.7), (0.7, 20))
    ]
    trips = {
        f"w{i}_{way}": ((-6 * way, i - 1, 0), (10 * way, 2 * i - 3, 0))
        for i in range(count)
        for way in (1, -1)
    }
    world = world_with(*(walker(name, *trip) for name, trip in trips.items()), zones=pools)
    events = []
    assert not stragglers(world, {name: trip[1] for name, trip in trips.items()}, 30, events)
    assert not of_kind(events, "enter")
