"""Armour, grenades, power-ups and drops among triggers, edits, rounds and stored files."""

import random

import pytest
from pytest import approx

import fpssim
from rules.stage import TOUGH, aim_at, click, dummy, hero, play, stage
from support import ROOT, of_kind

SKIRMISH = ROOT / "tests/corpus/golden/skirmish.json"
HERE = {"position": [0, 0, 0]}


def counting(on, *conditions, **keys):
    """The keys of a scenario whose variables n0, n1... count the events that meet each."""
    return {
        "variables": {"world": {f"n{i}": 0 for i in range(len(conditions))}},
        "triggers": [
            {"on": on, "if": condition, "do": f"n{i} += 1", **keys}
            for i, condition in enumerate(conditions)
        ],
    }


def shoot(world, slot, height):
    return world.step(aim_at(world, (4.7, 0, height), fire=True, weapon_slot=slot)) + world.step()


def two_guns(health, **keys):
    guns = [{"base": "pistol"}, {"name": "Long Tom"}]
    target = dummy((5, 0, 0), health=health, body={"hit_box": [0.6, 0.6, 2]})
    return stage(hero(weapons=guns), target, **keys)


@pytest.mark.parametrize("on", ["hit", "damage"])
def test_a_trigger_knows_the_weapon_and_the_part(on):
    conditions = ("weapon == 'Long Tom'", "part == 'head'", "part in ['torso', 'legs']")
    world = two_guns(TOUGH, **counting(on, *conditions, "weapon != 'pistol' and part == 'legs'"))
    for slot, height in ((1, 1.9), (1, 1.9), (1, 0.3), (2, 1.9), (2, 0.3)):
        shoot(world, slot, height)
    assert list(world.variables.values()) == [2, 3, 2, 1]


def test_a_death_tells_of_the_fatal_hit():
    world = two_guns({"max": 2}, **counting("death", "part == 'head'", "weapon == 'pistol'"))
    [death] = of_kind(shoot(world, 1, 0.3) + shoot(world, 2, 1.9), "death")
    assert (death.weapon, death.part) == ("Long Tom", "head")
    assert list(world.variables.values()) == [1, 0]


def test_a_fall_out_of_the_level_is_no_weapon_s_kill():
    world = stage(hero(), dummy((30, 0, 0), health=TOUGH), rules={"fall_limit": 5})
    events = []
    while not of_kind(events, "death"):
        target = world.actor("dummy")
        fall = target.velocity / 60 + (0, 0, 1)
        world.teleport("hero", target.position - (3, 0, -3))
        events = world.step(aim_at(world, target.position + fall, fire=True, fresh=True))
    assert of_kind(events, "damage")
    assert [(e.actor, e.weapon, e.part) for e in of_kind(events, "death")] == [
        ("dummy", None, None)
    ]


def test_a_delayed_trigger_keeps_them_in_a_save_game():
    logic = {"on": "hit", "delay": 1, "do": "n = (weapon == 'Long Tom') + (part == 'legs')"}
    world = two_guns(TOUGH, variables={"world": {"n": 0}}, triggers=[logic])
    shoot(world, 2, 0.3)
    later = fpssim.World(world.scenario.replace({"rules.gravity": 9}))
    later.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    play(later, 1)
    assert later.variables["n"] == 2


def test_expressions_read_the_weapon_in_hand_and_power_ups():
    world = stage(hero(), dummy((5, 0, 0)), pickups=[{"effect": "quake_haste", **HERE}])
    world.step()
    play(world, 1)
    world.give("hero", "shotgun")
    assert world.evaluate("actor('hero').weapon == 'shotgun'") == 1
    assert world.evaluate("actor('hero').weapon == actor('dummy').weapon") == 0
    assert world.evaluate("actor('hero').power_up_time") == approx(29)
    assert world.evaluate("actor('dummy').power_up_time") == 0


