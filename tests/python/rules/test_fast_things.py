"""Nothing is missed because it moves."""

import numpy as np
import pytest
from pytest import approx

from fpssim import Input
from rules.stage import FIRE, RATES, dummy, hero, play, stage
from support import box, of_kind

STARTS = np.arange(12) * 0.031


def gunner(x, speed, **weapon):
    gun = {"kind": "projectile", "speed": speed, "muzzles": [[0, 0, 1.65]], **weapon}
    return hero((x, 0, 0), weapon=gun)


def moving_sheet(kind, low, high, velocity):
    if kind == "props":
        prop = {"friction": 0, "velocity": list(velocity)}
        return {"props": [{"name": "sheet", **box(low, high), **prop}]}
    motion = {"waypoints": [[2 * part for part in velocity]], "speed": np.linalg.norm(velocity)}
    return {"platforms": [{"name": "sheet", **box(low, high), **motion}]}


@pytest.mark.parametrize("kind", ["platforms", "props"])
@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(("speed", "approach"), [(10, 10), (3, 20), (300, 5), (30, -10)])
def test_a_projectile_meets_a_thin_moving_thing_on_time(kind, rate, speed, approach):
    sheet = moving_sheet(kind, (5, -2, 0), (5.02, 2, 3), (-approach, 0, 0))
    for start in STARTS:
        world = stage(gunner(-start, speed), tick_rate=rate, **sheet)
        # It leaves at the end of the first tick.
        meeting = (5 + start + speed / rate) / (speed + approach)
        (hit,) = of_kind(play(world, meeting + 2 / rate, FIRE), "hit")
        assert hit.other == "sheet"
        assert -0.01 < hit.tick - meeting * rate < 1.01


@pytest.mark.parametrize("kind", ["platforms", "props"])
@pytest.mark.parametrize(("late", "hits"), [(0, 1), (0.15, 0), (-0.15, 0)])
def test_a_projectile_hits_a_crossing_post_only_if_their_paths_meet(kind, late, hits):
    for start in STARTS * 10:
        y = -20 * (1 / 60 + (5 + start) / 300) - late
        post = moving_sheet(kind, (5, y - 0.05, 0), (5.02, y + 0.05, 3), (0, 20, 0))
        world = stage(gunner(-start, 300), **post)
        assert len(of_kind(play(world, 0.2, FIRE), "hit")) == hits


@pytest.mark.parametrize("kind", ["platforms", "props"])
def test_a_blast_stays_in_front_of_an_approaching_wall(kind):
    wall = moving_sheet(kind, (5, -9, 0), (5.02, 9, 5), (-10, 0, 0))
    for start in STARTS:
        world = stage(gunner(-start, 10, splash_radius=9, impulse=0), dummy((6, 0, 0)), **wall)
        assert [e.actor for e in of_kind(play(world, 0.35, FIRE), "damage")] == ["hero"]


def test_nobody_is_too_fast_for_a_pickup():
    for start in STARTS * 10:
        fast = hero((-start, 0, 0), movement={"walk_speed": 120, "acceleration": 1e6})
        world = stage(fast, pickups=[{"weapon": "rifle", "position": [6, 0, 0]}], tick_rate=30)
        assert len(of_kind(world.step(Input(forward=1), ticks=4), "pickup")) == 1
        assert world.actor("hero").position[0] == approx(16 - start, abs=0.1)
