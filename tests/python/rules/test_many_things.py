"""With many objects, actors or triggers, indexes take over. They must change no result."""

import math
import random
from collections import Counter

import numpy as np
import pytest

import fpssim
from fpssim import Input
from support import actor, box, of_kind

from .stage import hero, stage


def cells(count, side=8, step=4):
    return [(step * (i % side) - 16, step * (i // side) - 16) for i in range(count)]


def test_a_game_is_the_same_if_the_indexes_are_built_afresh_on_each_tick():
    draw = random.Random(0)

    def speed():
        return [draw.uniform(-9, 9), draw.uniform(-9, 9), draw.uniform(0, 5)]

    places = cells(40)
    world = stage(
        *(actor(f"a{i}", "bot", (x + 2, y + 2, 0), team=i % 2) for i, (x, y) in enumerate(places)),
        routes=True,
        props=[
            {"name": f"p{i}", "position": [*places[i], 1.5], "velocity": speed()} for i in range(40)
        ],
        platforms=[
            box((x - 1, y - 1, 0), (x + 1, y + 0.5, 0.3))
            | ({"hinge": [x - 1, y - 1, 0]} if i % 4 == 0 else {"waypoints": [[2, 0, 0.5]]})
            for i, (x, y) in enumerate(places)
        ],
        zones=[
            box((x, y + 1, 0), (x + 2, y + 3, 2)) | {"name": f"z{i}", "kind": kind, **keys}
            for i, (x, y) in enumerate(places)
            for kind, keys in [[("water", {}), ("teleport", {"target": [-y, x + 2, 0]})][i % 2]]
        ],
    )
    fresh = world.clone()
    for tick in range(150):
        fresh.restore(fresh.snapshot())
        for each in (world, fresh):
            if tick % 10 == 0:
                each.teleport(f"z{tick // 10}", (tick / 10, 3, 0))
                each.push(f"p{tick // 10}", (20, 0, 2))
            each.step()
        assert world.hash() == fresh.hash()


def strip_of_zones(count, **keys):
    """Zone i spans half a metre from x = i / 20, so a body is in about twenty at a time."""
    order = np.random.default_rng(0).permutation(count)
    zones = [
        box((i / 20 - 18, -1, 0), (i / 20 - 17.5, 1, 2)) | {"name": f"z{i}"} for i in order.tolist()
    ]
    return stage(hero((-19.5, 0, 0)), zones=zones, **keys)


def test_an_actor_enters_and_leaves_each_of_many_zones_at_the_right_place(tmp_path):
    world = strip_of_zones(700, capacity={"zones": 21})
    inside, radius = set(), world.actor("hero").radius
    for tick in range(200):
        for event in world.step(Input(displacement=(0.1003, 0, 0))):
            assert (event.object in inside) == (event.kind == "leave")
            inside ^= {event.object}
        x = world.actor("hero").position[0]
        gaps = {f"z{i}": abs(i / 20 - 17.75 - x) - 0.25 - radius for i in range(700)}
        assert all((name in inside) == (gap < 0) for name, gap in gaps.items() if abs(gap) > 2e-3)
        if tick == 100:
            world.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    assert len(inside) > 15


def test_a_save_with_a_row_for_each_run_of_zones_fits_a_scenario_with_fewer():
    roomy = strip_of_zones(700, capacity={"zones": 128})
    roomy.teleport("hero", (-17.9, 0, 0))
    entered = {event.object for event in of_kind(roomy.step(), "enter")}
    world = strip_of_zones(700)
    world.restore(fpssim.Snapshot.from_bytes(roomy.snapshot().to_bytes()))
    assert world.step() == []
    assert {name for name in world.objects if world.evaluate(f"count('{name}')")} == entered
    assert len(entered) > 5


def test_a_zone_that_finds_no_room_is_reported():
    world = strip_of_zones(700, capacity={"zones": 2})
    world.teleport("hero", (0, 0, 0))
    assert {event.capacity for event in of_kind(world.step(), "full")} == {"zones"}


def test_each_of_many_zones_counts_its_own_actors():
    places = cells(50)
    zones = [box((x - 1, y - 1, 0), (x + 5, y + 1, 2)) | {"name": f"z{x}_{y}"} for x, y in places]
    world = stage(*(actor(f"a{x}_{y}", "player", (x, y, 0)) for x, y in places), zones=zones)
    world.step()
    world.remove("a0_0")
    for x, y in places:
        there = {(x, y), (x + 4, y)} & set(places) - {(0, 0)}
        assert world.evaluate(f"count('z{x}_{y}')") == len(there)


@pytest.mark.parametrize("teams", [(None, None), (0, 1), (0, None)])
def test_each_of_many_spawn_points_is_taken_once_by_its_own_team(teams):
    places = cells(200, side=20, step=1.5)
    spawns = [{"position": [x, y, 0], "team": teams[i % 2]} for i, (x, y) in enumerate(places)]
    sides = (actor(f"t{team}", "player", "spawn", team=team, count=100) for team in (0, 1))
    world = stage(*sides, level={"spawns": spawns})
    taken = {tuple(np.round(each.position[:2], 2)): each.team for each in world.actors}
    assert set(taken) == set(places)
    by_column = Counter(taken[place] for place in places[::2])
    assert by_column[0] == 100 if teams[0] == 0 else 30 < by_column[0] < 70


def test_a_crowd_on_one_point_stands_as_if_each_had_come_alone():
    crowd = stage(actor("a", "player", count=60))
    alone = stage(hero(), capacity={"actors": 60})
    for _ in range(59):
        alone.spawn("player", (0, 0, 0))
    assert all(
        math.dist(a.position, b.position) == 0
        for a, b in zip(crowd.actors, alone.actors, strict=True)
    )


def test_triggers_about_one_object_keep_their_place_in_the_order():
    def note(digit, condition):
        return {"on": "enter", "if": condition, "do": f"log = 10 * log + {digit}"}

    zones = [
        box((4, -1, 0), (6, 1, 2)) | {"name": "near", "copies": 1},
        box((9, -1, 0), (11, 1, 2)) | {"name": "far"},
    ]
    triggers = [
        note(1, "object == 'near' and actor == 'hero'"),
        note(2, "log >= 0"),
        note(3, "object == 'far'"),
        note(4, "object == 'far' or object == 'near'"),
        note(5, "object == 'near'"),
    ]
    world = stage(hero(), zones=zones, triggers=triggers, variables={"world": {"log": 0}})
    world.spawn_object("near", (0, 0, 0))
    world.step()
    assert world.variables["log"] == 1245


def test_each_of_many_actors_keeps_its_own_weapon_settings():
    places = list(enumerate(cells(50)))
    shooters = [actor(f"a{i}", "player", (x, y, 0), weapon="rifle") for i, (x, y) in places]
    targets = [actor(f"t{i}", "player", (x + 2, y, 0), team=1) for i, (x, y) in places]
    world = stage(*shooters, *targets, capacity={"overrides": 200})
    for damage in (1, 2):
        for i in range(50):
            world.set(f"a{i}", "weapon.damage", (damage + i) / 64)
            world.set(f"a{i}", "movement.walk_speed", 3)
    world.remove("a2")
    with pytest.raises(fpssim.Error):
        world.set("a0", "body.height", 0.1)
    world.set("a48", "weapon.range", 0.5)
    events = world.step({f"a{i}": Input(fire=True) for i in range(50) if i != 2})
    dealt = {event.other: event.amount for event in of_kind(events, "damage")}
    assert dealt == {f"a{i}": (2 + i) / 64 for i in range(50) if i not in (2, 48)}


def test_a_crowd_fills_many_spawn_points_before_anybody_starts_beside_one():
    places = cells(200, side=20, step=1.5)
    world = stage(
        actor("a", "player", "spawn", count=230),
        level={"spawns": [[x, y, 0] for x, y in places]},
    )
    assert {tuple(np.round(each.position[:2], 2)) for each in world.actors[:200]} == set(places)
    feet = np.array([each.position for each in world.actors])
    gaps = np.linalg.norm(feet[:, None] - feet, axis=2) + 9 * np.eye(230)
    assert gaps.min() > 2 * world.actors[0].radius - 0.01


@pytest.mark.parametrize("count", [100, 300])
def test_a_hurt_bot_takes_the_nearest_of_many_pickups_even_if_that_has_moved(count):
    pickups = [
        {"name": f"p{i}", "kind": "health", "position": [x, y, 0]}
        for i, (x, y) in enumerate(cells(count, side=20, step=0.5))
    ]
    world = stage(actor("bot", "bot", (10, 10, 0)), pickups=pickups, routes=True)
    world.step(ticks=30)
    world.teleport("p7", world.actor("bot").position + np.array([0, -3, 0]))
    world.damage("bot", 0.9 * world.actor("bot").health)
    assert of_kind(world.step(ticks=120), "pickup")[0].object == "p7"
