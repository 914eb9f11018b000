"""Platforms keep their schedule, carry, push, and wait rather than crush."""

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input
from support import box, of_kind, world_of

from .stage import RATES, heading, hero, play, stage, until
from .test_props import FAR, FORWARD, assert_restores_exactly, crate, where

BODIES = [{}, {"radius": 0.15, "height": 0.9}, {"radius": 0.6, "height": 2.4}]


def platform(low, high, *waypoints, **keys):
    return {"name": "it", **box(low, high), "waypoints": [list(w) for w in waypoints], **keys}


def slab(top, *waypoints, **keys):
    return platform((-2, -2, top - 0.5), (2, 2, top), *waypoints, **keys)


def turned(yaw, low, high, *waypoints, **keys):
    """A platform whose box and waypoints are turned about the origin."""
    turn = np.array([heading(yaw), heading(yaw + 90), [0, 0, 1]])
    half = np.subtract(high, low) / 2
    middle = (low + half) @ turn
    part = {**box(middle - half, middle + half), "yaw": yaw}
    return {"name": "it", "boxes": [part], "waypoints": np.array(waypoints) @ turn, **keys}


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(
    ("path", "stops"),
    [
        ("ping_pong", {1: (2, 0), 3: (4, 1), 4.3: (4, 3), 5.5: (4, 1), 7: (3, 0), 8.8: (0, 0)}),
        ("loop", {1: (2, 0), 4.3: (4, 3), 5.5: (2.4, 1.8), 7.2: (0, 0), 8.5: (2, 0)}),
    ],
)
def test_it_keeps_its_speed_and_its_waits(rate, path, stops):
    # Legs of 4, 3 and (for the loop) 5 m at 2 m/s, with half a second at each stop.
    route = slab(3, (4, 0, 0), (4, 3, 0), wait=0.5, path=path)
    world = stage(hero(FAR), platforms=[route], tick_rate=rate)
    for time, place in stops.items():
        play(world, time - world.time)
        assert where(world, "it")[:2] == approx(place, abs=0.01)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("offset", [(0, 0, 8), (0, 0, -8), (8, 3, 0), (-5, 5, 4)])
@pytest.mark.parametrize("speed", [0.5, 3, 15])
def test_a_rider_keeps_its_place_and_its_footing(rate, body, offset, speed):
    world = stage(
        hero((1, 0, 10), body=body), platforms=[slab(10, offset, speed=speed)], tick_rate=rate
    )
    for _ in range(rate):
        world.step()
        rider = world.actor("hero")
        assert rider.grounded
        assert rider.position - where(world, "it") == approx([1, 0, 0.5], abs=2e-3)
    assert np.linalg.norm(rider.position - (1, 0, 10)) > 0.45


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("speed", [1, 3, 8])
def test_a_jump_leaves_a_descending_lift(rate, body, speed):
    world = stage(
        hero((0, 0, 30), body=body), platforms=[slab(30, (0, 0, -28), speed=speed)], tick_rate=rate
    )
    play(world, 0.5)
    assert of_kind(world.step(Input(jump=True)), "jump")
    play(world, 0.4)
    assert not world.actor("hero").grounded
    assert world.actor("hero").position[2] > where(world, "it")[2] + 0.5 + 1.2


def test_a_jump_on_a_moving_floor_comes_down_on_the_same_spot():
    world = stage(hero((0, 0, 2)), platforms=[slab(2, (15, 0, 0), speed=4)])
    play(world, 0.5)
    events = world.step(Input(jump=True)) + play(world, 1.5)
    assert len(of_kind(events, "land")) == 1
    assert world.actor("hero").position - where(world, "it") == approx([0, 0, 0.5], abs=0.15)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("yaw", [0, 30, 135])
@pytest.mark.parametrize("speed", [1, 4, 40])
def test_it_pushes_an_idle_actor(rate, body, yaw, speed):
    wall = turned(yaw, (-1.1, -3, 0), (-1, 3, 3), (3, 0, 0), speed=speed, wait=10)
    world = stage(hero(body=body), platforms=[wall], tick_rate=rate)
    play(world, 3.1)
    pushed = world.actor("hero")
    assert pushed.position == approx(heading(yaw) * (2 + pushed.radius), abs=0.01)
    assert pushed.grounded


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(
    ("crusher", "blocker", "stop"),
    [
        (platform((-2, -3, 0), (-1, 3, 3), (5, 0, 0)), box((1, -5, 0), (2, 5, 3)), (-0.1, 0, 0)),
        (slab(4, (0, 0, -3.5)), box((9, 9, 0), (10, 10, 1)), (0, 0, 1.75)),
        (slab(0.001, (0, 0, 5)), box((-5, -5, 3), (5, 5, 4)), (0, 0, 0.75)),
    ],
    ids=["against a wall", "from above", "under a ceiling"],
)
def test_it_waits_rather_than_crush_and_then_goes_on(rate, crusher, blocker, stop):
    world = stage(hero(), boxes=[blocker], platforms=[crusher], tick_rate=rate)
    play(world, 4)
    assert where(world, "it") == approx(stop, abs=0.045)
    assert world.actor("hero").health == 5
    world.teleport("hero", FAR)
    play(world, 0.5)
    assert np.linalg.norm(where(world, "it") - stop) == approx(1, abs=0.05)


