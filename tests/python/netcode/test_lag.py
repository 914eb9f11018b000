"""Lag compensation."""

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input, InputError
from rules.stage import TOUGH, aim_at, dummy, hero, stage
from support import actor, of_kind

GUN = {"base": "rifle", "spread": 0, "bloom": 0}
RUN = {"runner": Input(forward=1, run=True)}


def shooting_range(*others, lag=20):
    """Gives the world, and where the runner was after each tick."""
    runner = actor("runner", "player", (10, -8, 0), yaw=90, team=1, health=TOUGH)
    world = stage(hero(weapon=GUN), runner, *others, capacity={"lag": lag})
    places = [world.actor("runner").position]
    for _ in range(60):
        world.step(RUN)
        places.append(world.actor("runner").position)
    return world, np.array(places)


def struck(world, place, lag):
    shot = aim_at(world, np.add(place, (0, 0, 1)), fire=True, lag=lag)
    return [each for each in of_kind(world.step(RUN | {"hero": shot}), "hit") if each.other]


@pytest.mark.parametrize("crowd", [0, 40])
@pytest.mark.parametrize("lag", [8, 12.5, 20])
def test_a_shot_is_judged_against_what_its_shooter_saw(lag, crowd):
    world, places = shooting_range(*(dummy((-19 + 0.9 * n, 18, 0), f"d{n}") for n in range(crowd)))
    seen = [np.interp(61 - lag, range(61), places[:, axis]) for axis in range(3)]
    plain = world.clone()
    assert struck(plain, seen, 0) == []
    (hit,) = struck(world, seen, lag)
    # Aimed at its axis, the shot meets the near face of its hit box, which is a metre wide.
    assert hit.position[:2] == approx(np.multiply(seen[:2], 0.95), abs=1e-3)
    assert world.actor("runner").health < 1000
    assert np.array_equal(world.actor("runner").position, plain.actor("runner").position)


def test_it_misses_where_the_target_is_now():
    world, places = shooting_range()
    assert struck(world.clone(), places[60], 0)
    assert struck(world, places[60], 15) == []


def test_a_lag_counts_only_up_to_the_capacity():
    world, places = shooting_range(lag=10)
    assert struck(world.clone(), places[31], 30) == []
    assert struck(world, places[51], 30)


def test_an_earlier_life_cannot_be_hit():
    world, places = shooting_range()
    world.respawn("runner")
    assert struck(world, places[51], 10) == []


def test_it_sees_the_stance_of_that_time():
    target = actor("runner", "player", (5, 0, 0), team=1, health=TOUGH)
    world = stage(hero(weapon=GUN), target, capacity={"lag": 9})
    world.step(ticks=20)
    world.step({"runner": Input(crouch=True)}, ticks=4)
    for lag, hits in ((3, False), (8, True)):
        inputs = {"runner": Input(crouch=True), "hero": Input(fire=True, lag=lag)}
        trial = world.clone()
        assert bool(of_kind(trial.step(inputs), "damage")) == hits
        assert trial.actor("runner").crouched


def test_snapshots_and_replays_carry_it(tmp_path):
    world, places = shooting_range()
    copy = fpssim.World(world.scenario)
    copy.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    with copy.record(tmp_path / "a.fpsr"):
        assert struck(copy, places[49], 12)
    replay = fpssim.Replay.load(tmp_path / "a.fpsr")
    assert replay.verify().ok
    assert Input.from_row(replay.inputs[0, 0]).lag == 12


@pytest.mark.parametrize(("capacity", "lag", "message"), [(0, 2, "capacity.lag"), (5, -1, "negat")])
def test_a_lag_that_cannot_be_made_up_for_is_refused(capacity, lag, message):
    with pytest.raises(InputError, match=message):
        stage(hero(), capacity={"lag": capacity}).step(Input(lag=lag))


def test_a_hit_is_placed_by_where_the_target_was_between_two_ticks():
    world, places = shooting_range()
    # Seen from the shooter, the far corner of its front is an edge of its outline.
    corner = np.add((places[48] + places[49]) / 2, (0.5, 0.5, 0))
    assert struck(world.clone(), np.add(corner, (0, -0.01, 0)), 12.5)
    assert struck(world, np.add(corner, (0, 0.01, 0)), 12.5) == []
