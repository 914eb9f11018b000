"""Falloff, piercing, recoil, bloom, switching, types of ammunition and lift."""

import math
import pickle

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input
from rules.stage import FIRE, TOUGH, click, dummy, hero, play, stage, ticks_of
from support import box, of_kind

WALL = box((10, -19, 0), (11, 19, 19))
BOLT = {"kind": "projectile", "muzzles": [[0, 0, 1.65]]}
BOXED = {"hit_box": [1, 1, 2]}
KINDS = pytest.mark.parametrize("kind", [{}, BOLT | {"speed": 7}, BOLT | {"speed": 900}])


@KINDS
@pytest.mark.parametrize(("away", "damage"), [(3, 2), (8, 1.25), (11, 0.6875), (16, 0.5)])
def test_damage_falls_evenly_from_near_to_far(away, damage, kind):
    weapon = {"damage": 2, "falloff": [4, 12, 0.25], **kind}
    world = stage(hero(weapon=weapon), dummy((away + 0.5, 0, 0), body=BOXED))
    events = click(world) + play(world, 3)
    assert [e.amount for e in of_kind(events, "damage")] == [approx(damage, abs=1e-3)]


@KINDS
@pytest.mark.parametrize(("pierce", "struck"), [(0, "a"), (2, "abc"), (9, ["a", "b", "c", None])])
def test_a_shot_passes_through_so_many_bodies_and_no_wall(pierce, struck, kind):
    # The hit boxes of the first two overlap.
    places = {"a": 3, "b": 3.7, "c": 7, "d": 12}
    row = [dummy((x, 0, 0), name, body=BOXED) for name, x in places.items()]
    world = stage(hero(weapon={"pierce": pierce, **kind}), *row, boxes=[WALL])
    events = click(world) + play(world, 3)
    assert [e.other for e in of_kind(events, "hit")] == list(struck)


def test_recoil_kicks_the_view_after_each_shot():
    weapon = {"trigger": "hold", "interval": 0.1, "recoil": 2, "side_recoil": 1}
    world = stage(hero(weapon=weapon))
    aims = np.array([e.normal for e in of_kind(play(world, 2, FIRE), "shot")])
    assert np.degrees(np.arcsin(aims[:, 2])) == approx(2 * np.arange(20), abs=1e-3)
    kicks = np.diff(np.degrees(np.arctan2(aims[:, 1], aims[:, 0])))
    assert -1 <= kicks.min() < -0.3 < 0.3 < kicks.max() <= 1


BLOOMING = {"trigger": "hold", "interval": 0.1, "pellets": 100, "spread": 1, "bloom": 2}


def widest(events):
    return max(
        math.degrees(math.atan2(math.hypot(e.position[1], e.position[2] - 1.65), 10))
        for e in of_kind(events, "hit")
    )


def test_bloom_grows_with_fire_to_its_limit_and_wears_off():
    world = stage(hero(weapon=BLOOMING | {"bloom_time": 0.4, "max_bloom": 5}), boxes=[WALL])
    # Each shot adds 2 degrees, and 0.5 wears off before the next.
    for spread in (1, 2.5, 4, 5.5, 5.5, 5.5):
        assert world.hud("hero").spread == approx(spread)
        assert 0.9 * spread < widest(play(world, 0.1, FIRE)) < spread + 0.01
    play(world, 0.9)
    assert world.hud("hero").spread == 1


def test_bloom_grows_with_speed():
    world = stage(hero(weapon=BLOOMING, movement={"walk_speed": 3}))
    play(world, 1, Input(forward=1))
    assert world.hud("hero").spread == approx(1 + 2 * 0.5 * 3, abs=0.01)


@pytest.mark.parametrize("trigger", ["hold", "charge"])
def test_a_switch_takes_its_time_once_the_last_shot_is_over(trigger):
    second = {"trigger": trigger, "interval": 0.1, "switch_time": 0.5}
    world = stage(hero(weapons=[{"interval": 1}, second]), tick_rate=10)
    events = world.step(FIRE) + play(world, 1.5, Input(fire=True, weapon_slot=2))
    assert ticks_of(events, "shot") == [1, 16]


