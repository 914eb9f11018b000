"""Triggers, ammunition, spread, splash, and what a hit does."""

import math

import numpy as np
import pytest
from pytest import approx

from fpssim import Input
from rules.stage import FIRE, IDLE, RATES, TOUGH, click, dummy, heading, hero, play, stage, ticks_of
from support import box, of_kind

WALL = box((10, -9, 0), (11, 9, 9))
# Bursts on WALL at the height of a body's middle.
ROCKET = {"base": "rocket_launcher", "damage": 4, "splash_radius": 3, "muzzles": [[0, 0, 1]]}


def shot_ticks(weapon, pattern):
    world = stage(hero(weapon=weapon), tick_rate=10)
    return [t for held in pattern for t in ticks_of(world.step(Input(fire=held == "#")), "shot")]


@pytest.mark.parametrize(
    ("trigger", "interval", "pattern", "expected"),
    [
        ("press", 0, "###.#.#", [1, 5, 7]),
        ("press", 0.3, "#.#.#.....#", [1, 5, 11]),
        ("hold", 0.3, "#######.#.#", [1, 4, 7, 11]),
        ("hold", 0, "###", [1, 2, 3]),
        ("charge", 0.3, "##....#####", [7, 10]),
    ],
)
def test_triggers(trigger, interval, pattern, expected):
    assert shot_ticks({"trigger": trigger, "interval": interval}, pattern) == expected


def test_an_empty_magazine_reloads_until_the_ammo_is_gone():
    weapon = {"trigger": "hold", "interval": 0.1, "magazine": 2, "ammo": 5, "reload_time": 0.5}
    assert shot_ticks(weapon, "#" * 30) == [1, 2, 7, 8, 13]


@pytest.mark.parametrize("rate", RATES)
def test_the_rifle_fires_ten_a_second_until_its_magazine_is_empty(rate):
    world = stage(hero(weapon="rifle"), tick_rate=rate)
    assert ticks_of(play(world, 4, FIRE), "shot") == [1 + n * rate // 10 for n in range(30)]
    assert world.actor("hero").reloading
    play(world, 0.5)
    assert (world.hud("hero").magazine, world.hud("hero").ammo) == (30, 90)


def test_reloading_early_holds_fire_and_wastes_nothing():
    world = stage(hero(weapon="rifle"))
    click(world)
    world.step(Input(reload=True))
    assert play(world, 1.4, FIRE) == []
    play(world, 0.2, IDLE)
    assert (world.hud("hero").magazine, world.hud("hero").ammo) == (30, 119)


def test_each_weapon_keeps_its_own_ammo():
    world = stage(hero(weapons=["pistol", "rifle", "shotgun"]))
    held = []
    for slot in (2, 0, 3, 7, 1, 2):
        world.step(Input(weapon_slot=slot, fire=True))
        play(world, 1, IDLE)
        held.append((world.actor("hero").weapon_slot, world.actor("hero").ammo))
    assert held == [(2, 119), (2, 118), (3, 23), (3, 22), (1, None), (2, 117)]


def test_each_pellet_of_a_shotgun_is_an_attack():
    world = stage(hero(weapon="shotgun", pitch=-20), dummy((1.5, 0, 0), health=TOUGH))
    events = click(world)
    assert [len(of_kind(events, kind)) for kind in ("shot", "hit", "damage")] == [1, 8, 8]
    assert world.actor("dummy").health == 996


def test_spread_fills_its_cone_and_follows_the_seed():
    def strays(seed):
        world = stage(hero(weapon={"spread": 5, "pellets": 200}), boxes=[WALL], seed=seed)
        return np.array([hit.position[1:] - (0, 1.65) for hit in of_kind(click(world), "hit")])

    angles = np.degrees(np.arctan(np.linalg.norm(strays(1), axis=1) / 10))
    assert len(angles) == 200
    assert 4.8 < angles.max() < 5.02
    assert np.median(angles) == approx(5 / math.sqrt(2), abs=0.4)
    assert np.array_equal(strays(1), strays(1))
    assert not np.array_equal(strays(1), strays(2))


def losses(*actors, boxes=(), at=0):
    shooter = hero((at, 0, 0), weapon=ROCKET, body={"eye_height": 1})
    world = stage(shooter, *actors, boxes=[WALL, *boxes])
    return [(e.actor, e.amount) for e in of_kind(click(world) + play(world, 1), "damage")]


def test_splash_fades_with_distance():
    gaps = {"near": 1, "far": 2, "safe": 3.1}
    victims = [dummy((10, 0, 0) + heading(110) * (gap + 0.3), name) for name, gap in gaps.items()]
    assert losses(*victims) == [("near", approx(8 / 3, abs=0.02)), ("far", approx(4 / 3, abs=0.02))]


def test_splash_needs_a_clear_line():
    screen = box((8, 0.6, 0), (10, 0.7, 3))
    hurt = losses(dummy((9, 1.5, 0), "screened"), dummy((9, -1.5, 0), "open"), boxes=[screen])
    assert [name for name, _ in hurt] == ["open"]


def test_a_direct_hit_excludes_its_splash():
    assert losses(dummy((8, 0, 0), health=TOUGH)) == [("dummy", 4)]


def test_splash_hurts_the_shooter():
    assert losses(at=8.2) == [("hero", approx(2, abs=0.02))]


def test_a_full_projectile_list_is_reported_and_costs_no_ammo():
    weapon = {"kind": "projectile", "trigger": "hold", "ammo": 10}
    world = stage(hero(weapon=weapon), capacity={"projectiles": 2})
    events = world.step(FIRE, ticks=3)
    assert [(e.kind, e.capacity) for e in events] == [("shot", None)] * 2 + [
        ("full", "projectiles")
    ]
    assert (len(world.projectiles), world.actor("hero").ammo) == (2, 8)


def test_a_projectile_outlives_its_shooter_and_still_scores():
    world = stage(hero(weapon={"kind": "projectile", "damage": 5}), dummy((5, 0, 0)))
    world.step(FIRE)
    world.damage("hero", 5)
    deaths = of_kind(play(world, 1), "death")
    assert [(e.actor, e.other) for e in deaths] == [("hero", None), ("dummy", "hero")]
    assert world.scores[0] == 1


@pytest.mark.parametrize("angle", [0, 70, -135])
def test_knockback_adds_the_weapons_and_the_victims(angle):
    victim = dummy(heading(angle) * 3, health={"knockback": 2})
    world = stage(hero(yaw=angle, pitch=-15, weapon={"knockback": 3}), victim)
    world.step(FIRE)
    assert world.actor("dummy").velocity == approx(heading(angle) * 5, abs=1e-3)
    play(world, 1)
    # Damping of 25 a second stops 5 m/s within 0.2 m.
    assert world.actor("dummy").position == approx(heading(angle) * 3.2, abs=0.01)


@pytest.mark.parametrize("rate", RATES)
def test_invulnerability_ignores_hits_for_its_time(rate):
    victim = dummy((5, 0, 0), health={"invulnerability": 0.5})
    world = stage(hero(weapon={"trigger": "hold", "pellets": 3}), victim, tick_rate=rate)
    assert ticks_of(play(world, 1.2, FIRE), "damage") == [1, 1 + rate // 2, 1 + rate]


@pytest.mark.parametrize(("gap", "team", "hits"), [(0.04, 1, 1), (0.06, 1, 0), (0.04, 0, 0)])
def test_claws_reach_only_an_enemy_within_range(gap, team, hits):
    world = stage(hero(weapon="claws"), dummy((0, 0.6 + gap, 0), team=team))
    assert len(of_kind(click(world), "damage")) == hits
