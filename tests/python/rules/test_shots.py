"""What shots hit, and what they leave behind."""

import numpy as np
import pytest
from pytest import approx

from fpssim import Input
from rules.stage import FIRE, RATES, TOUGH, aim_at, click, dummy, heading, hero, play, stage
from support import actor, box, of_kind

WALL = box((10, -5, 0), (11, 5, 4))
BULLET = {"kind": "projectile", "speed": 10, "lifetime": 5}


def test_the_pistol_kills_in_five_presses():
    world = stage(hero(), dummy((5, 0, 0)))
    for health in (4, 3, 2, 1):
        click(world)
        assert world.actor("dummy").health == health
    events = click(world)
    assert [(e.kind, e.actor, e.other) for e in events] == [
        ("shot", "hero", None),
        ("hit", "hero", "dummy"),
        ("damage", "dummy", "hero"),
        ("death", "dummy", "hero"),
    ]
    assert not world.actor("dummy").alive
    assert [each.name for each in world.actors] == ["hero"]


def test_damage_stops_at_zero():
    world = stage(hero(weapon={"damage": 8}), dummy((5, 0, 0)))
    assert [event.amount for event in of_kind(click(world), "damage")] == [5]
    assert world.actor("dummy").health == 0


def test_a_shot_starts_at_the_eye_and_is_reported_at_the_muzzle():
    shot, hit = click(stage(hero(), boxes=[WALL]))
    assert shot.position == approx((0.4, -0.15, 1.5), abs=2e-3)
    assert hit.position == approx((10, 0, 1.65), abs=2e-3)
    assert hit.normal == approx((-1, 0, 0))
    assert hit.other is None


@pytest.mark.parametrize(("reach", "hits"), [(9.99, 0), (10.01, 1)])
def test_a_ray_ends_at_its_range(reach, hits):
    assert len(of_kind(click(stage(hero(weapon={"range": reach}), boxes=[WALL])), "hit")) == hits


def test_a_shot_passes_layers_outside_its_mask():
    world = stage(hero(weapon={"mask": 1}), dummy((15, 0, 0)), boxes=[{**WALL, "layers": 2}])
    assert [hit.other for hit in of_kind(click(world), "hit")] == ["dummy"]


@pytest.mark.parametrize(
    ("hit_box", "yaw", "half_width", "top"),
    [
        (None, 0, 0.3, 1.75),
        ([1, 1, 2], 0, 0.5, 2),
        ([1, 1, 2], 45, 0.707, 2),
        ([2, 1, 1], 90, 1, 1),
    ],
)
def test_a_hit_box_turns_with_the_yaw_and_replaces_the_capsule(hit_box, yaw, half_width, top):
    world = stage(hero(), dummy((5, 0, 0), yaw=yaw, body={"hit_box": hit_box}))

    def is_hit(y, z):
        return world.raycast((2, y, z), (1, 0, 0)) is not None

    assert is_hit(half_width - 0.01, 0.8)
    assert not is_hit(half_width + 0.01, 0.8)
    assert is_hit(0, top - 0.01)
    assert not is_hit(0, top + 0.01)


def test_crouching_shrinks_the_hit_box_and_lowers_the_eye():
    world = stage(hero())
    world.step(Input(crouch=True))
    assert world.actor("hero").eye[2] == approx(1.65 / 1.75, abs=2e-3)
    assert world.raycast((0, 0, 5), (0, 0, -1)).point[2] == approx(2 / 1.75, abs=2e-3)


def test_a_ray_from_inside_an_actor_or_on_a_surface_hits_at_once():
    world = stage(hero(), boxes=[WALL])
    for angle in range(0, 360, 30):
        inside = world.raycast((0.1, 0, 1), heading(angle))
        assert (inside.actor, inside.distance) == ("hero", 0)
        assert world.raycast((10, 1, 1), heading(angle + 15)).distance == 0


@pytest.mark.parametrize("weapon", [{}, BULLET])
def test_a_shot_that_starts_inside_another_hits_it(weapon):
    world = stage(hero(weapon=weapon), dummy((0, 0, 0), body={"solid": False, "hit_box": [3] * 3}))
    assert [event.actor for event in of_kind(click(world), "damage")] == ["dummy"]


@pytest.mark.parametrize("rate", RATES)
def test_a_projectile_flies_from_the_muzzle_to_the_point_under_the_crosshair(rate):
    world = stage(hero(weapon=BULLET), boxes=[WALL], tick_rate=rate)
    world.step(FIRE)
    assert world.projectiles[0].position == approx((0.4, -0.15, 1.5), abs=2e-3)
    (hit,) = of_kind(play(world, 2), "hit")
    assert hit.position == approx((10, 0, 1.65), abs=0.01)
    assert (hit.tick - 1) / rate == approx(0.96, abs=1 / rate)
    assert world.projectiles == []


