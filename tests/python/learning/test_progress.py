"""No round trip earns `progress`, whatever it is made of."""

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Task, World
from support import actor, box, scenario_of

GOAL = {"kind": "goal", **box((19, -1, 0), (21, 1, 2))}
RESPAWNS = {"respawn_delay": 0.1}


def earnings(scenario, action, steps, **keys):
    """The sum of the rewards, and the agent's x, after each step."""
    task = Task(scenario, rewards={"progress": 1}, actions=[action], **keys)
    world = World(scenario)
    rows = [(task.step(world, 0).rewards[0], world.actor(1).position[0]) for _ in range(steps)]
    rewards, xs = np.transpose(rows)
    return rewards.cumsum(), xs


@pytest.mark.parametrize("ticks_per_step", [1, 4, 45])
@pytest.mark.parametrize(
    "setback", [{"kind": "hurt", "damage": 99}, {"kind": "teleport", "target": [0, 0, 0]}]
)
def test_a_setback_takes_back_what_was_earned(setback, ticks_per_step):
    # In a sandbox the agent walks on through the goal, whose middle is at x = 5.
    zones = [{**GOAL, **box((4, -1, 0), (6, 1, 2))}, {**setback, **box((7, -2, 0), (8, 2, 2))}]
    scenario = scenario_of(actor("hero", health=RESPAWNS), zones=zones)
    earned, xs = earnings(scenario, "forward", 450 // ticks_per_step, ticks_per_step=ticks_per_step)
    assert (np.diff(xs) < -1).sum() >= 3
    assert earned == approx(5 - np.abs(5 - xs), abs=0.01)


def test_a_flight_back_over_no_floor_is_paid_for():
    floors = [box((-3, -2, -1), (3, 2, 0)), box((-23, -2, -1), (-8, 2, 0))]
    bridge = [
        box((-23, 2, -1), (-20, 8, 0)),
        box((-20, 6, -1), (3, 8, 0)),
        box((0, 2, -1), (3, 6, 0)),
    ]
    goal = {"kind": "goal", **box((1, -1, 0), (3, 1, 2))}
    pad = {"kind": "launch", "target": [-6, 0, 2], **box((-2, -1, 0), (-1, 1, 0.2))}
    scenario = scenario_of(
        actor("hero", position=(-1.5, 0, 0)), level={"boxes": floors + bridge}, zones=[goal, pad]
    )
    task, world = Task(scenario, rewards={"progress": 1}, actions=["none"]), World(scenario)
    earned = sum(task.step(world, 0).rewards[0] for _ in range(150))
    hero = world.actor(1)
    assert hero.grounded
    assert hero.position[0] < -8
    left = Task(scenario, sensors={"way": {"kind": "route", "range": 100, "fields": ["distance"]}})
    before, after = (100 * left.observe(each)["way"][0] for each in (World(scenario), world))
    assert earned == approx(before - after, abs=0.01)


def test_a_pit_below_the_goal_is_no_short_cut():
    way_round = [
        box((-2, -2, -1), (2, 22, 0)),
        box((2, 18, -1), (18, 22, 0)),
        box((18, -2, -1), (22, 22, 0)),
    ]
    level = {"boxes": [*way_round, box((2, -2, -4), (18, 18, -3))]}
    earned, xs = earnings(scenario_of(level=level, mode="reach", zones=[GOAL]), "forward", 90)
    assert xs[-1] > 4
    assert earned[-1] < 2


def test_no_leap_into_the_lava_of_parkour_is_a_short_cut():
    course = fpssim.Scenario.load("parkour_v0")
    task = Task(course, rewards={"progress": 1}, randomize={"agent.yaw": [-180, 180]})
    batch = fpssim.Batch(course, 48)
    task.reset(batch, 0)
    starts, earned = batch.actors["position"][:, 0], 0
    for step in range(45):
        earned += task.step(batch, [[1, 0, 0, step >= 10]] * 48).rewards[:, 0]
    assert (batch.status == "lost").mean() > 0.8
    gone = np.linalg.norm((batch.actors["position"][:, 0] - starts)[:, :2], axis=1)
    assert (earned < gone + 0.5).all()
