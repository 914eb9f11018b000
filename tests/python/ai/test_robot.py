"""The robot and the hunter."""

import numpy as np
import pytest
from pytest import approx

from rules.stage import (
    RATES,
    TOUGH,
    apart,
    away_from,
    dummy,
    heading,
    hero,
    play,
    stage,
    states_of,
    ticks_of,
    until,
)
from support import actor, box, of_kind

WALL = box((-12, 4, 0), (12, 4.5, 3))
HIDDEN = (0, 8, 0)


def guard(distance, archetype="robot", **overrides):
    return actor("guard", archetype, (distance, 0, 0), **{"yaw": 180, **overrides})


def state(world):
    return world.actor("guard").brain_state


def test_takes_one_transition_a_tick():
    events = stage(hero(), guard(3)).step(ticks=5)
    changes = [(e.tick, e.actor, e.previous, e.state) for e in of_kind(events, "state")]
    assert changes == [(1, "guard", "idle", "chase"), (2, "guard", "chase", "attack")]


@pytest.mark.parametrize("rate", RATES)
def test_walks_up_at_one_metre_a_second_and_attacks_within_five(rate):
    world = stage(hero(), guard(8), routes=True, tick_rate=rate)
    until(world, lambda: state(world) == "attack", 4)
    assert world.time == approx(3, abs=0.1)
    assert 5 - 2 / rate < apart(world, "hero", "guard") < 5
    play(world, 0.9)
    assert apart(world, "hero", "guard") > 4.9


@pytest.mark.parametrize(("distance", "expected"), [(6.99, "attack"), (7.01, "chase")])
def test_attacks_until_the_target_is_beyond_seven_metres(distance, expected):
    world = stage(hero(), guard(4))
    world.step(ticks=30)
    world.teleport("hero", world.actor("guard").position - (distance, 0, 0))
    world.step()
    assert state(world) == expected


@pytest.mark.parametrize("rate", RATES)
def test_fires_every_second_from_alternate_muzzles(rate):
    world = stage(hero(), guard(4), tick_rate=rate)
    shots = of_kind(play(world, 4.5), "shot")
    # The charge starts on the second tick, which is the first in `attack`.
    assert [shot.tick for shot in shots] == [1 + rate * n for n in (1, 2, 3, 4)]
    feet = world.actor("guard").position
    for shot, right in zip(shots, (0.3, -0.3, 0.3, -0.3), strict=True):
        assert shot.position - feet == approx((-0.4, right, 1.2), abs=1e-3)


def test_kills_a_player_in_five_hits():
    world = stage(hero(), guard(4), rules={"mode": "eliminate"})
    events = play(world, 10)
    assert [(e.actor, e.other, e.amount) for e in of_kind(events, "damage")] == [
        ("hero", "guard", 1)
    ] * 5
    assert ticks_of(events, "death") == ticks_of(events, "damage")[-1:]
    assert (world.status, world.end_reason) == ("lost", "died")
    # A shot covers the 3.1 m from the muzzle to the hit box at 10 m/s.
    assert world.time == approx(5.31, abs=0.04)


def test_keeps_its_yaw_until_it_has_seen_somebody():
    world = stage(hero(HIDDEN), guard(0, yaw=33), boxes=[WALL])
    assert play(world, 1) == []
    assert world.actor("guard").yaw == 33
    assert not world.actor("guard").target_visible


@pytest.mark.parametrize("rate", RATES)
def test_closes_a_fixed_share_of_its_turn_on_each_tick(rate):
    world = stage(hero(), guard(4, yaw=90, movement={"walk_speed": 0}), tick_rate=rate)
    for tick in range(1, 10):
        world.step()
        assert world.actor("guard").yaw == approx(180 - 90 * (1 - 8 / rate) ** tick, abs=0.01)


def test_a_robot_gives_up_as_soon_as_it_loses_sight():
    world = stage(hero(), guard(4), boxes=[WALL])
    world.step(ticks=10)
    world.teleport("hero", HIDDEN)
    assert states_of(world.step(ticks=2)) == ["chase", "idle"]


@pytest.mark.parametrize("rate", RATES)
def test_a_hunter_goes_to_where_it_last_saw_the_target_and_forgets_after_ten_seconds(rate):
    world = stage(hero(), guard(12, "hunter"), boxes=[WALL], routes=True, tick_rate=rate)
    world.step(ticks=5)
    world.teleport("hero", HIDDEN)
    play(world, 2)
    assert np.linalg.norm(world.actor("guard").velocity) == approx(3, rel=0.01)
    events = play(world, 9)
    assert states_of(events) == ["idle"]
    assert ticks_of(events, "state") == [5 + 10 * rate + 1]
    assert away_from(world, "guard", (0, 0, 0)) < 0.5


@pytest.mark.parametrize(("solid", "seen"), [(True, False), (False, True)])
def test_only_a_solid_actor_blocks_sight(solid, seen):
    world = stage(hero(), guard(8), dummy((4, 0, 0), body={"solid": solid}))
    world.step()
    assert world.actor("guard").target_visible == seen


def test_sees_through_layers_outside_its_sight_mask():
    glass = {**WALL, "layers": 2}
    world = stage(hero(HIDDEN), guard(0, brain={"sight_mask": 1}), boxes=[glass])
    world.step()
    assert world.actor("guard").target_visible


def test_prefers_a_visible_enemy_to_a_nearer_hidden_one():
    others = [actor("far", position=(15, 0, 0)), actor("farther", position=(-16, 0, 0))]
    world = stage(hero(HIDDEN), *others, guard(0), boxes=[WALL])
    world.step()
    assert world.actor("guard").target == "far"


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("distance", [0.61, 0.7, 0.9, 1.2])
def test_hits_at_point_blank_range(rate, distance):
    world = stage(hero(health=TOUGH), guard(4), tick_rate=rate)
    for angle in range(0, 360, 25):
        world.reset(0)
        world.teleport("guard", heading(angle) * distance, yaw=angle + 180)
        events = play(world, 2.5)
        assert len(ticks_of(events, "shot")) == len(ticks_of(events, "damage", "hero")) == 2, angle
