"""Pickups with an effect, and what the dead leave behind."""

import pytest
from pytest import approx

import fpssim
from fpssim import Input
from rules.stage import TOUGH, click, dummy, hero, play, stage
from support import of_kind

HERE = {"position": [0, 0, 0]}
DOUBLE = {"effect": {"weapon.damage": {"times": 2}}, "duration": 1, **HERE}


def damage(world):
    return sum(e.amount for e in of_kind(click(world), "damage"))


def range_with(*pickups, **keys):
    world = stage(hero(**keys), dummy((5, 0, 0), health=TOUGH), pickups=list(pickups))
    world.step()
    return world


def test_an_effect_lasts_for_its_duration():
    world = range_with(DOUBLE | {"name": "rage"}, weapon={"trigger": "hold"})
    [power_up] = world.power_ups
    assert (power_up.actor, power_up.pickup, power_up.time_left) == ("hero", "rage", 1)
    assert world.objects["rage"].pickup_kind == "power_up"
    amounts = [e.amount for e in of_kind(play(world, 1.5, Input(fire=True)), "damage")]
    assert amounts == [2] * 60 + [1] * 30
    assert world.power_ups == []


def test_the_same_effect_adds_time_and_another_multiplies():
    triple = {"effect": "quake_quad_damage", "duration": 0.5, **HERE}
    world = range_with(DOUBLE, DOUBLE, triple)
    assert [(p.effect, p.time_left) for p in world.power_ups] == [
        (None, 2),
        ("quake_quad_damage", 0.5),
    ]
    assert world.hud("hero").power_up_time == 2
    assert damage(world) == 6
    play(world, 1.5)
    assert damage(world) == 2


def test_it_lies_on_top_of_what_is_set_and_leaves_that():
    effect = {"movement.walk_speed": {"times": 2}, "health.max": 8}
    world = range_with({"effect": effect, "duration": 2, **HERE})
    world.set("hero", "movement.walk_speed", 1.5)
    for speed, health in ((3, 8), (1.5, 5)):
        play(world, 1.5, Input(right=1))
        assert (-world.actor("hero").velocity[1], world.actor("hero").health) == approx(
            (speed, health)
        )


@pytest.mark.parametrize("dies", [True, False])
def test_it_ends_with_a_life(dies):
    world = range_with(DOUBLE, health={"respawn_delay": 0.05})
    if dies:
        world.damage("hero", 5)
    else:
        world.respawn("hero")
    play(world, 0.1)
    assert (world.power_ups, damage(world)) == ([], 1)


def test_snapshots_replays_and_batches_carry_it(tmp_path):
    world = range_with(DOUBLE)
    copy = fpssim.World(world.scenario)
    copy.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    assert copy.hash() == world.hash()
    batch = fpssim.Batch(world.scenario, 2, threads=1)
    batch.restore(world.snapshot(), mask=[True, False])
    inputs = batch.make_inputs()
    inputs["fire"] = True
    batch.step(inputs)
    assert batch.actors["health"][:, 1].tolist() == [998, 999]
    copy.record(tmp_path / "game.fpsr")
    assert damage(copy) == 2
    play(copy, 2)
    copy.stop_recording()
    assert fpssim.Replay.load(tmp_path / "game.fpsr").verify().ok


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"effect": {"weapon.damag": 2}}, r"pickups\[0\].effect.*weapon.damage"),
        ({"effect": {"body.radius": 2}}, "an effect cannot change this"),
        ({"effect": {"weapon.damage": {"plus": 2}}}, "plus.*times"),
        ({"effect": "quake_quad"}, "quake_quad_damage"),
        ({"effect": {}}, "at least one parameter"),
        ({"kind": "power_up"}, "effect"),
        ({"duration": 3}, 'needs an "effect"'),
    ],
)
def test_mistakes_are_named(keys, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        range_with(HERE | keys)


PLATE = {
    "name": "plate",
    "kind": "armor",
    "amount": 2,
    "respawn_delay": 1,
    "enabled": False,
    **HERE,
}


def lying(world):
    return [(p.name.partition("#")[0], *p.position.round(2)) for p in world.pickups]


def test_the_dead_leave_pickups_and_their_weapon_on_the_floor():
    victim = dummy((5, 0, 3), weapon="shotgun", health={"drops": ["plate", "weapon"]})
    world = stage(hero(), victim, pickups=[PLATE])
    assert lying(world) == []
    world.damage("dummy", 5)
    world.step()
    assert lying(world) == [("plate", 5, 0, 0), ("shotgun", 5, 0, 0)]
    world.teleport("hero", (5, 0, 0))
    play(world, 3, Input(weapon_slot=2))
    assert (world.actor("hero").armor, world.actor("hero").weapon) == (2, "shotgun")
    assert lying(world) == []


def test_a_weapon_that_was_picked_up_is_dropped_unless_it_is_empty():
    for shots, left in ((0, [("rifle", 0, 0, 0)]), (1, [])):
        rifle = {"weapon": {"base": "rifle", "ammo": 1}, **HERE}
        world = range_with(rifle, health={"drops": "weapon"})
        world.step(Input(weapon_slot=2, fire=bool(shots)))
        world.damage("hero", 5)
        world.step()
        assert lying(world) == left


@pytest.mark.parametrize(("own", "expected"), [("pistol", 3), ("rocket_launcher", 10)])
def test_a_dropped_weapon_keeps_its_rounds(own, expected):
    victim = dummy((5, 0, 0), weapon="rocket_launcher", health={"drops": "weapon"})
    world = stage(hero(weapons=[own]), victim)
    world.set("dummy", "weapon.ammo", 3)
    world.damage("dummy", 5)
    world.teleport("hero", (5, 2, 0), yaw=90)
    for _ in range(3):
        world.step(Input(fire=True))
        world.step(ticks=70)
    world.teleport("hero", (5, 0, 0))
    play(world, 0.1, Input(weapon_slot=2))
    assert (world.actor("hero").weapon, world.hud("hero").ammo) == ("rocket_launcher", expected)


def test_the_oldest_drop_makes_room_and_all_go_in_time():
    victim = dummy((0, 5, 0), health={"drops": "plate", "respawn_delay": 0.1})
    world = stage(hero(), victim, pickups=[PLATE], rules={"drop_lifetime": 5})
    for x in range(10):
        world.teleport("dummy", (x, 5, 0))
        world.damage("dummy", 5)
        play(world, 0.2)
    assert sorted(lying(world)) == [("plate", x, 5, 0) for x in range(2, 10)]
    copy = fpssim.World(world.scenario.replace({"rules.gravity": 9}))
    copy.restore(world.snapshot())
    for each in (world, copy):
        play(each, 5)
        assert lying(each) == []


def test_an_unknown_drop_is_named():
    with pytest.raises(fpssim.ScenarioError, match=r'health.drops.*"plat".*"plate"'):
        stage(hero(health={"drops": ["plat"]}), pickups=[PLATE])
