"""Generated levels, judged by walking through them."""

import hashlib
import itertools
import math
import random

import numpy as np
import pytest

from fpssim import Input, Scenario, ScenarioError, World
from support import actor

KINDS = ["maze", "rooms", "arena"]
WAYS = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): -90}
# As wide as a Quake body, but with the player's lower step. It never jumps.
WALKER = {"body": {"radius": 0.47}, "movement": {"acceleration": 1e5, "walk_speed": 10}}


def generated(kind, navmesh=False, mode="sandbox", **keys):
    level = {"generate": {"kind": kind, **keys}, "navmesh": navmesh}
    walker = actor("walker", position="spawn", **WALKER)
    return Scenario({"level": level, "actors": [walker], "rules": {"mode": mode}})


def cell_of(position, size):
    return (math.floor(position[0] / size), math.floor(position[1] / size), round(position[2], 2))


def walk(world, start, size):
    """How many cells lie between `start` and each cell that a walk without a drop leads to."""
    steps = {cell_of(start, size): 0}
    queue = list(steps)
    for x, y, z in queue:
        for (dx, dy), yaw in WAYS.items():
            world.teleport("walker", ((x + 0.5) * size, (y + 0.5) * size, z + 0.1), yaw=yaw)
            world.step(ticks=8)
            world.step(Input(forward=1), ticks=round(size * 6))
            end = world.actor("walker")
            target = np.array([x + dx + 0.5, y + dy + 0.5]) * size
            if not end.grounded or math.dist(end.position[:2], target) > 0.15 * size:
                continue
            ground = world.raycast((*target, end.position[2] + 1), (0, 0, -1), ignore="walker")
            cell = cell_of(ground.point, size)
            if abs(cell[2] - z) <= size / 2 + 0.2 and cell not in steps:
                steps[cell] = steps[x, y, z] + 1
                queue.append(cell)
    return steps


def floor_cells(world, size, heights):
    """Every cell at one of the heights with a floor and room to stand."""
    world.remove("walker")
    columns, rows = (world.scenario.level.bounds[1, :2] / size + 1e-6).astype(int)
    for x, y, z in itertools.product(range(columns), range(rows), heights):
        middle = ((x + 0.5) * size, (y + 0.5) * size)
        touched = world.overlap(capsule=((*middle, z + 0.01), 0.47, 1.75))
        is_clear = all(each.object for each in touched)
        if is_clear and world.raycast((*middle, z + 0.01), (0, 0, -1), 0.02):
            yield x, y, round(z, 2)


def random_keys(kind, seed):
    draw = random.Random(seed)
    keys = {"seed": seed, "cell_size": draw.choice([2, 2.5, 3]), "ceiling": seed % 4 == 0}
    keys["wall_height"] = draw.choice([2.5, 3, 3.5])
    sides = {"maze": (2, 9), "rooms": (1, 3), "arena": (6, 10)}[kind]
    keys |= {"columns": draw.randint(*sides), "rows": draw.randint(*sides)}
    if kind == "arena":
        return keys | {"floors": draw.randint(1, 4), "cover": draw.choice([0.5, 1])}
    keys["loops"] = draw.choice([0, 0.3, 1])
    return keys | ({"room_size": draw.randint(3, 7)} if kind == "rooms" else {})


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("kind", KINDS)
def test_every_floor_is_reached_by_walking(kind, seed):
    keys = random_keys(kind, seed)
    scenario = generated(kind, goal=True, pickups=1, teams=seed % 2 == 1, **keys)
    world, size, spawns = World(scenario), keys["cell_size"], scenario.level.spawns
    things = [each.position for each in [*spawns, *world.objects.values()]]
    reached = walk(world, spawns[0].position, size)
    heights = [floor * (keys["wall_height"] + 0.25) for floor in range(keys.get("floors", 1))]
    floors = set(floor_cells(world, size, heights))
    assert floors <= set(reached)
    assert {z for _, _, z in floors} == set(heights)
    assert len({cell_of(position, size) for position in things} & floors) == len(things)


@pytest.mark.parametrize("kind", KINDS)
def test_the_navmesh_joins_the_spawn_points(kind):
    scenario = generated(kind, navmesh=True, count=6, cell_size=2)
    world = World(scenario)
    for level in scenario.levels:
        world.reset(level=level.index)
        places = [spawn.position for spawn in level.spawns]
        assert len(places) == 8
        for start, goal in zip(places, places[1:] + places[:1], strict=True):
            assert world.find_route(start, goal).complete


