"""Brains that users write."""

import math

import pytest
from pytest import approx

import fpssim
from rules.stage import RATES, apart, away_from, click, heading, hero, play, stage, ticks_of
from support import actor, box, of_kind


def thing(brain, position=(6, 0, 0), **overrides):
    return actor("thing", "hunter", position, brain=brain, **overrides)


def waits_for(conditions):
    wait = {"next": [{"if": conditions, "go": "done"}]}
    return {"start": "wait", "states": {"wait": wait, "done": {}}}


def doing(action, **keys):
    return {"start": "only", "states": {"only": {"do": action, **keys}}}


@pytest.mark.parametrize(
    ("conditions", "holds"),
    [
        ({}, True),
        ({"nearer_than": 6.01}, True),
        ({"nearer_than": 5.99}, False),
        ({"farther_than": 5.99}, True),
        ({"farther_than": "attack_outer_radius"}, False),
        ({"health_below": 5}, False),
        ({"health_below": 5.1}, True),
        ({"health_above": 4.9}, True),
        ({"health_above": 5}, False),
        ({"visible": True, "nearer_than": 8}, True),
        ({"visible": True, "nearer_than": 3}, False),
        ({"visible": False}, False),
        ({"has_target": True, "has_markers": False}, True),
        ({"hurt": True}, False),
        ({"dead": True}, False),
        ({"unseen_for": 0}, False),
    ],
)
def test_conditions(conditions, holds):
    world = stage(hero(), thing(waits_for(conditions)))
    assert ticks_of(world.step(ticks=3), "state") == [1] * holds


def test_the_first_transition_that_holds_is_taken():
    choices = [{"if": {"visible": False}, "go": "a"}, {"go": "b"}, {"go": "a"}]
    brain = {"start": "wait", "states": {"wait": {"next": choices}, "a": {}, "b": {}}}
    assert [event.state for event in stage(hero(), thing(brain)).step()] == ["b"]


@pytest.mark.parametrize("rate", RATES)
def test_time_in_a_state_starts_again_on_each_entry(rate):
    again = {"next": [{"if": {"in_state_for": 0.5}, "go": "tick"}]}
    world = stage(hero(), thing({"start": "tick", "states": {"tick": again}}), tick_rate=rate)
    assert ticks_of(play(world, 1.6), "state") == [rate // 2, rate, rate * 3 // 2]


def test_a_hurt_is_noticed_on_the_next_tick():
    world = stage(hero(), thing(waits_for({"hurt": True})))
    assert ticks_of(click(world), "state") == [2]


def test_arriving_is_a_condition():
    brain = waits_for({"arrived": True})
    brain["states"]["wait"]["do"] = "go_home"
    world = stage(hero(), thing(brain))
    world.teleport("thing", (12, 0, 0))
    (event,) = play(world, 4)
    # It has 5.6 m to go at 3 m/s, and loses 0.06 s in speeding up.
    assert event.tick / 60 == approx(5.6 / 3 + 0.06, abs=0.05)
    assert away_from(world, "thing", (6, 0, 0)) < 0.4


@pytest.mark.parametrize(("reach", "seen"), [(5.99, False), (6.01, True)])
def test_sight_range(reach, seen):
    world = stage(hero(), thing({"sight_range": reach}))
    world.step()
    assert world.actor("thing").target_visible == seen


@pytest.mark.parametrize("view", [20, 90, 180, 300])
def test_field_of_view_is_the_whole_angle(view):
    world = stage(hero(), thing({"field_of_view": view}))
    for side in (-1, 1):
        for beyond, seen in ((-0.5, True), (0.5, False)):
            world.teleport("thing", heading(40) * 6, yaw=220 + side * (view / 2 + beyond))
            world.step()
            assert world.actor("thing").target_visible == seen


@pytest.mark.parametrize(("run", "speed"), [(False, 3), (True, 8)])
def test_fleeing_gains_distance(run, speed):
    world = stage(hero(), thing(doing("flee", run=run), (2, 0, 0)), routes=True)
    play(world, 1.5)
    assert apart(world, "hero", "thing") > 2 + 1.1 * speed


@pytest.mark.parametrize("run", [False, True])
def test_fleeing_does_not_run_off_the_floor(run):
    world = stage(hero((15, 15, 0)), thing(doing("flee", run=run), (17, 16, 0)), routes=True)
    for seed in range(10):
        world.reset(seed)
        play(world, 20)
        assert world.actor("thing").grounded, seed
        assert apart(world, "hero", "thing") > 4, seed


def test_wandering_covers_ground_and_follows_the_seed():
    world = stage(hero(), thing(doing("wander")), boxes=[box((8, -9, 0), (9, 9, 3))], routes=True)

    def trail(seed):
        world.reset(seed)
        places = []
        for _ in range(40):
            play(world, 1)
            places.append(tuple(world.actor("thing").position))
        return places

    first = trail(1)
    assert sum(map(math.dist, first, first[1:])) > 100
    assert first == trail(1) != trail(2)


def test_setting_a_state_is_reported():
    world = stage(hero(), thing(waits_for({"dead": True})))
    world.set_brain_state("thing", "done")
    assert [(e.previous, e.state) for e in of_kind(world.step(), "state")] == [("wait", "done")]


@pytest.mark.parametrize(
    ("brain", "message"),
    [
        ({"start": "idel"}, r"brain\.start.*idel.*idle"),
        ({"states": {"a": {"next": [{"go": "chace"}]}}}, r"states\.a\.next\[0\]\.go.*chase"),
        ({"states": {"a": {"do": "flea"}}}, r"states\.a\.do.*flee"),
        (waits_for({"visibel": True}), r"if\.visibel.*visible"),
        (waits_for({"visible": 3}), r"if\.visible"),
        (waits_for({"nearer_than": "memory"}), r"if\.nearer_than"),
        (waits_for({"in_state_for": -1}), r"if\.in_state_for"),
        ({"states": {"attack": None}}, "chase.*attack"),
        ({"follow_range": 8, "idle_range": 7}, "follow_range.*idle_range|idle_range.*follow_range"),
        ({"attack_outer_radius": 4}, "attack_outer_radius"),
    ],
)
def test_a_faulty_brain_is_refused_by_its_path(brain, message):
    with pytest.raises(fpssim.ScenarioError, match=r"actors\[1\]") as refusal:
        stage(hero(), thing(brain))
    refusal.match(message)
