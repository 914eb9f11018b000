"""Props follow Newton and Coulomb, stack, carry and sleep."""

import math

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input
from support import box, hashes_of, of_kind

from .stage import IDLE, RATES, aim_at, click, dummy, heading, hero, play, stage

G = 9.8
FORWARD = Input(forward=1)
FAR = (-15, -15, 0)
SHAPES = {
    "box": {"yaw": 25},
    "sphere": {"shape": "sphere"},
    "cylinder": {"shape": "cylinder"},
}


def crate(position, name="crate", **keys):
    return {"name": name, "position": list(position), **keys}


def where(world, name="crate"):
    return world.objects[name].position


def assert_restores_exactly(world, inputs):
    twin = fpssim.World(world.scenario, seed=99)
    twin.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    assert hashes_of(twin, 90, lambda _: inputs) == hashes_of(world, 90, lambda _: inputs)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_prop_falls_freely_lands_and_sleeps(rate, shape):
    world = stage(hero(FAR), props=[crate((0, 0, 10), **SHAPES[shape])], tick_rate=rate)
    play(world, 1)
    assert where(world) == approx([0, 0, 10 - G / 2], abs=1e-3)
    play(world, 1)
    assert where(world) == approx([0, 0, 0], abs=1e-3)
    assert world.props[0].asleep


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("gap", [0, 0.05])
@pytest.mark.parametrize("order", [1, -1])
def test_a_stack_of_five_stays_still_and_sleeps(rate, gap, order):
    stack = [crate((0.05 * i, 0, i * (1 + gap)), f"c{i}", yaw=10 * i) for i in range(5)]
    world = stage(hero(FAR), props=stack[::order], tick_rate=rate)
    play(world, 2)
    settled = [prop.position for prop in world.props[::order]]
    assert np.array(settled) == approx(np.array([[0.05 * i, 0, i] for i in range(5)]), abs=2e-3)
    assert all(prop.asleep for prop in world.props)
    play(world, 10)
    assert np.array_equal([prop.position for prop in world.props[::order]], settled)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("yaw", [0, 37])
@pytest.mark.parametrize(
    ("force", "mass", "friction"), [(150, 20, 0.5), (150, 60, 0.1), (900, 150, 0.4)]
)
def test_a_pushed_crate_follows_force_mass_and_friction(rate, yaw, force, mass, friction):
    start = heading(yaw) * 0.8
    world = stage(
        hero(yaw=yaw, movement={"push_force": force}),
        props=[crate(start, mass=mass, friction=friction, yaw=yaw)],
        tick_rate=rate,
    )
    play(world, 1, FORWARD)
    acceleration = force / mass - friction * G
    assert world.props[0].velocity == approx(heading(yaw) * acceleration, rel=0.05, abs=1e-3)
    assert where(world) - start == approx(heading(yaw) * acceleration / 2, rel=0.05, abs=1e-3)


@pytest.mark.parametrize(
    ("movement", "forward", "moves"),
    [
        ({}, 1, True),
        ({"push_props": False}, 1, False),
        ({"push_force": 90}, 1, False),
        ({}, 0.15, False),
        ({}, 0.2, True),
    ],
)
def test_a_crate_moves_only_when_the_push_beats_its_98_newtons_of_friction(
    movement, forward, moves
):
    world = stage(hero(movement=movement), props=[crate((2, 0, 0))])
    play(world, 4, Input(forward=forward))
    assert (where(world)[0] > 2) == moves
    assert where(world)[0] - world.actor("hero").position[0] == approx(0.8, abs=0.08)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sliding_prop_stops_after_the_coulomb_distance_across_seams(shape):
    tiles = [box((x, -2, 0), (x + 1, 2, 0.5)) for x in range(-1, 8)]
    world = stage(
        hero(FAR), boxes=tiles, props=[crate((0, 0, 0.5), velocity=[7, 0, 0], **SHAPES[shape])]
    )
    play(world, 3)
    assert where(world) == approx([7**2 / (2 * 0.5 * G), 0, 0.5], rel=0.03, abs=1e-3)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("angle", "slides"), [(20, False), (35, True)])
def test_friction_decides_whether_it_holds_on_a_slope(shape, angle, slides):
    slope = math.radians(angle)
    ramp = box((-10, -3, 0), (10, 3, 20 * math.tan(slope)))
    prop = crate((5, 0, 15 * math.tan(slope) + 0.6), **SHAPES[shape])
    world = stage(hero(FAR), level={"ramps": [ramp]}, props=[prop])
    play(world, 1.5)
    before = np.linalg.norm(world.props[0].velocity)
    play(world, 0.5)
    gained = np.linalg.norm(world.props[0].velocity) - before
    assert 2 * gained == approx(max(G * (math.sin(slope) - 0.5 * math.cos(slope)), 0), rel=0.02)
    assert world.props[0].asleep != slides


