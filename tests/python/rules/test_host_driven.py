"""Moves by displacement, and platforms that a host drives."""

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input, InputError
from support import box, of_kind

from .stage import dummy, hero, play, stage

RAFT = box((-1, -1, 0), (1, 1, 0.2)) | {"name": "raft", "trigger": "manual"}


@pytest.mark.parametrize("mode", ["walk", "thrust", "fly", "quake"])
def test_each_tick_moves_by_its_displacement_in_any_mode(mode):
    world = stage(hero(movement={"mode": mode}, yaw=70))
    for step in [*np.random.default_rng(0).uniform(-0.2, 0.2, (40, 2)), (0, 0)]:
        before = world.actor("hero").position
        world.step(Input(forward=1, displacement=(*step, 0)))
        assert np.subtract(world.actor("hero").position, before) == approx([*step, 0], abs=1e-5)


def test_it_climbs_steps_slides_along_walls_and_falls_off_ledges():
    step, wall = box((1, -9, 0), (3, 9, 0.2)), box((-9, 1, 0), (9, 2, 3))
    world = stage(hero(), boxes=[step, wall])
    move = Input(displacement=(0.05, 0.02, 0))
    world.step(move, ticks=40)
    assert world.actor("hero").position[2] == approx(0.2, abs=1e-3)
    world.step(move, ticks=80)
    x, y, z = world.actor("hero").position
    assert (y, z) == approx((1 - world.actor("hero").radius, 0), abs=2e-3)
    assert x == approx(6, abs=0.3)


def test_a_vertical_part_overrules_gravity_but_not_a_ceiling():
    world = stage(hero(), boxes=[box((-2, -2, 3), (2, 2, 4))])
    world.step(Input(displacement=(0, 0, 0.05)), ticks=10)
    assert world.actor("hero").position[2] == approx(0.5, abs=1e-4)
    world.step(Input(displacement=(0, 0, 0.05)), ticks=50)
    assert world.actor("hero").position[2] == approx(3 - world.actor("hero").height, abs=2e-3)
    assert of_kind(play(world, 1, Input(displacement=(0, 0, 0))), "land")


def test_a_huge_displacement_does_not_pass_a_thin_wall():
    world = stage(hero(), boxes=[box((5, -9, 0), (5.01, 9, 3))])
    world.step(Input(displacement=(1e30, 0, 0)))
    assert world.actor("hero").position[0] == approx(5 - world.actor("hero").radius, abs=2e-3)


def test_a_driven_platform_arrives_in_one_tick_with_its_riders(tmp_path):
    world = stage(hero((0, 0, 0.2)), platforms=[RAFT], props=[{"position": [0.7, 0.7, 0.2]}])
    play(world, 0.5)
    start = np.array(world.actor("hero").position)
    with world.record(tmp_path / "a.fpsr"):
        for tick in range(1, 100):
            place = [3 * np.sin(tick / 20), tick / 30, tick / 50]
            world.move_platform("raft", place)
            world.step()
            assert world.objects["raft"].position == approx(place, abs=1e-5)
            assert world.actor("hero").position == approx(start + place, abs=5e-3)
    play(world, 1)
    assert world.objects["raft"].position == approx(place, abs=1e-5)
    assert fpssim.Replay.load(tmp_path / "a.fpsr").verify().ok


def test_it_can_take_its_time_and_then_be_sent_along_its_waypoints():
    world = stage(hero((9, 9, 0)), platforms=[RAFT | {"waypoints": [[0, 0, 2]]}])
    world.move_platform("raft", (4, 0, 0), seconds=2)
    play(world, 0.5)
    assert world.objects["raft"].position == approx((1, 0, 0), abs=1e-4)
    assert world.objects["raft"].velocity == approx((2, 0, 0), abs=1e-3)
    for edit, end in ((world.open, (0, 0, 2)), (world.close, (0, 0, 0))):
        world.move_platform("raft", (2, 0, 1))
        world.step()
        edit("raft")
        play(world, 2)
        assert world.objects["raft"].position == approx(end, abs=1e-4)


def test_it_waits_for_somebody_whom_it_would_crush():
    ram = box((-1, -1, 0), (1, 1, 3)) | {"name": "ram", "trigger": "manual"}
    wall = box((4, -9, 0), (5, 9, 3))
    world = stage(hero((-9, 0, 0)), dummy((2, 0, 0)), boxes=[wall], platforms=[ram])
    world.move_platform("ram", (3, 0, 0))
    play(world, 1)
    assert world.objects["ram"].position[0] == approx(3 - 2 * world.actor("dummy").radius, abs=0.05)
    world.remove("dummy")
    world.step()
    assert world.objects["ram"].position[0] == 3


def test_a_door_on_a_hinge_cannot_be_driven():
    world = stage(hero((5, 5, 0)), platforms=[RAFT | {"hinge": [1, 1, 0]}])
    with pytest.raises(InputError, match="does not apply"):
        world.move_platform("raft", (1, 0, 0))