def test_switching_to_and_fro_does_not_add_up():
    world = stage(hero(weapons=[{"trigger": "hold", "switch_time": 0.5}] * 2), tick_rate=10)
    for slot in (2, 1) * 10:
        world.step(Input(weapon_slot=slot))
    assert ticks_of(play(world, 0.5, FIRE), "shot") == [25]


def rounds(world, slot):
    world.step(Input(weapon_slot=slot))
    return world.actor("hero").ammo


def test_weapons_of_one_type_share_their_rounds():
    weapons = [
        {"ammo_type": "9mm", "ammo": 3, "damage": 2},
        {"ammo_type": "9mm", "ammo": 5, "magazine": 5},
        {"ammo_type": "slugs", "ammo": 4},
    ]
    world = stage(hero(weapons=weapons))
    click(world), click(world)
    assert [rounds(world, slot) for slot in (1, 3, 2)] == [3, 4, 3]
    assert world.hud("hero").magazine == 3
    assert sum(len(of_kind(click(world), "shot")) for _ in range(5)) == 3
    assert rounds(world, 1) == 0


def test_rounds_of_a_type_wait_for_their_weapon():
    launcher = {"ammo_type": "rockets", "ammo": 2, "max_ammo": 9}
    pickups = [
        {"ammo_type": "rockets", "amount": 4, "position": [0, 0, 0]},
        {"weapon": launcher, "position": [5, 0, 0]},
        {"weapon": launcher, "position": [10, 0, 0]},
        {"ammo_type": "rockets", "amount": 4, "position": [15, 0, 0]},
    ]
    world = stage(hero(weapon={"ammo": 7}), pickups=pickups)
    click(world)
    assert rounds(world, 1) == 6
    for x, expected in ((5, 6), (10, 8), (15, 9)):
        world.teleport("hero", (x, 0, 0))
        world.step()
        assert rounds(world, 2) == expected


@pytest.mark.parametrize("lift", [0, 0.5, 1])
def test_lift_gives_knockback_its_upward_part(lift):
    stand = box((3, -1, 0), (5, 1, 3))
    target = dummy((4, 0, 3), health=TOUGH, body={"hit_box": [1, 1, 9]})
    world = stage(hero(weapon={"knockback": 5, "lift": lift}), target, boxes=[stand])
    world.step(Input(aim=(0, 45), fire=True))
    way = np.array([4, 0, 3 * lift])
    assert world.actor("dummy").velocity == approx(5 * way / np.linalg.norm(way), abs=1e-3)


def test_hosts_are_told_what_everything_is(tmp_path):
    weapons = [{"base": "rocket_launcher", "name": "Bazooka", "pellets": 2}, "rifle"]
    world = stage(hero(weapons=weapons), dummy((0, 5, 0)), boxes=[WALL])
    world.record(tmp_path / "game.fpsr")
    [shot] = of_kind(world.step(FIRE), "shot")
    told = [world.actor("hero"), world.hud("hero"), shot, *world.projectiles]
    assert [each.weapon for each in pickle.loads(pickle.dumps(told))] == ["Bazooka"] * 5
    assert [each.id for each in world.projectiles] == [shot.projectile, 2] == [1, 2]
    assert [e.projectile for e in of_kind(play(world, 1), "hit")] == [1, 2]
    world.step(Input(weapon_slot=2, fire=True))
    assert [(a.archetype, a.weapon) for a in world.actors] == [("player", "rifle"), ("robot", None)]
    world.stop_recording()
    events = fpssim.Replay.load(tmp_path / "game.fpsr").events
    assert [e.weapon for e in of_kind(events, "shot")] == ["Bazooka", "rifle"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"weapon": {"falloff": [9, 3, 1]}}, "falloff.*near must not be beyond far"),
        ({"ammo_type": "rokets"}, r'pickups\[0\].ammo_type.*"rokets".*"rockets"'),
        ({"ammo_type": "rockets", "kind": "health"}, 'needs the kind "ammo"'),
    ],
)
def test_mistakes_are_named(keys, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        stage(hero(), pickups=[{"position": [0, 0, 0], **keys}])
