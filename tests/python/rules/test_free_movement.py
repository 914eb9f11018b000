"""Input does not brake a flight, and a rider does not pin a body."""

import numpy as np
import pytest
from pytest import approx

from fpssim import Input
from rules.stage import RATES, apart, dummy, hero, play, stage
from support import box

FORWARD = Input(forward=1)


def flight(speed, inputs, seconds=0.5, rate=60):
    world = stage(hero(), tick_rate=rate)
    world.teleport("hero", (0, 0, 30), velocity=(speed, 0, 0))
    play(world, seconds, inputs)
    return world.actor("hero").velocity[:2]


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(
    ("speed", "inputs"),
    [
        (6, FORWARD),
        (20, FORWARD),
        (6, Input(forward=0.2)),
        (12, Input(forward=1, run=True)),
        (12, Input(forward=1, right=1)),
        (3, Input(forward=1, crouch=True)),
    ],
)
def test_pressing_along_a_fast_flight_leaves_it_to_the_air_damping(rate, speed, inputs):
    assert flight(speed, inputs, rate=rate) == approx((speed * np.exp(-0.025), 0), abs=1e-3)


@pytest.mark.parametrize("rate", RATES)
def test_pressing_against_a_fast_flight_brakes_it(rate):
    assert flight(12, Input(forward=-1), 1, rate) == approx((2, 0), abs=1e-3)


def test_pressing_sideways_turns_a_fast_flight_and_gains_no_speed():
    velocity = flight(12, Input(right=1), 1)
    assert velocity[1] == approx(-4, abs=0.05)
    assert 11.6 < np.linalg.norm(velocity) <= 12.001
    assert np.linalg.norm(flight(12, Input(right=1, turn_left=-1), 1)) <= 12.001


def test_within_its_own_speed_a_body_takes_the_wished_velocity():
    assert flight(4, Input(right=0.5), 1) == approx((0, -2), abs=1e-3)


def test_a_launch_goes_as_far_with_forward_held():
    def reach(inputs):
        pad = {**box((-1, -1, 0), (1, 1, 0.2)), "kind": "launch", "target": [8, 0, 6]}
        world = stage(hero(), zones=[pad])
        world.step()
        play(world, 1.5, inputs)
        return world.actor("hero").position

    assert reach(FORWARD) == approx(reach(Input()), abs=1e-3)


def stack(offset, count=1, hero_first=True, **keys):
    riders = [dummy((offset * (i + 1), 0, 1.8 * (i + 1)), f"rider{i}") for i in range(count)]
    world = stage(*([hero(), *riders] if hero_first else [*riders, hero()]), **keys)
    play(world, 0.5)
    assert world.actor("rider0").position[2] > 1.5
    return world


@pytest.mark.parametrize("offset", [0, 0.01, 0.2, 0.45])
@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("hero_first", [True, False])
def test_one_walks_out_from_under_riders_at_full_pace(offset, count, hero_first):
    world = stack(offset, count, hero_first)
    for _ in range(60):
        world.step(FORWARD)
        x, y, z = world.actor("rider0").position - world.actor("hero").position
        assert np.linalg.norm((x, y, max(z - 1.15, 0))) > 0.59
    assert world.actor("hero").position == approx((4 - 4**2 / (2 * 25), 0, 0), abs=1e-3)


@pytest.mark.parametrize("offset", [0, 0.2])
def test_one_jumps_with_a_rider(offset):
    world = stack(offset)
    world.step(Input(jump=True), ticks=24)
    assert world.actor("hero").position == approx((0, 0, 6**2 / (2 * 14.7)), abs=0.01)
    assert apart(world, "hero", "rider0") == approx(1.74, abs=0.02)


def test_one_stands_up_under_a_rider_unless_a_ceiling_holds_it_down():
    for ceiling, eye in ((9, 1.65), (3.2, 1.65 / 1.75)):
        world = stage(hero(), dummy((5, 0, 0)), boxes=[box((-9, -9, ceiling), (9, 9, 10))])
        world.step(Input(crouch=True))
        world.teleport("dummy", (0, 0, 1.05))
        play(world, 0.5, Input(crouch=True))
        play(world, 0.1)
        assert world.actor("hero").eye[2] == approx(eye, abs=0.01)
        assert world.actor("dummy").position[2] == approx(eye * 1.75 / 1.65, abs=0.01)


def test_a_rider_under_a_ceiling_gives_way_sideways():
    ceiling = box((-9, -9, 3.45), (9, 9, 4))
    world = stage(hero(), dummy((0.3, 0, 1.68)), boxes=[ceiling])
    play(world, 0.5)
    play(world, 0.5, FORWARD)
    assert world.actor("hero").position[0] > 0.3
    assert world.actor("dummy").position[2] < 1.71


def test_somebody_on_a_ledge_beside_the_head_is_not_lifted():
    ledge = box((0.4, -2, 1.45), (3, 2, 1.55))
    world = stage(hero((-1, 0, 0)), dummy((0.41, 0, 1.55)), boxes=[ledge])
    play(world, 1, FORWARD)
    assert world.actor("dummy").position == approx((0.41, 0, 1.55), abs=1e-3)
