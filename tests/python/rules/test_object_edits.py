"""Using things, doors, and objects that come and go."""

import math
import random

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input
from fpssim.envs.gymnasium_env import Env
from support import actor, box, of_kind

from .stage import IDLE, RATES, away_from, click, dummy, hero, play, stage, ticks_of, until
from .test_props import assert_restores_exactly

USE = Input(use=True)
FORWARD = Input(forward=1)
UP = np.array([0, 0, 1])
SLAB = box((1, -1, 0), (1.4, 1, 3))
KINDS = {
    "props": {**SLAB, "mass": 1e6},
    "platforms": {**SLAB, "waypoints": [[0, 0, 3]], "trigger": "manual"},
    "zones": SLAB,
    "pickups": {"kind": "item", "position": [1.4, 0, 0]},
    "flags": {"team": 1, "position": [1.6, 0, 0]},
    "spawners": {"actor": {"archetype": "ghost", "position": [9, 9, 0]}, "waves": 1},
}


def with_one(kind, *actors, scenario=None, **keys):
    return stage(
        *(actors or [hero()]), **{kind: [{"name": "it", **KINDS[kind], **keys}]}, **(scenario or {})
    )


def place_of(world, name="it"):
    return list(world.objects[name].position)


# Using


@pytest.mark.parametrize("kind", ["props", "platforms"])
def test_only_a_fresh_press_within_reach_uses(kind):
    world = with_one(kind, hero(body={"reach": 1.5}))
    (used,) = of_kind(world.step(USE, ticks=10), "use")
    assert (used.actor, used.object, used.position[0]) == ("hero", "it", approx(1))
    for x, count in ((-0.45, 1), (-0.55, 0)):
        world.teleport("hero", (x, 0, 0))
        assert len(of_kind(world.step(IDLE) + world.step(USE), "use")) == count


def test_use_meets_pickups_and_actors_but_nothing_through_a_wall():
    pitch = -math.degrees(math.atan2(1.4, 1.4))
    world = with_one("pickups", hero(pitch=pitch, body={"reach": 3}))
    assert [e.object for e in of_kind(world.step(USE), "use")] == ["it"]
    for walls, used in (([], ["dummy"]), ([box((0.5, -1, 0), (0.6, 1, 3))], [])):
        world = stage(hero(), dummy((1.5, 0, 0)), boxes=walls)
        assert [e.other for e in of_kind(world.step(USE), "use")] == used


def test_an_item_is_taken_with_nothing_to_gain():
    world = with_one("pickups")
    assert [e.object for e in of_kind(play(world, 1, FORWARD), "pickup")] == ["it"]


# Doors


@pytest.mark.parametrize("rate", RATES)
def test_a_manual_door_stays_where_it_is_sent_and_turns_back_at_once(rate):
    world = with_one("platforms", scenario={"tick_rate": rate}, speed=2)
    world.step(USE)
    for statement, seconds, height in (
        (None, 1, 0),
        ("open", 1, 2),
        ("close", 0.5, 1),
        ("open", 4, 3),
        ("open", 1, 3),
        ("close", 4, 0),
    ):
        if statement:
            world.run(f"{statement}('it')")
        play(world, seconds)
        assert place_of(world)[2] == approx(height, abs=0.01)


def test_a_use_sends_a_door_on_one_round():
    world = with_one("platforms", trigger="use", speed=3, wait=1)
    world.step(USE)
    for seconds, height in ((0.5, 1.5), (1, 3), (1, 1.5), (1, 0), (3, 0)):
        play(world, seconds)
        assert place_of(world)[2] == approx(height, abs=0.06)


def test_open_holds_an_automatic_door_and_close_gives_it_back():
    world = with_one("platforms", hero((-9, 0, 0)), trigger="near")
    for statement, height in (("open", 3), ("close", 0)):
        world.run(f"{statement}('it')")
        play(world, 5)
        assert place_of(world)[2] == approx(height)
    world.teleport("hero", (0, 0, 0))
    until(world, lambda: place_of(world)[2] > 2.9, 2)


def door(**keys):
    """Two metres along +X from a hinge at the origin."""
    return {
        "name": "it",
        **box((0, -0.05, 0), (2, 0.05, 3)),
        "hinge": [0, 0, 0],
        "trigger": "manual",
        **keys,
    }


