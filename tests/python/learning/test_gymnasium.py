"""The native vector env against SyncVectorEnv, and what users rely on in both."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import fpssim
from support import duel_definition

DEFEND = "fpssim/DefendTheCenter-v0"
HALF_A_SECOND = {"rules.time_limit": 0.5}


def assert_same(a, b):
    assert data_equivalence(a, b, exact=True), (a, b)


def thrift(seen, terms):
    return seen["self"][..., 1].astype(float) + terms["kill"]


def play(env, steps, seed=0):
    env.action_space.seed(seed)
    return [env.step(env.action_space.sample()) for _ in range(steps)]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("env_id", "keys", "steps"),
    [
        (DEFEND, {}, 2000),
        (DEFEND, {"max_steps": 90, "reward_function": thrift}, 300),
        (DEFEND, {"max_episode_steps": 40, "max_steps": 25}, 100),
        (DEFEND, {"max_episode_steps": 25, "max_steps": 40}, 100),
        # The clock ends this game in the middle of its last step.
        ("fpssim/TeamDeathmatch-v0", {"max_episode_steps": 8, "changes": HALF_A_SECOND}, 20),
        ("fpssim/Duel-v0", {"max_steps": 70, "flatten": True, "actions": "continuous"}, 200),
    ],
)
def test_it_equals_sync_vector_env(mode, env_id, keys, steps):
    native = gymnasium.make_vec(env_id, 4, threads=2, autoreset_mode=mode, **keys)
    plain = SyncVectorEnv([lambda: gymnasium.make(env_id, **keys)] * 4, autoreset_mode=mode)
    assert native.observation_space == plain.observation_space
    assert native.action_space == plain.action_space
    assert_same(native.reset(seed=7), plain.reset(seed=native.batch.seeds.tolist()))
    draw, endings = np.random.default_rng(0), 0
    native.action_space.seed(0)
    for _ in range(steps):
        actions = native.action_space.sample()
        result = native.step(actions)
        assert_same(result, plain.step(actions))
        ended = result[2] | result[3]
        endings += ended.sum()
        mask = (draw.random(4) < 0.003) | (ended & (mode is AutoresetMode.DISABLED))
        if mask.any():
            seed = [None, 99, None, 2**64 - 1] if draw.random() < 0.5 else None
            assert_same(
                *(e.reset(seed=seed, options={"reset_mask": mask}) for e in (native, plain))
            )
    assert endings >= 4


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("seed", [3, 2**64 - 2, 2**100])
def test_a_lane_is_a_single_env_with_its_seed(threads, seed):
    vector, single = gymnasium.make_vec(DEFEND, 5, threads=threads), gymnasium.make(DEFEND)
    vector.reset(seed=seed)
    for _ in range(30):
        vector.step(np.arange(5) % 4)
    for lane in range(5):
        single.reset(seed=vector.batch.seeds[lane])
        for _ in range(30):
            single.step(lane % 4)
        assert single.unwrapped.world.hash() == vector.batch.hashes()[lane]


@pytest.mark.parametrize("seed", [0, 2**100])
def test_episodes_differ_after_one_seed_and_the_sequence_repeats(seed):
    def starts():
        env = gymnasium.make(DEFEND, flatten=True)
        return [env.reset(seed=None if i else seed)[0].tobytes() for i in range(20)]

    assert len(set(starts())) == 20
    assert starts() == starts()


def test_a_reset_forgets_any_history():
    used, fresh = gymnasium.make(DEFEND), gymnasium.make(DEFEND)
    used.reset(seed=1)
    play(used, 50)
    used.unwrapped.world.set("agent", "movement.walk_speed", 9)
    assert_same(used.reset(seed=5), fresh.reset(seed=5))
    assert_same(play(used, 50), play(fresh, 50))


@pytest.mark.parametrize(
    ("action", "changes", "last_tick", "flags"),
    [
        (0, {"rules.time_limit": 10 / 60}, 10, (False, True)),
        (1, {"actors.hero.weapon": {"trigger": "hold"}}, 5, (True, False)),
    ],
)
def test_an_episode_that_ends_inside_a_frame_skip(action, changes, last_tick, flags):
    keys = {"scenario": duel_definition(), "ticks_per_step": 7, "actions": ["none", "fire"]}
    env = gymnasium.make("fpssim/Scenario-v0", changes=changes | {"actors.hero.pitch": -4}, **keys)
    env.reset(seed=0)
    twin = env.unwrapped.world.clone()
    terminated = truncated = False
    while not (terminated or truncated):
        seen, _, terminated, truncated, _ = env.step(action)
    twin.step(fpssim.Input(fire=action == 1), ticks=last_tick)
    assert env.unwrapped.world.tick == last_tick
    assert_same(seen, env.unwrapped.task.observe(twin))
    assert terminated is flags[0]
    assert truncated is flags[1]


@pytest.mark.parametrize("make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 3)])
def test_a_kept_result_does_not_change(make):
    env = make(DEFEND)
    kept = [env.reset(seed=0), *play(env, 3)]
    copies = copy.deepcopy(kept)
    play(env, 20)
    env.reset()
    assert_same(kept, copies)


def test_without_copy_the_observations_are_reused():
    env = gymnasium.make_vec(DEFEND, 3, copy=False, flatten=True)
    env.reset(seed=0)
    first, second = play(env, 2)
    assert np.shares_memory(first[0], second[0])


def test_metadata_is_per_instance():
    envs = [gymnasium.make_vec(DEFEND, 1, autoreset_mode=mode) for mode in AutoresetMode]
    assert [env.metadata["autoreset_mode"] for env in envs] == list(AutoresetMode)


@pytest.mark.parametrize("layout", ["read_only", "strided", "fortran", "float64", "list"])
def test_actions_in_any_layout(layout):
    actions = np.random.default_rng(0).uniform(-1, 1, (3, 9)).astype(np.float32)
    given = {
        "read_only": np.broadcast_to(actions, actions.shape),
        "strided": np.repeat(actions, 2, axis=1)[:, ::2],
        "fortran": np.asfortranarray(actions),
        "float64": actions.astype(float),
        "list": actions.tolist(),
    }[layout]
    envs = [gymnasium.make_vec(DEFEND, 3, actions="continuous") for _ in range(2)]
    for env in envs:
        env.reset(seed=0)
    assert_same(envs[0].step(given), envs[1].step(actions))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 3)])
def test_a_copy_in_mid_episode_has_the_same_future(make, duplicate):
    env = make(DEFEND)
    env.reset(seed=0)
    play(env, 30)
    assert_same(play(duplicate(env), 200), play(env, 200))


def test_a_lane_s_episode_comes_back_from_its_replay(tmp_path):
    envs = gymnasium.make_vec(DEFEND, 3, flatten=True, autoreset_mode="same_step")
    envs.record(2, tmp_path / "lane.fpsr")
    seen, actions, rewards = [envs.reset(seed=0)[0][2]], [], []
    envs.action_space.seed(0)
    ended = False
    while not ended:
        chosen = envs.action_space.sample()
        observations, gained, terminated, _, info = envs.step(chosen)
        ended = terminated[2]
        seen.append(info["final_obs"][2] if ended else observations[2])
        actions.append(chosen[2])
        rewards.append(gained[2])
    replay = fpssim.Replay.load(tmp_path / "lane.fpsr")
    assert replay.verify().ok
    assert not replay.cut_short
    data = fpssim.Task(replay.scenario, flatten=True).transitions(replay)
    assert np.array_equal(data.observations[:, 0], seen[:-1])
    assert np.array_equal(data.next_observations[:, 0], seen[1:])
    assert (data.actions[:, 0].tolist(), data.rewards[:, 0].tolist()) == (actions, rewards)
    assert np.flatnonzero(data.terminated).tolist() == [len(actions) - 1]


def test_a_curriculum_takes_effect_at_the_next_reset():
    envs = gymnasium.make_vec(DEFEND, 2)
    envs.reset(seed=0)
    envs.vary(randomize={"biter.health.max": 3})
    envs.reset(options={"reset_mask": np.array([False, True])})
    assert envs.batch.actors["health"][:, 1:].tolist() == [[1] * 5, [3] * 5]


@pytest.mark.parametrize("make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 2)])
def test_vary_changes_only_the_paths_that_it_names(make):
    env = make("fpssim/PredictPosition-v0").unwrapped

    def start():
        env.reset(seed=3)
        world = env.world if hasattr(env, "world") else env.batch.world(0)
        return world.actor("runner").position[1], world.actor("runner").health, world.actor(1).yaw

    y, _, _ = start()
    assert y != 0
    env.vary(randomize={"runner.health.max": 3})
    env.vary(randomize={"agent.yaw": 10}, levels=[0])
    assert start() == (y, 3, 10)
    env.vary(randomize={"Runner.position.y": None})
    assert start() == (0, 3, 10)


def test_vary_reaches_one_of_a_group_that_is_drawn():
    envs = gymnasium.make_vec(DEFEND, 1, randomize={"biter.health.max": 3})
    envs.vary(randomize={"biter.1.health.max": 7})
    envs.reset(seed=0)
    assert envs.batch.actors["health"][0, 1:].tolist() == [3, 7, 3, 3, 3]


def test_lanes_have_attributes_as_in_sync_vector_env():
    keys = {"render_mode": "rgb_array", "camera": fpssim.Camera(width=16, height=16)}
    native = gymnasium.make_vec(DEFEND, 3, **keys)
    plain = gymnasium.make_vec(DEFEND, 3, vectorization_mode="sync", **keys)

    def answers(envs):
        envs.set_attr("note", ["a", "b", "c"])
        envs.set_attr("twice", lambda number: 2 * number)
        envs.set_attr("camera", fpssim.Camera(width=32, height=16))
        envs.call("vary", randomize={"biter.health.max": [2, 3]})
        envs.reset(seed=[4, 5, 6])
        with pytest.raises(ValueError, match="3"):
            envs.set_attr("note", [1, 2])
        with pytest.raises(AttributeError):
            envs.get_attr("nothing")
        return (
            [envs.get_attr(name) for name in ("note", "action_space", "render_mode")],
            [world.hash() for world in envs.get_attr("world")],
            envs.call("twice", 4),
            envs.call("render"),
        )

    assert_same(answers(native), answers(plain))


def test_what_lanes_share_cannot_differ():
    envs = gymnasium.make_vec(DEFEND, 2)
    with pytest.raises(fpssim.InputError, match="share 'camera'"):
        envs.set_attr("camera", [fpssim.Camera("top_down"), fpssim.Camera()])
    assert envs.camera == fpssim.Camera()


@pytest.mark.parametrize("steps", [0, -2, 1.5, "9", 2**32])
def test_a_bad_step_limit_is_refused(steps):
    with pytest.raises(fpssim.InputError, match="max_episode_steps"):
        gymnasium.make_vec(DEFEND, 1, max_episode_steps=steps)


def test_gymnasium_s_vector_wrappers_take_it():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(DEFEND, 2))
    envs.reset(seed=0)
    for _ in range(150):
        envs.step([0, 0])
    assert list(envs.return_queue) == [-1, -1]
