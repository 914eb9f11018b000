"""What a Quake map's entities become. Expected values are the game's, in its units."""

import numpy as np
import pytest

import fpssim
from levels import quake_files as q
from levels.quake_files import block, thing, trigger
from support import of_kind

FORWARD = fpssim.Input(forward=1)
AHEAD = (96, -32, 0), (160, 32, 8)


def feet(world):
    return world.actor("hero").position * 32


def places(world, ticks, inputs=None):
    """The hero's feet and each platform's underside, after each tick."""
    rows = []
    for _ in range(ticks):
        world.step(inputs)
        rows.append([feet(world), *(platform.position * 32 for platform in world.platforms)])
    return np.array(rows).transpose(1, 0, 2)


def test_spawn_points_stand_on_the_floor_with_their_teams(play):
    level = play(
        thing("info_player_start", origin="64 0 16", angle=270),
        thing("team_CTF_redspawn", origin="128 0 88", gametype="ctf"),
        thing("team_CTF_blueplayer", origin="192 0 24", angles="0 45 0"),
        thing("info_player_deathmatch", origin="256 0 24", gametype="dom team"),
        entities=False,
    ).scenario.level
    assert [(list(s.position), s.yaw, s.team) for s in level.spawns] == [
        ([0, 0, 0], 0, None),
        ([2, 0, 0], -90, None),
        ([4, 0, 2], 0, 0),
        ([6, 0, 0], 45, 1),
    ]


@pytest.mark.parametrize("height", [2, 16, 200])
def test_a_jump_pad_peaks_where_the_games_would(play, height):
    pad = trigger("trigger_push", (-64, -64, 0), (64, 64, height), target="top")
    world = play(pad, thing("target_position", targetname="top", origin="100 0 400"))
    (flight,) = places(world, 120)
    # The game sets the same velocity again until the feet leave the trigger.
    time = ((400 - height / 2) / 400) ** 0.5
    peak = [100 / time * (time + height / (800 * time)), 0, height + 400 - height / 2]
    assert flight[flight[:, 2].argmax()] == pytest.approx(peak, abs=2)


@pytest.mark.parametrize("relayed", [False, True])
def test_a_teleporter_leads_to_its_destination(play, relayed):
    things = [thing("misc_teleporter_dest", targetname="Out", origin="-512 256 24", angle=90)]
    if relayed:
        things.append(thing("target_teleporter", targetname="relay", target="out"))
        things.append(trigger("trigger_multiple", *AHEAD, target="relay"))
    else:
        things.append(trigger("trigger_teleport", *AHEAD, target="out"))
    world = play(*things)
    world.teleport("hero", (4, 0, 0))
    world.step()
    assert feet(world) == pytest.approx([-512, 256, 0], abs=0.1)
    assert world.actor("hero").yaw == 90
    assert world.scenario.level.left_out == ()


@pytest.mark.parametrize(
    ("keys", "lost"), [({}, 10 * 0.25), ({"dmg": 20, "spawnflags": 16}, 1), ({"dmg": 100}, 1000)]
)
def test_a_hurt_volume_takes_its_share_of_health_in_a_second(play, keys, lost):
    volume = trigger("trigger_hurt", (-64, -64, 0), (64, 64, 8), **keys)
    world = play(volume, hero={"health": {"max": 1000}})
    world.step(ticks=60)
    assert 1000 - world.actor("hero").health == pytest.approx(lost)


@pytest.mark.parametrize(("contents", "lost"), [(q.LAVA, 3), (q.SLIME, 1), (q.WATER, 0)])
def test_liquids_hurt_and_do_not_block(play, contents, lost):
    world = play(shapes=[block(*AHEAD, contents)])
    world.step(FORWARD, 60)
    assert 5 - world.actor("hero").health == pytest.approx(lost)
    assert feet(world)[0] > 250


def leaves(**keys):
    return [
        thing("func_door", block((300, -64, 0), (316, 0, 128)), angle=270, **keys),
        thing("func_door", block((300, 0, 0), (316, 64, 128)), angle=90, **keys),
    ]


def test_a_team_of_doors_opens_for_whoever_comes_and_shuts_again(play):
    world = play(*leaves(team="gate"))
    assert np.ptp(places(world, 30)[1:], axis=1).max() == 0
    hero, left, right = places(world, 100, FORWARD)
    assert hero[-1, 0] > 450
    assert (left[:, 1].min(), right[:, 1].max()) == pytest.approx((-32 - 56, 32 + 56))
    assert places(world, 180)[1:, -1, 1] == pytest.approx([-32, 32])
    assert len(world.objects) == 3


def test_a_door_with_a_trigger_waits_for_it(play):
    switch = trigger("trigger_multiple", (-300, -32, 0), (-200, 32, 8), target="gate")
    world = play(*leaves(team="t", targetname="gate"), switch)
    assert places(world, 90, FORWARD)[0, -1, 0] == pytest.approx(300 - 15, abs=0.1)
    world.teleport("hero", (-8, 0, 0))
    assert places(world, 30)[2, -1, 1] == pytest.approx(32 + 56)


