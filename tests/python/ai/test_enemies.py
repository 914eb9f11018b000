"""The ghost, the charger and the patroller."""

import math

import numpy as np
import pytest
from pytest import approx

from rules.stage import (
    RATES,
    TOUGH,
    apart,
    away_from,
    click,
    heading,
    hero,
    play,
    stage,
    states_of,
    ticks_of,
    until,
)
from support import actor, box, of_kind

WALL = box((2, -9, 0), (2.5, 9, 4))
FAR = (-18, -18, 0)
SQUARE = [(0, 0, 0), (5, 0, 0), (5, 5, 0), (0, 5, 0)]


def enemy(archetype, position, **overrides):
    return actor("enemy", archetype, position, **overrides)


def states_at(world, distances):
    """The enemy's state after a tick at each distance from the hero."""
    states = []
    for distance in distances:
        world.teleport("enemy", (distance, 0, 0))
        world.step()
        states.append(world.actor("enemy").brain_state)
    return states


@pytest.mark.parametrize(
    ("brain", "distances"),
    [({}, (10.01, 9.99, 9.99, 10.01)), ({"idle_range": 15}, (10.01, 9.99, 14.99, 15.01))],
)
def test_a_ghost_follows_by_distance_though_it_cannot_see(brain, distances):
    world = stage(hero(), enemy("ghost", (12, 0, 0), brain=brain), boxes=[WALL])
    assert states_at(world, distances) == ["idle", "follow", "follow", "idle"]


@pytest.mark.parametrize("rate", RATES)
def test_a_ghost_flies_straight_through_walls_and_does_not_overshoot(rate):
    start = np.array([6, 6, 3])
    world = stage(hero(), enemy("ghost", start), boxes=[WALL], tick_rate=rate)
    for tick in range(1, 4 * rate):
        assert ticks_of(world.step(), "damage") == []
        left = max(1 - tick / rate / 3, 0)
        assert world.actor("enemy").position == approx(start * left, abs=0.01), tick
    assert world.actor("hero").position[:2] == approx((0, 0))


def test_a_ghost_can_be_shot_and_enters_die():
    world = stage(hero(), enemy("ghost", (15, 0, 0), health={"max": 1}))
    events = click(world)
    assert [event.kind for event in events] == ["shot", "hit", "damage", "state", "death"]
    assert states_of(events) == ["die"]
    assert not world.actor("enemy").alive


def test_a_charger_chases_within_four_metres_though_it_cannot_see():
    world = stage(hero(), enemy("charger", (9, 0, 0)), boxes=[WALL])
    assert states_at(world, (4.01, 3.99, 3.99, 4.01)) == ["idle", "chase", "chase", "idle"]


@pytest.mark.parametrize("rate", RATES)
def test_a_charger_thrusts_against_drag(rate):
    charger = enemy("charger", (15, 0, 0), yaw=180, brain={"aggro_range": 20})
    world = stage(hero(), charger, tick_rate=rate)
    for _ in range(6):
        play(world, 0.5)
        speed = 5 / 2.5 * (1 - math.exp(-2.5 * world.time))
        assert world.actor("enemy").velocity == approx((-speed, 0, 0), abs=0.02)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("angle", [0, 50, 200])
def test_a_charger_claws_once_a_second_and_knocks_back(rate, angle):
    world = stage(hero(health=TOUGH), enemy("charger", heading(angle) * 3), tick_rate=rate)
    until(world, lambda: world.actor("hero").health < 1000, 3)
    first = world.tick
    assert apart(world, "hero", "enemy") == approx(0.625, abs=0.03)
    away = world.actor("hero").position - world.actor("enemy").position
    assert world.actor("hero").velocity == approx(5 * away / np.linalg.norm(away), abs=0.01)
    assert ticks_of(play(world, 3.5), "damage") == [first + n * rate for n in (1, 2, 3)]


def test_a_shot_knocks_a_charger_back():
    world = stage(hero(), enemy("charger", (6, 0, 0)))
    click(world)
    play(world, 3)
    # Drag of 2.5 a second stops 5 m/s within 2 m.
    assert world.actor("enemy").position[0] == approx(8, abs=0.03)


def patrol(markers, position=(0, 0, 0), brain=None, **keys):
    patroller = enemy("patroller", position, brain={"markers": markers, **(brain or {})})
    return stage(hero(FAR, health=TOUGH), patroller, **keys)


def visits(world, markers, count):
    """The indices of the next markers that the enemy comes within reach of."""
    visited = []

    def note():
        feet = world.actor("enemy").position
        near = [i for i, marker in enumerate(markers) if math.dist(feet, marker) <= 0.41]
        visited.extend(index for index in near if visited[-1:] != [index])
        return len(visited) == count

    until(world, note, 8 * count)
    return visited


@pytest.mark.parametrize("routes", [False, True])
@pytest.mark.parametrize(
    ("order", "expected"),
    [("loop", [0, 1, 2, 3, 0, 1, 2, 3]), ("ping_pong", [0, 1, 2, 3, 2, 1, 0, 1])],
)
def test_a_patroller_visits_its_markers_in_order(routes, order, expected):
    world = patrol(SQUARE, (3, 3, 0), {"patrol": order}, routes=routes)
    assert visits(world, SQUARE, 8) == expected


@pytest.mark.parametrize("rate", RATES)
def test_a_patroller_finds_its_way_round_a_wall(rate):
    markers = [(0, 0, 0), (5, 0, 0)]
    world = patrol(markers, boxes=[box((2, -3, 0), (2.5, 3, 3))], routes=True, tick_rate=rate)
    assert visits(world, markers, 3) == [0, 1, 0]


@pytest.mark.parametrize("order", ["loop", "ping_pong"])
def test_with_one_marker_it_stays_there(order):
    world = patrol([(6, 2, 0)], brain={"patrol": order})
    play(world, 10)
    for _ in range(20):
        play(world, 0.25)
        assert away_from(world, "enemy", (6, 2, 0)) <= 0.41
        assert not world.actor("enemy").velocity.any()


def test_with_no_marker_it_always_chases():
    world = patrol([])
    events = until(world, lambda: world.actor("hero").health < 1000, 15, every=30)
    assert states_of(events) == ["chase"]


@pytest.mark.parametrize("nearest", range(4))
@pytest.mark.parametrize("order", ["loop", "ping_pong"])
def test_after_a_chase_it_resumes_at_the_nearest_marker(nearest, order):
    world = patrol(SQUARE, brain={"patrol": order})
    play(world, 1)
    place = np.array(SQUARE[nearest]) * 1.6 - (1.5, 1.5, 0)
    world.teleport("enemy", place)
    world.teleport("hero", np.add(place, (3, 0, 0)))
    assert states_of(world.step()) == ["chase"]
    world.teleport("hero", FAR)
    assert states_of(world.step()) == ["patrol"]
    following = 2 if (order, nearest) == ("ping_pong", 3) else (nearest + 1) % 4
    assert visits(world, SQUARE, 2) == [nearest, following]


def test_chargers_do_not_claw_each_other():
    pack = actor("wolf", "charger", (3, 0, 0), count=4)
    events = play(stage(hero(health=TOUGH), pack), 8)
    assert {event.actor for event in of_kind(events, "damage")} == {"hero"}
    assert len({event.other for event in of_kind(events, "damage")}) == 4
