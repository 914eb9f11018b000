"""Small worlds in which one rule can be watched at a time."""

import math

import numpy as np

import fpssim
from fpssim import Input
from support import FLOOR, actor

RATES = (30, 60, 240)
TOUGH = {"max": 1000}
FIRE = Input(fire=True)
IDLE = Input()


def stage(*actors, boxes=(), rules=None, routes=False, seed=0, level=None, **keys):
    """A sandbox on a 40 m floor. The navmesh, which is most of the cost, is baked on request."""
    definition = {
        "level": {"boxes": [FLOOR, *boxes], **({} if routes else {"navmesh": False})}
        | (level or {}),
        "actors": list(actors),
        "rules": {"mode": "sandbox", **(rules or {})},
        **keys,
    }
    return fpssim.World(fpssim.Scenario(definition), seed=seed)


def hero(position=(0, 0, 0), **overrides):
    return actor("hero", "player", position, **overrides)


def dummy(position, name="dummy", **overrides):
    """An enemy that does nothing."""
    return actor(name, "robot", position, **{"brain": None, "weapon": None, **overrides})


def play(world, seconds, inputs=None):
    return world.step(inputs, ticks=round(seconds * world.scenario.tick_rate))


def until(world, condition, seconds, inputs=None, every=1):
    """Steps until the condition holds, and returns the events. Fails if it does not in time."""
    events = []
    for _ in range(round(seconds * world.scenario.tick_rate / every)):
        events += world.step(inputs, ticks=every)
        if condition():
            return events
    raise AssertionError(f"still waiting after {seconds} s: {world.actors}")


def click(world, name="hero"):
    return world.step({name: FIRE}) + world.step({name: IDLE})


def ticks_of(events, kind, name=None):
    return [e.tick for e in events if e.kind == kind and name in (None, e.actor)]


def states_of(events):
    return [event.state for event in events if event.kind == "state"]


def apart(world, first, second):
    return math.dist(world.actor(first).position, world.actor(second).position)


def away_from(world, name, point):
    return math.dist(world.actor(name).position, point)


def heading(degrees):
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), 0])


def aim_at(world, point, **buttons):
    x, y, z = np.subtract(point, world.actor("hero").eye)
    yaw, pitch = math.atan2(y, x), math.atan2(z, math.hypot(x, y))
    return Input(aim=(math.degrees(yaw), math.degrees(pitch)), **buttons)
