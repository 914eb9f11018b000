"""RLlib's PPO on Basic. It needs `ray[rllib]` and PyTorch.

python examples/rllib_ppo.py
"""

from typing import Any

import gymnasium
import local_ray
from ray import tune
from ray.rllib.algorithms.ppo import PPOConfig


def make_env(keywords: dict[str, Any]) -> gymnasium.Env[Any, Any]:
    # The part before the colon makes each worker import fpssim, which registers the tasks.
    return gymnasium.make("fpssim:fpssim/Basic-v0", flatten=True, **keywords)


local_ray.start()
tune.register_env("basic", make_env)
config = (
    PPOConfig()
    .environment("basic")
    .env_runners(num_env_runners=1, num_envs_per_env_runner=16)
    .training(lr=1e-3, train_batch_size_per_learner=4000, minibatch_size=500, num_epochs=8)
)
algorithm = config.build_algo()
for iteration in range(10):
    mean_return = algorithm.train()["env_runners"]["episode_return_mean"]
    print(f"iteration {iteration}: mean return {mean_return:.2f}")
algorithm.stop()
