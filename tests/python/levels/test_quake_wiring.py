"""Buttons and triggers in Quake maps, and what they fire. Lengths are in the game's units."""

import pytest

import fpssim
from levels import quake_files as q
from levels.quake_files import block, room, thing, trigger
from support import of_kind

FORWARD = fpssim.Input(forward=1)
HERE = (-32, -32, 0), (32, 32, 64)
AWAY = (-300, -32, 0), (-200, 32, 64)


def door(**keys):
    """It rises by 120 in 0.3 s, and stays for 2 s."""
    return thing("func_door", block((500, -64, 0), (516, 64, 128)), angle=-1, **keys)


def button(**keys):
    return thing("func_button", block((64, -16, 32), (80, 16, 64)), **keys)


def heights(world, *waits, platform=0):
    """That of a platform's underside, after each of these many seconds."""
    found = []
    for seconds in waits:
        assert not of_kind(world.step(ticks=round(60 * seconds)), "trigger_error")
        found.append(round(world.platforms[platform].position[2] * 32))
    return found


def visit(world, x):
    world.teleport("hero", (x / 32, 0, 0))
    world.step(ticks=2)
    world.teleport("hero", (0, 10, 0))


@pytest.mark.parametrize("others", [[], [trigger("trigger_multiple", *AWAY, target="gate")]])
def test_a_button_opens_its_door_which_shuts_again(play, others):
    world = play(door(targetname="gate"), button(target="gate"), *others)
    assert world.scenario.level.left_out == ()
    visit(world, 480)
    assert heights(world, 0.2) == [0]
    for _ in range(2):
        world.teleport("hero", (0, 0, 0))
        world.step(FORWARD, 20)
        world.teleport("hero", (0, 10, 0))
        assert heights(world, 0.5, 1.3, 1.2) == [120, 120, 0]


def test_a_door_with_a_negative_wait_stays_open(play):
    switches = [trigger("trigger_multiple", *box, target="gate") for box in (HERE, AWAY)]
    world = play(door(targetname="gate", wait=-1), *switches)
    visit(world, 0)
    assert heights(world, 1, 20) == [120, 120]


def test_a_trigger_once_fires_once(play):
    world = play(door(targetname="gate"), trigger("trigger_once", *HERE, target="gate"))
    assert heights(world, 1, 3) == [120, 0]
    visit(world, -100)
    visit(world, 0)
    assert heights(world, 1) == [0]


def test_relays_add_their_delays_and_may_form_a_loop(play):
    world = play(
        door(targetname="gate"),
        trigger("trigger_multiple", *HERE, target="a"),
        thing("target_relay", targetname="a", target="b"),
        thing("target_relay", targetname="b", target="a"),
        thing("target_delay", targetname="b", target="gate", wait=3),
    )
    assert heights(world, 2.9, 0.6) == [0, 120]
    assert world.scenario.level.left_out == ()


@pytest.mark.parametrize("lip", [4, 16])
def test_a_shot_works_a_button_that_has_health(play, lip):
    world = play(door(targetname="gate"), button(target="gate", health=1, lip=lip))
    world.step(FORWARD, 30)
    assert heights(world, 0.5) == [0]
    world.step(fpssim.Input(fire=True))
    assert heights(world, 0.5, 3) == [120, 0]


def test_a_door_that_has_health_opens_only_when_shot(play):
    world = play(door(health=1))
    world.step(FORWARD, 120)
    assert heights(world, 0.5) == [0]
    world.step(fpssim.Input(fire=True))
    assert heights(world, 0.5) == [120]


@pytest.mark.parametrize("team", [0, 1])
@pytest.mark.parametrize("flags", [1, 2])
def test_a_trigger_for_one_team_notices_only_that(play, team, flags):
    def fire(target):
        switch = trigger("trigger_multiple", *HERE, target="it", spawnflags=flags)
        return play(switch, target, hero={"team": team})

    is_noticed = flags == 1 + team
    assert heights(fire(door(targetname="it")), 1) == [120 * is_noticed]
    world = fire(thing("target_kill", targetname="it"))
    world.step(ticks=5)
    assert world.actor("hero").alive != is_noticed


