"""Crowds that meet where there is no room to pass."""

import itertools

import numpy as np
import pytest

import fpssim
from ai.walkers import scenario_with, stragglers, walker, wall, world_with
from support import box


def solid(x0, y0, x1, y1):
    return box((x0, y0, 0), (x1, y1, 3))


def passage(kind, width):
    """The keys of a level, and the outward direction and the place of each mouth."""
    h = width / 2
    west, east = ((-1, 0), (-4, 0)), ((1, 0), (4, 0))
    if kind == "door":
        return {"boxes": wall(0, (0, width))}, [((-1, 0), (0, 0)), ((1, 0), (0, 0))]
    if kind == "corridor":
        return {"boxes": wall(-4, (0, width), thickness=8)}, [west, east]
    if kind == "bridge":
        floor = [(-20, -20, -4, 20), (-4, -h, 4, h), (4, -20, 20, 20)]
        return {"floor": [box((a, b, -1), (c, d, 0)) for a, b, c, d in floor]}, [west, east]
    if kind == "bends":
        walls = [(-4, h, -h, 20), (-h, 3 + h, 4, 20), (-4, -20, h, -h), (h, -20, 4, 3 - h)]
        return {"boxes": [solid(*each) for each in walls]}, [west, ((1, 0), (4, 3))]
    walls = [(-4, -20, 4, -h), (-4, h, -h, 4), (h, h, 4, 4), (-20, 7, -4, 7.4), (4, 7, 20, 7.4)]
    walls += [(-4.4, 4, -4, 7), (4, 4, 4.4, 7)]
    return {"boxes": [solid(*each) for each in walls]}, [west, east, ((0, 1), (0, 4))]


def crossing_trips(mouths, count, random):
    """`count` walkers wait at each mouth, and each has its own goal beyond another."""

    def places(mouth, rows, spacing):
        (dx, dy), (x, y) = mouth
        spots = itertools.product(rows, np.arange(-2, 3) * spacing)
        points = [(x + dx * out - dy * side, y + dy * out + dx * side, 0) for out, side in spots]
        return [tuple(each) for each in random.permutation(points).tolist()]

    goals = [places(mouth, (7, 9, 11, 13), 2) for mouth in mouths]
    trips = {}
    for index, mouth in enumerate(mouths):
        for n, start in enumerate(places(mouth, (1.5, 2.5, 3.5), 1)[:count]):
            other = (index + random.integers(1, len(mouths))) % len(mouths)
            trips[f"w{index}_{n}"] = start, goals[other].pop()
    return trips


def crowd_at(kind, width, count, seed, rate=60):
    keys, mouths = passage(kind, width)
    trips = crossing_trips(mouths, count, np.random.default_rng(seed))
    actors = [walker(name, *trip) for name, trip in trips.items()]
    world = world_with(*actors, seed=seed, tick_rate=rate, **keys)
    return world, {name: trip[1] for name, trip in trips.items()}


@pytest.mark.parametrize("kind", ["door", "corridor", "bridge", "bends", "junction"])
@pytest.mark.parametrize(("width", "count", "rate"), [(1, 3, 30), (1, 10, 60), (1.3, 6, 120)])
def test_crowds_from_every_side_get_through(kind, width, count, rate):
    world, goals = crowd_at(kind, width, count, count, rate)
    # At worst they go one at a time, and each takes 4 s.
    assert not stragglers(world, goals, 10 + 4 * len(goals))


def test_somebody_is_let_out_of_a_dead_end():
    boxes = [*wall(0, (0, 1), thickness=8), solid(8, -1, 9, 1)]
    goals = {"in": (7.65, 0, 0), "out": (-12, 0, 0)}
    actors = walker("in", (2, 0, 0), goals["in"]), walker("out", (6, 0, 0), goals["out"])
    assert not stragglers(world_with(*actors, boxes=boxes), goals, 25)


def random_level(random):
    """Three rooms in a row, and a terrace with lifts. Each gap holds something, or nothing."""
    boxes, props, platforms, zones = [box((14, -10, 0), (20, 10, 3))], [], [], []
    for x in (-7, 3):
        gaps = [(y + random.uniform(-1, 1), random.uniform(1, 2)) for y in (-6, 0, 6)]
        thickness = random.choice([0.4, 2.5])
        boxes += wall(x, *gaps, thickness=thickness, half=10)
        for y, width in gaps:
            gap = box((x, y - width / 2, 0), (x + 0.4, y + width / 2, 2.5))
            door = {**gap, "waypoints": [[0, 0, 2.4]], "wait": 1, "speed": 4}
            kind = random.integers(7)
            if kind == 0:
                props.append({"position": (x + 0.2, y, 0), "size": (1, 0.9, 1.5), "mass": 900})
            elif kind == 1:
                platforms.append({**door, "trigger": "near"})
            elif kind == 2:
                platforms.append({**door, "trigger": "stand"})
            elif kind == 3:
                name = f"sensor{len(zones)}"
                platforms.append({**door, "trigger": "zone", "zone": name})
                zones.append({"name": name, **box((x - 2, y - 1, 0), (x + 0.1, y + 1, 2))})
            elif kind == 4:
                zones.append({**gap, "kind": "hurt", "damage": random.choice([2, 500])})
    for x, y in itertools.product((-10, -1, 8), (-6, -2, 2, 6)):
        kind, yaw = random.integers(5), random.uniform(0, 90)
        shape = {"position": (x, y, 0), "size": (*random.uniform(0.6, 1.6, 2), 1.4), "yaw": yaw}
        if kind < 2:
            props.append({**shape, "mass": (5, 900)[kind]})
        elif kind == 2:
            zones.append({**shape, "kind": "hurt", "damage": random.choice([2, 10, 500])})
    for y in (-4, 4):
        deck = box((12, y - 1, -0.2), (14, y + 1, 0.1))
        trigger = random.choice(["always", "stand"])
        platforms.append({**deck, "waypoints": [[0, 0, 2.9]], "wait": 1, "trigger": str(trigger)})
    floor = [box((-20, -10, -1), (20, 10, 0))]
    return {"floor": floor, "boxes": boxes, "props": props, "platforms": platforms, "zones": zones}


def random_crowd(seed):
    """A world, and the goals of those whose routes are complete."""
    random = np.random.default_rng(seed)
    level = random_level(random)
    columns = [(-17, 0), (-14, 0), (-3, 0), (10.3, 0), (18, 3)]
    spots = [(x, y, z) for x, z in columns for y in (-8.5, -2, 2, 8.5)]
    spots += [(-17, y, 0) for y in (-5, 5)] + [(18, y, 3) for y in (-5, 5)]
    spots = random.permutation(spots).tolist()
    trips = {f"w{i}": (spots[2 * i], spots[2 * i + 1]) for i in range(len(spots) // 2)}
    actors = [walker(name, *trip, health={"max": 100}) for name, trip in trips.items()]
    world = fpssim.World(scenario_with(*actors, **level), seed)
    goals = {
        name: goal
        for name, (start, goal) in trips.items()
        if world.find_route(start, goal, actor=name).complete
    }
    return world, goals


@pytest.mark.parametrize("seed", range(12))
def test_in_a_random_level_all_arrive_whose_route_is_complete(seed):
    world, goals = random_crowd(seed)
    assert goals
    assert not stragglers(world, goals, 120)
