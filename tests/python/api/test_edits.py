import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input, World
from support import actor, of_kind, world_of


def test_spawn():
    world = world_of()
    late = world.spawn(
        "robot", (3, 4, 5), name="late", yaw=90, pitch=10, velocity=(1, 0, 0), team=7
    )
    spawned = world.actor("late")
    assert (spawned.id, spawned.team, spawned.yaw, spawned.pitch) == (late, 7, 90, 10)
    assert [*spawned.position, *spawned.velocity] == approx([3, 4, 5, 1, 0, 0])
    assert [event.actor for event in of_kind(world.step(), "spawn")] == ["late"]


def test_spawn_defaults():
    world = world_of()
    plain = world.actor(world.spawn("robot", "random"))
    assert (plain.name, plain.team) == (f"robot#{plain.id}", 1)
    assert plain.position[2] == approx(0, abs=0.05)
    assert world.actor(world.spawn("robot", "random", team=None)).team is None


def test_spawning_past_the_capacity_is_refused():
    world = world_of(capacity={"actors": 2})
    world.spawn("robot", (3, 0, 0))
    before = world.hash()
    with pytest.raises(fpssim.CapacityError, match="capacity"):
        world.spawn("robot", (6, 0, 0))
    assert world.hash() == before


def test_a_full_capacity_is_an_event():
    gunner = actor(
        "hero", weapon={"kind": "projectile", "trigger": "hold", "speed": 1, "lifetime": 9}
    )
    events = world_of(gunner, capacity={"projectiles": 1}).step(Input(fire=True), ticks=5)
    assert {(each.actor, each.capacity) for each in of_kind(events, "full")} == {
        ("hero", "projectiles")
    }


def test_events_keep_the_name_of_an_actor_whose_slot_is_used_again():
    world = world_of(capacity={"actors": 2})
    first = world.spawn("robot", (3, 0, 0), name="first")
    world.damage("first", 99, "hero")
    (death,) = of_kind(world.step({first: Input()}, ticks=30), "death")
    assert world.spawn("robot", (3, 0, 0), name="second") > first
    assert (death.actor, death.other) == ("first", "hero")


def test_teleport_keeps_the_view_unless_told():
    world = world_of(actor("hero", yaw=30))
    world.teleport("hero", np.array([5, 6, 2]))
    assert [*world.actor("hero").position, world.actor("hero").yaw] == approx([5, 6, 2, 30])
    world.teleport("hero", "random", yaw=0, pitch=-20, velocity=[0, 0, 3])
    hero = world.actor("hero")
    assert [hero.yaw, hero.pitch, *hero.velocity] == approx([0, -20, 0, 0, 3])
    assert hero.position[2] == approx(0, abs=0.05)


def test_damage_remove_and_brain_state(duel):
    world = World(duel)
    world.damage("guard", 2)
    world.set_brain_state("guard", "attack")
    assert (world.actor("guard").health, world.actor("guard").brain_state) == (3, "attack")
    world.remove("guard")
    assert [each.name for each in world.actors] == ["hero"]


def test_set():
    world = world_of()
    world.set("hero", "movement.walk_speed", np.float32(5))
    world.set("hero", "health", 2)
    world.step(Input(forward=1), ticks=60)
    assert (world.actor("hero").velocity[0], world.actor("hero").health) == approx((5, 2))
