"""Bots at objectives, and brains at doors."""

import numpy as np
import pytest

from fpssim import Scenario, World
from support import actor, box, definition, of_kind, world_of

FLAGS = [
    {"name": "red_flag", "team": 0, "position": [-15, 0, 0]},
    {"name": "blue_flag", "team": 1, "position": [15, 0, 0]},
]
CAPTURE = {"mode": "capture_the_flag", "score_limit": 9}
WALL = [box((5, -20, 0), (5.3, -1, 4)), box((5, 1, 0), (5.3, 20, 4))]
DOOR = {"name": "door", **box((5, -1, 0), (5.3, 1, 3))}
SLIDES = {"waypoints": [[0, 0, 3]], "wait": 3}
SWINGS = {"hinge": [5.15, 1, 0], "wait": 3}


def bot(name, position, team=0):
    return actor(name, "bot", position, team=team, weapon=None)


def first(world, kind, seconds=40):
    for _ in range(60 * seconds):
        if events := of_kind(world.step(), kind):
            return events[0]
    return None


def gap(world, name, point):
    return np.linalg.norm(world.actor(name).position - point)


def test_a_lone_bot_fetches_the_flag_and_brings_it_home():
    world = world_of(bot("red", (-12, 3, 0)), flags=FLAGS, rules=CAPTURE)
    assert first(world, "flag_capture").actor == "red"
    assert world.scores[0] == 1


@pytest.mark.parametrize(("size", "lead", "defenders"), [(3, 0, 0), (3, 1, 1), (4, 0, 1)])
def test_some_defend_and_the_rest_escort_the_carrier(size, lead, defenders):
    names = [f"red{i}" for i in range(size)]
    team = (bot(name, (-12, 4 * i, 0)) for i, name in enumerate(names))
    world = world_of(*team, flags=FLAGS, rules=CAPTURE)
    world.add_score(0, lead)
    carrier = first(world, "flag_take").actor
    world.step(ticks=120)
    for name in names[: size - defenders]:
        assert gap(world, name, world.actor(carrier).position) < 8
    for name in names[size - defenders :]:
        assert gap(world, name, FLAGS[0]["position"]) < 4


def test_attackers_cross_the_middle_at_different_places():
    crossings = []
    for seed in range(8):
        world = World(Scenario(definition(bot("red", (-12, 0, 0)), flags=FLAGS)), seed)
        while world.actor("red").position[0] < 0 and world.tick < 1200:
            world.step(ticks=5)
        crossings.append(world.actor("red").position[1])
    assert np.ptp(crossings) > 8


def test_a_bot_returns_its_dropped_flag_before_it_attacks():
    thief = actor("thief", position=(-15, 0, 0), team=1)
    world = world_of(bot("red", (-10, -12, 0)), thief, flags=FLAGS, rules=CAPTURE)
    world.step()
    world.teleport("thief", (-10, 8, 0))
    world.step()
    world.remove("thief")
    assert first(world, "flag_return", seconds=10).actor == "red"
    assert world.objects["blue_flag"].carrier is None


def test_a_bot_follows_the_live_zone():
    zones = [{"kind": "control", **box((x - 2, -2, 0), (x + 2, 2, 2))} for x in (-10, 10)]
    rules = {"mode": "control", "control_rotation": 15, "score_limit": 99}
    world = world_of(bot("red", (0, 9, 0)), zones=zones, rules=rules)
    for x in (-10, 10):
        world.step(ticks=15 * 60 - 1)
        assert gap(world, "red", (x, 0, 0)) < 3
    assert world.scores[0] >= 15


@pytest.mark.parametrize("motion", [SLIDES, SWINGS, SWINGS | {"swing": -90}])
def test_a_brain_uses_a_door_on_its_way(motion):
    walker = actor("walker", "hunter")
    world = world_of(walker, boxes=WALL, platforms=[DOOR | motion | {"trigger": "use"}])
    world.order("walker", "go_to", (10, 0, 0))
    assert first(world, "use").other == "door"
    assert first(world, "arrive") is not None


@pytest.mark.parametrize(("keys", "uses_it"), [(0, False), (1, True)])
def test_a_brain_goes_through_a_locked_door_only_if_a_trigger_would_open_it(keys, uses_it):
    way_round = [WALL[0], box((5, 1, 0), (5.3, 12, 4))]
    keyed = definition(
        actor("walker", "hunter"),
        boxes=way_round,
        platforms=[DOOR | SLIDES | {"trigger": "manual"}],
        variables={"actor": {"keys": keys}},
        triggers=[{"on": "use", "if": "object == 'door' and actor.keys", "do": "open(object)"}],
    )
    world = World(Scenario(keyed))
    world.order("walker", "go_to", (10, 0, 0))
    events = world.step(ticks=20 * 60)
    assert bool(of_kind(events, "use")) == uses_it
    assert (of_kind(events, "arrive")[0].tick < 8 * 60) == uses_it


@pytest.mark.parametrize("wall", ["props", "platforms"])
def test_routes_go_through_a_wall_once_it_is_blown_open(wall):
    plug = DOOR | ({"mass": 1e5} if wall == "props" else SLIDES | {"trigger": "manual"})
    world = world_of(actor("walker", "hunter"), boxes=WALL, **{wall: [plug]})
    world.order("walker", "go_to", (10, 0, 0))
    assert not world.find_route((0, 0, 0), (10, 0, 0)).complete
    assert first(world, "arrive", seconds=5) is None
    world.disable("door")
    assert world.find_route((0, 0, 0), (10, 0, 0)).complete
    assert first(world, "arrive", seconds=5) is not None


@pytest.mark.parametrize("damage", [0.5, 100])
def test_routes_avoid_a_hazard_only_while_it_is_enabled(damage):
    pool = {"name": "pool", "kind": "hurt", "damage": damage, **box((4, -2, 0), (6, 2, 1))}
    world = world_of(actor("walker", "hunter"), zones=[pool | {"enabled": False}])
    assert not world.find_route((0, 0, 0), (10, 0, 0)).points[:, 1].round(1).any()
    world.enable("pool")
    assert abs(world.find_route((0, 0, 0), (10, 0, 0)).points[:, 1]).max() > 2
