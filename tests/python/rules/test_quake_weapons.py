"""The built-ins of Quake III against the game's figures: 20 points are 1 health, 32 units 1 m."""

import pytest
from pytest import approx

import fpssim
from fpssim import Input
from rules.stage import FIRE, aim_at, play, stage, ticks_of, until
from support import actor, of_kind

NINE = {
    # The damage of a shot, the interval in ms, and the rounds that it comes with.
    "gauntlet": (50, 400, None),
    "machine_gun": (7, 100, 40),
    "shotgun": (110, 1000, 10),
    "grenade_launcher": (100, 800, 10),
    "rocket_launcher": (100, 800, 10),
    "lightning_gun": (8, 50, 100),
    "railgun": (100, 1500, 10),
    "plasma_gun": (20, 100, 50),
    "bfg": (100, 200, 20),
}


def player(name="hero", position=(0, 0, 0), **keys):
    return actor(name, "quake_player", position, **keys)


def target(x, **health):
    return player("target", (x, 0, 0), team=1, health={"max_knockback": 0, **health})


@pytest.mark.parametrize("name", NINE)
def test_each_weapon_has_the_game_s_damage_interval_and_rounds(name):
    damage, interval, rounds = NINE[name]
    shooter = player(weapon=f"quake_{name}", health={"max": 1000, "max_knockback": 0})
    world = stage(shooter, target(1.4, max=1000))
    assert world.actor("hero").ammo == rounds
    events = play(world, 2, aim_at(world, (1.4, 0, 1.2), fire=True))
    first, second, *_ = ticks_of(events, "shot")
    assert (second - first) / 60 == approx(interval / 1000)
    losses = [
        e.amount for e in of_kind(events, "damage") if e.actor == "target" and e.tick <= second
    ]
    assert 20 * sum(losses[: 11 if name == "shotgun" else 1]) == approx(damage)


@pytest.mark.parametrize(
    ("weapon", "hits"),
    [
        ("machine_gun", (15, 22, 29, 58)),
        ("lightning_gun", (13, 19, 25, 50)),
        ("railgun", (1, 2, 2, 4)),
    ],
)
@pytest.mark.parametrize(
    ("case", "points"), [*enumerate([(100, 0), (100, 50), (100, 100), (200, 200)])]
)
def test_hits_to_kill(weapon, hits, case, points):
    gun = {"base": f"quake_{weapon}", "ammo": 200}
    world = stage(player(weapon=gun), target(3, armor=points[1] / 20))
    world.set("target", "health", points[0] / 20)
    fire = aim_at(world, (3, 0, 1), fire=True)
    events = until(world, lambda: not world.actor("target").alive, 9, {"hero": fire})
    # The table leaves out the point that is lost each second above 100.
    assert hits[case] - (case == 3) <= len(of_kind(events, "damage")) <= hits[case]


@pytest.mark.parametrize("rate", [60, 125])
def test_a_rocket_at_the_feet_costs_50_and_lifts_156_units(rate):
    world = stage(player(weapon="quake_rocket_launcher"), tick_rate=rate)
    world.step(Input(aim=(0, -90), fire=True))
    heights = []
    for _ in range(2 * rate):
        world.step()
        heights.append(world.actor("hero").position[2])
    assert 32 * max(heights) == approx(156, rel=0.01)
    assert 20 * world.actor("hero").health == approx(50, abs=0.5)


def test_a_player_starts_with_two_weapons_and_can_carry_all_nine():
    pickups = [{"weapon": f"quake_{name}", "position": [0, 0, 0]} for name in NINE]
    world = stage(player(), pickups=pickups)
    assert (world.actor("hero").weapon, world.actor("hero").ammo) == ("quake_machine_gun", 100)
    carried = {}
    for slot in range(1, 10):
        world.step(Input(weapon_slot=slot))
        carried[world.actor("hero").weapon] = world.actor("hero").ammo
    expected = {f"quake_{name}": rounds for name, (_, _, rounds) in NINE.items()}
    assert carried == expected | {"quake_machine_gun": 140}


def test_spawning_one_needs_room_for_its_weapons():
    hero = actor("hero", "player", (5, 0, 0))
    with pytest.raises(fpssim.CapacityError, match=r"capacity\.weapons"):
        stage(hero).spawn("quake_player", position=(0, 0, 0))
    world = stage(hero, capacity={"weapons": 2})
    world.spawn("quake_player", position=(0, 0, 0))
    assert world.actors[-1].archetype == "quake_player"


def with_power_up(name, *others, **keys):
    world = stage(player(**keys), *others, pickups=[{"effect": name, "position": [0, 0, 0]}])
    world.step()
    return world


def test_quad_damage_triples_a_hit_but_knockback_has_a_limit():
    victim = player("target", (5, 0, 0), team=1, health={"max": 100})
    world = with_power_up("quake_quad_damage", victim, weapon="quake_railgun")
    assert [20 * e.amount for e in of_kind(world.step({"hero": FIRE}), "damage")] == [300]
    assert 32 * world.actor("target").velocity[0] == approx(1000)


def test_haste_quickens_feet_and_weapons():
    world = with_power_up("quake_haste", weapon="quake_railgun")
    first, second = ticks_of(play(world, 1.3, Input(forward=1, fire=True)), "shot")
    assert (second - first) / 60 == approx(1.5 / 1.3, abs=0.01)
    assert 32 * world.actor("hero").velocity[0] == approx(1.3 * 320, abs=1)


def test_regeneration_gives_15_a_second_and_5_above_100():
    world = with_power_up("quake_regeneration")
    world.set("hero", "health", 2)
    play(world, 6)
    assert 20 * world.actor("hero").health == approx(110, abs=0.3)
    play(world, 24)
    assert 20 * world.actor("hero").health == approx(200)
    play(world, 10)
    assert 20 * world.actor("hero").health == approx(190, abs=0.1)
