"""A client's copy of one actor."""

import random

import pytest
from pytest import approx

import fpssim
from fpssim import Input, InputError
from rules.stage import FIRE, TOUGH, dummy, hero, stage
from support import box, busy_input, of_kind

FURNITURE = {
    "boxes": [box((4, -3, 0), (6, 3, 0.25)), box((-8, -8, 0), (-7, 8, 3))],
    "zones": [
        box((2, 4, 0), (4, 6, 1)) | {"kind": "launch", "velocity": [0, 0, 9]},
        box((-5, -6, 0), (-1, -2, 2.5)) | {"kind": "water"},
        box((-3, 2, 0), (-1, 5, 1)) | {"kind": "hurt", "damage": 1},
        box((7, -9, 0), (20, 20, 3)) | {"kind": "teleport", "target": [0, 0, 0]},
    ],
    "platforms": [box((-2, -1.5, 0), (2, 1.5, 0.2)) | {"waypoints": [[0, 2, 0.5]], "speed": 1}],
}


def wandering(seed):
    def input_at(tick):
        draw = random.Random(seed * 10_000 + tick // 15)
        buttons = {name: draw.random() < 0.3 for name in ("jump", "run", "crouch", "fire", "use")}
        return Input(draw.choice([1, 1, 0]), draw.uniform(-1, 1), 0, draw.uniform(-4, 4), **buttons)

    return input_at


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "keys",
    [
        {"weapon": {"base": "rifle", "recoil": 1, "side_recoil": 2, "bloom": 1}},
        {"movement": {"mode": "quake"}, "brain": "bot"},
        {"health": {"max": 2, "respawn_delay": 0.3, "regeneration": 0.1}},
    ],
)
def test_it_never_needs_correcting_while_nothing_touches_it(seed, keys):
    far_off = dummy((0, 0, 40), movement={"mode": "fly"}, health=TOUGH)
    player = hero((0, 0, 0.2), **{"health": TOUGH} | keys)
    server = stage(player, far_off, seed=seed, routes="brain" in keys, **FURNITURE)
    client = fpssim.World(server.scenario, seed=99)
    server.step(ticks=17)
    server.set("hero", "movement.walk_speed", 4.5)
    client.set_actor_state(server.actor_state("hero", objects=True))
    input_at, kinds = wandering(seed), set()
    for tick in range(1500):
        events = server.step(input_at(tick))
        predicted = client.step_actor("hero", input_at(tick))
        assert client.actor_state("hero", objects=True) == server.actor_state("hero", objects=True)
        assert repr(of_kind(predicted, "shot")) == repr(of_kind(events, "shot"))
        kinds |= {event.kind for event in predicted}
    assert kinds >= {"jump", "land", "shot", "enter"}
    assert tuple(client.actor("hero").position) == tuple(server.actor("hero").position)


def test_a_correction_is_the_servers_state_and_the_inputs_since():
    server = stage(hero())
    client = server.clone()
    for tick in range(30):
        client.step_actor("hero", busy_input(tick))
        if tick == 10:
            server.push("hero", (0, 5, 3))
        server.step(busy_input(tick))
        if tick == 19:
            sent = server.actor_state("hero")
    assert client.actor_state("hero") != server.actor_state("hero")
    client.set_actor_state(sent)
    assert client.tick == 20
    for tick in range(20, 30):
        client.step_actor("hero", busy_input(tick))
    assert client.actor_state("hero") == server.actor_state("hero")
    assert len(sent) < 400


@pytest.mark.parametrize("weapon", ["rifle", "rocket_launcher"])
def test_others_stay_as_they_are_but_are_in_the_way(weapon):
    world = stage(hero(weapon=weapon), dummy((3, 0, 0), health=TOUGH), dummy((0, 9, 5), "falling"))
    events = []
    for _ in range(120):
        events += world.step_actor("hero", Input(forward=1, fire=True))
    radii = world.actor("hero").radius + world.actor("dummy").radius
    assert world.actor("hero").position[0] == approx(3 - radii, abs=0.02)
    assert (world.actor("dummy").health, world.actor("falling").position[2]) == (1000, 5)
    assert world.projectiles == []
    assert of_kind(events, "damage" if weapon == "rifle" else "shot")


def test_an_actor_that_the_server_spawned_is_added():
    server = stage(hero(), routes=True)
    client = server.clone()
    server.spawn("robot", (9, 0, 0))
    number = server.spawn("bot", (5, 5, 0), name="late", team=3)
    server.step(ticks=5)
    assert client.set_actor_state(server.actor_state("late")) == number
    client.step_actor("late", FIRE)
    server.step({"late": FIRE})
    assert client.actor_state("late") == server.actor_state("late")
    assert [each.name for each in client.actors] == ["hero", "late"]
    client.restore(fpssim.Snapshot.from_bytes(client.snapshot().to_bytes()))


def test_bad_bytes_are_refused_and_change_nothing():
    server = stage(hero(), **FURNITURE)
    server.step(busy_input(0), ticks=9)
    client = fpssim.World(server.scenario)
    good, draw, refused = server.actor_state("hero", objects=True), random.Random(0), 0
    for _ in range(300):
        bad = bytearray(good)
        bad[draw.randrange(len(bad))] = draw.randrange(256)
        before = client.hash()
        try:
            client.set_actor_state(bad)
        except InputError:
            refused += 1
            assert client.hash() == before
        client.step_actor("hero", busy_input(0))
    assert refused > 30
    with pytest.raises(InputError, match="not of this scenario"):
        stage(hero()).set_actor_state(good)


def test_a_recording_world_refuses_to_predict(tmp_path):
    world = stage(hero())
    with world.record(tmp_path / "a.fpsr"), pytest.raises(InputError, match="record the server"):
        world.step_actor("hero", FIRE)