@pytest.mark.parametrize("rate", RATES)
def test_a_projectile_falls_and_ends_with_its_lifetime(rate):
    world = stage(hero(weapon={**BULLET, "gravity": 2, "lifetime": 1}), tick_rate=rate)
    world.step(FIRE)
    play(world, 0.5)
    assert world.projectiles[0].position == approx((5.4, -0.15, 1.25), abs=0.01)
    world.step(ticks=rate // 2 - 1)
    assert len(world.projectiles) == 1
    assert world.step() == world.projectiles == []


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("speed", [100, 500, 2000])
@pytest.mark.parametrize("run", [8, 30])
def test_a_fast_projectile_hits_a_runner_only_if_their_paths_meet(rate, speed, run):
    gun = {**BULLET, "speed": speed, "muzzles": [[0, 0, 1]]}
    thin = {"radius": 0.1}
    fast = {"run_speed": run, "acceleration": 10_000}
    runner = dummy((12, 0, 0), body=thin, movement=fast, health=TOUGH)
    world = stage(hero(weapon=gun, body={"eye_height": 1}), runner, tick_rate=rate)
    running = {"dummy": Input(forward=1, run=True)}
    for angle in range(0, 360, 40):
        for crossing in (50, 90, 130):
            for late, hits in ((0, 1), (0.2, 0), (-0.2, 0)):
                world.reset(0)
                way = heading(angle + crossing)
                # The shot leaves at the end of the first tick.
                lead = run * (1 / rate + 12 / speed) + late
                start = heading(angle) * 12 - way * lead
                world.teleport("dummy", start, yaw=angle + crossing, velocity=way * run)
                world.step({"hero": Input(aim=(angle, 0), fire=True), **running})
                events = play(world, 0.2, running)
                assert len(of_kind(events, "damage")) == hits, (angle, crossing, late)


@pytest.mark.parametrize("angle", [-50, 0, 30])
@pytest.mark.parametrize("weapon", [{}, BULLET])
def test_a_muzzle_through_a_wall_does_not_shoot_from_behind_it(angle, weapon):
    gun = {**weapon, "muzzles": [[1.2, 0, 1.5]]}
    victim = dummy(heading(angle) * 3, body={"hit_box": [2, 2, 3]})
    world = stage(hero(weapon=gun, yaw=angle), victim, boxes=[box((0.31, -5, 0), (0.33, 5, 4))])
    events = click(world) + play(world, 1)
    assert [hit.other for hit in of_kind(events, "hit")] == [None]


def test_a_flash_lives_five_seconds_and_a_mark_one():
    world = stage(hero(), boxes=[WALL])
    world.step(FIRE)
    flash, mark = world.effects
    assert (flash.kind, flash.time_left, mark.kind) == ("muzzle_flash", 5, "mark")
    assert mark.position == approx((10, 0, 1.65), abs=2e-3)
    assert mark.normal == approx((-1, 0, 0))
    counts = []
    for ticks in (59, 1, 239, 1):
        world.step(ticks=ticks)
        counts.append(len(world.effects))
    assert counts == [2, 1, 1, 0]


def test_the_oldest_effect_makes_room_and_none_changes_the_game():
    worlds = [stage(hero(), capacity={"effects": room}) for room in (0, 3)]
    for world in worlds:
        for _ in range(5):
            click(world)
    assert worlds[0].effects == []
    assert [e.time_left for e in worlds[1].effects] == approx(5 - np.array([5, 3, 1]) / 60)
    assert worlds[0].hash() == worlds[1].hash()


def test_the_hud_follows_the_game():
    friend = actor("friend", position=(0, 5, 0))
    enemies = dummy((5, 0, 0), health={"max": 1}), dummy((-5, 0, 0), "other")
    world = stage(hero(weapon={"ammo": 9}), friend, *enemies, rules={"time_limit": 10})
    world.step(aim_at(world, (5, 0, 1)))
    hud = world.hud("hero")
    assert (hud.health, hud.ammo, hud.score, hud.enemies_left) == (5, 9, 0, 2)
    assert (hud.crosshair_actor, hud.crosshair_distance) == ("dummy", approx(4.74, abs=0.01))
    world.damage("hero", 2)
    world.step(FIRE, ticks=59)
    hud = world.hud("hero")
    assert (hud.health, hud.ammo, hud.score, hud.enemies_left) == (3, 8, 1, 1)
    assert (hud.time, hud.time_left, hud.crosshair_actor) == (1, 9, None)
