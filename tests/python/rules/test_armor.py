"""Hit zones, armour, regeneration, overhealing and falls."""

import math

import pytest
from pytest import approx

import fpssim
from fpssim import Input
from rules.stage import RATES, aim_at, click, dummy, hero, play, stage, until
from support import of_kind

ZONES = {"head": 4, "legs": 0.5}


def shoot_at(height, crouch=False, weapon="pistol", **body):
    target = dummy((5, 0, 0), body={"hit_zones": ZONES, **body}, health={"max": 100})
    world = stage(hero(weapon=weapon), target)
    stance = {"dummy": Input(crouch=crouch)}
    events = world.step({"hero": aim_at(world, (4.7, 0, height), fire=True), **stance})
    return events + play(world, 1, stance)


@pytest.mark.parametrize("weapon", ["pistol", {"kind": "projectile", "muzzles": [[0, 0, 1.65]]}])
@pytest.mark.parametrize(("crouch", "top"), [(False, 1.75), (True, 1)])
@pytest.mark.parametrize(
    ("share", "part", "damage"),
    [(0.86, "head", 4), (0.84, "torso", 1), (0.46, "torso", 1), (0.44, "legs", 0.5)],
)
def test_the_height_of_a_hit_picks_its_zone(share, part, damage, crouch, top, weapon):
    events = shoot_at(share * top, crouch, weapon, hit_box=[0.6, 0.6, 1.75])
    for kind in ("hit", "damage"):
        assert [(e.part, e.amount, e.weapon) for e in of_kind(events, kind)] == [
            (part, damage, "pistol")
        ]


def test_splash_has_no_zone():
    blast = {"base": "rocket_launcher", "damage": 3, "splash_radius": 3}
    world = stage(hero(weapon=blast), dummy((8, 1.3, 0), body={"hit_zones": [9, 9, 9]}))
    events = world.step(aim_at(world, (8, 0, 0), fire=True)) + play(world, 1)
    [damage] = of_kind(events, "damage")
    assert damage.part is None
    assert damage.amount == approx(3 - (math.hypot(1.3, 0.3) - 0.3), abs=0.01)


def test_armor_takes_its_share_for_as_long_as_it_lasts():
    health = {"max": 10, "armor": 2, "armor_absorption": 0.75}
    world = stage(hero(weapon={"damage": 2}), dummy((5, 0, 0), health=health))
    losses = [(e.amount, e.armor) for _ in range(3) for e in of_kind(click(world), "damage")]
    assert losses == [(0.5, 1.5), (1.5, 0.5), (2, 0)]
    assert (world.actor("dummy").health, world.actor("dummy").armor) == (6, 0)


def test_a_hit_that_armor_takes_whole_is_reported():
    world = stage(hero(), dummy((5, 0, 0), health={"armor": 3, "armor_absorption": 1}))
    assert [(e.amount, e.armor) for e in of_kind(click(world), "damage")] == [(0, 1)]


@pytest.mark.parametrize(
    ("health", "most"), [({}, 5), ({"max_armor": 7}, 7), ({"max_armor": 0}, 0)]
)
def test_pickups_fill_armor_to_its_limit(health, most):
    plates = [{"kind": "armor", "amount": 3, "position": [0, 0, 0]}] * 4
    world = stage(hero(health=health), pickups=plates)
    taken = of_kind(world.step(), "pickup")
    assert len(taken) == math.ceil(most / 3)
    assert world.hud("hero").armor == world.hud("hero").max_armor == most
    assert world.evaluate("actor('hero').armor") == most


def test_armor_can_be_set_and_starts_again_with_a_life():
    world = stage(hero(health={"respawn_delay": 0.1}))
    world.set("hero", "health.armor", 4)
    assert world.actor("hero").armor == 4
    world.set("hero", "health.max_armor", 3)
    assert world.actor("hero").armor == 3
    world.damage("hero", 100)
    assert world.actor("hero").armor == 0
    play(world, 0.2)
    assert world.actor("hero").armor == 3


@pytest.mark.parametrize("rate", RATES)
def test_health_comes_back_after_a_time_unhurt(rate):
    world = stage(hero(health={"regeneration": 2, "regeneration_delay": 1}), tick_rate=rate)
    world.damage("hero", 3)
    play(world, 0.9)
    world.damage("hero", 1)
    play(world, 1)
    assert world.actor("hero").health == 1
    play(world, 1)
    assert world.actor("hero").health == approx(3, abs=1e-3)
    play(world, 2)
    assert world.actor("hero").health == 5


def test_regeneration_saves_nobody_at_zero():
    world = stage(hero(health={"regeneration": 1000}))
    world.damage("hero", 5)
    assert len(of_kind(world.step(), "death")) == 1


def test_what_is_above_the_maximum_decays_to_it():
    health = {"overheal": 3, "decay": 0.5, "armor": 6}
    pickups = [
        {"kind": "health", "overheal": more, "position": [0, 0, 0]} for more in (False, True)
    ]
    world = stage(hero(health=health), pickups=pickups)
    assert [(e.other, e.amount) for e in of_kind(world.step(), "pickup")] == [("pickup.1", 3)]
    world.heal("hero", 1)
    world.set("hero", "movement.walk_speed", 1)
    play(world, 1)
    assert (world.actor("hero").health, world.actor("hero").armor) == approx((7.5, 5.5), abs=0.01)
    play(world, 6)
    assert (world.actor("hero").health, world.actor("hero").armor) == (5, 5)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(("height", "most"), [(1, None), (4, None), (9, None), (9, 2)])
def test_a_fall_costs_by_its_speed_and_armor_is_no_help(height, most, rate):
    health = {"max": 20, "armor": 9, "safe_fall_speed": 6, "fall_damage": 1.5}
    world = stage(hero((0, 0, height), health=health | {"max_fall_damage": most}), tick_rate=rate)
    until(world, lambda: world.actor("hero").grounded, 3)
    play(world, 0.2)
    expected = min(1.5 * max(math.sqrt(2 * 9.8 * 1.5 * height) - 6, 0), most or math.inf)
    assert 20 - world.actor("hero").health == approx(expected, abs=0.02)
    assert world.actor("hero").armor == 9


def test_an_unknown_zone_is_named():
    with pytest.raises(fpssim.ScenarioError, match=r"hit_zones.*heed.*head"):
        stage(hero(body={"hit_zones": {"heed": 2}}))