@pytest.mark.parametrize("loops", [0, 0.5, 1])
def test_loops_are_a_share_of_the_needless_walls(loops):
    world = World(generated("maze", columns=7, rows=5, loops=loops))
    world.remove("walker")
    passages = sum(
        world.raycast((3 * x + 1.5, 3 * y + 1.5, 1), way, 3) is None
        for x, y, way in itertools.product(range(7), range(5), [(1, 0, 0), (0, 1, 0)])
    )
    assert passages == (7 * 5 - 1) + loops * 6 * 4


@pytest.mark.parametrize("kind", ["maze", "rooms"])
def test_the_goal_and_the_other_team_are_far_from_the_first_spawn(kind):
    scenario = generated(kind, seed=3, goal=True, teams=True, spawns=4, cell_size=2)
    world, spawns = World(scenario), scenario.level.spawns
    (goal,) = world.objects.values()
    steps = walk(world, spawns[0].position, 2)
    assert steps[cell_of(goal.position, 2)] == max(steps.values())
    assert [spawn.team for spawn in spawns] == [0, 1, 0, 1]
    distances = [steps[cell_of(spawn.position, 2)] for spawn in spawns]
    assert distances[2] == 1
    assert min(distances[1::2]) > 0.8 * max(steps.values())


def test_an_arena_has_floors_over_floors():
    world = World(generated("arena", floors=3))
    floors = set(floor_cells(world, 3, [0, 3.25, 6.5]))
    assert sum((x, y, 0) in floors and (x, y, 3.25) in floors for x, y, z in floors if z == 6.5) > 5


@pytest.mark.parametrize("kind", KINDS)
def test_a_count_is_a_run_of_seeds_and_furniture_moves_no_wall(kind):
    levels = generated(kind, seed=5, count=3).levels
    alone = generated(kind, seed=7).level
    assert np.array_equal(levels[2].triangles, alone.triangles)
    assert repr(levels[2].spawns) == repr(alone.spawns)
    assert not np.array_equal(levels[1].triangles, alone.triangles)
    furnished = generated(kind, seed=7, goal=True, teams=True, pickups=3).level
    assert np.array_equal(furnished.triangles, alone.triangles)


def test_every_level_has_its_goal_and_pickups():
    pickups = [{"weapon": "shotgun", "count": 2}, {"kind": "ammo"}]
    world = World(generated("maze", mode="reach", count=3, goal=True, pickups=pickups))
    for level in range(3):
        world.reset(level=level)
        assert len(world.pickups) == 3
        world.teleport("walker", world.objects["zone.0"].position)
        world.step()
        assert world.end_reason == "goal"


GOLDEN = {"maze": "20b9682010bd9ca3", "rooms": "709b0130c6032b93", "arena": "f7915b66f60a9da6"}


@pytest.mark.parametrize("kind", KINDS)
def test_generators_never_change(kind):
    digest = hashlib.sha256()
    for keys in [{"count": 4}, {"teams": True}, *(random_keys(kind, seed) for seed in range(8))]:
        scenario = generated(kind, goal=True, pickups=1, **keys)
        world = World(scenario)
        for level in scenario.levels:
            world.reset(level=level.index)
            places = [(*spawn.position, spawn.yaw) for spawn in level.spawns]
            places += [(*each.position, 0) for each in world.objects.values()]
            for numbers in (level.triangles["corners"], places):
                digest.update(np.asarray(numbers, "<f4").tobytes())
    assert digest.hexdigest()[:16] == GOLDEN[kind]


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("mase", {}, 'kind.*did you mean "maze"'),
        ("maze", {"floors": 2}, 'floors: this needs the kind "arena"'),
        ("maze", {"columns": 2, "spawns": 4, "goal": True}, "need 5 cells.*only 4"),
        ("maze", {"teams": True, "spawns": 1}, "spawns: two teams"),
        ("maze", {"seed": -1}, "seed"),
        ("maze", {"pickups": [{"position": [0, 0, 0]}]}, r"pickups\[0\].position"),
        ("maze", {"pickups": [{"kind": "cake"}]}, r"generate.pickups\[0\].kind"),
        ("arena", {"columns": 5}, "at least 6 columns and rows"),
        ("rooms", {"columns": 128}, "past the limit"),
    ],
)
def test_bad_keys_are_named(kind, keys, message):
    with pytest.raises(ScenarioError, match=message):
        generated(kind, **keys)
