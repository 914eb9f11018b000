"""Seeing part of a body, hearing, and the conditions and actions that use them."""

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input
from rules.stage import FIRE, TOUGH, away_from, click, dummy, hero, play, stage, ticks_of, until
from support import actor, box, of_kind

SCREEN = box((3, -4, 0), (3.2, 4, 4))


def waits_for(conditions, then="stand", **keys):
    wait = {"next": [{"if": conditions, "go": "done"}]}
    return {"start": "wait", "states": {"wait": wait, "done": {"do": then}}, **keys}


def doing(action, **keys):
    return {"start": "only", "states": {"only": {"do": action}}, **keys}


def thing(brain, position=(6, 0, 0), name="thing", **overrides):
    return actor(name, "hunter", position, brain=brain, **overrides)


# Each stands just before the hero, who is at the origin and is looked at from (6, 0, 1.65).
COVERS = {
    "head": [box((0.4, -4, 0), (0.5, 4, 1.5))],
    "middle": [box((0.4, -4, 1.3), (0.5, 4, 4))],
    "left": [box((0.4, -0.15, 0), (0.5, 4, 4))],
    "right": [box((0.4, -4, 0), (0.5, 0.15, 4))],
    "nothing": [box((0.4, -0.3, 0), (0.5, 0.3, 1.8))],
}


@pytest.mark.parametrize("part", COVERS)
def test_any_part_is_seen_by_a_brain_and_a_sensor_and_is_shot(part):
    gunner = thing(doing("attack"), weapon="pistol", yaw=180)
    world = stage(hero(health=TOUGH, body={"hit_box": None}), gunner, boxes=COVERS[part])
    play(world, 2)
    sensed = fpssim.Task(world.scenario, sensors={"it": {"kind": "actors"}}).observe(world, "thing")
    is_hit = bool(of_kind(play(world, 0.5), "damage"))
    assert [world.actor("thing").target_visible, sensed["it"].any(), is_hit] == [
        part != "nothing"
    ] * 3


def test_crouching_hides_a_head():
    world = stage(hero(), thing(doing("stand")), boxes=COVERS["head"])
    world.step(Input(crouch=True), ticks=2)
    assert not world.actor("thing").target_visible


def test_a_look_interval_delays_seeing_by_less_than_itself():
    world = stage(hero(), thing(waits_for({"visible": True}, look_interval=0.25)), boxes=[SCREEN])
    delays = set()
    for seed in range(60):
        world.reset(seed)
        world.step(ticks=20)
        world.teleport("hero", (4, 0, 0))
        delays.add(ticks_of(play(world, 1), "state")[0] - 20)
    assert delays <= set(range(1, 16))
    assert len(delays) > 10


@pytest.mark.parametrize(
    ("noise", "hearing", "is_heard"),
    [(6.1, 1, True), (5.9, 1, False), (3.1, 2, True), (11.9, 0.5, False), (1000, 0, False)],
)
def test_a_shot_is_heard_through_walls_within_its_noise(noise, hearing, is_heard):
    listener = thing(waits_for({"heard": True}, hearing=hearing))
    events = click(stage(hero(weapon={"noise": noise}), listener, boxes=[SCREEN]))
    noises = [(e.tick, e.actor, e.amount) for e in of_kind(events, "noise")]
    assert noises == [(1, "hero", approx(noise))] * is_heard
    assert ticks_of(events, "state") == [2] * is_heard


@pytest.mark.parametrize(
    ("press", "noises"),
    [
        (Input(right=1), 0),
        (Input(run=True), 0),
        (Input(right=1, run=True), 4),
        (Input(jump=True), 1),
    ],
)
def test_running_and_landing_make_noise_and_walking_does_not(press, noises):
    world = stage(hero(), thing(doing("stand", hearing=1)))
    assert len(of_kind(play(world, 1.1, press), "noise")) == noises


@pytest.mark.parametrize("weapon", [{"pellets": 9}, {"kind": "projectile", "speed": 30}])
def test_a_blast_is_heard_where_it_happens(weapon):
    gun = {"splash_radius": 1, "noise": 5, **weapon}
    listener = thing(doing("stand", hearing=1), (6, 3, 0))
    world = stage(hero((-10, 0, 0), weapon=gun), listener, boxes=[SCREEN])
    (noise,) = of_kind(play(world, 1, FIRE), "noise")
    assert noise.position[0] == approx(3, abs=0.02)


def test_an_ally_s_noise_is_ignored():
    world = stage(hero(), thing(waits_for({"heard": True}, hearing=1), team=0), boxes=[SCREEN])
    assert {event.kind for event in click(world)} == {"shot", "hit"}


def test_hearing_can_be_set_in_play():
    world = stage(hero(), thing(doing("stand")), boxes=[SCREEN])
    assert not of_kind(click(world), "noise")
    world.set("thing", "brain.hearing", 1)
    assert of_kind(click(world), "noise")


@pytest.mark.parametrize(("team", "holds"), [(1, True), (2, False)])
def test_what_an_ally_sees_is_investigated(team, holds):
    brain = waits_for({"ally_sees": True}, "investigate", sight_range=0)
    spotter = thing(doing("stand"), (-5, 0, 0), "spotter", team=team)
    world = stage(hero(), thing(brain), spotter, boxes=[SCREEN], routes=True)
    play(world, 6)
    assert (away_from(world, "thing", (0, 0, 0)) < 1.5) == holds


@pytest.mark.parametrize(
    ("weapon", "holds"), [({"ammo": 2}, True), ({"ammo": 3}, False), ({}, False), (None, True)]
)
def test_ammo_below(weapon, holds):
    world = stage(hero(), thing(waits_for({"ammo_below": 3}), weapon=weapon))
    assert ticks_of(world.step(), "state") == [1] * holds


def test_it_investigates_where_the_noise_was_and_not_where_its_maker_is():
    world = stage(
        hero(), thing(doing("investigate", hearing=1, sight_range=0)), boxes=[SCREEN], routes=True
    )
    play(world, 1)
    assert away_from(world, "thing", (6, 0, 0)) < 0.01
    click(world)
    world.teleport("hero", (-15, 15, 0))
    until(world, lambda: away_from(world, "thing", (0, 0, 0)) < 0.6, 6)


def test_it_takes_cover_and_moves_when_it_is_outflanked():
    pillar = box((5, 3, 0), (7, 5, 4))
    world = stage(hero(), thing(doing("take_cover", hearing=1)), boxes=[pillar], routes=True)
    for seed in range(8):
        world.reset(seed)
        for place in ((0, 0, 0), (14, 6, 0)):
            world.teleport("hero", place)
            world.step()
            assert world.actor("thing").target_visible
            play(world, 6)
            assert not world.actor("thing").target_visible, (seed, place)


def test_a_guard_keeps_its_post_turns_to_a_noise_and_fires_at_what_it_sees():
    guard = thing(doing("guard", hearing=1, field_of_view=90), weapon="pistol")
    world = stage(hero(health=TOUGH, yaw=180), guard, dummy((0, 15, 0), team=1), routes=True)
    world.teleport("thing", (6, 3, 0))
    world.set("thing", "brain.sight_range", 0)
    assert not of_kind(play(world, 3), "shot")
    world.set("thing", "brain.sight_range", 50)
    assert not of_kind(play(world, 1), "shot")
    assert np.abs(world.actor("thing").yaw) < 1
    click(world)
    assert ticks_of(play(world, 1), "damage", "hero")
    assert away_from(world, "thing", (6, 0, 0)) < 0.5