def is_door_at(world, degrees):
    x, y = 1.9 * math.cos(math.radians(degrees)), 1.9 * math.sin(math.radians(degrees))
    return world.raycast((x, y, 5), (0, 0, -1)).object == "it"


@pytest.mark.parametrize("swing", [90, -135])
def test_a_hinged_door_s_far_edge_keeps_its_speed(swing):
    world = stage(hero((9, 9, 0)), platforms=[door(swing=swing, speed=1)])
    world.run("open('it')")
    play(world, 2)
    assert is_door_at(world, math.copysign(math.degrees(1), swing))
    assert not is_door_at(world, 0)
    assert_restores_exactly(world, IDLE)
    play(world, 3)
    assert is_door_at(world, swing)
    world.run("close('it')")
    play(world, 5)
    assert is_door_at(world, 0)
    assert not is_door_at(world, swing)


@pytest.mark.parametrize("seed", range(12))
def test_a_swinging_door_never_leaves_a_body_inside_it(seed):
    draw = random.Random(seed)
    names = ["a", "b", "c"]
    people = [
        actor(
            name,
            position=(draw.uniform(0.3, 1.9), draw.choice((-1, 1)) * draw.uniform(0.4, 1.4), 0),
        )
        for name in names
    ]
    swinging = door(
        trigger="always", swing=draw.choice((90, -120, 180)), speed=draw.choice((1, 4, 20))
    )
    world = stage(
        *people,
        platforms=[swinging],
        props=[{"name": "crate", "position": [1, 2.2, 0], "size": [0.6, 0.6, 0.6]}],
        boxes=[box((-0.6, -4, 0), (-0.3, 4, 3))] if seed % 2 else [],
    )
    for tick in range(240):
        if tick % 30 == 0:
            inputs = {
                name: Input(
                    forward=draw.random(),
                    aim=(draw.uniform(-180, 180), 0),
                    jump=draw.random() < 0.2,
                )
                for name in names
            }
        world.step(inputs)
        for each in world.actors:
            # The manual allows a centimetre.
            core = (each.position + 0.011 * UP, each.radius - 0.011, each.height - 0.022)
            assert "it" not in [hit.object for hit in world.overlap(capsule=core)], tick
        middle = world.objects["crate"].position + 0.3 * UP
        assert "it" not in [hit.object for hit in world.overlap(box=(middle - 0.28, middle + 0.28))]


@pytest.mark.parametrize("x", [0.4, 1, 1.9])
def test_a_hinged_door_sweeps_a_free_body_aside(x):
    world = stage(hero((x, 0.5, 0)), platforms=[door()])
    world.run("open('it')")
    play(world, 2)
    assert is_door_at(world, 90)


# Enabling and disabling


def traces_of(world):
    """Everything by which the object can be noticed."""
    hit = world.raycast((0, 0.6, 1), (1, 0, 0), 3)
    swept = world.sweep((0, 0.8, 0.1), (1, 0, 0), 3, ignore="hero")
    touched = [each.object for each in world.overlap(box=((0.9, -1, 0.1), (2, 1, 1)))]
    probe = world.clone()
    events = probe.step(USE) + click(probe) + play(probe, 0.7, FORWARD)
    happened = [(str(e.kind), e.actor, e.other) for e in events]
    return (
        hit and hit.object,
        swept and swept.object,
        touched,
        happened,
        round(probe.actor("hero").position[0], 2),
    )


@pytest.mark.parametrize("kind", KINDS)
def test_a_disabled_object_is_as_if_it_were_not_there(kind):
    present, absent = traces_of(with_one(kind)), traces_of(stage(hero()))
    assert present != absent
    world = with_one(kind, enabled=False)
    for statement, expected in (
        (None, absent),
        ("enable", present),
        ("disable", absent),
        ("enable", present),
        ("remove", absent),
    ):
        if statement:
            world.run(f"{statement}('it')")
        assert traces_of(world) == expected, statement
        assert (
            world.evaluate("object('it').active")
            == world.objects["it"].active
            == (expected is present)
        )
    before = world.hash()
    with pytest.raises(fpssim.InputError):
        world.run("enable('it')")
    assert world.hash() == before