def test_a_button_fires_all_of_its_targets(play):
    world = play(
        door(targetname="all"),
        button(target="all"),
        thing("target_teleporter", targetname="all", target="out"),
        thing("target_position", targetname="out", origin="0 800 24"),
        thing("item_health", targetname="all", origin="-500 0 16"),
        trigger("trigger_hurt", *AWAY, targetname="all", spawnflags=1, dmg=1000),
        thing("target_speaker", targetname="all"),
    )
    visit(world, -250)
    assert world.actor("hero").alive
    assert not world.pickups
    world.teleport("hero", (0, 0, 0))
    world.step(FORWARD, 20)
    assert world.actor("hero").position[1] == pytest.approx(25)
    assert heights(world, 0.5) == [120]
    assert len(world.pickups) == 1
    world.teleport("hero", (-8, 0, 0))
    assert of_kind(world.step(ticks=2), "death")
    assert world.scenario.level.left_out == ("the firing of target_speaker: 1",)


def test_a_named_teleporter_of_quake_1_works_for_a_moment_when_fired(play_quake1):
    world = play_quake1(
        trigger("trigger_teleport", *HERE, targetname="go", target="out"),
        trigger("trigger_multiple", (20, -32, 0), (99, 32, 64), target="go"),
        thing("info_teleport_destination", targetname="out", origin="0 800 0"),
    )
    world.step(ticks=30)
    assert world.actor("hero").position[1] == 0
    world.teleport("hero", (0.5, 0, 0))
    world.step(ticks=30)
    assert world.actor("hero").position[1] == pytest.approx(25)
    world.teleport("hero", (0, 0, 0))
    world.step(ticks=30)
    assert world.actor("hero").position[1] == 0


@pytest.mark.parametrize(
    ("flags", "shut", "opened"),
    [(0, (1, 0), (0, 1)), (2, (1, 0), (0, -1)), (1, (0, 1), (1, 0))],
)
def test_a_rotating_door_swings_about_its_origin(tmp_path, flags, shut, opened):
    leaf = block((320, -4, 0), (448, 4, 128))
    swinging = thing("func_door_rotating", leaf, origin="320 0 0", spawnflags=flags, targetname="d")
    entities = room(swinging, trigger("trigger_multiple", *HERE, target="d"))
    world = fpssim.World(q.load(q.write(tmp_path / "a.map", q.map_text(entities))))

    def stands_toward(x, y):
        return world.raycast((10 + 3 * x, 3 * y, 9), (0, 0, -1)).distance == pytest.approx(5)

    assert (stands_toward(*shut), stands_toward(*opened)) == (True, False)
    # 90 degrees, at 100 a second.
    world.step(ticks=48)
    assert not stands_toward(*opened)
    world.step(ticks=9)
    assert (stands_toward(*shut), stands_toward(*opened)) == (False, True)


def test_a_maps_triggers_run_on_that_map_alone_and_are_stored_with_it(tmp_path):
    def level(name, target):
        switch = trigger("trigger_once", *HERE, target=target)
        entities = room(door(targetname="a"), door(targetname="b"), switch)
        entities.append(trigger("trigger_once", *AWAY, target="b" if target == "a" else "a"))
        return {"file": str(q.write(tmp_path / name, q.bsp_bytes(entities))), "navmesh": False}

    actors = [{"archetype": "quake_player", "position": "spawn"}]
    levels = [level("a.bsp", "a"), level("b.bsp", "b")]
    scenario = fpssim.Scenario({"level": levels, "actors": actors, "rules": {"mode": "sandbox"}})
    stored = fpssim.Scenario.from_bytes(scenario.to_bytes())
    seen = set()
    for seed in range(8):
        world = fpssim.World(stored, seed)
        seen.add((*heights(world, 1), *heights(world, 0.1, platform=1)))
    assert seen == {(120, 0), (0, 120)}