@pytest.mark.parametrize(
    ("on", "condition", "message"),
    [
        ("hit", "weapon == 'pistel'", 'unknown weapon "pistel".*"pistol"'),
        ("hit", "part == 'heed'", 'unknown hit zone "heed".*"head"'),
        ("hit", "part == weapon", "does not work on a hit zone and a weapon's name"),
        ("shot", "part == 'head'", 'there is no "part" here'),
        ("jump", "weapon == 'pistol'", 'there is no "weapon" here'),
    ],
)
def test_mistakes_are_named(on, condition, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        stage(hero(), **counting(on, condition))


def test_a_drop_equals_its_original():
    key = {"name": "key", "kind": "item", "enabled": False, **HERE}
    guard = dummy((5, 0, 0), health={"max": 1, "drops": "key"})
    world = stage(hero(), guard, pickups=[key], **counting("pickup", "object == 'key'"))
    click(world)
    world.teleport("hero", (5, 0, 0))
    world.step()
    assert world.variables["n0"] == 1


def test_a_new_round_takes_away_power_ups_drops_and_grenades():
    thrower = hero(weapon="grenade_launcher", health={"armor": 1})
    guard = dummy((0, 9, 0), weapon="rifle", health={"drops": "weapon"})
    pickups = [
        {"name": "quad", "effect": "quake_quad_damage", "position": [3, 0, 0]},
        {"name": "vest", "kind": "armor", "position": [3, 0, 0]},
    ]
    world = stage(thrower, guard, pickups=pickups, rules={"rounds": 2})
    world.teleport("hero", (3, 0, 0))
    world.damage("dummy", 5)
    click(world)

    def contents():
        lying = [pickup.name.partition("#")[0] for pickup in world.pickups]
        return len(world.power_ups), len(world.projectiles), world.actor("hero").armor, lying

    assert contents() == (1, 1, 5, ["rifle"])
    world.end("hero")
    world.step()
    assert contents() == (0, 0, 1, ["quad", "vest"])


def edit_at_random(world, draw):
    name, other = (draw.choice(world.scenario.actor_names) for _ in range(2))
    pickup = draw.choice([each for each in world.objects.values() if each.kind == "pickup"])
    weapon = draw.choice(["quake_bfg", "quake_railgun", "grenade_launcher", "claws"])
    key, value = draw.choice(
        [
            ("health.max", draw.uniform(1, 9)),
            ("health.armor", draw.uniform(0, 9)),
            ("health.max_armor", draw.uniform(0, 9)),
            ("health.overheal", draw.uniform(0, 3)),
            ("weapon.bounce", draw.random()),
            ("weapon.fuse", draw.random()),
            ("weapon.pierce", draw.randrange(3)),
            ("weapon.ammo", draw.randrange(9)),
            ("weapon.max_ammo", draw.randrange(9)),
        ]
    )
    edit, *arguments = draw.choice(
        [
            (world.set, name, key, value),
            (world.set, other, key, value),
            (world.give, name, weapon),
            (world.damage, name, draw.uniform(0, 6), other),
            (world.heal, name, 9),
            (world.respawn, name),
            (world.teleport, name, pickup.position),
            (world.teleport, other, pickup.position),
            (world.enable, pickup.name),
            (world.disable, pickup.name),
        ]
    )
    try:
        edit(*arguments)
    except (fpssim.InputError, fpssim.CapacityError):
        return False
    return True


def check_random_edits(scenario, seed, path):
    draw = random.Random(seed)
    world, twin = fpssim.World(scenario, seed=seed), fpssim.World(scenario)
    made = 0
    with world.record(path):
        for _ in range(80):
            made += edit_at_random(world, draw)
            twin.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
            assert twin.step(ticks=7) == world.step(ticks=7)
            assert twin.hash() == world.hash()
            assert all(0 <= each.armor <= each.max_armor for each in world.all_actors)
            assert {each.actor for each in world.power_ups} <= {each.name for each in world.actors}
            ids = [each.id for each in world.projectiles]
            assert ids == sorted(set(ids))
    assert made > 30
    assert fpssim.Replay.load(path).verify().ok


@pytest.fixture(scope="module")
def skirmish():
    return fpssim.Scenario.load(SKIRMISH)


@pytest.mark.parametrize("seed", range(4))
def test_a_game_with_random_edits_goes_on_alike_from_any_snapshot(skirmish, seed, tmp_path):
    check_random_edits(skirmish, seed, tmp_path / "game.fpsr")


def test_the_golden_game_has_every_kind_of_combat(skirmish):
    events = fpssim.World(skirmish).step(ticks=1800)
    assert {e.part for e in of_kind(events, "hit")} == {None, "head", "torso", "legs"}
    assert any(e.armor > 0 for e in of_kind(events, "damage"))
    assert {"rage", "vest"} <= {e.other for e in of_kind(events, "pickup")}
    assert any("#drop" in e.other for e in of_kind(events, "pickup"))
    assert {"bounce", "round", "trigger"} <= {e.kind for e in events}