@pytest.mark.parametrize("shape", SHAPES)
def test_a_prop_at_500_metres_a_second_stops_at_a_wall_of_no_thickness(shape):
    prop = crate((0, 0, 0), velocity=[500, 0, 0], **SHAPES[shape])
    world = stage(hero(FAR), boxes=[box((12, -5, 0), (12, 5, 3))], props=[prop])
    play(world, 1)
    assert 11.2 < where(world)[0] <= 11.501


def test_two_crates_in_a_row_are_pushed_as_one_mass():
    props = [crate((0.8, 0, 0), friction=0.1), crate((1.8, 0, 0), "far", friction=0.1)]
    world = stage(hero(), props=props)
    play(world, 1, FORWARD)
    assert world.objects["far"].velocity[0] == approx(150 / 40 - 0.1 * G, rel=0.05)


@pytest.mark.parametrize("rider_mass", [10, 60])
def test_a_crate_carries_its_rider_whose_mass_weighs_on_it(rider_mass):
    rider = dummy((0.8, 0, 1), body={"mass": rider_mass})
    world = stage(hero(), rider, props=[crate((0.8, 0, 0), friction=0.1)])
    play(world, 0.5, FORWARD)
    assert world.props[0].velocity[0] == approx((150 / (20 + rider_mass) - 0.1 * G) / 2, rel=0.05)
    assert world.actor("dummy").position == approx(where(world) + np.array([0, 0, 1]), abs=1e-3)
    assert_restores_exactly(world, FORWARD)


def test_a_heavier_runner_knocks_a_crate_farther():
    def knock(mass):
        world = stage(hero(body={"mass": mass}), props=[crate((6, 0, 0), mass=200)])
        play(world, 2, Input(forward=1, run=True))
        return where(world)[0] - 6

    assert 0 < knock(60) < knock(200) / 2


def test_a_shot_gives_its_impulse_and_wakes_a_sleeper():
    world = stage(hero(weapon={"impulse": 80}), props=[crate((5, 0, 0), size=[1, 1, 2])])
    play(world, 1)
    assert world.props[0].asleep
    (hit,) = of_kind(click(world), "hit")
    assert (hit.other, hit.object, hit.other_id) == ("crate", "crate", None)
    play(world, 2)
    assert where(world)[0] - 5 == approx((80 / 20) ** 2 / (2 * 0.5 * G), rel=0.02)


def test_a_destroyed_crate_drops_what_it_carried():
    world = stage(hero(), props=[crate((5, 0, 0), health=2), crate((5, 0, 1), "top")])
    play(world, 1)
    shot = aim_at(world, (5, 0, 0.5), fire=True)
    events = world.step(shot) + world.step(IDLE) + world.step(shot) + play(world, 1)
    assert [(e.kind, e.other) for e in events if e.actor == "crate"] == [
        ("damage", "hero"),
        ("damage", "hero"),
        ("death", "hero"),
    ]
    assert [prop.name for prop in world.props] == ["top"]
    assert where(world, "top")[2] == approx(0, abs=1e-3)


@pytest.mark.parametrize(("sight_mask", "sees"), [(2, False), (1, True)])
def test_a_prop_blocks_sight_on_its_layers(sight_mask, sees):
    robot = dummy((8, 0, 0), brain={"base": "robot", "sight_mask": sight_mask})
    world = stage(hero(), robot, props=[crate((4, 0, 0), size=[1, 2, 3], layers=2)])
    world.step()
    assert world.actor("dummy").target_visible == sees


@pytest.mark.parametrize(("height", "climbs"), [(0.25, True), (0.35, False)])
def test_the_step_limit_holds_for_props(height, climbs):
    world = stage(hero(), props=[crate((3, 0, 0), size=[4, 4, height], mass=1000)])
    play(world, 1, FORWARD)
    assert world.actor("hero").position[2] == approx(height if climbs else 0, abs=1e-3)


def test_a_snapshot_in_mid_push_restores_exactly():
    world = stage(
        hero(),
        props=[
            crate((1.5, 0.1, 0)),
            crate((1.5, 0, 1), "top", mass=2),
            crate((3.5, 0, 0), "ball", shape="sphere", mass=2),
        ],
    )
    play(world, 1, FORWARD)
    assert world.props[0].velocity[0] > 0.5
    assert_restores_exactly(world, FORWARD)


def test_a_chaser_goes_round_a_prop_that_it_cannot_push():
    hunter = dummy((9, 0, 0), brain="hunter", movement={"walk_speed": 3})
    world = stage(
        hero((-6, 0, 0)), hunter, props=[crate((5, 0, 0), size=[1, 3, 0.8], mass=5000)], routes=True
    )
    play(world, 6)
    assert world.actor("dummy").brain_state == "attack"


def test_a_buried_prop_is_an_error_that_names_it():
    with pytest.raises(fpssim.ScenarioError, match=r'props\[0\]: "crate" cannot be placed'):
        stage(hero(FAR), boxes=[box((-3, -3, 0), (3, 3, 3))], props=[crate((0, 0, 1))])
