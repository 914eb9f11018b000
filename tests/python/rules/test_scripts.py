"""Who drives an actor: the caller, else its script, else its brain."""

import pytest
from pytest import approx

from fpssim import Input
from rules.stage import IDLE, RATES, hero, play, stage, states_of, ticks_of
from support import actor


@pytest.mark.parametrize("rate", RATES)
def test_a_line_holds_from_its_time_until_it_is_changed(rate):
    script = [
        {"at": 0, "actor": "hero", "forward": 1},
        {"at": 0.5, "actor": "hero", "fire": True},
        {"at": 1, "actor": "hero", "forward": 0},
    ]
    world = stage(hero(), script=script, tick_rate=rate)
    assert ticks_of(play(world, 1), "shot") == [rate // 2 + 1]
    # Reaching 4 m/s at 25 m/s² costs 0.32 m.
    assert world.actor("hero").position[0] == approx(3.68, abs=max(0.04, 4 / rate))
    play(world, 1)
    assert not world.actor("hero").velocity.any()


def test_the_caller_overrules_a_script_for_that_call_only():
    world = stage(hero(), script=[{"at": 0, "actor": "hero", "forward": 1}])
    play(world, 1, IDLE)
    assert world.actor("hero").position[0] == 0
    play(world, 1)
    assert world.actor("hero").position[0] > 3


def test_a_script_overrules_a_brain():
    guard = actor("guard", "robot", (10, 0, 0))
    world = stage(hero(), guard, script=[{"at": 0, "actor": "guard", "forward": 1}])
    play(world, 2)
    assert world.actor("guard").position[0] == approx(12, abs=0.05)


def test_an_enemy_driven_by_the_caller_still_reports_its_states():
    world = stage(hero(), actor("guard", "robot", (4, 0, 0), yaw=90))
    events = play(world, 2, {"guard": Input(forward=1, fire=True)})
    assert states_of(events) == ["chase", "attack"]
    assert ticks_of(events, "shot", "guard") == [60, 120]
    assert world.actor("guard").position[:2] == approx((4, 2), abs=0.05)


def test_a_jump_and_its_landing_are_events():
    events = play(stage(hero()), 2, Input(jump=True))
    assert [event.kind for event in events] == ["jump", "land"]
    assert [event.tick for event in events] == [1, approx(60 * 2 * 6 / 14.7, abs=1.5)]
