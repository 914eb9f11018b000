"""The VecEnv against Stable-Baselines3's own. It is skipped where that is not installed."""

import gymnasium
import numpy as np
import pytest

import fpssim

sb3 = pytest.importorskip("stable_baselines3")


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("DefendTheCenter-v0", {"flatten": True, "max_steps": 110}),
        ("DefendTheCenter-v0", {"flatten": False, "max_episode_steps": 110}),
        ("Basic-v0", {"flatten": True, "max_episode_steps": 120, "rewards": {"loss": -1}}),
    ],
)
def test_it_equals_dummy_vec_env(name, keys):
    native = fpssim.sb3_vec_env(name, 3, **keys)
    plain = sb3.common.vec_env.DummyVecEnv([lambda: gymnasium.make(f"fpssim/{name}", **keys)] * 3)
    plain._seeds = native.seed(5)
    np.testing.assert_equal(native.reset(), plain.reset())
    for actions in np.random.default_rng(0).integers(4, size=(600, 3)):
        np.testing.assert_equal(native.step(actions), plain.step(actions))


def test_runs_seeded_0_and_1_share_no_lane():
    envs = fpssim.sb3_vec_env("Basic-v0", 8)
    seeds = [*envs.seed(0), *envs.seed(1)]
    envs.reset()
    assert len(set(seeds)) == 16
    assert envs.vector.batch.seeds.tolist() == seeds[8:]


def test_what_ppo_stores_does_not_depend_on_copy():
    def stored(copy):
        envs = fpssim.sb3_vec_env("Basic-v0", 2, copy=copy)
        model = sb3.PPO("MlpPolicy", envs, n_steps=32, n_epochs=1, seed=0, device="cpu")
        return model.learn(64).rollout_buffer.observations

    assert np.array_equal(stored(False), stored(True))


def test_a_change_for_some_lanes_does_not_reach_the_rest():
    envs = fpssim.sb3_vec_env("Basic-v0", 3)
    envs.set_attr("note", "old")
    envs.set_attr("note", "new", indices=1)
    assert envs.get_attr("note") == ["old", "new", "old"]
    with pytest.raises(fpssim.InputError, match="share 'vary'"):
        envs.env_method("vary", levels=[0], indices=[0])


def test_the_cnn_policy_takes_a_camera_with_no_wrapper():
    eyes = {"eyes": {"kind": "camera", "width": 48, "height": 36}}
    single = gymnasium.make("fpssim/Basic-v0", sensors=eyes, flatten=True, frame_stack=2)
    for env in (single, fpssim.sb3_vec_env("Basic-v0", 2, sensors=eyes, frame_stack=2)):
        model = sb3.PPO("CnnPolicy", env, n_steps=64, n_epochs=1, device="cpu").learn(64)
        assert model.observation_space.shape == (6, 36, 48)
        assert model.rollout_buffer.observations.std() > 10


def test_ppo_takes_it():
    envs = sb3.common.vec_env.VecMonitor(fpssim.sb3_vec_env("Basic-v0", 4))
    model = sb3.PPO("MlpPolicy", envs, n_steps=128, n_epochs=1, device="cpu").learn(512)
    assert len(model.ep_info_buffer) >= 4