def test_a_lift_starts_at_the_bottom_and_carries_its_rider_up(play):
    world = play(thing("func_plat", block((96, -64, 192), (224, 64, 208)), height=200))
    assert world.platforms[0].position[2] * 32 == -8
    world.teleport("hero", (5, 0, 0.25))
    assert places(world, 70)[0, [29, -1], 2] == pytest.approx([108, 208], abs=4)


def test_a_bobbing_platform_swings_in_its_period(play):
    slab = block((96, -64, 192), (224, 64, 208))
    world = play(thing("func_bobbing", slab, height=100, speed=2, spawnflags=2))
    assert places(world, 120)[1, 29::30, 1] == pytest.approx([100, 0, -100, 0], abs=0.1)


@pytest.mark.parametrize("phase", [0.1, 0.25, 0.4, 0.75, 0.9, -1.5])
def test_a_bobbing_platform_lags_by_its_phase(play, phase):
    world = play(
        thing("func_bobbing", block(*AHEAD), height=100, speed=2, spawnflags=2, phase=phase)
    )
    angles = 2 * np.pi * (np.arange(1, 241) / 120 - phase)
    assert places(world, 240)[1, :, 1] == pytest.approx(
        np.arcsin(np.sin(angles)) * 200 / np.pi, abs=0.2
    )


def corners():
    path = [("a", "b", "200 0 100"), ("b", "c", "300 0 100"), ("c", "a", "300 100 100")]
    return [thing("path_corner", targetname=n, target=t, origin=o) for n, t, o in path]


def test_a_train_takes_its_origin_round_the_path(play):
    train = thing("func_train", block((-8, -8, -8), (8, 8, 8)), origin="0 0 500", target="a")
    path = places(play(train, *corners()), 120)[1, 59::60]
    assert path == pytest.approx(np.array([[300, 0, 92], [300, 100, 92]]), abs=0.1)


@pytest.mark.parametrize(
    ("keys", "gain", "delay"),
    [
        ({"classname": "item_health"}, 1.25, 35),
        ({"classname": "item_health_large", "wait": 3}, 2.5, 3),
        ({"classname": "ammo_shells"}, None, 40),
        ({"classname": "weapon_rocketlauncher"}, None, 5),
    ],
)
def test_items_drop_to_the_floor_and_come_back(play, keys, gain, delay):
    world = play(thing(**keys, origin="128 0 100"), hero={"weapon": "shotgun"})
    assert list(world.pickups[0].position) == [4, 0, 0]
    world.damage("hero", 4)
    world.step(fpssim.Input(fire=True))
    world.step(fpssim.Input(reload=True), 240)
    (taken,) = of_kind(world.step(FORWARD, 60), "pickup")
    assert gain is None or taken.amount == gain
    world.step(ticks=taken.tick + 60 * delay - 2 - world.tick)
    assert not world.pickups
    world.step(ticks=4)
    assert world.pickups


def test_quake_1_has_its_own_conventions(play_quake1):
    world = play_quake1(
        *leaves(),
        *corners(),
        thing("func_train", block((0, 0, 500), (16, 16, 516)), target="a"),
        thing("item_health", origin="-160 0 0"),
        thing("item_shells", origin="-260 0 0", spawnflags=2048),
        trigger("trigger_push", (-16, -16, 0), (16, 16, 1), angle=-1, speed=40),
    )
    assert sum(thing.kind == "zone" for thing in world.objects.values()) == 2
    assert list(world.platforms[0].position * 32) == [208, 8, 100]
    assert [list(pickup.position * 32) for pickup in world.pickups] == [[-144, 16, 0]]
    assert places(world, 50)[0, :, 2].max() == pytest.approx(400**2 / 1600, abs=0.5)


def test_without_entities_only_geometry_and_spawn_points_remain(play):
    things = *leaves(), trigger("trigger_hurt", *AHEAD), thing("item_health", origin="0 0 9")
    assert play(*things, shapes=[block(*AHEAD, q.LAVA)], entities=False).objects == {}


@pytest.mark.parametrize(
    ("entity", "line"),
    [
        (trigger("trigger_push", *AHEAD, target="x"), "trigger_push (its target is missing)"),
        (trigger("trigger_push", *AHEAD, target="low"), "trigger_push (its target is not above"),
        (trigger("trigger_hurt", *AHEAD, spawnflags=1), "trigger_hurt (it starts switched off)"),
        (thing("trigger_hurt", model="*99"), "trigger_hurt (it has no volume)"),
        (thing("func_static", model="*-1"), "func_static (it has no shape)"),
        (thing("item_health", origin="1 nan 3"), 'item_health (its "origin" is malformed)'),
        (thing("info_player_start", origin="9e5 0 0"), "info_player_start (it reaches past"),
        (thing("func_plat", block(*AHEAD)), "func_plat (it does not move)"),
        (thing("func_door", block(*AHEAD, q.WATER)), "func_door (nothing of it is solid)"),
        (thing("func_train", block(*AHEAD), target="low"), "func_train (its target is missing)"),
        (thing("item_\x1b[2J"), "item_\\"),
    ],
)
def test_a_faulty_entity_is_left_out_with_a_line(play, entity, line):
    world = play(entity, thing("info_notnull", targetname="low", origin="0 0 -50"))
    (left_out,) = world.scenario.level.left_out
    assert left_out.startswith(line)
    assert left_out.endswith(": 1")
    assert world.objects == {}
