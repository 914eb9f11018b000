"""Actors who each walk to one place, and levels that get in their way."""

import math

import fpssim
from support import actor, box

WIDE_FLOOR = box((-20, -20, -1), (20, 20, 0))


def walker(name, start, goal, **overrides):
    brain = {"start": "go", "markers": [goal], "states": {"go": {"do": "patrol"}}}
    return actor(name, "player", start, brain=brain, **overrides)


def scenario_with(*actors, boxes=(), floor=(WIDE_FLOOR,), **keys):
    level = {"boxes": [*floor, *boxes]}
    return fpssim.Scenario(
        {"level": level, "actors": list(actors), "rules": {"mode": "sandbox"}, **keys}
    )


def world_with(*actors, seed=0, **keys):
    return fpssim.World(scenario_with(*actors, **keys), seed)


def wall(x, *gaps, thickness=0.4, half=20):
    """A wall across the floor, with a gap for each (middle, width), in rising order."""
    edges = [-half, *(y + side * width / 2 for y, width in gaps for side in (-1, 1)), half]
    pairs = zip(edges[::2], edges[1::2], strict=True)
    return [box((x, a, 0), (x + thickness, b, 3)) for a, b in pairs]


def stragglers(world, goals, seconds, events=None):
    """The names of those who do not come within 1 m of their goals, alive, in that time."""
    left, end = dict(goals), world.time + seconds
    while left and world.time < end:
        happened = world.step(ticks=10)
        if events is not None:
            events += happened
        for name, goal in list(left.items()):
            now = world.actor(name)
            if now.alive and math.dist(now.position, goal) < 1:
                del left[name]
    return sorted(left)