@pytest.mark.parametrize("kind", ["props", "platforms"])
def test_a_disabled_object_hides_nobody(kind):
    world = with_one(kind, hero(), actor("robot", "robot", (9, 0, 0)))
    world.step(ticks=5)
    assert not world.evaluate("sees('robot', 'hero') or actor('robot').target_visible")
    world.run("disable('it')")
    world.step(ticks=5)
    assert world.evaluate("sees('robot', 'hero') and actor('robot').target_visible")


@pytest.mark.parametrize("kind", ["props", "platforms"])
def test_no_contact_with_a_disabled_object_is_drawn(kind):
    world = with_one(kind)
    play(world, 1, FORWARD)
    assert world.debug_draw("side_contacts")
    world.run("disable('it')")
    assert not world.debug_draw("side_contacts")


@pytest.mark.parametrize("kind", ["props", "platforms", "pickups"])
def test_sensors_miss_a_disabled_object(kind):
    sensors = {kind: {"kind": kind} for kind in ("rays", "pickups")}

    def seen(**objects):
        scenario = stage(hero(pitch=-45), task={"sensors": sensors}, **objects).scenario
        return Env(scenario, flatten=True).reset(seed=0)[0]

    it = KINDS[kind]
    assert np.array_equal(seen(**{kind: [{**it, "enabled": False}]}), seen())
    assert not np.array_equal(seen(**{kind: [it]}), seen())


@pytest.mark.parametrize("kind", ["props", "platforms"])
@pytest.mark.parametrize("statement", ["disable('it')", "remove('it')"])
def test_what_lies_on_an_object_falls_when_it_goes(kind, statement):
    objects = {"props": [{"name": "top", "position": [1.2, 0.6, 3], "size": [0.3, 0.3, 0.3]}]}
    objects[kind] = [*objects.get(kind, []), {"name": "it", **KINDS[kind]}]
    world = stage(hero((1.2, -0.5, 3)), **objects)
    play(world, 1)
    world.run(statement)
    play(world, 1)
    assert [world.actor("hero").position[2], place_of(world, "top")[2]] == approx([0, 0], abs=0.01)


@pytest.mark.parametrize("kind", ["props", "platforms"])
def test_an_object_that_appears_round_somebody_puts_them_beside_it(kind):
    world = with_one(kind, hero((1.2, 0, 0)), enabled=False)
    world.run("enable('it')")
    me = world.actor("hero")
    core = (me.position + 0.011 * UP, me.radius - 0.011, me.height - 0.022)
    assert "it" not in [hit.object for hit in world.overlap(capsule=core)]


@pytest.mark.parametrize("kind", ["props", "platforms"])
def test_an_object_that_appears_round_a_prop_does_not_trap_it(kind):
    objects = {"props": [{"name": "crate", "position": [1.1, 0, 0], "size": [0.6, 0.6, 0.6]}]}
    objects[kind] = [*objects.get(kind, []), {"name": "it", **KINDS[kind], "enabled": False}]
    world = stage(hero((-5, 0, 0)), **objects)
    play(world, 1)
    world.run("enable('it')")
    play(world, 2)
    middle = world.objects["crate"].position + 0.3 * UP
    assert [hit.object for hit in world.overlap(box=(middle - 0.28, middle + 0.28))] == ["crate"]


def test_props_that_are_put_in_one_place_end_up_apart_from_each_other_and_from_actors():
    crate = {"name": "it", "position": [0, 0, 0], "copies": 9, "enabled": False}
    world = stage(hero((1, 0, 0)), props=[crate], boxes=[box((-1, -3, 0), (-0.5, 3, 3))])
    for _ in range(9):
        world.run("spawn_object('it', [0, 0, 0])")
    play(world, 2)
    for each in world.props:
        middle = each.position + 0.5 * UP
        assert [hit.object for hit in world.overlap(box=(middle - 0.48, middle + 0.48))] == [
            each.name
        ]
        assert middle[0] > -0.5


