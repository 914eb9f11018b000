"""The bundled games play to their end, verify, and go on alike from any snapshot."""

import random

import pytest

import fpssim
from support import of_kind, run_cli

from .stage import until

GAMES = [
    "dungeon",
    "gun_game",
    "bomb_defusal",
    "capture_the_flag",
    "zone_control",
    "tactical",
    "waterworks",
]


@pytest.mark.parametrize("name", GAMES)
def test_it_plays_verifies_and_continues_from_any_tick(name, tmp_path):
    scenario = fpssim.Scenario.load(name)
    world, twin = fpssim.World(scenario, seed=3), fpssim.World(scenario, seed=4)
    other_game = twin.snapshot()
    draw = random.Random(name)
    events = []
    with world.record(tmp_path / "game.fpsr", track=False):
        while world.status == "playing":
            assert world.time < 900
            snapshot = world.snapshot()
            happened = world.step()
            # Stored at seeded ticks, and at those that leave or report a statement's event.
            is_busy = any(e.kind in ("signal", "round", "end") for e in happened)
            if is_busy or draw.random() < 0.01:
                snapshot = fpssim.Snapshot.from_bytes(snapshot.to_bytes())
            twin.restore(other_game)
            twin.restore(snapshot)
            assert len(twin.step()) == len(happened)
            assert twin.hash() == world.hash(), world.tick
            events += happened
    assert not of_kind(events, "trigger_error")
    assert not of_kind(events, "full")
    assert fpssim.Replay.load(tmp_path / "game.fpsr").verify().ok


@pytest.mark.parametrize("name", GAMES)
def test_its_expectations_hold(name, tmp_path):
    result = run_cli("test", name, cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


def first_round_without(team):
    """Bomb defusal, with one team unable to leave its start. Returns the named triggers' ticks."""
    world = fpssim.World(fpssim.Scenario.load("bomb_defusal"))
    for each in world.actors:
        if each.team == team:
            world.set(each.name, "movement.walk_speed", 0)
            world.set(each.name, "movement.run_speed", 0)
        world.set(each.name, "weapon.damage", 0)
    events = until(world, lambda: world.round == 2, 62, every=15)
    return world, {e.name: e.tick for e in of_kind(events, "trigger")}, events


def test_a_bomb_that_nobody_defuses_explodes():
    world, fired, events = first_round_without(team=1)
    assert fired["explode"] == fired["plant"] + 1 + 15 * 60
    assert [e.actor for e in of_kind(events, "death")] == [f"attacker.{i}" for i in range(3)]
    assert world.rounds_won == {0: 1, 1: 0}


def test_the_defenders_win_a_round_with_no_bomb():
    world, fired, _ = first_round_without(team=0)
    assert (fired["too_late"], world.rounds_won) == (45 * 60, {0: 0, 1: 1})


def test_each_kill_of_gun_game_gives_the_next_weapon_for_good():
    world = fpssim.World(fpssim.Scenario.load("gun_game"))
    idle = {each.name: fpssim.Input() for each in world.actors}
    weapons = []
    while world.status == "playing":
        weapons.append(world.evaluate("actor(1).ammo"))
        world.run("respawn(actor(1))")
        world.step(idle, ticks=2)
        assert world.evaluate("actor(1).ammo") == weapons[-1]
        world.run("respawn(actor(2))")
        world.run("damage(actor(2), 99, other=actor(1))")
        world.step(idle, ticks=2)
    assert (weapons, world.winner) == ([10, 24, 120, -1, -1], "rival.0")
