"""The sensors of variables, events, flags and zones."""

import gymnasium
import pytest

from fpssim import ScenarioError
from fpssim.envs.gymnasium_env import Env
from support import actor, box, scenario_of

NONE, FORWARD, FIRE = range(3)


def env_with(sensor, *actors, **keys):
    task = {"sensors": {"it": sensor}, "actions": ["none", "forward", "fire"]}
    env = Env(scenario_of(*actors, task=task, **keys), agent="hero")
    assert isinstance(env, gymnasium.Env)
    return env


def named(env, values):
    assert env.observation_space["it"].contains(values["it"])
    fields = env.task.sensors["it"].fields
    rows = values["it"].reshape(-1, len(fields))
    return [dict(zip(fields, row.tolist(), strict=True)) for row in rows]


def test_variables_are_the_worlds_the_teams_and_the_agents_own_as_they_are():
    env = env_with(
        {"kind": "variables"},
        actor("other", "robot", (9, 9, 0), brain=None),
        actor("hero"),
        variables={"world": {"alarm": -7}, "team": {"banked": 1}, "actor": {"keys": 0}},
        triggers=[{"on": "start", "do": ["actor('hero').keys = 3", "team(0).banked = 250"]}],
    )
    assert named(env, env.reset(seed=0)[0]) == [{"alarm": -7, "team.banked": 250, "actor.keys": 3}]


def test_a_variables_sensor_needs_variables():
    with pytest.raises(ScenarioError, match='no "variables"'):
        env_with({"kind": "variables"})


def test_events_are_those_of_this_step_by_how_the_agent_stands_to_them():
    fields = ["shot", "damage", "caused.damage", "enemy.damage", "ally.damage"]
    target = actor("target", "robot", (5, 0, 0), brain=None)
    env = env_with({"kind": "events", "fields": fields}, actor("hero"), target)
    assert not env.reset(seed=0)[0]["it"].any()
    assert env.step(FIRE)[0]["it"].tolist() == [1, 0, 1, 1, 0]
    assert not env.step(NONE)[0]["it"].any()
    while not env.step(FIRE)[0]["it"].any():
        pass
    assert not env.reset(seed=0)[0]["it"].any()


def test_flags_are_sensed_through_walls_and_in_hand():
    flags = [{"team": 1, "position": [3, 0, 0]}, {"team": 0, "position": [-10, 0, 0]}]
    wall = box((-6, -5, 0), (-5, 5, 4))
    env = env_with({"kind": "flags", "count": 2, "range": 20}, flags=flags, boxes=[wall])
    near, far = named(env, env.reset(seed=0)[0])
    assert (near["enemy"], near["home"], near["in_hand"]) == (1, 1, 0)
    assert (far["enemy"], far["forward"]) == (0, pytest.approx(-0.5))
    for _ in range(60):
        near, far = named(env, env.step(FORWARD)[0])
    assert (near["home"], near["carried"], near["in_hand"], far["home"]) == (0, 1, 1, 1)


def test_zones_tell_their_kind_and_holder_and_a_disabled_one_is_unseen():
    zones = [
        {"kind": "control", **box((-1, -1, 0), (1, 1, 2))},
        {"kind": "hurt", **box((3, -1, 0), (5, 1, 2)), "enabled": False},
        {"kind": "goal", **box((7, -1, 0), (9, 1, 2))},
    ]
    rules = {"mode": "control", "score_limit": 9}
    env = env_with({"kind": "zones", "count": 3}, zones=zones, rules=rules)
    env.reset(seed=0)
    held, goal, absent = named(env, env.step(NONE)[0])
    assert (held["control"], held["live"], held["inside"], held["holder"]) == (1, 1, 1, 1)
    assert (goal["goal"], goal["inside"], goal["forward"]) == (1, 0, pytest.approx(8 / 200))
    assert not any(absent.values())
