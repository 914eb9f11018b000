"""The VecEnv against Stable-Baselines3's own. It is skipped where that is not installed."""

import gymnasium
import numpy as np
import pytest

import fpssim

sb3 = pytest.importorskip("stable_baselines3")


@pytest.mark.parametrize("flatten", [True, False])
def test_it_equals_dummy_vec_env(flatten):
    keys = {"flatten": flatten, "max_steps": 110}
    native = fpssim.sb3_vec_env("DefendTheCenter-v0", 3, **keys)
    makers = [lambda: gymnasium.make("fpssim/DefendTheCenter-v0", **keys)] * 3
    plain = sb3.common.vec_env.DummyVecEnv(makers)
    assert native.seed(5) == plain.seed(5)
    np.testing.assert_equal(native.reset(), plain.reset())
    for actions in np.random.default_rng(0).integers(4, size=(600, 3)):
        np.testing.assert_equal(native.step(actions), plain.step(actions))


def test_ppo_takes_it():
    envs = sb3.common.vec_env.VecMonitor(fpssim.sb3_vec_env("Basic-v0", 4))
    model = sb3.PPO("MlpPolicy", envs, n_steps=128, n_epochs=1, device="cpu").learn(512)
    assert len(model.ep_info_buffer) >= 4
