"""PettingZoo, and the batch for self-play."""

import pickle

import numpy as np
import pytest

import fpssim
from support import actor, definition

FIRE = {"a": 1, "b": 0, "c": 0}


def shoot_out(**b_health):
    """`a` looks at `b`, who dies of one shot, while `c` keeps the game going."""
    b = actor("b", position=(5, 0, 0), team=1, health={"max": 1, **b_health})
    c = actor("c", position=(0, 9, 0), team=1)
    return definition(actor("a"), b, c, task={"actions": ["none", "fire"], "max_steps": 20})


def test_an_agent_that_will_respawn_is_not_terminated():
    env = fpssim.parallel_env(shoot_out(respawn_delay=0.1))
    env.reset(seed=0)
    seen, rewards, terminated, _, infos = env.step(FIRE)
    assert rewards == {"a": 1, "b": -1, "c": 0}
    assert infos["b"]["reward_terms"]["death"] == -1
    assert terminated["b"] is False
    assert seen["b"]["self"][0] == 0
    for _ in range(10):
        seen, *_ = env.step(dict.fromkeys(env.agents, 0))
    assert seen["b"]["self"][0] == 1
    assert env.action_space("b") is env.action_space("b")
    assert env.observation_space("b") is env.observation_space("b")


def test_an_agent_that_is_out_for_good_leaves_and_the_rest_run_out_of_steps():
    env = fpssim.parallel_env(shoot_out())
    env.reset(seed=0)
    assert env.step(FIRE)[2] == {"a": False, "b": True, "c": False}
    assert env.agents == ["a", "c"]
    for _ in range(19):
        *_, truncated, _ = env.step({"a": 0, "c": 0})
    assert (truncated, env.agents) == ({"a": True, "c": True}, [])


@pytest.mark.parametrize(
    ("actions", "message"),
    [({"a": 0, "b": 0}, "'c'"), (FIRE | {"d": 0}, "'d'"), (FIRE | {"c": [0, 1]}, "'c'")],
)
def test_bad_actions_name_the_agent(actions, message):
    env = fpssim.parallel_env(shoot_out())
    env.reset(seed=0)
    with pytest.raises(fpssim.InputError, match=message):
        env.step(actions)


def test_each_world_of_the_batch_is_a_parallel_env():
    keys = {"flatten": True, "max_steps": 40, "reward_function": lambda seen, _: seen[..., 0]}
    batch = fpssim.MultiAgentBatch("duel_v0", 3, threads=2, **keys)
    env = fpssim.parallel_env("duel_v0", **keys)
    seen, draw = batch.reset(seed=10), np.random.default_rng(0)
    assert np.array_equal(seen[2], list(env.reset(seed=batch.batch.seeds[2])[0].values()))
    for count in range(1, 100):
        actions = draw.integers(batch.task.action_choices, size=(3, 2, 4))
        step = batch.step(actions)
        own, rewards, *_ = env.step(dict(zip(env.agents, actions[2], strict=True)))
        assert step.restarted[2] == (count % 40 == 0) == (not env.agents)
        if not env.agents:
            assert np.array_equal(step.final_observations[2], list(own.values()))
            own, _ = env.reset()
        assert np.array_equal(step.observations[2], list(own.values()))
        assert step.rewards[2].tolist() == list(rewards.values())
        assert np.array_equal(batch.state()[2, 0], env.state())
        assert env.state() in env.state_space


def test_a_parallel_env_pickles_in_mid_episode():
    env = fpssim.parallel_env(shoot_out())
    env.reset(seed=0)
    env.step(FIRE)
    twin = pickle.loads(pickle.dumps(env))
    assert (twin.agents, twin.world.hash()) == (["a", "c"], env.world.hash())
