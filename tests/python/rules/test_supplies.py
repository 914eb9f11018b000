"""Pickups and spawners."""

import pytest
from pytest import approx

import fpssim
from fpssim import Input
from support import of_kind

from .stage import FIRE, click, dummy, hero, play, stage, ticks_of, until

TARGET = {"archetype": "robot", "brain": None, "position": [8, 0, 0]}


def pickup(position=(0, 0, 0), **keys):
    return {"name": "it", "position": position, **keys}


def enemies(world):
    return [actor for actor in world.actors if actor.team == 1]


def wipe_out(world, count=None):
    for enemy in enemies(world)[:count]:
        world.damage(enemy.id, 99, "hero")
    return world.step()


def test_health_is_taken_only_when_needed_and_comes_back_on_time():
    world = stage(hero(), pickups=[pickup(amount=2, respawn_delay=1)])
    assert world.step(ticks=10) == []
    world.damage("hero", 3)
    taken = of_kind(play(world, 3), "pickup")
    assert [(e.tick, e.actor, e.other, e.amount) for e in taken] == [
        (11, "hero", "it", 2),
        (71, "hero", "it", 1),
    ]
    assert [each.name for each in world.pickups] == ["it"]


def test_it_is_taken_within_its_radius_of_the_body():
    world = stage(hero(), pickups=[pickup((5, 0, 1), radius=0.7)], tick_rate=240)
    world.damage("hero", 1)
    until(world, lambda: not world.pickups, 2, Input(forward=1))
    assert world.actor("hero").position[0] == approx(5 - 0.7 - 0.3, abs=0.02)


@pytest.mark.parametrize(("players_only", "health"), [(True, 1), (False, 5)])
def test_enemies_take_it_only_if_allowed(players_only, health):
    world = stage(hero((9, 0, 0)), dummy((0, 0, 0)), pickups=[pickup(players_only=players_only)])
    world.damage("dummy", 4)
    world.step()
    assert world.actor("dummy").health == health


def test_ammo_refills_an_empty_weapon_up_to_its_limit():
    weapon = {"ammo": 2, "magazine": 1}
    world = stage(hero(weapon=weapon), pickups=[pickup((5, 0, 0), kind="ammo", amount=9)])
    assert len(of_kind([e for _ in range(4) for e in click(world)], "shot")) == 2
    world.teleport("hero", (5, 0, 0))
    play(world, 0.1)
    assert (world.hud("hero").ammo, world.hud("hero").magazine) == (2, 1)


def test_a_weapon_is_added_then_gives_rounds_and_is_lost_on_death():
    supply = pickup(weapon="rifle", respawn_delay=1)
    world = stage(hero(health={"respawn_delay": 0}), pickups=[supply])
    world.step()
    assert world.hud("hero").weapon_slot == 1
    world.step(Input(weapon_slot=2))
    world.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    assert len(of_kind(play(world, 0.5, FIRE), "shot")) == 5
    assert [event.amount for event in of_kind(play(world, 0.6), "pickup")] == [5]
    world.damage("hero", 5)
    world.step()
    world.step(Input(weapon_slot=2))
    assert world.hud("hero").weapon_slot == 1


def test_a_random_pickup_moves_with_the_seed():
    scenario = stage(hero(), pickups=[pickup("random")], routes=True).scenario
    places = [tuple(fpssim.World(scenario, seed).pickups[0].position) for seed in (1, 1, 2)]
    assert places[0] == places[1] != places[2]


def test_a_hurt_bot_fetches_health():
    world = stage(hero(brain="bot"), pickups=[pickup((-15, 12, 0))], routes=True)
    world.damage("hero", 3)
    until(world, lambda: world.actor("hero").health == 5, 5, every=10)


def test_waves_grow_follow_a_wipe_out_and_count_as_left():
    spawner = {"actor": TARGET, "count": 2, "growth": 1, "waves": 3, "start": 0.5, "interval": 1}
    world = stage(hero(), spawners=[spawner], rules={"mode": "eliminate"})
    assert world.hud("hero").enemies_left == 2 + 3 + 4
    assert ticks_of(play(world, 3), "spawn") == [30, 30]
    for size in (3, 4):
        wipe_out(world)
        assert (world.status, enemies(world)) == ("playing", [])
        cleared = world.tick
        assert ticks_of(play(world, 2), "spawn") == [cleared + 60] * size
    wipe_out(world)
    assert (world.status, world.scores) == ("won", {0: 9, 1: 0})


def test_a_kept_count_is_made_up_with_new_ids_until_the_total():
    spawner = {"actor": TARGET, "mode": "keep", "count": 3, "total": 12, "interval": 0}
    world = stage(hero(), spawners=[spawner])
    events = world.step()
    for _ in range(4):
        events += wipe_out(world, 2) + world.step()
        assert len(enemies(world)) == 3
    events += wipe_out(world) + play(world, 1)
    assert [event.actor for event in of_kind(events, "spawn")] == [
        f"robot#{i}" for i in range(2, 14)
    ]
    assert None not in [event.actor for event in of_kind(events, "death")]


def test_a_timer_says_when_it_has_no_room_and_then_catches_up():
    spawner = {"name": "pit", "actor": TARGET, "mode": "timer", "interval": 0.5}
    world = stage(hero(), spawners=[spawner], capacity={"actors": 3})
    events = play(world, 3)
    assert ticks_of(events, "spawn") == [1, 31]
    assert [(e.tick, e.capacity, e.object) for e in of_kind(events, "full")] == [
        (61, "actors", "pit")
    ]
    wipe_out(world, 1)
    assert of_kind(world.step(), "spawn")


def test_the_horde_plays_replays_and_restores(tmp_path):
    world = fpssim.World(fpssim.Scenario.load("horde"))
    with world.record(tmp_path / "horde.fpsr"):
        events = play(world, 121)
    assert world.end_reason in ("time", "died")
    assert len(of_kind(events, "death")) > 15
    assert of_kind(events, "pickup")
    replay = fpssim.Replay.load(tmp_path / "horde.fpsr")
    assert replay.verify().ok
    assert [(e.actor, e.other) for e in replay.events] == [(e.actor, e.other) for e in events]
    resumed = replay.world_at(replay.ticks // 2)
    play(resumed, 121)
    assert resumed.hash() == world.hash()