def test_a_zone_that_goes_is_left_and_one_that_comes_is_entered():
    world = with_one("zones", hero((1.2, 0, 0)))
    world.step()
    for statement, kind in (
        ("disable('it')", "leave"),
        ("enable('it')", "enter"),
        ("teleport('it', [9, 9, 0])", "leave"),
        ("teleport('it', actor('hero'))", "enter"),
    ):
        world.run(statement)
        assert [e.kind for e in world.step(ticks=3)] == [kind]
        assert world.evaluate("count('it')") == (kind == "enter")


def test_enable_brings_back_a_destroyed_prop_and_a_taken_pickup():
    world = with_one("props", health=3)
    world.run("set('it', 'health', 2)")
    world.run("damage('it', 2, other='hero')")
    assert [(e.kind, e.other) for e in world.step()] == [("damage", "hero"), ("death", "hero")]
    world.run("enable('it')")
    assert world.evaluate("object('it').health") == 3

    world = with_one("pickups", hero((1.4, 0, 0)))
    assert ticks_of(world.step(ticks=3), "pickup") == [1]
    world.run("enable('it')")
    assert ticks_of(world.step(ticks=3), "pickup") == [4]


def test_a_disabled_pickup_does_not_respawn():
    world = with_one("pickups", hero((1.4, 0, 0)), respawn_delay=0.2)
    world.step()
    world.run("disable('it')")
    assert not play(world, 1)


def test_a_disabled_spawner_is_not_left_in_eliminate():
    rules = {"scenario": {"rules": {"mode": "eliminate"}}, "start": 5}
    world = with_one("spawners", **rules)
    play(world, 1)
    assert world.status == "playing"
    world.run("disable('it')")
    world.step()
    assert world.status == "won"


def test_a_pushed_prop_wakes_and_slides():
    world = with_one("props", friction=0.5)
    play(world, 1)
    world.run("push('it', [4.9, 0, 0])")
    play(world, 2)
    assert place_of(world)[0] == approx(1.2 + 4.9**2 / (2 * 0.5 * 9.8), abs=0.05)


@pytest.mark.parametrize("kind", ["props", "zones", "pickups"])
def test_copies_are_put_out_until_there_are_no_more_and_are_used_again(kind):
    world = with_one(kind, copies=2, enabled=False)
    for y in (4, 8):
        world.run(f"spawn_object('it', [5, {y}, 0])")
    assert [*place_of(world, "it#1"), *place_of(world, "it#2")] == approx(
        [5, 4, 0, 5, 8, 0], abs=0.01
    )
    assert not world.objects["it"].active
    assert world.evaluate("object('it#1') == 'it' and object('it#1') != 'it#2'")
    with pytest.raises(fpssim.InputError, match="copies"):
        world.run("spawn_object('it', [5, 12, 0])")
    world.run("remove('it#1')")
    world.run("spawn_object('it', [5, 12, 0])")
    assert place_of(world, "it#1") == approx([5, 12, 0], abs=0.01)
    assert_restores_exactly(world, FORWARD)


def test_the_dead_drop_loot_that_counts_as_its_original():
    scenario = {
        "variables": {"actor": {"coins": 0}},
        "triggers": [
            {"on": "death", "do": "spawn_object('it', position)"},
            {"on": "pickup", "if": "object == 'it'", "do": "actor.coins += 1"},
        ],
    }
    cast = [hero(), dummy((3, 0, 0), "a"), dummy((5, 0, 0), "b")]
    world = with_one("pickups", *cast, scenario=scenario, enabled=False)
    for name in "ab":
        world.damage(name, 1000)
    play(world, 3, FORWARD)
    assert world.actor("hero").variables["coins"] == 2


@pytest.mark.parametrize("kind", ["props", "platforms"])
def test_a_walker_waits_at_a_wall_and_goes_through_when_it_is_gone(kind):
    sides = [box((1, -20, 0), (1.4, -1, 3)), box((1, 1, 0), (1.4, 20, 3))]
    walker = actor("walker", "hunter", (-4, 3, 0))
    world = with_one(kind, walker, scenario={"boxes": sides, "routes": True})
    world.run("order('walker', 'go_to', [6, 3, 0])")
    assert not of_kind(play(world, 6), "arrive")
    assert world.actor("walker").position[0] < 1
    world.run("remove('it')")
    assert of_kind(play(world, 10), "arrive")
    assert away_from(world, "walker", (6, 3, 0)) < 1
