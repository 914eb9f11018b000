"""How the bot handles heads, recoil, grenades, armour, power-ups and falls."""

import pytest

from fpssim import Input
from rules.stage import dummy, play, stage
from support import actor, box, of_kind

STILL = {"walk_speed": 0, "run_speed": 0}
ENDLESS = {"max": 1e6}
GUN = {"trigger": "hold", "interval": 0.1}


def bot(skill=1, position=(0, 0, 0), **keys):
    return actor("bot", "bot", position, brain={"skill": skill}, **keys)


def parts_hit(skill, weapon=GUN, zones=None):
    """For each shot in five seconds at a target 15 m away, the part that it struck."""
    target = dummy((15, 0, 0), health=ENDLESS, body={"hit_zones": zones or {}})
    events = play(stage(bot(skill, weapon=weapon, movement=STILL), target), 5)
    struck = {e.tick: e.part for e in of_kind(events, "hit")}
    return [struck.get(e.tick) for e in of_kind(events, "shot")]


def test_it_aims_for_the_head_if_that_pays_and_it_has_the_skill():
    def heads(skill, zones):
        parts = parts_hit(skill, zones=zones)
        return parts.count("head") / len(parts)

    assert heads(1, {"head": 4}) > 0.9
    assert heads(1, None) == 0
    assert heads(0.3, {"head": 4}) < 0.2


def test_it_pulls_against_recoil():
    gun = GUN | {"interval": 1 / 30}
    kicked, steady = (parts_hit(1, gun | {"recoil": kick}, {"head": 4}) for kick in (3, 0))
    assert kicked.count("head") > 0.9 * steady.count("head") > 100


def test_it_fires_in_bursts_if_the_weapon_blooms():
    expert, novice = (parts_hit(skill, GUN | {"bloom": 1}) for skill in (1, 0))
    assert 10 < len(expert) < 25
    assert expert.count(None) <= 1 < novice.count(None)


@pytest.mark.parametrize("weapon", ["grenade_launcher", "quake_grenade_launcher"])
@pytest.mark.parametrize("place", [(8, 0, 0), (14, 0, 0), (9, 0, 2)])
def test_its_grenades_find_a_target(weapon, place):
    stand = box((place[0] - 0.4, -1, -0.5), (place[0] + 1, 1, place[2]))
    world = stage(
        bot(weapon=weapon, movement=STILL),
        dummy(place, health=ENDLESS | {"max_knockback": 0}),
        boxes=[stand],
    )
    events = play(world, 4)
    assert [e.other for e in of_kind(events, "hit")][:3] == ["dummy"] * 3


def test_it_throws_at_where_an_enemy_has_just_hidden():
    hurt = 0
    for seed in range(5):
        thrower = bot(weapons=["rifle", "grenade_launcher"], movement=STILL)
        target = dummy((12, 0, 0), health=ENDLESS)
        world = stage(thrower, target, boxes=[box((10, 0.7, 0), (10.5, 4, 3))], seed=seed)
        play(world, 0.2)
        world.teleport("dummy", (12, 1.7, 0))
        events = play(world, 6)
        hurt += any(e.weapon == "grenade_launcher" for e in of_kind(events, "damage"))
        assert world.actor("bot").weapon == "rifle"
    assert hurt >= 3


def test_it_throws_nothing_at_an_enemy_beside_a_friend():
    friend = dummy((12, 2, 0), "friend", team=0)
    world = stage(bot(weapon="grenade_launcher", movement=STILL), dummy((12, 0, 0)), friend)
    assert not of_kind(play(world, 3), "shot")


def test_it_runs_from_a_grenade_on_the_floor():
    weapon = {"base": "grenade_launcher", "speed": 0.1, "fuse": 1.5}
    sapper = actor("sapper", "player", (0, 1.5, 0), weapon=weapon, health=ENDLESS)
    for seed in range(4):
        world = stage(bot(health=ENDLESS, yaw=90), sapper, routes=True, seed=seed)
        world.step({"sapper": Input(fire=True)})
        assert [e.actor for e in of_kind(play(world, 2), "damage") if e.amount > 1] == ["sapper"]


@pytest.mark.parametrize("pickup", [{"kind": "armor"}, {"effect": "quake_haste"}])
def test_armor_and_power_ups_come_before_a_nearer_trinket(pickup):
    pickups = [{"kind": "item", "position": [-3, 0, 0]}, pickup | {"position": [9, 0, 0]}]
    world = stage(bot(), routes=True, pickups=pickups)
    assert [e.other for e in of_kind(play(world, 8), "pickup")] == ["pickup.1", "pickup.0"]


@pytest.mark.parametrize(
    ("damage", "stairs", "jumps"),
    [(0, True, True), (1, True, False), (1, False, True), (9, False, False)],
)
def test_it_takes_a_fall_that_hurts_only_for_want_of_a_way_round(damage, stairs, jumps):
    way_round = [{"min": [-10, -1, 0], "max": [-2, 1, 3], "direction": "+x"}] * stairs
    health = {"safe_fall_speed": 7, "fall_damage": damage}
    world = stage(
        bot(position=(0, 0, 3), health=health),
        boxes=[box((-2, -2, 0), (2, 2, 3))],
        level={"ramps": way_round},
        routes=True,
    )
    world.order("bot", "go_to", (6, 0, 0))
    events = play(world, 15)
    assert any(e.amount > 7 for e in of_kind(events, "land")) == jumps
    assert (world.actor("bot").position[2] < 1) == (damage < 9)
    assert world.actor("bot").alive