def test_a_lift_carries_a_stack_and_the_actor_on_it():
    props = [crate((0, 0, 1)), crate((0, 0, 2), "top")]
    world = stage(hero((0, 0, 3)), props=props, platforms=[slab(1, (0, 0, 4), (6, 0, 4))])
    play(world, 3)
    assert where(world, "it") == approx([2, 0, 4.5], abs=0.01)
    assert where(world, "top") == approx([2, 0, 6], abs=0.01)
    assert world.actor("hero").position == approx([2, 0, 7], abs=0.01)
    assert_restores_exactly(world, Input(right=0.1))


def test_it_pushes_a_prop_as_far_as_a_wall():
    pusher = platform((-2, -3, 0), (-1, 3, 3), (8, 0, 0))
    world = stage(
        hero(FAR), boxes=[box((4, -5, 0), (5, 5, 3))], props=[crate((0, 0, 0))], platforms=[pusher]
    )
    play(world, 4)
    assert where(world) == approx([3.5, 0, 0], abs=0.04)
    assert where(world, "it")[0] == approx(2.5, abs=0.04)


def test_a_lift_waits_for_a_rider_and_makes_one_round():
    world = stage(hero((-5, 0, 0)), platforms=[slab(0.1, (0, 0, 2), trigger="stand", wait=0.5)])
    play(world, 2)
    assert where(world, "it")[2] == approx(-0.4)
    until(world, lambda: world.actor("hero").position[2] > 0.2, 2, FORWARD)
    until(world, lambda: world.actor("hero").position[2] > 2.09, 1.2)
    world.teleport("hero", FAR)
    play(world, 5)
    assert where(world, "it")[2] == approx(-0.4)


@pytest.mark.parametrize("keys", [{"trigger": "near"}, {"zone": "mat"}])
def test_a_door_stays_open_while_it_is_triggered(keys):
    door = platform((3, -1, 0), (3.2, 1, 3), (0, 0, 3), speed=6, wait=1, **keys)
    world = stage(hero(), platforms=[door], zones=[{"name": "mat", **box((1, -1, 0), (3, 1, 1))}])
    play(world, 1)
    assert world.raycast((0, 0, 1), (1, 0, 0), ignore="hero").object == "it"
    world.teleport("hero", (2, 0, 0))
    play(world, 5)
    assert world.raycast((0, 0, 1), (1, 0, 0), ignore="hero") is None
    world.teleport("hero", FAR)
    play(world, 0.9)
    assert where(world, "it")[2] == approx(3)
    play(world, 0.7)
    assert where(world, "it")[2] == approx(0)


def test_an_actor_buried_in_a_platform_is_an_error_that_names_it():
    with pytest.raises(fpssim.ScenarioError, match=r'"hero" cannot be placed: .* buried'):
        stage(hero((0, 0, 1)), platforms=[platform((-3, -3, 0), (3, 3, 5), (0, 0, 1))])


def test_the_obstacle_course_uses_everything_on_the_way_to_its_goal():
    world = fpssim.World(fpssim.Scenario.load("obstacle_course"))
    start = {name: each.position for name, each in world.objects.items()}
    moved, events = set(), []
    while world.status == "playing":
        events += world.step(ticks=10)
        moved |= {
            n for n, o in world.objects.items() if np.linalg.norm(o.position - start[n]) > 0.3
        }
    assert (world.status, world.end_reason) == ("won", "goal")
    assert moved == {"barrel", "ball", "door", "lift", "ferry"}
    assert [e.other for e in of_kind(events, "enter")] == ["pad", "portal", "finish"]
    assert [e.actor for e in of_kind(events, "death")] == ["barricade"]


def test_a_platform_s_triangles_are_relative_to_its_position():
    lift = {"name": "lift", **box((4, 1, 0), (6, 4, 0.5)), "waypoints": [[0, 0, 3]]}
    world = world_of(platforms=[lift], pickups=[{"name": "kit", "position": [9, 9, 0]}])
    corners = world.scenario.object_triangles("lift")["corners"] + world.objects["lift"].position
    assert corners.min(axis=(0, 1)).tolist() == lift["min"]
    assert corners.max(axis=(0, 1)).tolist() == lift["max"]
    assert len(world.scenario.object_triangles("kit")) == 0
    assert world.objects["kit"].pickup_kind == "health"
