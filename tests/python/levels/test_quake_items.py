"""The items of Quake maps. Expected values are the game's, in its units."""

from collections import Counter

import pytest

import fpssim
from levels.quake_files import block, thing
from support import of_kind


def take_all(world):
    """The hero visits each pickup in turn."""
    for pickup in world.pickups:
        world.teleport("hero", pickup.position)
        world.step()
    return world.actor("hero")


def row_of(*classes, **keys):
    return [thing(each, origin=f"{128 * (i + 1)} 0 9", **keys) for i, each in enumerate(classes)]


def draw(world, slot):
    world.step(fpssim.Input(weapon_slot=slot), 30)
    return world.actor("hero").weapon, world.actor("hero").ammo


@pytest.mark.parametrize(
    ("gun", "box", "name", "rounds"),
    [
        ("shotgun", "shells", "shotgun", 10 + 10),
        ("grenadelauncher", "grenades", "grenade_launcher", 10 + 5),
        ("rocketlauncher", "rockets", "rocket_launcher", 10 + 5),
        ("lightning", "lightning", "lightning_gun", 100 + 60),
        ("railgun", "slugs", "railgun", 10 + 10),
        ("plasmagun", "cells", "plasma_gun", 50 + 30),
        ("bfg", "bfg", "bfg", 20 + 15),
    ],
)
def test_a_box_of_rounds_is_kept_for_its_own_weapon(play, gun, box, name, rounds):
    world = play(*row_of(f"ammo_{box}", f"weapon_{gun}"))
    assert world.scenario.level.left_out == ()
    assert take_all(world).ammo == 100
    assert draw(world, 3) == (f"quake_{name}", rounds)


def test_a_weapon_that_one_has_gives_its_rounds(play):
    world = play(*row_of("weapon_machinegun", "ammo_bullets", "weapon_gauntlet"))
    assert take_all(world).ammo == 100 + 40 + 50
    assert len(world.pickups) == 1


@pytest.mark.parametrize(
    ("classes", "health", "armor"),
    [
        (["item_health", "item_health_large"], 100, 0),
        (["item_health_small", "item_armor_shard"], 105, 5),
        (["item_health_mega"] * 2 + ["item_armor_combat"], 200, 50),
        (["item_armor_body"] * 3, 100, 200),
    ],
)
def test_health_and_armour_fill_to_the_games_limits(play, classes, health, armor):
    hero = take_all(play(*row_of(*classes)))
    assert (20 * hero.health, 20 * hero.armor) == pytest.approx((health, armor), abs=0.1)


def test_a_count_overrules_the_amount(play):
    world = play(*row_of("item_health_mega", "ammo_bullets", "weapon_railgun", count=7))
    hero = take_all(world)
    assert (20 * hero.health, hero.ammo) == pytest.approx((107, 107), abs=0.1)
    assert draw(world, 3) == ("quake_railgun", 7)


@pytest.mark.parametrize(("keys", "seconds"), [({}, 30), ({"count": 4}, 4)])
def test_haste_lasts_its_time(play, keys, seconds):
    world = play(*row_of("item_haste", **keys))
    take_all(world)
    world.step(ticks=60 * (seconds - 1))
    speeds = []
    for _ in range(2):
        world.step(fpssim.Input(forward=-1), 55)
        speeds.append(-32 * world.actor("hero").velocity[0])
    assert speeds == pytest.approx([1.3 * 320, 320], abs=1)


def test_quad_damage_and_regeneration(play):
    world = play(*row_of("item_quad", "item_regen"))
    world.damage("hero", 4)
    before = take_all(world).health
    world.spawn("quake_player", (12, 0, 0), name="target", team=1)
    world.step(fpssim.Input(fire=True))
    assert 20 * (5 - world.actor("target").health) == pytest.approx(3 * 7)
    world.step(ticks=119)
    assert 20 * (world.actor("hero").health - before) == pytest.approx(2 * 15, abs=1)


def test_the_items_of_quake_1_have_their_own_sizes(play_quake1):
    world = play_quake1(
        *row_of("item_health", "item_armor2", spawnflags=2),
        thing("item_shells", origin="0 128 9", spawnflags=1),
        thing("weapon_supershotgun", origin="0 256 9"),
    )
    assert list(world.pickups[1].position) == [8, 0, 0]
    hero = take_all(world)
    assert (20 * hero.health, 20 * hero.armor) == pytest.approx((200, 150), abs=0.1)
    assert draw(world, 3) == ("quake_shotgun", 40 + 5)


def test_what_an_item_lacks_is_listed(play):
    world = play(*row_of("weapon_chaingun", "item_invis"), *row_of("item_quad", random=9))
    assert len(world.pickups) == 2
    assert world.scenario.level.left_out == (
        "item_invis: 1",
        "the random part of an item's wait: 1",
        "weapon_chaingun (it gives quake_machine_gun): 1",
    )


def test_items_of_a_team_come_one_at_a_time_and_by_lot(play):
    items = [thing("item_health", origin=f"{32 * x} 0 9", team="t", wait=0.2) for x in (4, 8, 12)]
    world = play(*items)
    places = Counter()
    for _ in range(90):
        (pickup,) = world.pickups
        places[pickup.position[0]] += 1
        world.damage("hero", 1)
        world.teleport("hero", pickup.position)
        assert of_kind(world.step(), "pickup")
        world.teleport("hero", (0, 0, 0))
        world.step(ticks=10)
        assert not world.pickups
        world.step(ticks=3)
    assert set(places) == {4, 8, 12}
    assert min(places.values()) >= 18


def test_an_item_rests_on_a_mover_and_goes_with_it(play):
    slab = thing("func_bobbing", block((96, -64, 192), (224, 64, 208)), height=100, spawnflags=2)
    world = play(thing("item_health", origin="128 0 250"), slab)
    assert world.pickups[0].position * 32 == pytest.approx([128, 0, 208])
    world.step(ticks=60)
    assert world.pickups[0].position * 32 == pytest.approx([128, 100, 208], abs=0.1)
